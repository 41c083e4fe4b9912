from ludo.schemas.base import ReplySchema
from ludo.schemas.fields import Text


class HealthSchema(ReplySchema):
    status = Text("`ok`.", required=True)
