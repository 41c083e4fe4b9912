"""The ways to say no. A refusal changes nothing, and its detail says what to do next."""

from enum import StrEnum, auto
from typing import NamedTuple


class Code(StrEnum):
    """Clients branch on these, so none is ever renamed or removed."""

    MALFORMED_REQUEST = auto()
    UNAUTHORIZED = auto()
    FORBIDDEN = auto()
    NOT_FOUND = auto()
    METHOD_NOT_ALLOWED = auto()
    VERSION_CONFLICT = auto()
    GAME_NOT_ACTIVE = auto()
    NOT_YOUR_TURN = auto()
    ROLL_EXPECTED = auto()
    MOVE_EXPECTED = auto()
    ILLEGAL_MOVE = auto()
    DICE_EXHAUSTED = auto()
    GAME_FULL = auto()
    COLOR_TAKEN = auto()
    TOO_FEW_SEATS = auto()
    GAME_NOT_WAITING = auto()
    GAME_NOT_OVER = auto()
    GAME_DAMAGED = auto()
    NO_REVIEW = auto()
    CURSOR_EXPIRED = auto()
    TOO_LARGE = auto()
    INVALID_REQUEST = auto()
    IDEMPOTENCY_KEY_REUSED = auto()
    RATE_LIMITED = auto()
    INTERNAL_ERROR = auto()
    UNAVAILABLE = auto()


class Reason(StrEnum):
    """Finer than a code, for the few refusals that a client must tell apart."""

    NOT_SEATED = auto()
    BANNED = auto()
    POLICY = auto()
    BLOCKED = auto()
    COOLING_DOWN = auto()
    SEARCH_LAPSED = auto()
    SEARCH_MOVED = auto()
    ALREADY_LINKED = auto()


class Refusal(Exception):
    def __init__(self, code: Code, detail: str, reason: Reason | None = None) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.reason = reason


class Conflict(Refusal):
    """The request is sound, but not for the game as it stands at `version`."""

    def __init__(self, code: Code, detail: str, version: int) -> None:
        super().__init__(code, detail)
        self.version = version


class RateLimited(Refusal):
    def __init__(
        self, cause: str, retry_after: int, allowance: str, payer: str, reason: Reason | None = None
    ) -> None:
        """`allowance` names the limit for the log, and `payer` is whose it is."""
        super().__init__(Code.RATE_LIMITED, f"{cause} Try again in {retry_after} s.", reason)
        self.retry_after, self.allowance, self.payer = retry_after, allowance, payer


class Flaw(NamedTuple):
    pointer: str  # into the request, such as "#/seats/1/color"
    detail: str


class Invalid(Refusal):
    def __init__(
        self, pointer: str, detail: str, *others: Flaw, reason: Reason | None = None
    ) -> None:
        summary = detail if pointer == "#" else f"{pointer.removeprefix('#/')}: {detail}"
        if others:
            summary += f" See errors for {len(others)} more."
        super().__init__(Code.INVALID_REQUEST, summary, reason)
        self.flaws = (Flaw(pointer, detail), *others)


def no_such_game() -> Refusal:
    detail = "There is no such game. Check its id; it may have expired or been deleted."
    return Refusal(Code.NOT_FOUND, detail)


def no_such_player() -> Refusal:
    return Refusal(Code.NOT_FOUND, "This app has no such player. Check the id.")


def search_gone(code: Code, moved_to: str | None) -> Refusal:
    """The code is the one that the caller would get if they had never had a seat."""
    detail = "This search lapsed, since it was not renewed in time. Begin a new one."
    reason = Reason.SEARCH_LAPSED
    if moved_to:
        detail = f"This search has moved to {moved_to}. Repeat the search to get that seat."
        reason = Reason.SEARCH_MOVED
    if code is Code.INVALID_REQUEST:
        return Invalid("#", detail, reason=reason)
    return Refusal(code, detail, reason)


def banned() -> Refusal:
    detail = "This player is banned. Only their app can lift that."
    return Refusal(Code.FORBIDDEN, detail, Reason.BANNED)
