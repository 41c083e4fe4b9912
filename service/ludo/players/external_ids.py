"""An app's own ids for its players. Each stands for one player, from when it is first used."""

from msgspec.structs import replace

from ludo.context import Context
from ludo.errors import Invalid, Reason, no_such_player
from ludo.players import storage
from ludo.players.messages import PlaceholderTaken, PlayerChanged
from ludo.players.model import ExternalId, Player
from ludo.players.storage import PlayerTransaction, find_player
from ludo.store import documents
from ludo.store.commit import Commit
from ludo.store.request import Request
from ludo.store.services import Services
from ludo.store.transaction import Result, Transaction, transact


def look_up(
    services: Services, app_id: str | None, external_id: str
) -> tuple[ExternalId | None, Player | None]:
    entry = documents.get(services.database, storage.external_id_ref(app_id, external_id))
    player = _holder(services, entry, external_id)
    if player and player.is_placeholder and player.external_id is None:  # only its hash was known
        player = storage.update(
            services, player.id, lambda _, p: replace(p, external_id=external_id)
        )
    return entry, player


def holder_of(services: Services, app_id: str | None, external_id: str) -> Player | None:
    return look_up(services, app_id, external_id)[1]


def player_named(
    context: Context, external_id: str | None, player_id: str | None, pointer: str = "#"
) -> Player | None:
    """The calling app's. None if an external id has no player yet, or neither id is given."""
    if player_id is None:
        return holder_of(context.services, context.app_id, external_id) if external_id else None
    if (player := own_player(context, player_id)) is None:
        raise Invalid(f"{pointer}/player_id", "This app has no such player. Check the id.")
    if external_id not in (None, player.external_id):
        detail = "player_id and external_id name different players. Send just one."
        raise Invalid(f"{pointer}/player_id", detail)
    return player


def id_named(context: Context, external_id: str | None, player_id: str | None) -> str | None:
    """For finding seats and games, where a player who is not known just has none."""
    if player_id is not None and own_player(context, player_id) is None:
        return None
    return player.id if (player := player_named(context, external_id, player_id)) else None


def own_player(context: Context, player_id: str) -> Player | None:
    player = find_player(context.services, player_id)
    return player if player and player.app_id == context.app_id else None


def enrol(services: Services, app_id: str, external_id: str) -> Player:
    """The player whom it stands for, who is made if need be."""
    ref = storage.external_id_ref(app_id, external_id)
    while True:
        entry, player = look_up(services, app_id, external_id)
        if player:
            return player
        player_id, now = services.chance.new_player_id(ref.shard), services.database.now()
        player = Player(player_id, now, app_id, external_id=external_id, is_placeholder=True)
        documents.save(commit := Commit(), ref, entry, ExternalId(player_id))
        storage.stage(commit, None, player)
        if commit.send(services.database):
            return player


def link(context: Context, player_id: str, external_id: str) -> Result[Player]:
    """Gives a guest an external id."""
    services, app_id = context.services, context.require_app()
    if known := find_player(services, player_id):  # who has another id, if it is a placeholder's
        player_id = known.id

    def claim(tx: Transaction[ExternalId]) -> Result[ExternalId]:
        holder = _holder(services, tx.found, external_id)
        if holder is None:
            return tx.save(ExternalId(player_id))
        if tx.found and holder.id == player_id:
            return tx.save(tx.found)
        if not holder.is_placeholder:
            detail = "Another player has this external_id. Sign in as them."
            raise Invalid("#/external_id", detail, reason=Reason.ALREADY_LINKED)
        documents.expect(tx.writes, storage.ref(holder.id), holder)  # which is on this shard
        return tx.save(ExternalId(player_id, placeholder_id=holder.id))

    def change(tx: PlayerTransaction) -> Result[Player]:
        if (guest := tx.found) is None or guest.is_marker or guest.app_id != app_id:
            raise no_such_player()
        if guest.external_id == external_id:
            return tx.save(guest)
        if not guest.is_guest:
            detail = "This player has another external_id, which is for life."
            raise Invalid("#/external_id", detail)
        # The two are on different shards. The claim comes first, so that no two players share an
        # id; if the rest is lost, a retry or the player's next sign-in completes it.
        ref = storage.external_id_ref(app_id, external_id)
        entry = transact(Request(services), ref, claim).value
        return tx.save(linked(tx, guest, external_id, entry, context.revocations))

    result = storage.transact(context, player_id, change)
    return result._replace(value=find_player(services, player_id) or result.value)  # once merged


def linked(
    tx: PlayerTransaction, guest: Player, external_id: str, entry: ExternalId, revocations: int
) -> Player:
    if entry.placeholder_id and entry.placeholder_id != guest.id:
        tx.send(PlaceholderTaken(entry.placeholder_id, guest.id))
    tx.send(PlayerChanged(guest.id, tx.now))
    return replace(guest, external_id=external_id, revocations=revocations)


def _holder(services: Services, entry: ExternalId | None, external_id: str) -> Player | None:
    """A claim is void if its guest got another external id first."""
    for player_id in (entry.player_id, entry.placeholder_id) if entry else ():
        player = find_player(services, player_id) if player_id else None
        if player and player.external_id in (None, external_id):
            return player
    return None
