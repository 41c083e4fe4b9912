"""A game and its events, as replies show them."""

from typing import get_args

from marshmallow.fields import Nested

from ludo.api.games.requests import Clock
from ludo.api.kit.fields import Choice, Flag, Many, Text, TextMap, Time, Whole
from ludo.api.kit.paging import Page
from ludo.api.kit.schema import Reply
from ludo.api.rules.schemas import Rules, color_field
from ludo.bots import Level
from ludo.engine.board import Zone
from ludo.engine.turn import PassReason
from ludo.game import events
from ludo.game.game import Status
from ludo.game.seats import SeatKind

EVENT_TYPES = [kind.type for kind in get_args(events.Event)]


class Piece(Reply):
    progress = Whole("Squares from its own start square; -1 in the yard or off.", required=True)
    zone = Choice("`off` is taken off the board.", [*Zone, "off"], closed=True, required=True)
    x = Whole("Its cell's column, unless it is off.")
    y = Whole("Its cell's row, unless it is off.")


class Seat(Reply):
    color = color_field(required=True)
    kind = Choice("", SeatKind, required=True)
    name = Text()
    level = Choice("A bot's.", Level)
    replaced = Flag("True while a bot stands in for the seat's player, who can resume.")
    timeouts = Whole("Turns in a row on which it ran out of time, if any.")
    external_id = Text("Shown to the host and the app.")
    player_id = Text("Shown to the host and the app.")
    status = Choice(
        "`invited` is to a rematch.", ["playing", "finished", "resigned", "invited"], required=True
    )
    place = Whole("From 1, once it is known.")
    pieces = Many("A piece is named by its index here.", Piece, required=True)


class Capture(Reply):
    color = color_field(required=True)
    piece = Whole(required=True)


class Move(Reply):
    piece = Whole(required=True)
    origin = Whole("Its progress before.", data_key="from", required=True)
    to = Whole("Its progress after.", required=True)
    path = Many("Each progress stepped on, to animate; `[0]` on entering.", Whole(), required=True)
    captures = Many("The pieces sent back to their yards.", Capture, required=True)
    extra_roll = Flag("Whether the same seat rolls next.", required=True)


class Turn(Reply):
    """There only while the game is active."""

    color = color_field("Who is to play.", required=True)
    phase = Choice("What they must do.", ["roll", "move"], closed=True, required=True)
    die = Whole("In phase `move`: the roll to play.")
    sixes = Whole("Sixes rolled in a row.", required=True)
    tries_left = Whole("With `yard_tries`: the rolls left to enter, the next included.")
    legal_moves = Many("One for each movable piece; empty in phase `roll`.", Move, required=True)
    deadline = Time("With a clock, for a person: when this roll or move times out.")
    remaining_ms = Whole("Until `deadline`. Count down from this, as your clock may be off.")


class Dice(Reply):
    commitment = Text(
        "The SHA-256 of the secret that all rolls follow from, in hex.", required=True
    )
    secret = Text("In hex, once the game is over.")


class Game(Reply):
    id = Text("Unguessable. Whoever knows it may watch.", required=True)
    status = Choice("", Status, closed=True, required=True)
    version = Whole("The `seq` of the latest event.", required=True)
    is_test = Flag(required=True)
    rules = Nested(Rules, required=True)
    auto_move = Flag(required=True)
    bot_delay_ms = Whole(required=True)
    clock = Nested(Clock)
    listed = Flag(required=True)
    seats = Many("In play order.", Seat, required=True)
    turn = Nested(Turn)
    winners = Many("Empty until the game is finished.", color_field(), required=True)
    dice = Nested(Dice, required=True)
    join_code = Text("While a seat is open. Shown to the host, the seats and the lobby.")
    rematch_id = Text("Once someone has asked for one.")
    my_colors = Many("The seats that the caller holds, if any.", color_field())
    metadata = TextMap("Shown to the host and the app.")
    created_at = Time(required=True)
    expires_at = Time("When it is deleted, unless something happens in it first.", required=True)


class Event(Reply):
    """One flat shape for every type of event. Ignore types and fields that you do not know."""

    seq = Whole("Counts from 1, without gaps.", required=True)
    type = Choice("", EVENT_TYPES, required=True)
    at = Time(required=True)
    color = color_field("The seat that it concerns.")
    die = Whole("`rolled`, `rolled_for_start`.")
    salt = Text("`rolled`, if one was sent.")
    piece = Whole("`moved`.")
    origin = Whole("`moved`.", data_key="from")
    to = Whole("`moved`.")
    path = Many("`moved`.", Whole())
    captures = Many("`moved`.", Capture)
    extra_roll = Flag("`moved`.")
    reason = Choice("`turn_passed`.", PassReason)
    winners = Many("`game_finished`.", color_field())
    kind = Choice("`seat_joined`.", SeatKind)
    name = Text("`seat_joined`, if the seat has one.")
    level = Choice("`seat_joined`, for a bot.", Level)
    rematch_id = Text("`rematch_created`.")


class GameList(Page):
    items = Many("", Game, required=True)


class ActionResult(Reply):
    """The game as it now stands, and the events that the request caused."""

    game = Nested(Game, required=True)
    events = Many("", Event, required=True)


class CreatedGame(ActionResult):
    """The tokens are shown only here, and again to a retry with the same idempotency key."""

    host_token = Text(
        "Starts, aborts and deletes the game; in a test game, also plays.", required=True
    )
    seat_tokens = TextMap("By colour, for the human seats.", required=True)
    join_code = Text("If a seat is open.")


class EventPage(ActionResult):
    """Some of a game's events, and the game as it now stands, as a watcher sees it."""

    has_more = Flag("Whether more events follow these.", required=True)
