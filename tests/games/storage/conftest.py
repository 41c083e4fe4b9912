from tests.store.conftest import api, database, server  # noqa: F401
