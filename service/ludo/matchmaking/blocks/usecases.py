from typing import NamedTuple

from msgspec.structs import replace

from ludo.apps.policy import shows_player_ids
from ludo.context import Context
from ludo.engine.color import Color
from ludo.errors import Code, Invalid, Refusal, no_such_player
from ludo.games.storage import reading
from ludo.players import blocks, external_ids
from ludo.players import storage as player_storage
from ludo.players import usecases as players
from ludo.players.blocks import Block, Blocks
from ludo.players.messages import PlayerBlocked
from ludo.players.model import Player
from ludo.players.storage import find_player, find_players
from ludo.results.storage import results
from ludo.store import documents, keys
from ludo.store.transaction import Result, Transaction, transact

MOST_BLOCKS = 200


class Blocked(NamedTuple):
    block: Block
    player: Player
    shows_id: bool


def list_all(context: Context, player_id: str) -> list[Blocked]:
    """Less those who have been deleted."""
    owner = players.get(context, player_id)
    stored = documents.get(context.services.database, blocks.ref(owner.id)) or Blocks()
    found = find_players(context.services, (block.player_id for block in stored.items))
    shows_ids = shows_player_ids(context)
    return [Blocked(b, found[b.player_id], shows_ids) for b in stored.items if b.player_id in found]


def add(
    context: Context,
    owner_id: str,
    player_id: str | None = None,
    game_id: str | None = None,
    color: Color | None = None,
) -> tuple[Blocked, bool]:
    """Blocking someone again gives the same block. Also returns whether this was a repeat."""
    services, owner = context.services, players.get(context, owner_id)
    if game_id is not None and color is not None:
        other, pointer = _player_in(context, owner, game_id, color), "#/color"
    else:
        other, pointer = external_ids.player_named(context, None, player_id), "#/player_id"
    if other is None or other.id == owner.id:
        raise Invalid(pointer, "Only another player can be blocked.")

    def change(tx: Transaction[Blocks]) -> Result[Blocks]:
        stored = tx.found or Blocks()
        if stored.of(other.id):
            return tx.save(stored)
        items = stored.items
        if len(items) >= MOST_BLOCKS:
            there = find_players(services, (block.player_id for block in items))
            items = tuple(block for block in items if block.player_id in there)
        if len(items) >= MOST_BLOCKS:
            raise Invalid("#", f"A player can have {MOST_BLOCKS} blocks. Lift one first.")
        # A merge would change an id that the block is known by.
        for each in filter(lambda player: player.is_placeholder, (owner, other)):
            player_storage.update(services, each.id, lambda _, p: replace(p, is_placeholder=False))
        _require_still_there(tx, owner)
        tx.writes.needs_room = True
        tx.send(PlayerBlocked(owner.id, other.id))
        return tx.save(Blocks((Block(keys.new_id("block", tx.shard), other.id, tx.now), *items)))

    result = transact(context, blocks.ref(owner.id), change)
    if (block := result.value.of(other.id)) is None:
        raise Refusal(Code.NOT_FOUND, "The block that this request made has since been lifted.")
    return Blocked(block, other, shows_player_ids(context)), result.replayed


def lift(context: Context, player_id: str, block_id: str) -> None:
    def change(tx: Transaction[Blocks]) -> Result[Blocks]:
        items = tx.found.items if tx.found else ()
        if block_id not in (block.id for block in items):
            raise Refusal(Code.NOT_FOUND, "This player has no such block. List them to see.")
        tx.writes.allow_oom = True
        return tx.save(Blocks(tuple(block for block in items if block.id != block_id)))

    transact(context, blocks.ref(players.get(context, player_id).id), change)


def _player_in(context: Context, owner: Player, game_id: str, color: Color) -> Player | None:
    """From the game, or once that has gone from the owner's result. They must have been in it."""
    database, seated = context.services.database, dict[Color, str | None]()
    for hosted in reading.read_many(database, [game_id] if keys.is_id("game", game_id) else []):
        if owner.id in (person.player_id for person in hosted.roster):
            seated = {c: hosted.person_in(c).player_id for c in hosted.game.colors}
    for result in () if seated else results.read(database, owner.id):
        if result.game_id == game_id:
            others = filter(None, (*result.opponents, result.partner))
            seated = {result.color: owner.id} | {seat.color: seat.player_id for seat in others}
    if not seated:
        raise Invalid("#/game_id", "This player has had no seat in such a game.")
    if color not in seated:
        raise Invalid("#/color", f"{color} has no seat; the seats are {', '.join(seated)}.")
    return find_player(context.services, seated[color] or "")


def _require_still_there(tx: Transaction[Blocks], owner: Player) -> None:
    """A deletion removes the list, and this commit must not bring it back."""
    stored = documents.get(tx.services.database, where := player_storage.ref(owner.id))
    if stored is None or stored.is_marker:
        raise no_such_player()
    documents.expect(tx.writes, where, stored)
