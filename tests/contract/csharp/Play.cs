// Takes a URL, an app's key and its player's id. Edits both, plays a game, and prints a copy's id.

using System;
using System.Collections.Generic;
using System.Net.Http;
using Microsoft.Extensions.DependencyInjection;
using Org.OpenAPITools.Api;
using Org.OpenAPITools.Client;
using Org.OpenAPITools.Extensions;
using Org.OpenAPITools.Model;

var (url, appKey, playerId) = (args[0], args[1], args[2]);
var (anyone, app) = (As(new NoToken()), As(new BearerToken(appKey)));

Ok(await app.GetRequiredService<IAppApi>().EditAppAsync(editAppRequest: new EditAppRequest(guests: true)));
var renaming = new EditPlayerRequest(name: "Zoë");
Ok(await app.GetRequiredService<IPlayersApi>().EditPlayerAsync(playerId, editPlayerRequest: renaming));
var games = anyone.GetRequiredService<IGamesApi>();
Created(await games.CreateGameAsync(createGameRequest: new CreateGameRequest()));

var created = Created(await games.CreateGameAsync(createGameRequest: new CreateGameRequest(
    rules: new Rules(preset: "beads", arms: 5, dice: "two"),
    seats: new List<SeatRequest> { new(color: "green"), new(color: "purple") },
    test: new GameControls(seed: "generated"))));
var seats = new Dictionary<string, IPlayApi>();
foreach (var (color, token) in created.SeatTokens)
    seats[color] = As(new BearerToken(token, TimeSpan.FromMilliseconds(1))).GetRequiredService<IPlayApi>();
var game = created.Game;

var refusal = await seats["purple"].RollAsync(game.Id, rollRequest: new RollRequest(expectedVersion: 0));
if (refusal.Conflict()?.Code != "version_conflict")
    throw new Exception(refusal.RawContent);

while (game.Turn is { } turn)
{
    var (seat, key) = (seats[turn.Color], Guid.NewGuid().ToString());
    game = turn.Phase == Turn.PhaseEnum.Roll
        ? Ok(await seat.RollAsync(game.Id, key)).Game
        : Ok(await seat.MoveAsync(game.Id, RequestFor(turn.LegalMoves[0]), key)).Game;
}

var records = anyone.GetRequiredService<IRecordsApi>();
var record = Ok(await records.GetRecordAsync(game.Id));
Console.WriteLine(Created(await records.ImportGameAsync(new ImportRequest(record))).Game.Id);

IServiceProvider As(BearerToken token)
{
    var services = new ServiceCollection();
    services.AddApi(api => api.AddTokens(token).AddApiHttpClients(http => http.BaseAddress = new Uri(url)));
    return services.BuildServiceProvider();
}

static MoveRequest RequestFor(Move move) => new(move.Piece, die: move.DieOption);

static T Ok<T>(IOk<T?> reply) => reply.Ok() ?? throw new Exception(reply.RawContent);

static T Created<T>(ICreated<T?> reply) => reply.Created() ?? throw new Exception(reply.RawContent);

// The generated code demands a token even where the spec says that it is optional.
class NoToken() : BearerToken("")
{
    public override void UseInHeader(HttpRequestMessage request, string headerName) { }
}
