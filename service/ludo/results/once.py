"""Changing a ladder or a player just once for a game, however often its job is run."""

from collections.abc import Callable

from ludo.players import storage as players
from ludo.players.model import Player
from ludo.players.storage import PlayerTransaction
from ludo.store import keys
from ludo.store.commit import Commit
from ludo.store.errors import Unavailable
from ludo.store.marks import Mark
from ludo.store.services import Services
from ludo.store.transaction import MAX_ATTEMPTS


def on_ladder(services: Services, mark: Mark, stage: Callable[[Commit], bytes]) -> bytes:
    """Returns what `stage` did when it took effect, which the mark keeps."""
    for _ in range(MAX_ATTEMPTS):
        if noted := mark.read(services.database):
            return noted
        noted = stage(commit := Commit(allow_oom=True))
        mark.stage(commit, noted)
        if commit.send(services.database):
            return noted
    raise Unavailable(f"A change to a ladder lost {MAX_ATTEMPTS} races in a row.")


def on_player(
    services: Services,
    player_id: str,
    game_id: str,
    part: str,
    revise: Callable[[Commit, Player], Player],
) -> set[Mark]:
    """Returns the marks that may have been left."""
    # A placeholder may have had the change before it was merged.
    first = Mark(keys.shard_of(player_id), game_id, part)
    left_marks = {first}

    def revise_once(tx: PlayerTransaction, player: Player) -> Player:
        left_marks.add(mark := first._replace(shard=tx.shard))
        if any(each.read(services.database) for each in left_marks):
            return player
        mark.stage(tx.writes)
        return revise(tx.writes, player)

    players.update(services, player_id, revise_once)
    return left_marks
