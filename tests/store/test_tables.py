import pytest

from ludo.game.fold import replay
from tests.support.records import TABLES


@pytest.mark.parametrize("scene", TABLES)
def test_a_stored_table_is_the_replay_of_its_stored_events(scene, api, store):
    table = scene(api)
    for game_id in (table.id, api.import_(table.record(), test={"manual_clock": True}).id):
        loaded = store.read(game_id, limit=20_000)
        assert replay(loaded.events) == loaded.hosted.game
