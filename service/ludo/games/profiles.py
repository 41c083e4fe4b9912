from contextlib import suppress

from ludo.apps.storage import find_app
from ludo.games.model import HostedGame
from ludo.games.views import Profiles
from ludo.players.storage import cached_player
from ludo.store.errors import Unavailable
from ludo.store.services import Services


def public_profiles(services: Services, hosted: HostedGame) -> Profiles | None:
    """None unless the game's app shows its players to everyone."""
    if (app_id := hosted.game.options.app_id) is None:
        return None
    ids = hosted.player_ids
    with suppress(Unavailable):  # or an action that took effect would answer that it had not
        if ids and (app := find_app(services, app_id)) and app.public_players:
            return {id_: p.profile if (p := cached_player(services, id_)) else {} for id_ in ids}
    return None
