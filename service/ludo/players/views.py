from ludo.players.model import Player
from ludo.schemas.json import Json, present, timestamp


def player_json(player: Player) -> Json:
    return present(
        id=player.id,
        name=player.name,
        app_id=player.app_id,
        external_id=player.external_id,
        profile=player.profile or None,
        banned=player.banned,
        ban_reason=player.ban_reason,
        banned_until=player.banned_until and timestamp(player.banned_until),
        games_played=player.totals.games_played,
        games_won=player.totals.games_won,
        games_tied=player.totals.games_tied,
        created_at=timestamp(player.created_at),
    )
