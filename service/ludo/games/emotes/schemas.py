from ludo.games.play.schemas import SeatChoiceSchema
from ludo.schemas.base import QuerySchema, ReplySchema
from ludo.schemas.fields import Many, Text


class EmoteRequestSchema(SeatChoiceSchema):
    emote = Text("One of those that `GET /v1/emotes` lists.", 255, required=True)


class EmotesQuerySchema(QuerySchema):
    game_id = Text("Those that can be sent in this game, whoever asks.")


class EmoteListSchema(ReplySchema):
    items = Many("", Text(), required=True)
