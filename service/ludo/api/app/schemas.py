from ludo.schemas.base import BodySchema, ReplySchema
from ludo.schemas.fields import Flag, Many, Text

MOST_EMOTES = LONGEST_EMOTE = 64


class EditAppRequestSchema(BodySchema):
    """A field that is sent is replaced whole."""

    guests = Flag("Whether anyone may sign up as its guest.", attribute="allows_guests")
    emotes = Many("All that its seats can send.", Text("", LONGEST_EMOTE, 1), (0, MOST_EMOTES))


class AppSchema(ReplySchema):
    id = Text("Public.", required=True)
    name = Text(required=True)
    guests = Flag("Whether anyone may sign up as its guest.", required=True)
    emotes = Many("All that its seats can send.", Text(), required=True)
