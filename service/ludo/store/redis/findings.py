"""What a check of Redis is given, and what it gives back."""

from typing import NamedTuple


class Needs(NamedTuple):
    replicas: int | None  # None means one, if there is any
    workers: int
    may_have_fewer_workers: bool  # their number is only a default
    allows_data_loss: bool


class Finding(NamedTuple):
    text: str
    is_fatal: bool = False  # so the service must not start
    most_workers: int | None = None  # if there are to be fewer than it wanted
