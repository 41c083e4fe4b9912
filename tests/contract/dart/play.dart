// Takes a URL, an app's key and its player's id. Edits both, plays a game, and prints a copy's id.

import 'dart:convert';

import 'package:openapi/api.dart';

Future<void> main(List<String> arguments) async {
  final [url, appKey, playerId] = arguments;
  ApiClient as(String token) =>
      ApiClient(basePath: url, authentication: HttpBearerAuth()..accessToken = token);
  final anyone = ApiClient(basePath: url), app = as(appKey);

  await AppApi(app).editApp(editAppRequest: EditAppRequest(guests: true));
  await PlayersApi(app).editPlayer(playerId, editPlayerRequest: EditPlayerRequest(name: 'Zoë'));
  await GamesApi(anyone).createGame(createGameRequest: CreateGameRequest());

  final request = CreateGameRequest(
    rules: Rules(preset: 'beads', arms: 5, dice: 'two'),
    seats: [SeatRequest(color: 'green'), SeatRequest(color: 'purple')],
    test: GameControls(seed: 'generated'),
  );
  final created = (await GamesApi(anyone).createGame(createGameRequest: request))!;
  final seats = created.seatTokens.map((color, token) => MapEntry(color, PlayApi(as(token))));
  var game = created.game;

  try {
    await seats['purple']!.roll(game.id, rollRequest: RollRequest(expectedVersion: 0));
    throw StateError('A stale roll was accepted.');
  } on ApiException catch (refusal) {
    if (Problem.fromJson(jsonDecode(refusal.message!))!.code != 'version_conflict') rethrow;
  }

  for (var turn = game.turn; turn != null; turn = game.turn) {
    final seat = seats[turn.color]!, key = 'at-${game.version}';
    final move = turn.legalMoves.firstOrNull;
    final result = turn.phase == TurnPhaseEnum.roll
        ? seat.roll(game.id, idempotencyKey: key)
        : seat.move(game.id, MoveRequest(piece: move!.piece, die: move.die), idempotencyKey: key);
    game = (await result)!.game;
  }

  final record = (await RecordsApi(anyone).getRecord(game.id))!;
  print((await RecordsApi(anyone).importGame(ImportRequest(record: record)))!.game.id);
}
