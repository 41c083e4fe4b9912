"""An entry of the registry in cases.py."""

from collections.abc import Callable
from typing import NamedTuple


class Case(NamedTuple):
    """One way to make an operation dear."""

    operation: str  # its operationId, or the path of a page
    request: str  # in words, for the table
    prepare: Callable  # takes the site, sets up what is needed, and returns the request
    works_once: bool = False  # so each request is prepared anew
    once_for_each: "Case | None" = None  # an earlier case, which makes what this one uses up
    needs_key: bool = False
    times_for_each: float = 1  # where one of those lasts for several requests
    most_requests: int = 2000  # in a sample
