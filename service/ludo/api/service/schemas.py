from ludo.api.kit.fields import Text
from ludo.api.kit.schema import Reply


class Health(Reply):
    status = Text("`ok`.", required=True)
