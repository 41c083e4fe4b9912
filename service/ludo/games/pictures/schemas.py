from ludo.games.requests import VersionQuerySchema
from ludo.pictures.layout import WIDTH
from ludo.schemas.fields import QueryWhole

SIZES = (200, 1600)


def size_field() -> QueryWhole:
    return QueryWhole("The width in pixels.", SIZES, load_default=WIDTH)


class PictureQuerySchema(VersionQuerySchema):
    size = size_field()
