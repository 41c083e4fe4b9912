from contextlib import closing

import pytest

from ludo.store.errors import Unavailable
from ludo.store.redis.database import Database
from tests.support.redis_groups import SentinelGroup


def test_a_primary_that_comes_back_as_a_replica_is_not_read(tmp_path):
    """Until it has synced, it would deny a game or a receipt that the new primary has."""
    with SentinelGroup(tmp_path) as group, closing(Database(group.url, timeout=30)) as database:
        database.call("SET", "key", "value")
        group.fail_over()
        with pytest.raises(Unavailable, match="no longer the primary"):
            database.call("GET", "key")
