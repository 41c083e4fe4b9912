from ludo.games.requests import VersionQuerySchema
from ludo.pictures.layout import WIDTH
from ludo.schemas.fields import QueryWhole

SIZES = (200, 1600)


class PictureQuerySchema(VersionQuerySchema):
    size = QueryWhole("The width in pixels.", SIZES, load_default=WIDTH)
