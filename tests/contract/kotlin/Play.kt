// Takes a URL, an app's key and its player's id. Edits both, plays a game, and prints a copy's id.

import java.util.UUID
import org.openapitools.client.apis.*
import org.openapitools.client.infrastructure.*
import org.openapitools.client.models.*

fun <Api : ApiClient> Api.using(token: String) = apply { accessTokenProvider = { token } }

fun main(arguments: Array<String>) {
    val (url, appKey, playerId) = arguments

    AppApi(url).using(appKey).editApp(editAppRequest = EditAppRequest(guests = true))
    val renaming = EditPlayerRequest(name = "Zoë")
    PlayersApi(url).using(appKey).editPlayer(playerId, editPlayerRequest = renaming)
    GamesApi(url).createGame(createGameRequest = CreateGameRequest())

    val request = CreateGameRequest(
        rules = Rules(preset = "beads", arms = 5, dice = "two"),
        seats = listOf(SeatRequest(color = "green"), SeatRequest(color = "purple")),
        test = GameControls(seed = "generated"),
    )
    val created = GamesApi(url).createGame(createGameRequest = request)
    val seats = created.seatTokens.mapValues { (_, token) -> PlayApi(url).using(token) }
    var game = created.game

    val stale = RollRequest(expectedVersion = 0)
    val refusal = seats.getValue("purple").rollWithHttpInfo(game.id, null, stale) as ClientError
    val problem = Serializer.gson.fromJson(refusal.body as String, Problem::class.java)
    check(problem.code == "version_conflict") { problem }

    while (true) {
        val turn = game.turn ?: break
        val seat = seats.getValue(turn.color)
        val key = UUID.randomUUID().toString()
        game = when (turn.phase) {
            Turn.Phase.roll -> seat.roll(game.id, key)
            Turn.Phase.move -> {
                val move = turn.legalMoves[0]
                seat.move(game.id, MoveRequest(piece = move.piece, die = move.die), key)
            }
        }.game
    }

    val record = RecordsApi(url).getRecord(game.id)
    println(RecordsApi(url).importGame(ImportRequest(record)).game.id)
}
