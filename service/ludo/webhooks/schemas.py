from ludo.feed.schemas import event_types_field
from ludo.http.paging import PageSchema
from ludo.schemas.base import BodySchema, ReplySchema
from ludo.schemas.fields import Choice, Flag, Many, Text, Time, Whole


class CreateWebhookRequestSchema(BodySchema):
    url = Text("An http or https URL with a public address.", 2000, required=True)
    event_types = event_types_field()


class TestWebhookRequestSchema(BodySchema):
    pass


class WebhookSchema(ReplySchema):
    id = Text(required=True)
    url = Text(required=True)
    event_types = event_types_field()
    status = Choice(
        "A reply of 410 disables it, as does revoking the key.",
        ["enabled", "disabled"],
        required=True,
    )
    created_at = Time(required=True)


class CreatedWebhookSchema(WebhookSchema):
    secret = Text("For any Standard Webhooks library. It is shown only here.", required=True)


class WebhookListSchema(PageSchema):
    items = Many("", WebhookSchema, required=True)


class DeliverySchema(ReplySchema):
    """One attempt."""

    id = Text("The `webhook-id`, which is the same in each attempt at one event.", required=True)
    at = Time(required=True)
    game_id = Text("Only the `player_` types have none.")
    seq = Whole("Likewise.")
    event_type = Text(required=True)
    attempt = Whole("From 1.", required=True)
    succeeded = Flag(required=True)
    response_status = Whole("If the receiver answered.")
    error = Text("If it did not, why.")


class DeliveryListSchema(PageSchema):
    items = Many("", DeliverySchema, required=True)
