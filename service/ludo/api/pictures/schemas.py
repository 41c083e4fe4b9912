from ludo.api.games.requests import VersionQuery
from ludo.api.kit.fields import QueryWhole
from ludo.views.picture.layout import WIDTH

SIZES = (200, 1600)


class PictureQuery(VersionQuery):
    size = QueryWhole("The width in pixels.", SIZES, load_default=WIDTH)
