from marshmallow.fields import Nested

from ludo.bots import Level
from ludo.game.events import EndReason
from ludo.game.seats import SeatKind
from ludo.games.schemas import GameSchema
from ludo.http.paging import PageQuerySchema, PageSchema
from ludo.schemas.base import BodySchema, ReplySchema
from ludo.schemas.fields import Choice, Flag, IdList, Many, Map, Text, TextMap, Time, Whole
from ludo.schemas.results import outcome_field
from ludo.schemas.rules import color_field


class OtherSeatSchema(ReplySchema):
    """A player who has been deleted has no name and no ids."""

    color = color_field(required=True)
    kind = Choice("As the seat began.", SeatKind, required=True)
    place = Whole(required=True)
    name = Text()
    level = Choice("A bot's.", Level)
    player_id = Text("Shown to the app; with `public_players`, to the player too.")
    external_id = Text("Shown to the app.")


class PlayerResultSchema(ReplySchema):
    game_id = Text("The game itself may be gone.", required=True)
    finished_at = Time(required=True)
    end_reason = Choice("", EndReason, required=True)
    color = color_field(required=True)
    outcome = outcome_field()
    won = Flag("Whether `outcome` is `won`.", required=True)
    place = Whole("From 1, and shared by equals. Voiding leaves it as it was.", required=True)
    opponents = Many("", OtherSeatSchema, required=True)
    partner = Nested(OtherSeatSchema)
    ladder = Text("If the game was rated.")
    rating_change = Whole("If the game was rated. It is 0 once the game is voided.")


class PlayerResultListSchema(PageSchema):
    items = Many("Newest first.", PlayerResultSchema, required=True)


class PlayerStatsSchema(ReplySchema):
    """Over their finished games that count."""

    games_played = Whole(required=True)
    games_won = Whole(required=True)
    games_tied = Whole(required=True)
    captures = Whole("Pieces that they have captured.", required=True)
    no_shows = Whole("Games that their absence aborted or forfeited.", required=True)
    dice = Many("How often they have rolled each face, from 1 to 6.", Whole(), required=True)
    ratings = Map("By ladder.", Whole(), required=True)


class LadderQuerySchema(PageQuerySchema):
    cursor = Text("The `next_cursor` or `previous_cursor` of another page.")
    around = Text("A player's id, or `me`: a page with them in the middle.")
    player_ids = IdList(
        "Only these players' rows, all on one page. Separate them with commas.", Text(), (0, 200)
    )


class LadderRowSchema(ReplySchema):
    rank = Whole("From 1, and shared by equal ratings.", required=True)
    player_id = Text(required=True)
    external_id = Text("Shown to the app.")
    name = Text()
    profile = TextMap("With `public_players`.")
    rating = Whole("A newcomer's is 1,000.", required=True)
    games = Whole("Rated on this ladder.", required=True)
    provisional = Flag("True until ten games. Such players rank after all others.", required=True)


class LadderSchema(PageSchema):
    items = Many("Best first; of equals, whoever got there first.", LadderRowSchema, required=True)
    previous_cursor = Text("If rows come before these: send it as `cursor`.")


class LadderSummarySchema(ReplySchema):
    name = Text(required=True)
    players = Whole("How many rows it has.", required=True)


class LadderListSchema(PageSchema):
    items = Many("By name.", LadderSummarySchema, required=True)


class VoidRequestSchema(BodySchema):
    """It takes no fields."""


class VoidedGameSchema(ReplySchema):
    game_id = Text(required=True)
    voided_at = Time("When it was first voided.", required=True)
    game = Nested(GameSchema)
