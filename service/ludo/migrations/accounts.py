"""Apps, their lists of webhooks, and players."""

from collections.abc import Sequence

from msgspec.structs import replace

from ludo.apps.model import DEFAULT_RIGHTS, App, AppNames, Right
from ludo.migrations.batches import OldDocument, convert, name_in, read_old, send, unless_unreadable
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
            with unless_unreadable(old.key):
                value = codec.decode(
                    KINDS[name_in(old.key).partition(":")[0]], codec.encode(old.fields)
                )
                value = _app(value, old) if isinstance(value, App) else value
                commit = old.guarded()
                documents.write(commit, old.key, replace(value, revision=documents.new_revision()))
                commits[old.key] = commit
        return commits

    return convert(services.database, keys, stage)


def convert_players(services: Services, keys: Sequence[str]) -> int:
    """An external id used to give the id of an alias, or in format 1 of the player themselves."""
    database = services.database

    def stage(keys: Sequence[str]) -> dict[str, Commit]:
        commits, members, now = {}, [], database.now()
        for old in read_old(database, keys):
            with unless_unreadable(old.key):
                before, commit = codec.decode(Player, codec.encode(old.fields)), old.guarded()
                if old.fields.get("same_as"):
                    commit.write("DEL", old.key)
                else:
                    players.stage(commit, before, replace(before, seen_at=before.seen_at or now))
                commits[old.key] = commit
                members += [before] if before.external_id is not None else []
        _claim_external_ids(services, members)  # first, since a converted player is not seen again
        return commits

    return convert(database, keys, stage)


def _claim_external_ids(services: Services, members: Sequence[Player]) -> None:
    """One who is converted late may find that their seats have gone to a placeholder."""
    database, claims = services.database, []
    refs = [players.external_id_ref(member.app_id, member.external_id or "") for member in members]
    entries = documents.get_many(database, refs)
    for member, ref in zip(members, refs, strict=True):
        entry, claim = entries.get(ref), Commit()
        if entry and entry.player_id != member.id:
            holder = players.find_player(services, entry.player_id)
            if holder and not holder.is_placeholder:
                continue
            taken = PlaceholderTaken(entry.player_id, member.id)
            messages.stage(services, claim, ref.shard, taken, database.now())
        documents.save(claim, ref, entry, ExternalId(member.id))
        claims.append(claim)
    send(database, claims)


def _app(app: App, old: OldDocument) -> App:
    if set(app.players_may) == set(Right):  # that was the default, so nobody chose it
        app = replace(app, players_may=DEFAULT_RIGHTS)
    return replace(app, checks_seats=old.fields.get("has_banned", False))
