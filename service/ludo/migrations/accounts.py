"""Apps, their lists of webhooks, and players."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from ludo.apps.model import DEFAULT_RIGHTS, App, AppNames, Right
from ludo.migrations.batches import OldDocument, convert, name_in, older_keys, read_old
from ludo.players import storage as players
from ludo.players.messages import PlaceholderTaken
from ludo.players.model import ExternalId, Player
from ludo.store import codec, documents, messages
from ludo.store.commit import Commit
from ludo.store.documents import Document
from ludo.store.services import Services
from ludo.webhooks.model import Webhooks

KINDS: dict[str, type[Document]] = {"app": App, "app-names": AppNames, "webhooks": Webhooks}


def convert_apps(services: Services, keys: Sequence[str]) -> int:
    """An old service refuses a newer format, so this also ends all that it does for an app."""

    def stage(keys: Sequence[str]) -> dict[str, Commit]:
        commits = {}
        for old in read_old(services.database, keys):
            kind, commit = KINDS[name_in(old.key).partition(":")[0]], old.guarded()
            value = codec.decode(kind, codec.encode(old.fields))
            value = _app(value, old) if isinstance(value, App) else value
            documents.write(commit, old.key, replace(value, revision=documents.new_revision()))
            commits[old.key] = commit
        return commits

    return convert(services.database, keys, stage)


def convert_players(services: Services, keys: Sequence[str]) -> int:
    """An external id used to give the id of an alias, or in format 1 of the player themselves."""
    database = services.database

    def stage(keys: Sequence[str]) -> dict[str, Commit]:
        commits, members, now = {}, {}, database.now()
        for old in read_old(database, keys):
            before = codec.decode(Player, codec.encode(old.fields))
            commits[old.key] = commit = old.guarded()
            if old.fields.get("same_as"):
                commit.write("DEL", old.key)
            else:
                players.stage(commit, before, replace(before, seen_at=before.seen_at or now))
                players.update_indexes(commit, None, before)
            if before.external_id is not None:
                members[old.key] = before
        _claim_external_ids(services, members)  # first, since a converted player is not seen again
        return commits

    return convert(database, keys, stage)


def _claim_external_ids(services: Services, members: Mapping[str, Player]) -> None:
    """One who is converted late takes over whoever has had their external id meanwhile."""
    database = services.database
    refs = {k: players.external_id_ref(m.app_id, m.external_id or "") for k, m in members.items()}

    def stage(keys: Sequence[str]) -> dict[str, Commit]:
        entries, claims = documents.get_many(database, [refs[key] for key in keys]), {}
        for key in older_keys(database, keys):  # since one who is converted can give up their id
            ref, entry, member_id = refs[key], entries.get(refs[key]), members[key].id
            if entry is None or entry.player_id != member_id:
                claims[key] = claim = Commit()
                documents.save(claim, ref, entry, ExternalId(member_id))
                if entry:
                    taken = PlaceholderTaken(entry.player_id, member_id)
                    messages.stage(services, claim, ref.shard, taken, database.now())
        return claims

    convert(database, [*members], stage)


def _app(app: App, old: OldDocument) -> App:
    if set(app.players_may) == set(Right):  # that was the default, so nobody chose it
        app = replace(app, players_may=DEFAULT_RIGHTS)
    return replace(app, checks_seats=old.fields.get("has_banned", False))
