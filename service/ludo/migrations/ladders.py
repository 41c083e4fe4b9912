"""Ladders get standings that page by cursor, and old results get the ledgers that voiding needs."""

from collections.abc import Sequence
from functools import partial

from msgspec.structs import replace

from ludo.migrations.batches import BATCH, convert, last_part, name_in
from ludo.migrations.owners import gone_among
from ludo.players.storage import find_players
from ludo.results.model import Ledger, Share
from ludo.results.storage import ledgers, results
from ludo.results.storage.ladders import Ladder, standing_of
from ludo.store import keys
from ludo.store.commit import Commit
from ludo.store.services import Services

PLAYERS_AT_ONCE = 10  # each of whom can have 200 results


def convert_ladders(services: Services, rating_keys: Sequence[str]) -> int:
    """The ratings stay as they are. Nothing says who reached one first, so equals go by id."""
    database = services.database
    for key in rating_keys:
        _, app_id, name = name_in(key).split(":")
        ladder = Ladder(database, app_id, name)
        ladder.stage_name(commit := Commit(allow_oom=True))
        commit.expect(1, "EXISTS", key)
        commit.send(database)
        old_key = keys.shared(ladder.shard, f"ladder:{app_id}:{name}")
        while convert(database, [old_key], partial(_stage_standings, services, ladder)):
            pass
        _remove_deleted(services, ladder)
    return len(rating_keys)


def add_ledgers(services: Services, result_keys: Sequence[str]) -> int:
    """An old result does not say what its game added to the captures, no-shows or dice."""
    found = find_players(services, map(last_part, result_keys)).values()
    members = [(player.id, player.app_id) for player in found if player.app_id]
    for start in range(0, len(members), PLAYERS_AT_ONCE):
        by_game: dict[str, Ledger] = {}
        for player_id, app_id in members[start : start + PLAYERS_AT_ONCE]:
            for result in results.read(services.database, player_id):
                ledger = by_game.get(result.game_id, Ledger(app_id, result.finished_at))
                by_game[result.game_id] = replace(
                    ledger,
                    ladder=result.ladder,
                    shares=(*ledger.shares, Share.of(result, player_id)),
                    holders=(*ledger.holders, result.color),
                )
        ledgers.fill_in(services, by_game)
    return len(members)


def _stage_standings(services: Services, ladder: Ladder, old: Sequence[str]) -> dict[str, Commit]:
    """Moves some players from the old order, which left out the banned too."""
    read = ("ZRANGE", old[0], 0, BATCH - 1)
    if not (members := services.database.call(*read)):
        return {}
    (commit := Commit()).expect_list(members, read)
    commit.write("ZREM", old[0], *members)
    for player_id, rating in ladder.ratings([member.decode() for member in members]).items():
        commit.write("ZADD", ladder.standings_key, 0, standing_of(player_id, rating))
    return {old[0]: commit}


def _remove_deleted(services: Services, ladder: Ladder) -> None:
    """A worker that was killed could leave them there."""
    ids = services.database.call("HKEYS", ladder.ratings_key)
    for start in range(0, len(ids), 1000):
        for player_id in gone_among(services, map(bytes.decode, ids[start : start + 1000])):
            ladder.remove(player_id)
