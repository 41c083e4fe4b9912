from ludo.matchmaking.blocks.usecases import Blocked
from ludo.schemas.json import Json, present, timestamp


def block_json(blocked: Blocked, *, for_app: bool) -> Json:
    block, player, shows_id = blocked
    return present(
        id=block.id,
        name=player.name or player.seat_name,
        player_id=player.id if shows_id else None,
        external_id=player.external_id if for_app else None,
        created_at=timestamp(block.created_at),
    )
