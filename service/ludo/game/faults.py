from enum import StrEnum

MAX_PENDING_FAULTS = 1000


class Fault(StrEnum):
    """What a test game's host can make a roll or a move meet."""

    LOSE_REPLY = "lose_reply"
    UNAVAILABLE = "unavailable"
    RATE_LIMITED = "rate_limited"
    SLOW = "slow"

    @property
    def refuses(self) -> bool:
        return self in (Fault.UNAVAILABLE, Fault.RATE_LIMITED)
