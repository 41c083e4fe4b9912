from ludo.game.results import Outcome
from ludo.schemas.base import ReplySchema
from ludo.schemas.fields import Choice, Flag, Whole
from ludo.schemas.rules import color_field


def outcome_field() -> Choice:
    description = "`tied` shares first place with a rival. An aborted or voided game is `void`."
    return Choice(description, Outcome, required=True)


class ResultSchema(ReplySchema):
    """A person who left, was banned, or had a bot in their seat at the end has lost."""

    color = color_field(required=True)
    outcome = outcome_field()
    won = Flag("Whether `outcome` is `won`.", required=True)
    place = Whole("From 1, and shared by equals. A `void` outcome has none.")
