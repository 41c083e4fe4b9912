from marshmallow.fields import Nested

from ludo.game.seats import MAX_NAME
from ludo.http.paging import PageQuerySchema, PageSchema
from ludo.schemas.base import BodySchema, ReplySchema
from ludo.schemas.fields import Flag, LookupText, Many, QueryFlag, Text, TextMap, Time, Whole
from ludo.schemas.ids import MAX_EXTERNAL_ID, external_id_field


class CreatePlayerRequestSchema(BodySchema):
    name = Text("For the seats that they take.", MAX_NAME)
    app_id = Text("With no credential: the public id of an app that allows guests.", 64)
    external_id = external_id_field("With an app key: your own id, which always gives one player.")


class LinkPlayerRequestSchema(BodySchema):
    external_id = external_id_field("Your own id for the player.", required=True)


class EditPlayerRequestSchema(BodySchema):
    """A field that is sent is replaced whole."""

    name = Text("For the seats that they take from now on.", MAX_NAME)
    profile = TextMap("Such as an avatar or a flag. Keys are up to 64 characters.", 10, 64, 255)
    banned = Flag("With an app key. A banned player's credentials are refused.")
    ban_reason = Text("With an app key: why. It is also in the player's export.", 500)
    banned_until = Time("With an app key: when the ban lifts by itself.")


class SignOutRequestSchema(BodySchema):
    pass


class PlayersQuerySchema(PageQuerySchema):
    external_id = LookupText("Only the player who has this id of yours.", MAX_EXTERNAL_ID, least=1)
    banned = QueryFlag("Only those who are banned, or only those who are not.")


class PlayerSchema(ReplySchema):
    id = Text(required=True)
    name = Text()
    app_id = Text()
    external_id = Text()
    profile = TextMap("")
    banned = Flag(required=True)
    ban_reason = Text("While they are banned, if the ban has one.")
    banned_until = Time("While they are banned, if the ban lifts by itself.")
    games_played = Whole(
        "Not test games, nor those in which a player got another seat's token.", required=True
    )
    games_won = Whole(required=True)
    games_tied = Whole(required=True)
    created_at = Time(required=True)


class PlayerListSchema(PageSchema):
    items = Many("", PlayerSchema, required=True)


class CreatedPlayerSchema(ReplySchema):
    """The token is shown only here. A player's last ten stay valid."""

    player = Nested(PlayerSchema, required=True)
    player_token = Text(required=True)
