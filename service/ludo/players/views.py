from ludo.players.model import Player
from ludo.results.model import Score
from ludo.schemas.json import Json, present, timestamp


def player_json(player: Player, score: Score) -> Json:
    return present(
        id=player.id,
        name=player.name,
        app_id=player.app_id,
        external_id=player.external_id,
        profile=player.profile or None,
        banned=player.banned,
        **score._asdict(),
        created_at=timestamp(player.created_at),
    )
