"""What the clients of one run were told, and what the store held at the end."""

from collections import Counter
from dataclasses import dataclass, field
from typing import NamedTuple


class Action(NamedTuple):
    """One idempotency key. `answers` has the events of each success, and is empty if refused."""

    key: str
    answers: list


@dataclass
class SignIn:
    """`shown` is the player whom the token gives at the end, or the problem."""

    player: dict
    token: str
    shown: dict = field(default_factory=dict)


@dataclass
class Played:
    id: str
    clocked: bool
    hooked: bool
    rated: dict = field(default_factory=dict)  # external ids, by colour
    seated: list | None = None  # of a matchmade table: who should be there at the end
    is_voided: bool = False
    of_an_app: bool = True
    members: dict = field(default_factory=dict)  # by external id, whether they won
    actions: list = field(default_factory=list)
    heard: list | None = None  # a listener's events, in the order in which they came
    last_heard: dict | None = None  # the game in its last message
    game: dict | None = None  # as the service shows it at the end; None if it is gone
    log: list = field(default_factory=list)
    stored: object = None
    replayed: object = None  # the fold of the stored log


@dataclass
class History:
    fails_over: bool = False  # so a reader may have seen a write that was never acknowledged
    may_rewind: bool = False
    games: list = field(default_factory=list)
    listed: set = field(default_factory=set)  # the ids of all the games that the apps have
    webhooks: dict = field(default_factory=dict)  # every item, by game id and seq
    careers: dict = field(default_factory=dict)  # by external id: ladder row, results and stats
    complaints: list = field(default_factory=list)  # replies that no fault excuses
    unwritable: dict = field(default_factory=dict)  # by shard, the times at which a probe failed
    unserved: tuple | None = None  # from when the last service had stopped, until one listened
    sign_ins: list = field(default_factory=list)
    feed: dict | None = None  # if it was read: by game id, its items
    fault: str = "none"  # the one in force
    faults: Counter = field(default_factory=Counter)
    refusals: Counter = field(default_factory=Counter)  # 503s, by fault
    longest: dict = field(default_factory=dict)  # seconds to a reply, by fault
    acknowledged: int = 0
    endings: int = 0
