from ludo.apps.model import App, AppNames
from ludo.context import Context
from ludo.errors import Code, Refusal
from ludo.store import documents, keys
from ludo.store.documents import Ref
from ludo.store.services import Services

SHARD = 0  # for all of them, so that a name is claimed in the commit that makes its app
NAMES = Ref(AppNames, SHARD, "app-names")


def ref(app_id: str) -> Ref[App]:
    return Ref(App, SHARD, f"app:{app_id}")


def find_app(services: Services, app_id: str | None, trusts_cache: bool = True) -> App | None:
    """Even one that is revoked, since its games go on."""
    if app_id is None:
        return None
    return services.cache.get(
        app_id, lambda: documents.get(services.database, ref(app_id)), trusts_cache
    )


def app_of(context: Context, things: str) -> App:
    """The caller's. `things` names what they have asked for."""
    if (app := find_app(context.services, context.app_id)) is None:
        code = Code.FORBIDDEN if context.has_account else Code.UNAUTHORIZED
        raise Refusal(code, f"{things} belong to apps. Send an app key or its player's token.")
    return app


def live_app(services: Services, app_id: str, trusts_cache: bool = False) -> App | None:
    """None if there is no such app, or it is revoked. The cache is never believed in that."""
    if not keys.is_id("app", app_id):
        return None
    app = find_app(services, app_id, trusts_cache)
    if trusts_cache and not (app and app.key_hash):
        app = find_app(services, app_id, trusts_cache=False)
    return app if app and app.key_hash else None
