from ludo.game.faults import MAX_PENDING_FAULTS, Fault
from ludo.games.controls.schemas import A_YEAR
from ludo.schemas.base import BodySchema, ReplySchema
from ludo.schemas.fields import Choice, Many, Number, Text, Time
from ludo.test_service.faults import DROP

FAULTS = (*Fault, DROP)


class AdvanceServiceClockRequestSchema(BodySchema):
    advance_seconds = Number("Counted to the millisecond.", (0, A_YEAR), required=True)


class ServiceClockSchema(ReplySchema):
    now = Time("The service's time.", required=True)


class AddServiceFaultsRequestSchema(BodySchema):
    operation = Text("An `operationId` of this document.", 64, required=True)
    faults = Many(
        "To follow those still pending.", Choice("", FAULTS), (0, MAX_PENDING_FAULTS), required=True
    )


class ServiceFaultsSchema(ReplySchema):
    operation = Text(required=True)
    faults = Many("All that are pending for it, in order.", Choice("", FAULTS), required=True)
