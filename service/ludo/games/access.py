"""What a credential may do in a game."""

from collections.abc import Iterable
from typing import NamedTuple

from ludo.accounts.credentials import digest
from ludo.apps import policy
from ludo.apps.model import Right
from ludo.context import Context
from ludo.engine.color import Color
from ludo.errors import Code, Invalid, Reason, Refusal, banned
from ludo.game.events import Actor
from ludo.game.game import Status
from ludo.games.audience import WATCHER, Audience
from ludo.games.model import Grant, HostedGame, Origin
from ludo.players.lookup import identity_of, player_to_check
from ludo.players.model import Identity, Player


class SeatChoice(NamedTuple):
    """How a request names the seat that it acts for."""

    color: Color | None = None
    external_id: str | None = None
    player_id: str | None = None


def audience_of(context: Context, hosted: HostedGame) -> Audience:
    """A credential that has no part in the game is a watcher's."""
    game = hosted.game
    if context.is_service:
        return Audience(is_host=True, is_app=True)
    if context.account is None:
        if context.credential is None:
            return WATCHER
        hashed = digest(context.credential)
        return Audience(hashed == hosted.host_token_hash, hosted.colors_held_by(hashed))
    if context.app_id != game.options.app_id:
        return WATCHER
    if (player := context.player) is None:
        return Audience(is_host=True, is_app=True)
    colors = tuple(seat.color for seat in game.seats if player.identity.holds(seat))
    return Audience(player.id == game.options.host_player_id, colors)


class Access:
    """One caller's rights in a game. Making it refuses a token that is unknown there, or ended."""

    def __init__(self, context: Context, hosted: HostedGame) -> None:
        self._context = context
        self._hosted = hosted
        self.game = hosted.game
        self.audience = audience_of(context, hosted)
        if context.credential is not None and context.account is None:
            self._check_token(digest(context.credential))

    @property
    def seats(self) -> tuple[Color, ...]:
        """Those that the caller can act for."""
        if self.audience.is_app or (self.audience.is_host and self.game.options.is_test):
            return self.game.colors
        return self.audience.colors

    def actor(self, color: Color | None = None) -> Actor:
        if self.audience.is_app:
            return Actor.APP
        return Actor.SEAT if color in self.audience.colors else Actor.HOST

    def refuse_banned(self, colors: Iterable[Color]) -> None:
        for color in colors:
            if (player := self._player(Identity(*self.game.seat(color).ids))) and player.banned:
                raise banned()

    def require_app(self) -> None:
        if not self.audience.is_app:
            raise Refusal(Code.FORBIDDEN, "Only the game's own app may do this. Send its key.")

    def require_host(self, right: Right | None = None) -> None:
        if not self.audience.is_host:
            raise Refusal(Code.FORBIDDEN, "Only the host may do this. Send the game's host token.")
        if right and self.game.options.host_player_id and not self.audience.is_app:
            policy.require_in_app(self._context, self.game.options.app_id, right)

    def require_right_to_start(self) -> None:
        """Where no host is there to do it, any seat may, unless an app's key made the table."""
        hosted, game = self._hosted, self.game
        is_apps = game.options.app_id and hosted.created_by is Origin.APP
        has_no_host = not hosted.host_token_hash and not game.options.pool_id
        is_seated = any(not game.seat(color).invited for color in self.audience.colors)
        if is_apps or not (is_seated and (has_no_host or hosted.creator_left)):
            self.require_host()

    def require_right_to_end(self, right: Right) -> None:
        self.require_host(right)
        if self.game.options.ladder:
            self.require_app()
        if (
            self.game.options.listed
            and self.game.status is Status.ACTIVE
            and not self.audience.is_app
        ):
            detail = "A public game in play belongs to all its players. Resign instead."
            raise Refusal(Code.FORBIDDEN, detail)

    def require_test_controls(self) -> None:
        self.require_host(Right.TEST)
        if not self.game.options.is_test:
            detail = 'Only a test game has controls. Create one with "test": {}.'
            raise Refusal(Code.FORBIDDEN, detail)

    def one_seat(self, choice: SeatChoice) -> Color:
        color = self.seat_to_play(choice)
        if color is None:
            raise _unnamed()
        return color

    def one_or_all_seats(self, choice: SeatChoice) -> tuple[Color, ...]:
        return self.seats if choice == SeatChoice() and self.seats else (self.one_seat(choice),)

    def seat_to_play(self, choice: SeatChoice) -> Color | None:
        """None is whoever is to play, which only a test game allows."""
        if not (allowed := self.seats):
            raise Refusal(Code.FORBIDDEN, "This credential holds no seat here. Send a seat token.")
        color = self._named_seat(choice)
        if color is None:
            if len(allowed) == 1:
                return allowed[0]
            if not self.game.options.is_test:
                raise _unnamed()
        elif color not in allowed:
            raise Refusal(
                Code.FORBIDDEN, f"This credential is not {color}'s. Send that seat's token."
            )
        return color

    def _check_token(self, token_hash: bytes) -> None:
        """A seat or host token does not say whose it is, so that is found from the game."""
        hosted, audience, options = self._hosted, self.audience, self.game.options
        if audience == WATCHER:
            detail = "This game does not know that credential. Send a token that it gave out."
            raise Refusal(Code.UNAUTHORIZED, detail)
        seat = self.game.seat(audience.colors[0]) if audience.colors else None
        host = Identity(options.host_player_id, None)
        player = self._player(Identity(*seat.ids) if seat else host)
        if player and player.banned:
            raise banned()
        given_to = self._player(host) if seat and seat.color in hosted.handed_to_host else player
        grant = hosted.grants.get(token_hash, Grant())
        if given_to and grant.at < given_to.tokens_since:
            detail = "This token ended when its player signed out. Sign them in again."
            raise Refusal(Code.UNAUTHORIZED, detail)
        if seat and seat.external_id and grant.revocations is not None:
            app = self._context.services.accounts.app(options.app_id)
            if app and grant.revocations < app.revocations:
                detail = "This token was issued to a key that has been revoked. Get a new one."
                raise Refusal(Code.UNAUTHORIZED, detail)

    def _player(self, identity: Identity) -> Player | None:
        return player_to_check(self._context, self.game.options.app_id, identity)

    def _named_seat(self, choice: SeatChoice) -> Color | None:
        _, external_id, player_id = choice
        if external_id is None and player_id is None:
            return choice.color and self.game.seat(choice.color).color
        field = "external_id" if player_id is None else "player_id"
        color = self._seat_of(self._identity_named(player_id, external_id))
        if color is None:
            detail = f"No seat that you can act for has this {field}."
            raise Invalid(f"#/{field}", detail, reason=Reason.NOT_SEATED)
        if choice.color not in (None, color):
            raise Invalid("#/color", f"color and {field} name different seats. Send just one.")
        return color

    def _identity_named(self, player_id: str | None, external_id: str | None) -> Identity:
        """With both ids where the caller may know them, since a seat may have only one."""
        named, player = Identity(player_id, external_id), self._context.player
        if player and all(
            id_ in (None, own) for id_, own in zip(named, player.identity, strict=True)
        ):
            return player.identity
        if self._context.is_app and (all(named) or not self._seat_of(named)):
            return identity_of(self._context, external_id, player_id)
        return Identity(None, None) if all(named) else named

    def _seat_of(self, identity: Identity) -> Color | None:
        """A seat may confirm its own ids, but must not learn hidden ones by guessing."""
        audience, game = self.audience, self.game
        visible = (
            s for s in game.seats if s.color in audience.colors or audience.sees_ids(game, s)
        )
        return next((seat.color for seat in visible if identity.holds(seat)), None)


def _unnamed() -> Invalid:
    detail = "This credential acts for several seats. Name one by color or external_id."
    return Invalid("#/color", detail)
