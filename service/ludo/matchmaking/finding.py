"""Finding a table for a search: the choice among the pool's, less those that it must not have."""

from typing import NamedTuple

from ludo.apps.queues import Wait
from ludo.game.creation import GameRequest
from ludo.games.model import HostedGame, Person, Search
from ludo.games.storage import reading
from ludo.games.storage.pools import table_of
from ludo.matchmaking.choosing import Seeker, choose_table
from ludo.matchmaking.storage import PoolTransaction
from ludo.players.blocks import is_blocked
from ludo.players.model import Player
from ludo.results.ratings import Rating
from ludo.results.storage.ladders import Ladder


class Ask(NamedTuple):
    """One request to matchmaking."""

    request: GameRequest  # for a table of its pool
    wait: Wait
    may_move: bool | None
    person: Person
    player: Player | None


class Choice(NamedTuple):
    table: HostedGame | None
    barred_from: str | None  # a better one, at which there is a block


def choose(
    tx: PoolTransaction, ask: Ask, search: Search, party_size: int, own: HostedGame | None = None
) -> Choice:
    """An index does not say who is at a table, so that is seen once it has been chosen."""
    is_on_ladder, wait = bool(ask.request.options.ladder), ask.wait
    holds_out = wait.rating_wait_seconds if is_on_ladder else 0
    if wait.bots_after_seconds is not None:  # any person makes a better game than bots do
        holds_out = min(holds_out, wait.bots_after_seconds / 2)
    seeker = Seeker(
        search.began_at,
        party_size,
        search.may_move and party_size == 1,
        search.rating,
        round(holds_out * 1000),
        table_of(own) if own else None,
    )
    tables, avoided = tx.tables_for(party_size, search.rating), dict[str, HostedGame]()
    barred_from = None
    while table := choose_table(tables, seeker, tx.now, avoided):
        if table.game_id in avoided:
            return Choice(avoided[table.game_id], barred_from)
        others = (hosted := tx.fetch(table)).player_ids
        if is_blocked(tx.services.database, ask.person.player_id, others):
            tables.remove(table)
            barred_from = table.game_id
        elif is_on_ladder and any(_is_last_opponent(ask.player, other) for other in others):
            avoided[table.game_id] = hosted
        else:
            return Choice(hosted, barred_from)
    return Choice(None, barred_from)


def is_still_barred(tx: PoolTransaction, ask: Ask, game_id: str) -> bool:
    database = tx.services.database
    return any(
        hosted.free_seats and is_blocked(database, ask.person.player_id, hosted.player_ids)
        for hosted in reading.read_many(database, [game_id])
    )


def _is_last_opponent(player: Player | None, other_id: str) -> bool:
    return player is not None and player.conduct.has_met(other_id, within=1)


def rating_of(tx: PoolTransaction, ask: Ask) -> int | None:
    options, player = ask.request.options, ask.player
    if (name := options.ladder_at(tx.now)) is None or player is None:
        return None
    return (Ladder(tx.services.database, options.app_id, name).rating(player.id) or Rating()).shown
