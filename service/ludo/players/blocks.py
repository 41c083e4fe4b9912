"""Whom a player will not be matched with. The list is on their shard, apart from their account."""

from collections.abc import Collection

from msgspec import Struct

from ludo.store import documents, keys
from ludo.store.documents import Document, Ref
from ludo.store.redis.database import Database


class Block(Struct, frozen=True, array_like=True):
    id: str
    player_id: str
    created_at: int


class Blocks(Document, frozen=True):
    items: tuple[Block, ...] = ()  # newest first

    def of(self, player_id: str) -> Block | None:
        return next((block for block in self.items if block.player_id == player_id), None)


def ref(player_id: str) -> Ref[Blocks]:
    return Ref(Blocks, keys.shard_of(player_id), player_id, "blocks:")


def is_blocked(database: Database, player_id: str | None, other_ids: Collection[str]) -> bool:
    """Whether they have blocked any of the others, or the other way round."""
    if not (player_id and other_ids):
        return False
    found = documents.get_many(database, [ref(each) for each in (player_id, *other_ids)])
    return any(
        any(map(blocks.of, other_ids if owner.name == player_id else [player_id]))
        for owner, blocks in found.items()
    )
