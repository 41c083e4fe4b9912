"""Games. Their names and ids move from their seats and events to a roster."""

import zlib
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import Any

from msgspec import Raw, msgpack
from msgspec.structs import replace

from ludo.game.game import LONGEST_LOG, Origin
from ludo.games.messages import GameEnded, SeatTaken
from ludo.games.model import NOBODY, HostedGame, Person
from ludo.games.storage import daily_counts, log, reading, writing
from ludo.migrations.batches import Fields, OldDocument, convert, read_old
from ludo.migrations.owners import Handle, Owners, alias_id, gone_among
from ludo.players.messages import PlayerChanged
from ludo.store import codec, documents, keys, messages
from ludo.store.commit import Commit
from ludo.store.marks import Mark
from ludo.store.messages import Message
from ludo.store.redis.database import Command
from ludo.store.services import Services

CREATED, STARTED, JOINED = 1, 2, 12  # the events' tags
USUAL_OPENING = 16  # events before the start, after which none holds a seat


class OldGame:
    """Its state and the events before its start, as plain values that are changed in place."""

    def __init__(self, services: Services, old: OldDocument, replies: Sequence[Any]) -> None:
        (packed, self.packed_length), self.length, entries, *jobs = replies
        self.old, self.fields, self.game = old, old.fields, old.fields["game"]
        self.ref = reading.ref(self.game["id"])
        self.awaits_results, self.awaits_packing = (due is not None for due in jobs)
        self.columns = msgpack.decode(packed) if packed else None
        if self.columns:
            entries = msgpack.decode(zlib.decompress(self.columns[3]), type=list[Raw])
        elif self.length > len(entries) == len(_opening(entries)):
            entries = services.database.call("LRANGE", self.ref.log_key, 0, -1)
        self.entries, self.opening = entries, _opening(entries)

    @staticmethod
    def reads(old: OldDocument) -> list[Command]:
        ref = reading.ref(old.key.rpartition(":")[2])
        jobs, body = keys.shared(ref.shard, "jobs"), ref.name.removeprefix("game")
        return [
            ("HMGET", ref.key, "log", "log_length"),
            ("LLEN", ref.log_key),
            ("LRANGE", ref.log_key, 0, USUAL_OPENING - 1),
            ("ZSCORE", jobs, f"results{body}"),
            ("ZSCORE", jobs, f"packing{body}"),
        ]

    def seats(self) -> Iterator[Fields]:
        for event in self.opening:
            yield from event[4] if event[0] == CREATED else [event[3]] if event[0] == JOINED else ()
        yield from self.game["seats"]

    def handle_of(self, seat: Fields) -> Handle | None:
        app_id, external_id = self.game["options"].get("app_id"), seat.get("external_id")
        is_unclaimed = app_id and external_id and not seat.get("player_id")
        return Handle.of(app_id, str(external_id)) if is_unclaimed else None


def convert_games(services: Services, owners: Owners, game_keys: Sequence[str]) -> int:
    def stage(game_keys: Sequence[str]) -> dict[str, Commit]:
        games, commits, now = _read(services, game_keys), {}, services.database.now()
        _give_player_ids(owners, games)
        named = {id_ for game in games for seat in game.seats() if (id_ := seat.get("player_id"))}
        named |= {id_ for game in games if (id_ := game.game["options"].get("host_player_id"))}
        gone = gone_among(services, named)
        for game in games:
            hosted = _hosted(game)
            commits[game.old.key] = commit = _stored(services, game, hosted, now)
            for message in _unfinished_work(services, game, hosted, gone, now):
                messages.stage(services, commit, game.ref.shard, message, now)
        return commits

    return convert(services.database, game_keys, stage)


def _read(services: Services, game_keys: Sequence[str]) -> list[OldGame]:
    found = read_old(services.database, game_keys)
    reads = [OldGame.reads(old) for old in found]
    replies = iter(services.database.call_many([read for each in reads for read in each]))
    return [
        OldGame(services, old, [next(replies) for _ in own_reads])
        for old, own_reads in zip(found, reads, strict=True)
    ]


def _opening(entries: Sequence[bytes | Raw]) -> list[list[Any]]:
    return list(takewhile(lambda event: event[0] != STARTED, map(msgpack.decode, entries)))


def _give_player_ids(owners: Owners, games: Sequence[OldGame]) -> None:
    unclaimed = []
    for game in games:
        for seat in game.seats():
            if handle := game.handle_of(seat):
                seat["player_id"] = owners.deleted_owner(handle, game.game["created_at"])
                unclaimed += [] if seat["player_id"] else [(seat, handle)]
    player_ids = owners.of(handle for _, handle in unclaimed)
    for seat, handle in unclaimed:
        seat["player_id"] = player_ids[handle]


def _hosted(old: OldGame) -> HostedGame:
    fields, game, roster = old.fields, old.game, dict[Person, int]()
    options, host = game["options"], game["options"].get("host_player_id")
    for seat in old.seats():
        person = Person(*(seat.pop(name, None) for name in ("name", "player_id", "external_id")))
        if person == NOBODY and seat["color"] in fields.get("erased", ()):
            person = Person(is_erased=True)
        if person != NOBODY:
            seat["person"] = roster.setdefault(person, len(roster))
    for each in (options, *(event[6] for event in old.opening if event[0] == CREATED)):
        each.pop("host_player_id", None)
        if "pool_id" in each and "status" not in game:  # it waits, and takes today's default
            each["clock"]["no_show"] = each["clock"].get("no_show") or "abort"
    for search in fields.get("searches", ()):
        search["seated_at"] = dict.fromkeys(search["colors"], search["began_at"])
    if turn := game["match"][2]:
        _put_die_in_hand(turn)
    is_apps = fields["host_token_hash"] and not host
    usual = Origin.MATCHMAKING if "pool_id" in options else Origin.APP if is_apps else Origin.PLAYER
    added = {
        "created_by": fields.get("origin") or usual,
        "roster": [*roster],
        "host_player_id": host,
    }
    return _with_later_fields(codec.decode(HostedGame, codec.encode(fields | added)))


def _put_die_in_hand(turn: list[Any]) -> None:
    die, legal_moves = turn[2:4]
    turn[2] = [die] if die else []
    tries = turn[6] if len(turn) > 6 else 0  # which the first games lack
    turn[6:] = tries, die == 6 and bool(legal_moves)  # a 6 that waits is owed a roll


def _with_later_fields(hosted: HostedGame) -> HostedGame:
    game, replaced = hosted.game, (seat.color for seat in hosted.game.seats if seat.replaced)
    # Which tokens a player-host got can be told only where nobody can have come in by the code.
    can_tell = hosted.host_player_id and (hosted.by_invitation or not hosted.join_code)
    people = {seat.color: hosted.person_at(seat) for seat in game.seats if seat.has_player}
    handed = (
        color for color, person in people.items() if can_tell and person == Person(person.name)
    )
    return replace(
        hosted,
        game=replace(game, departures=tuple(dict.fromkeys((*game.match.resigned, *replaced)))),
        join_code=None if game.options.is_ranked_queue else hosted.join_code,
        handed_to_host=tuple(handed),
        revision=documents.new_revision(),
    )


def _stored(services: Services, old: OldGame, hosted: HostedGame, now: int) -> Commit:
    commit, ref = old.old.guarded(), old.ref
    commit.expect(old.length, "LLEN", ref.log_key)  # packing changes no revision
    commit.expect(old.packed_length, "HGET", ref.key, "log_length")
    documents.write(commit, ref.key, hosted)
    opening = [*map(codec.encode, old.opening)]
    changed = {n: entry for n, entry in enumerate(opening) if entry != bytes(old.entries[n])}
    if old.columns and changed:
        events = zlib.compress(codec.encode([*map(Raw, opening), *old.entries[len(opening) :]]))
        commit.write("HSET", ref.key, "log", codec.encode([*old.columns[:3], events]))
    for index, entry in () if old.columns else changed.items():
        commit.write("LSET", ref.log_key, index, entry)
    daily_counts.stage(commit, None, hosted.game, now)
    _, is_indexed = writing.update_indexes(services, commit, ref.name, None, hosted, now)
    for key in (ref.key, ref.log_key):
        if is_indexed:
            commit.write("PERSIST", key)
        else:
            commit.write("PEXPIREAT", key, hosted.expires_at)
    return commit


def _unfinished_work(
    services: Services, old: OldGame, hosted: HostedGame, gone: set[str], now: int
) -> Iterator[Message]:
    game = hosted.game
    for player_id in gone & {hosted.host_player_id, *(p.player_id for p in hosted.roster)}:
        yield PlayerChanged(player_id, now)
    for search in hosted.searches:
        for color in search.colors:
            if seeker := hosted.person_in(color).player_id:
                yield SeatTaken(game.id, search.began_at, seeker, game.options.queue)
    if old.awaits_results or old.awaits_packing:
        yield _ending(services, old, hosted)


def _ending(services: Services, old: OldGame, hosted: HostedGame) -> GameEnded:
    """With what the old job had yet to add. The game's own commit counted played and won."""
    database, game = services.database, hosted.game
    entries, packed = database.call("LRANGE", old.ref.log_key, 0, -1), old.columns
    part = documents.LogPart(packed and codec.encode(packed), entries, game.version)
    ended, seats = GameEnded.of(hosted, log.events_in(part, game, 0, LONGEST_LOG)), []
    for seat in ended.seats:
        # An external id's mark was on its alias's shard. A player's is where it always was.
        external_id = hosted.person_in(seat.color).external_id
        shard = keys.shard_of(alias_id(ended.app_id, external_id or ""))
        is_done = not old.awaits_results or Mark(shard, game.id, seat.color).read(database)
        rest = seat.totals and replace(seat.totals, games_played=0, games_won=0, games_tied=0)
        seats.append(replace(seat, totals=None if is_done else rest))
    return replace(ended, seats=tuple(seats))
