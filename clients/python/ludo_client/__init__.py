"""A client of the Ludo service. `Ludo` blocks, and `AsyncLudo` is for asyncio."""

from ludo_client.client import AsyncLudo
from ludo_client.dice import verify_dice
from ludo_client.errors import (
    ConflictError,
    ForbiddenError,
    InvalidRequestError,
    LudoError,
    NotFoundError,
    RateLimitError,
    SearchCancelledError,
    ServiceError,
    TableClosedError,
    UnauthorizedError,
    UnreachableError,
    VerificationError,
)
from ludo_client.follower import Change, Emote
from ludo_client.search import Waiting
from ludo_client.storage import FileStorage
from ludo_client.sync import Ludo, Table
from ludo_client.table import AsyncTable
from ludo_client.webhooks import verify_webhook

__all__ = [
    "AsyncLudo",
    "AsyncTable",
    "Change",
    "ConflictError",
    "Emote",
    "FileStorage",
    "ForbiddenError",
    "InvalidRequestError",
    "Ludo",
    "LudoError",
    "NotFoundError",
    "RateLimitError",
    "SearchCancelledError",
    "ServiceError",
    "Table",
    "TableClosedError",
    "UnauthorizedError",
    "UnreachableError",
    "VerificationError",
    "Waiting",
    "verify_dice",
    "verify_webhook",
]
