"""Who is to have a seat."""

from msgspec.structs import replace

from ludo.apps import policy
from ludo.context import Context
from ludo.errors import Code, Reason, Refusal, banned
from ludo.game.options import Options
from ludo.games.model import Person
from ludo.players import external_ids


def introduce(
    context: Context, name: str | None, external_id: str | None = None, player_id: str | None = None
) -> Person:
    """The caller, or whoever an app's key names."""
    if external_id is not None or player_id is not None:
        context.require_app()
        return named_by_app(context, Person(name, player_id, external_id))
    policy.require_for_names(context, [name])
    return Person.of(context.player, name) if context.player else Person(name)


def named_by_app(context: Context, named: Person, pointer: str = "#") -> Person:
    """An external id that is new has no player until it is `enrolled`."""
    player = external_ids.player_named(context, named.external_id, named.player_id, pointer)
    if player is None:
        return named
    if player.banned:
        raise banned()
    person = Person.of(player, named.name)
    return replace(person, external_id=named.external_id or person.external_id)


def is_new_to_app(context: Context, person: Person) -> bool:
    return context.is_app and person.external_id is not None and person.player_id is None


def enrolled(context: Context, person: Person) -> Person:
    """Call it once the request has been allowed and paid for, since it can make a player."""
    if not is_new_to_app(context, person):
        return person
    player = external_ids.enrol(context.services, context.require_app(), person.external_id or "")
    return replace(person, player_id=player.id)


def require_player_on_ladder(options: Options, joining: Person) -> None:
    """One seat that is nobody's would leave the whole game unrated."""
    if options.ladder and not (joining.player_id or joining.external_id):
        detail = (
            "This game is on a ladder, which only players can join. "
            "Send a player token, or the app key with an external_id or a player_id."
        )
        raise Refusal(Code.FORBIDDEN, detail, Reason.POLICY)
