"""Fills a Redis as release 1.1.0 would: `released_store.py URL GAMES PEOPLE`. Prints a sample.

It runs with that release on PYTHONPATH, so every `ludo` module here is the release's. Playing so
many games would take a day, so a few are played, and stored many times with other ids and people.
"""

# ruff: noqa: I001 (it would sort these by which modules exist today)
import json
import random
import secrets
import sys
import zlib
from collections import defaultdict
from contextlib import closing
from functools import cache
from typing import NamedTuple

from msgspec import Raw
from msgspec.structs import replace

from ludo.accounts import ratings
from ludo.accounts.careers import Career, Totals
from ludo.accounts.feed import items_for
from ludo.game import commands, creation
from ludo.game.decide import decide
from ludo.game.dice import Dice
from ludo.game.fold import replay
from ludo.game.hosted import HostedGame
from ludo.game.options import Clock, NoShow, Options
from ludo.game.seats import SeatKind, SeatRequest
from ludo.settings import Settings
from ludo.store import careers, codec, documents, feed, keys, packed_log
from ludo.store.commit import Commit
from ludo.store.ladders import Ladder
from ludo.store.timers import packing_job, results_job
from ludo.usecases.accounts import apps, players
from ludo.usecases.context import Context
from ludo.usecases.hosting import join_code_for
from ludo.usecases.results import recording
from ludo.usecases.services import Services

DAY_MS = 86_400_000
DAYS = 30  # that a game is kept. The last day's are in the feed, and some are not over.
CLOCK = Clock(seconds=7 * 86_400, no_show=NoShow.PLAY_ON)
LADDER = "s1"
SAMPLE = 100


class Person(NamedTuple):
    external_id: str | None = None
    player_id: str | None = None
    name: str | None = None
    token: str | None = None


class Played:
    """A real game, which began at time 0."""

    def __init__(self, seat_count, seed, most_events):
        chance = random.Random(seed)
        self.dice = Dice.make(chance.randbytes(32))
        last = SeatRequest(kind=SeatKind.HUMAN if most_events else SeatKind.OPEN)
        seats = [*[SeatRequest()] * (seat_count - 1), last]
        request = creation.GameRequest(seats=seats, options=Options(clock=CLOCK))
        game, log = creation.create(keys.new_game_id(0), request, self.dice, 0)
        while (turn := game.turn) and len(log) < most_events:
            command = commands.Roll(turn.color)
            if turn.legal_moves:
                command = commands.MovePiece(turn.color, chance.choice(turn.legal_moves).piece)
            game, events = decide(
                game, self.dice, command, log[-1].at + chance.randrange(500, 5000)
            )
            log += events
        self.game, self.log = game, log
        self.totals = {color: Totals.of_seat(color, log) for color in game.colors}
        self._columns = codec.decode(list[bytes], packed_log._pack(log))
        self._gaps = codec.decode(list[int], zlib.decompress(self._columns[0]))
        self._events = codec.decode(list[Raw], zlib.decompress(self._columns[3]))

    def copy(self, game_id, people, options, began):
        """The game and its first event."""

        def seated(seats):
            return tuple(
                replace(s, external_id=p.external_id, player_id=p.player_id, name=p.name)
                if s.has_player
                else s
                for s, p in zip(seats, people, strict=True)
            )

        game, first, new = self.game, self.log[0], {"id": game_id, "options": options}
        first = replace(first, at=began, seats=seated(first.seats), **new)
        if not game.is_over:
            return replay(self.log_from(first)), first
        times = ("created_at", "started_at", "finished_at", "waiting_since")
        new |= {name: getattr(game, name) + began for name in times}
        return replace(game, seats=seated(game.seats), **new), first

    def log_from(self, first):
        return [first, *(replace(event, at=event.at + first.at) for event in self.log[1:])]

    def packed_from(self, first):
        """Only the first event and its time, a multiple of 256, differ between copies."""
        gaps = [first.at >> 8, *self._gaps[1:]]
        events = [Raw(codec.encode(replace(first, at=0))), *self._events[1:]]
        gaps, events = (zlib.compress(codec.encode(column)) for column in (gaps, events))
        return codec.encode([gaps, *self._columns[1:3], events])


played = cache(Played)


class Filler:
    def __init__(self, services, people):
        self._services, self._database, self._chance = services, services.database, random.Random(0)
        self._app, self.key = apps.create(services, "benchmark", allows_guests=True)
        self.players = [self._sign_in(number) for number in range(people * 4 // 5)]
        self.strangers = [Person(f"{n:018}", name="Ben") for n in range(len(self.players), people)]
        self._everyone = self.players + self.strangers
        self._careers, self._results = {}, defaultdict(list)
        self._ratings = defaultdict(ratings.Rating)

    def add_game(self, number, count, now):
        """Nine in ten are the app's, and a third of those are rated. Half have four seats."""
        chance, from_the_end = self._chance, count - 1 - number
        is_recent = from_the_end < max(count // DAYS, 8)
        most_events = {0: 0, 1: 200, 2: 200}.get(from_the_end % 8 if is_recent else None, 20_000)
        model = played(chance.choice((2, 4)), chance.randrange(1 + count // 25_000), most_events)
        size, kind = len(model.game.seats), chance.random()
        options = replace(model.game.options, app_id=self._app.id, metadata={"room": str(number)})
        if kind < 0.1:
            people, options = [Person(name="Chen")] * size, model.game.options
        elif kind < 0.4:
            people, options = chance.sample(self.players, size), replace(options, ladder=LADDER)
        else:
            people = chance.sample(self._everyone, size)
        age = 0.1 + from_the_end / count * (0.5 if is_recent else DAYS - 1)
        game_id = keys.new_game_id(chance.randrange(keys.SHARDS))
        game, first = model.copy(game_id, people, options, (now - int(age * DAY_MS)) & ~255)
        while not self._store(model, game, first, is_recent):  # its join code was taken
            pass
        if game.is_over:
            self._count(model, game)
        return game_id, bool(options.app_id)

    def store_careers(self):
        for career_id, career in self._careers.items():
            documents.save(commit := Commit(), documents.career(career_id), None, career)
            for result in self._results[career_id]:
                careers.stage_result(commit, career_id, result)
            commit.send(self._database)
        ladder = Ladder(self._database, self._app.id, LADDER)
        for player_id, rating in self._ratings.items():
            ladder.stage(commit := Commit(), player_id, None, rating, True)
            commit.send(self._database)

    def _sign_in(self, number):
        """A quarter are guests."""
        external_id = f"{number:018}" if number % 4 else None
        context = Context.of_service(self._services, self._app.id)
        signed_in = players.sign_in(context, f"Asha {number}", external_id=external_id)
        player = signed_in.scored.player
        return Person(external_id, player.id, player.name, signed_in.token)

    def _store(self, model, game, first, is_recent):
        store, commit, at = self._services.games, Commit(), first.at + model.log[-1].at
        tokens = {seat.color: secrets.token_bytes(32) for seat in game.seats if seat.has_player}
        hosted = HostedGame(game, model.dice, secrets.token_bytes(32), tokens, last_event_at=at)
        hosted = replace(hosted, expires_at=at + DAYS * DAY_MS, join_code=join_code_for(game))
        store.save(commit, None, hosted, () if game.is_over else model.log_from(first), at)
        if game.is_over:
            packed = ("log", model.packed_from(first), "log_length", game.version)
            commit.write("HSET", keys.game(game.id), *packed)
            for job in (packing_job(game.id), results_job(game.id)):
                store.timers.cancel(commit, job)
            if is_recent and game.options.app_id:
                items = list(items_for(None, hosted, model.log_from(first)))
                feed.stage(commit, keys.shard_of(game.id), self._app.id, items, at, DAY_MS)
        return commit.send(self._database)

    def _count(self, model, game):
        """As the release's job does, but in memory until all the games are stored."""
        changes = {}
        if game.options.ladder:
            before = {seat.color: self._ratings[seat.player_id] for seat in game.seats}
            after = ratings.after_game(game, (), before)  # the log matters only if someone left
            changes = {color: after[color].shown - before[color].shown for color in before}
            self._ratings.update({seat.player_id: after[seat.color] for seat in game.seats})
        for seat in game.known_seats:
            career_id = recording._career_id(game, seat)
            career = self._careers.get(career_id, Career(since=game.finished_at))
            totals = career.totals + model.totals[seat.color]
            ladders = (LADDER,) if changes else career.ladders
            since = min(career.since, game.finished_at)
            self._careers[career_id] = Career(*seat.ids, seat.name, totals, ladders, since)
            self._results[career_id].append(recording._result(game, seat, changes.get(seat.color)))


def main(url, games, people):
    with closing(Services(Settings(redis_url=url, redis_timeout_seconds=60))) as services:
        filler, now = Filler(services, people), services.database.now()
        stored = [filler.add_game(number, games, now) for number in range(games)]
        filler.store_careers()
    sample = {
        "key": filler.key,
        "games": dict(stored[:: games // SAMPLE or 1] + stored[-SAMPLE:]),
        "players": {person.player_id: person.token for person in filler.players[:SAMPLE]},
        "never_signed_in": [person.external_id for person in filler.strangers[:SAMPLE]],
    }
    print(json.dumps(sample))


if __name__ == "__main__":
    main(sys.argv[1], *map(int, sys.argv[2:]))
