from tests.store.conftest import api, database, server, store  # noqa: F401
