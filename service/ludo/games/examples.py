"""The spec's examples are played by the real engine, so they cannot go stale."""

from msgspec import json
from msgspec.structs import replace

from ludo.engine.color import Color
from ludo.game import commands
from ludo.game.creation import GameRequest, create
from ludo.game.decide import Decision, decide
from ludo.game.dice import Dice
from ludo.game.game import Origin
from ludo.game.options import PUBLIC_CLOCK, Options
from ludo.game.rematch import rematch_request
from ludo.game.seats import Seat, SeatKind, SeatRequest
from ludo.games.audience import WATCHER, Audience
from ludo.games.model import HostedGame, Person
from ludo.games.views import action_json
from ludo.http.examples import NOW, id_of, token
from ludo.schemas.json import Json

ID = id_of("game")
JOIN_CODE = "KXW47RTD"
DAY = 86_400_000
DICE = Dice.make(b"", "example", [6])
ROSTER = (Person("North"), Person("South"))
HOST, RED = Audience(is_host=True), Audience(colors=(Color.RED,))


def hosted(decision: Decision) -> HostedGame:
    return HostedGame(
        decision.game, DICE, Origin.APP, ROSTER, expires_at=NOW + 30 * DAY, join_code=JOIN_CODE
    )


def result(
    decision: Decision, audience: Audience = WATCHER, roster: tuple[Person, ...] = ROSTER
) -> Json:
    game, events = decision
    reply = action_json(
        replace(hosted(decision), roster=roster), NOW, events, game.version - len(events), audience
    )
    return json.decode(json.encode(reply), type=Json)  # the spec takes no encoded fragments


def then(decision: Decision, command: commands.Command) -> Decision:
    return decide(decision.game, DICE, command, NOW)


_seats = (SeatRequest(), SeatRequest())
NEW_GAME = create(ID, GameRequest(seats=_seats), DICE, NOW)
_rolled = then(NEW_GAME, commands.Roll(Color.RED))
TEST_GAME = create(ID, GameRequest(seats=_seats, options=Options(is_test=True)), DICE, NOW)

CREATE = {
    "rules": {"preset": "standard"},
    "seats": [{"name": "North"}, {"name": "South"}],
    "test": {"seed": "example", "dice": [6, 3], "manual_clock": True},
}
_tokens = {
    "host_token": token("host"),
    "seat_tokens": {"red": token("seat", "r"), "yellow": token("seat", "y")},
}
CREATED = result(TEST_GAME, HOST) | _tokens
ROLLED = result(_rolled, RED)
MOVED = result(then(_rolled, commands.MovePiece(Color.RED, 0)), RED)
RESIGNED = result(then(NEW_GAME, commands.Resign(Color.RED)), RED)
ABORTED = result(then(NEW_GAME, commands.Abort()), HOST)
HANDED_TO_BOT = result(then(NEW_GAME, commands.HandToBot(Color.YELLOW)), HOST)
UNCHANGED = result(NEW_GAME._replace(events=[]), RED)
EDITED = result(NEW_GAME, HOST)["game"] | {"metadata": {"round": "2"}}
EVENT_PAGE = result(NEW_GAME) | {"has_more": False}

_open_seats = (_seats[0], SeatRequest(kind=SeatKind.OPEN))
_public = Options(listed=True, clock=PUBLIC_CLOCK)
_waiting = create(ID, GameRequest(seats=_open_seats, options=_public), DICE, NOW)
_joined = then(_waiting, commands.Join(Seat(Color.YELLOW, person=1)))

LOBBY = {"items": [result(_waiting, Audience(is_invited=True))["game"]]}
JOINED = result(_joined, Audience(colors=(Color.YELLOW,))) | {
    "color": "yellow",
    "seat_token": token("seat", "y"),
}
WAITING = result(_waiting)["game"]
LEFT = result(then(_waiting, commands.Leave(Color.RED)))
STARTED = result(then(_waiting, commands.Start(with_bots=True)), HOST)
REMATCH = result(
    create(ID, rematch_request(NEW_GAME.game, RED.colors), DICE, NOW), RED, ROSTER[::-1]
)
