"""Matchmaking by an app's queues, in which a player has one search at a time."""

import json
from contextlib import suppress

from msgspec.structs import replace

from ludo.apps.queues import Queue, QueueChoice, TableWanted, Wait
from ludo.context import Context
from ludo.engine.color import Color
from ludo.errors import Code, Invalid, Reason, Refusal
from ludo.game.game import Game
from ludo.games import searches
from ludo.games.access import SeatChoice
from ludo.games.model import HostedGame
from ludo.games.play import usecases as play
from ludo.games.storage import indexes
from ludo.players.model import Identity
from ludo.store.errors import Unavailable
from ludo.store.transaction import GameResult

MOST_GAMES = 200  # of one player's that are looked through
LEAVING_ATTEMPTS = 8


def resolve(context: Context, choice: QueueChoice) -> tuple[TableWanted, Wait]:
    if (app := context.services.accounts.app(context.app_id)) is None:
        raise Invalid("#/queue", "Queues belong to apps. Send an app key or its player's token.")
    if (queue := app.queues.get(choice.queue)) is None:
        raise Invalid("#/queue", "This app has no such queue. GET /v1/app lists them.")
    if not context.is_app:
        _require_allowed(queue, choice)
    table = queue.table._replace(
        options=replace(queue.table.options, queue=choice.queue),
        pool=json.dumps([queue.table.pool, choice.pool]),
    )
    return table, queue.wait._replace(party_size=choice.party_size or queue.wait.party_size)


def _require_allowed(queue: Queue, choice: QueueChoice) -> None:
    if not queue.allows_pool(choice.pool):
        detail = "This queue's pools does not list that pool. Send one that it lists, or none."
        raise Refusal(Code.FORBIDDEN, detail, Reason.POLICY)
    if (choice.party_size or 1) > queue.largest_party:
        detail = f"This queue's max_party_size is {queue.largest_party}. Send no more than that."
        raise Refusal(Code.FORBIDDEN, detail, Reason.POLICY)


def unplayed_seat(hosted: HostedGame, queue: str | None, identity: Identity) -> Color | None:
    """In a game that the queue has matched, perhaps without the player's hearing of it."""
    game = hosted.game
    for seat in game.seats if queue and game.options.queue == queue else ():
        is_out = seat.left or not game.match.is_playing(seat.color)
        if identity.holds(seat) and not seat.has_acted and not is_out:
            return seat.color
    return None


def leave_other_searches(context: Context, seated: GameResult) -> None:
    """All but the player's newest. Their pools are on other shards, so this follows the commit.

    Of two searches that race, at least one sees the other. If this fails, the older one lapses.
    """
    game, color = seated.value.game, seated.receipt.color
    own = next((seat for seat in game.known_seats if seat.color == color), None)
    if not (game.options.queue and own and seated.events):
        return
    service = Context.of_service(context.services, game.options.app_id)
    with suppress(Unavailable):
        for _ in range(LEAVING_ATTEMPTS):
            with suppress(Refusal):  # a table has changed since it was read, so look again
                waiting = _searches_of(service, Identity(*own.ids))
                _, newest = max([(seated.events[-1].at, game.id), *waiting])
                for table, its_color in waiting.values():
                    if table.id != newest:
                        play.leave(service, table.id, SeatChoice(its_color), table.version)
                return


def _searches_of(context: Context, identity: Identity) -> dict[tuple[int, str], tuple[Game, Color]]:
    """In queues, by when each began and its game's id."""
    services = context.services
    ids = indexes.games_of(services.database, context.app_id, identity, MOST_GAMES)
    return {
        (search.began_at, hosted.game.id): (hosted.game, seat.color)
        for hosted in services.games.read_many(ids)[1]
        for seat in hosted.game.seats
        if hosted.game.options.queue and identity.holds(seat)
        if (search := searches.search_of(hosted, seat.color))
    }
