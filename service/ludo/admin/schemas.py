from marshmallow.fields import Nested

from ludo.game.game import Status
from ludo.matchmaking.blocks.schemas import BlockSchema
from ludo.players.schemas import PlayerSchema
from ludo.results.schemas import PlayerResultSchema, PlayerStatsSchema
from ludo.schemas.base import ReplySchema
from ludo.schemas.fields import Choice, Flag, Many, Map, Text, Time, Whole
from ludo.schemas.rules import color_field


class GameCountsSchema(ReplySchema):
    """The games that are stored, by status."""

    waiting = Whole(required=True)
    active = Whole(required=True)
    finished = Whole(required=True)
    aborted = Whole(required=True)


class DayCountsSchema(ReplySchema):
    """A game still counts here after it has expired, or has been deleted or voided."""

    date = Text("In UTC, as in `2027-01-31`.", required=True)
    started = Whole(required=True)
    finished = Whole(required=True)
    aborted = Whole(required=True)


class AppStatsSchema(ReplySchema):
    games = Nested(GameCountsSchema, required=True)
    players = Whole("With guests, and those who are banned.", required=True)
    days = Many("The last 30, ending with today.", DayCountsSchema, required=True)
    end_reasons = Map("How the games of those days ended, by `end_reason`.", Whole(), required=True)
    webhook_backlog = Whole("The events that its webhooks have yet to get through.", required=True)


class PlayerActivitySchema(ReplySchema):
    tokens = Whole("How many of their tokens' hashes are kept.", required=True)
    signed_out_at = Time("The latest sign-out.")
    seen_at = Time("For a guest: roughly when their token was last used.")
    searched_at = Time("Their latest search in a queue.")
    seat_name = Text("What opponents' results call them if they have no `name`.")
    strikes = Whole("No-shows and losses on time in their last ten ladder games.", required=True)
    cooling_until = Time("While they may not use ranked queues.")


class PlayerRatingSchema(ReplySchema):
    ladder = Text(required=True)
    rating = Whole(required=True)
    games = Whole(required=True)
    provisional = Flag(required=True)


class PlayerGameSchema(ReplySchema):
    """A player's part in a game. The game's own routes have its events."""

    id = Text(required=True)
    status = Choice("", Status, required=True)
    colors = Many(
        "Their seats. There are none if they left the table.", color_field(), required=True
    )
    names = Many("What the game calls them.", Text(), required=True)
    is_host = Flag(required=True)
    created_at = Time(required=True)
    expires_at = Time(required=True)


class PlayerExportSchema(ReplySchema):
    exported_at = Time(required=True)
    player = Nested(PlayerSchema, required=True)
    activity = Nested(PlayerActivitySchema, required=True)
    stats = Nested(PlayerStatsSchema, required=True)
    ratings = Many("", PlayerRatingSchema, required=True)
    results = Many("Newest first.", PlayerResultSchema, required=True)
    games = Many(
        "Every stored game that names them, newest first.", PlayerGameSchema, required=True
    )
    blocks = Many("Those whom they have blocked.", BlockSchema, required=True)
