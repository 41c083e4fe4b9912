"""What this client holds in a game.

The service cannot show a token again, and a live update is the same for everyone, so it says
nothing of whose seats they are.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, cast

from ludo_client.types import Event, Game, Seat, SeatColor


@dataclass
class Held:
    id: str
    owner: str | None
    """The player who was signed in."""
    seats: dict[SeatColor, str | None] = field(default_factory=dict)
    """Each seat's token, or None if the player's own token acts for it."""
    seated_at: int = 0
    """The game's version when the latest seat was taken."""
    host: str | None = None
    commitment: str | None = None
    """To the dice, as it was first seen while the game was in play."""

    def add_seats(self, reply: Mapping[str, Any]) -> None:
        game, events = reply["game"], reply["events"]
        given = {reply["color"]: reply["seat_token"]} if "color" in reply else {}
        self.seats |= reply.get("seat_tokens", {}) | given
        if self.owner:
            self.seats |= dict.fromkeys(given or game.get("my_colors", []))
        self.host = reply.get("host_token", self.host)
        self.seated_at = events[-1]["seq"] if events else game["version"]

    def drop_lost_seats(self, events: list[Event]) -> bool:
        """Those that have been freed since they were taken. Says whether there were any."""
        lost = _freed([event for event in events if event["seq"] > self.seated_at]) & {*self.seats}
        self.seats = {color: token for color, token in self.seats.items() if color not in lost}
        return bool(lost)


def private_view(game: Game, before: Game, held: Held, events: list[Event]) -> Game:
    """The game with the private fields that a live update leaves out."""
    freed = _freed(events)
    known = {seat["color"]: seat for seat in before["seats"] if seat["color"] not in freed}
    seats = [
        {**_only(known.get(seat["color"], {}), "external_id", "player_id"), **seat}
        if _is_person(seat)
        else seat
        for seat in game["seats"]
    ]
    people = [seat["color"] for seat in game["seats"] if _is_person(seat)]
    mine = [color for color in people if color in held.seats]
    private = _only(before, "metadata", *["join_code"] * (game["status"] == "waiting"))
    return cast(Game, {**private, **game, "seats": seats, "my_colors": mine})


def is_playing(game: Game) -> bool:
    mine = [seat for seat in game["seats"] if seat["color"] in game.get("my_colors", [])]
    return any(seat["status"] == "playing" and not seat.get("left") for seat in mine)


def with_private_fields(game: Game, seen: Game, held: Held) -> Game:
    """Those of a reply."""
    return private_view(cast(Game, {**game, **_only(seen, "metadata")}), seen, held, [])


def _freed(events: list[Event]) -> set[SeatColor]:
    return {event["color"] for event in events if event["type"] == "seat_left"}


def _is_person(seat: Seat) -> bool:
    return seat["kind"] == "human" or seat.get("replaced", False) or seat.get("left", False)


def _only(fields: Mapping[str, object], *names: str) -> dict[str, object]:
    return {name: fields[name] for name in names if name in fields}
