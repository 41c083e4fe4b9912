import pytest

from ludo.store.errors import Unavailable
from ludo.store.redis.health import check_redis


def test_a_server_that_can_lose_games_draws_warnings(own_redis):
    assert check_redis(own_redis.url, 5) == []
    own_redis.client.config_set("appendonly", "no", "maxmemory-policy", "allkeys-lru")
    persistence, eviction = check_redis(own_redis.url, 5)
    assert "no persistence" in persistence
    assert "allkeys-lru" in eviction


@pytest.mark.parametrize("password", ["hunter2", "hunter2/x", "hunter2#x"])
def test_an_error_never_quotes_a_password(own_redis, password):
    own_redis.client.config_set("requirepass", "another")
    with pytest.raises(Unavailable) as error:
        check_redis(f"redis://:{password}@127.0.0.1:{own_redis.port}", 5)
    assert "hunter2" not in str(error.value)
