from marshmallow import ValidationError
from marshmallow.fields import Nested

from ludo.games.requests import DiceControlsSchema
from ludo.records.export import FORMAT
from ludo.records.schemas import SEQ, RecordSchema
from ludo.schemas.base import BodySchema
from ludo.schemas.fields import Whole

MAX_IMPORT = 4 * 1024 * 1024


class ImportRequestSchema(BodySchema):
    max_bytes = MAX_IMPORT

    record = Nested(RecordSchema, required=True)
    until_version = Whole("Play on from the end of this event's action. The last if left out.", SEQ)
    test = Nested(DiceControlsSchema, attribute="controls")

    def prepare(self, data: dict[str, object]) -> dict[str, object]:
        if data.get("format") == FORMAT:
            raise ValidationError('This is a bare record. Send it as {"record": ...}.')
        return data
