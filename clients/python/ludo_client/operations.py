"""Written by scripts/generate from openapi/openapi.json. Do not edit."""

from collections.abc import AsyncIterator, Iterator
from typing import Any, NotRequired, Unpack

from ludo_client import types
from ludo_client.api import AsyncCaller, AsyncPages, CallOptions
from ludo_client.blocking import Caller, Pages


class CreateGameArguments(types.CreateGameRequest, CallOptions): ...


class ListGamesArguments(CallOptions):
    limit: NotRequired[int]
    """The most items to return."""
    cursor: NotRequired[str]
    """The `next_cursor` of the page before."""
    status: NotRequired[str]
    """Only games with this status. One of `waiting`, `active`, `finished`, `aborted`; more
    may be added."""
    turn: NotRequired[str]
    """Only games in which the player is to play. One of `mine`; more may be added."""
    external_id: NotRequired[str]
    """With an app key: only this player's games."""
    player_id: NotRequired[str]
    """Another way to name that player."""
    ladder: NotRequired[str]
    """Only games on this ladder, named as they show it."""
    queue: NotRequired[str]
    """Only games from this queue."""
    idle_seconds: NotRequired[int]
    """Only games with no event for so long. Those that are over need `status` too."""


class GetGameArguments(CallOptions):
    version: NotRequired[int]
    """The game as it stood after this event, even mid-action."""


class EditGameArguments(types.EditGameRequest, CallOptions): ...


class DeleteGameArguments(CallOptions): ...


class AbortGameArguments(types.ActionRequest, CallOptions): ...


class RollArguments(types.RollRequest, CallOptions): ...


class MoveArguments(types.MoveRequest, CallOptions): ...


class ResignArguments(types.SeatActionRequest, CallOptions): ...


class ResumeArguments(types.SeatActionRequest, CallOptions): ...


class LookUpJoinCodeArguments(CallOptions): ...


class JoinGameArguments(types.JoinRequest, CallOptions): ...


class JoinGameByIdArguments(types.JoinByIdRequest, CallOptions): ...


class LeaveGameArguments(types.SeatActionRequest, CallOptions): ...


class ListLobbyArguments(CallOptions):
    limit: NotRequired[int]
    """The most items to return."""
    cursor: NotRequired[str]
    """The `next_cursor` of the page before."""


class StartGameArguments(types.StartRequest, CallOptions): ...


class RematchArguments(types.SeatActionRequest, CallOptions): ...


class FindTableArguments(types.MatchmakingRequest, CallOptions): ...


class ListEventsArguments(CallOptions):
    after: NotRequired[int]
    """The last `seq` that you have."""
    limit: NotRequired[int]
    """The most events to return."""
    wait: NotRequired[int]
    """Seconds to wait if there is nothing yet."""


class StreamGameArguments(CallOptions):
    after: NotRequired[int]
    """The last `seq` that you have. If left out, the stream begins now."""
    emotes: NotRequired[bool]
    """Also send each emote, as a message named `emote` with `color` and `emote`, and no
    `id`."""


class ListEmotesArguments(CallOptions):
    game_id: NotRequired[str]
    """Those that can be sent in this game, whoever asks."""


class SendEmoteArguments(types.EmoteRequest, CallOptions): ...


class AddTestDiceArguments(types.AddDiceRequest, CallOptions): ...


class AdvanceTestClockArguments(types.AdvanceClockRequest, CallOptions): ...


class AddTestFaultsArguments(types.AddFaultsRequest, CallOptions): ...


class GetRecordArguments(CallOptions): ...


class ImportGameArguments(types.ImportRequest, CallOptions): ...


class GetBoardSvgArguments(CallOptions):
    version: NotRequired[int]
    """The game as it stood after this event, even mid-action."""
    size: NotRequired[int]
    """The width in pixels."""


class GetBoardPngArguments(CallOptions):
    version: NotRequired[int]
    """The game as it stood after this event, even mid-action."""
    size: NotRequired[int]
    """The width in pixels."""


class GetReviewArguments(CallOptions): ...


class GetReviewSvgArguments(CallOptions):
    size: NotRequired[int]
    """The width in pixels."""


class GetReviewPngArguments(CallOptions):
    size: NotRequired[int]
    """The width in pixels."""


class CreatePlayerArguments(types.CreatePlayerRequest, CallOptions): ...


class ListPlayersArguments(CallOptions):
    limit: NotRequired[int]
    """The most items to return."""
    cursor: NotRequired[str]
    """The `next_cursor` of the page before."""
    external_id: NotRequired[str]
    """Only the player who has this id of yours."""
    banned: NotRequired[bool]
    """Only those who are banned, or only those who are not."""


class GetMeArguments(CallOptions): ...


class GetPlayerArguments(CallOptions): ...


class EditPlayerArguments(types.EditPlayerRequest, CallOptions): ...


class DeletePlayerArguments(CallOptions): ...


class SignOutPlayerArguments(types.SignOutRequest, CallOptions): ...


class LinkPlayerArguments(types.LinkPlayerRequest, CallOptions): ...


class CreateBlockArguments(types.BlockRequest, CallOptions): ...


class ListBlocksArguments(CallOptions): ...


class DeleteBlockArguments(CallOptions): ...


class ListResultsArguments(CallOptions):
    limit: NotRequired[int]
    """The most items to return."""
    cursor: NotRequired[str]
    """The `next_cursor` of the page before."""


class GetStatsArguments(CallOptions): ...


class VoidGameArguments(types.VoidRequest, CallOptions): ...


class ListLaddersArguments(CallOptions):
    limit: NotRequired[int]
    """The most items to return."""
    cursor: NotRequired[str]
    """The `next_cursor` of the page before."""


class GetLadderArguments(CallOptions):
    limit: NotRequired[int]
    """The most items to return."""
    cursor: NotRequired[str]
    """The `next_cursor` or `previous_cursor` of another page."""
    around: NotRequired[str]
    """A player's id, or `me`: a page with them in the middle."""
    player_ids: NotRequired[list[str]]
    """Only these players' rows, all on one page. Separate them with commas."""


class DeleteLadderArguments(CallOptions): ...


class GetAppArguments(CallOptions): ...


class EditAppArguments(types.EditAppRequest, CallOptions): ...


class GetAppStatsArguments(CallOptions): ...


class ExportPlayerArguments(CallOptions): ...


class ListQueuesArguments(CallOptions): ...


class PutQueueArguments(types.Queue, CallOptions): ...


class DeleteQueueArguments(CallOptions): ...


class OpenSeatArguments(types.ActionRequest, CallOptions): ...


class ReplaceSeatTokenArguments(types.ActionRequest, CallOptions): ...


class HandSeatToBotArguments(types.ActionRequest, CallOptions): ...


class ReadFeedArguments(CallOptions):
    limit: NotRequired[int]
    """The most items to return."""
    cursor: NotRequired[str]
    """An earlier `next_cursor`, or `now`. If left out, from the oldest event kept."""
    wait: NotRequired[int]
    """Seconds to wait if there is nothing yet."""
    event_types: NotRequired[list[str]]
    """Only these. If left out, all but `seat_invited` and those that begin with `player_`."""


class CreateWebhookArguments(types.CreateWebhookRequest, CallOptions): ...


class ListWebhooksArguments(CallOptions):
    limit: NotRequired[int]
    """The most items to return."""
    cursor: NotRequired[str]
    """The `next_cursor` of the page before."""


class GetWebhookArguments(CallOptions): ...


class DeleteWebhookArguments(CallOptions): ...


class ListDeliveriesArguments(CallOptions):
    limit: NotRequired[int]
    """The most items to return."""
    cursor: NotRequired[str]
    """The `next_cursor` of the page before."""


class TestWebhookArguments(types.TestWebhookRequest, CallOptions): ...


class AnalyseArguments(types.AnalysisRequest, CallOptions): ...


class GetRulesetsArguments(CallOptions): ...


class GetBoardArguments(CallOptions):
    arms: NotRequired[int]
    """As in a game's `rules`; 4 if left out."""


class CheckHealthArguments(CallOptions): ...


class CheckReadyArguments(CallOptions): ...


class GetMetricsArguments(CallOptions): ...


class GetSpecArguments(CallOptions): ...


class GetGoSpecArguments(CallOptions): ...


class AdvanceServiceClockArguments(types.AdvanceServiceClockRequest, CallOptions): ...


class AddServiceFaultsArguments(types.AddServiceFaultsRequest, CallOptions): ...


class AsyncApi(AsyncCaller):
    async def create_game(self, /, **fields: Unpack[CreateGameArguments]) -> types.CreatedGame:
        """Create a game"""
        reply: types.CreatedGame = await self._call("POST", "v1/games", [], fields, "json")
        return reply

    def list_games(
        self, /, **fields: Unpack[ListGamesArguments]
    ) -> AsyncPages[types.GameList, types.Game]:
        """List your games"""
        return self._list("GET", "v1/games", [], fields)

    async def get_game(self, game_id: str, /, **fields: Unpack[GetGameArguments]) -> types.Game:
        """Get a game"""
        reply: types.Game = await self._call("GET", "v1/games/{game_id}", [game_id], fields, "json")
        return reply

    async def edit_game(self, game_id: str, /, **fields: Unpack[EditGameArguments]) -> types.Game:
        """Change a game's metadata"""
        reply: types.Game = await self._call(
            "PATCH", "v1/games/{game_id}", [game_id], fields, "json"
        )
        return reply

    async def delete_game(self, game_id: str, /, **fields: Unpack[DeleteGameArguments]) -> None:
        """Delete a game"""
        await self._call("DELETE", "v1/games/{game_id}", [game_id], fields, "none")

    async def abort_game(
        self, game_id: str, /, **fields: Unpack[AbortGameArguments]
    ) -> types.ActionResult:
        """Abort a game"""
        reply: types.ActionResult = await self._call(
            "POST", "v1/games/{game_id}/abort", [game_id], fields, "json"
        )
        return reply

    async def roll(self, game_id: str, /, **fields: Unpack[RollArguments]) -> types.ActionResult:
        """Roll the die"""
        reply: types.ActionResult = await self._call(
            "POST", "v1/games/{game_id}/roll", [game_id], fields, "json"
        )
        return reply

    async def move(self, game_id: str, /, **fields: Unpack[MoveArguments]) -> types.ActionResult:
        """Move a piece"""
        reply: types.ActionResult = await self._call(
            "POST", "v1/games/{game_id}/move", [game_id], fields, "json"
        )
        return reply

    async def resign(
        self, game_id: str, /, **fields: Unpack[ResignArguments]
    ) -> types.ActionResult:
        """Resign"""
        reply: types.ActionResult = await self._call(
            "POST", "v1/games/{game_id}/resign", [game_id], fields, "json"
        )
        return reply

    async def resume(
        self, game_id: str, /, **fields: Unpack[ResumeArguments]
    ) -> types.ActionResult:
        """Take a seat back from the bot that replaced it"""
        reply: types.ActionResult = await self._call(
            "POST", "v1/games/{game_id}/resume", [game_id], fields, "json"
        )
        return reply

    async def look_up_join_code(
        self, code: str, /, **fields: Unpack[LookUpJoinCodeArguments]
    ) -> types.Game:
        """See a game before joining it"""
        reply: types.Game = await self._call("GET", "v1/join-codes/{code}", [code], fields, "json")
        return reply

    async def join_game(self, /, **fields: Unpack[JoinGameArguments]) -> types.JoinedGame:
        """Take an open seat"""
        reply: types.JoinedGame = await self._call("POST", "v1/games/join", [], fields, "json")
        return reply

    async def join_game_by_id(
        self, game_id: str, /, **fields: Unpack[JoinGameByIdArguments]
    ) -> types.JoinedGame:
        """Accept an invitation, or seat a player"""
        reply: types.JoinedGame = await self._call(
            "POST", "v1/games/{game_id}/join", [game_id], fields, "json"
        )
        return reply

    async def leave_game(
        self, game_id: str, /, **fields: Unpack[LeaveGameArguments]
    ) -> types.ActionResult:
        """Leave a waiting game"""
        reply: types.ActionResult = await self._call(
            "POST", "v1/games/{game_id}/leave", [game_id], fields, "json"
        )
        return reply

    def list_lobby(
        self, /, **fields: Unpack[ListLobbyArguments]
    ) -> AsyncPages[types.GameList, types.Game]:
        """List the games that anyone may join"""
        return self._list("GET", "v1/lobby", [], fields)

    async def start_game(
        self, game_id: str, /, **fields: Unpack[StartGameArguments]
    ) -> types.ActionResult:
        """Start without waiting for everyone"""
        reply: types.ActionResult = await self._call(
            "POST", "v1/games/{game_id}/start", [game_id], fields, "json"
        )
        return reply

    async def rematch(
        self, game_id: str, /, **fields: Unpack[RematchArguments]
    ) -> types.ActionResult:
        """Play again"""
        reply: types.ActionResult = await self._call(
            "POST", "v1/games/{game_id}/rematch", [game_id], fields, "json"
        )
        return reply

    async def find_table(self, /, **fields: Unpack[FindTableArguments]) -> types.JoinedGame:
        """Find a table"""
        reply: types.JoinedGame = await self._call("POST", "v1/matchmaking", [], fields, "json")
        return reply

    def list_events(
        self, game_id: str, /, **fields: Unpack[ListEventsArguments]
    ) -> AsyncPages[types.EventPage, types.Event]:
        """List a game's events, or wait for the next"""
        return self._list("GET", "v1/games/{game_id}/events", [game_id], fields)

    def stream_game(
        self, game_id: str, /, **fields: Unpack[StreamGameArguments]
    ) -> AsyncIterator[types.ActionResult]:
        """Stream a game"""
        return self._stream("GET", "v1/games/{game_id}/stream", [game_id], fields)

    def list_emotes(
        self, /, **fields: Unpack[ListEmotesArguments]
    ) -> AsyncPages[types.EmoteList, str]:
        """List the emotes that you can send"""
        return self._list("GET", "v1/emotes", [], fields)

    async def send_emote(self, game_id: str, /, **fields: Unpack[SendEmoteArguments]) -> None:
        """Send an emote"""
        await self._call("POST", "v1/games/{game_id}/emotes", [game_id], fields, "none")

    async def add_test_dice(
        self, game_id: str, /, **fields: Unpack[AddTestDiceArguments]
    ) -> types.ActionResult:
        """Script more dice"""
        reply: types.ActionResult = await self._call(
            "POST", "v1/games/{game_id}/test/dice", [game_id], fields, "json"
        )
        return reply

    async def advance_test_clock(
        self, game_id: str, /, **fields: Unpack[AdvanceTestClockArguments]
    ) -> types.ActionResult:
        """Advance a manual clock"""
        reply: types.ActionResult = await self._call(
            "POST", "v1/games/{game_id}/test/clock", [game_id], fields, "json"
        )
        return reply

    async def add_test_faults(
        self, game_id: str, /, **fields: Unpack[AddTestFaultsArguments]
    ) -> types.PendingFaults:
        """Make rolls and moves fail"""
        reply: types.PendingFaults = await self._call(
            "POST", "v1/games/{game_id}/test/faults", [game_id], fields, "json"
        )
        return reply

    async def get_record(
        self, game_id: str, /, **fields: Unpack[GetRecordArguments]
    ) -> types.Record:
        """Export a game"""
        reply: types.Record = await self._call(
            "GET", "v1/games/{game_id}/record", [game_id], fields, "json"
        )
        return reply

    async def import_game(self, /, **fields: Unpack[ImportGameArguments]) -> types.CreatedGame:
        """Import or fork a game"""
        reply: types.CreatedGame = await self._call("POST", "v1/games/import", [], fields, "json")
        return reply

    async def get_board_svg(self, game_id: str, /, **fields: Unpack[GetBoardSvgArguments]) -> bytes:
        """Draw a game as SVG"""
        reply: bytes = await self._call(
            "GET", "v1/games/{game_id}/board.svg", [game_id], fields, "bytes"
        )
        return reply

    async def get_board_png(self, game_id: str, /, **fields: Unpack[GetBoardPngArguments]) -> bytes:
        """Draw a game as PNG"""
        reply: bytes = await self._call(
            "GET", "v1/games/{game_id}/board.png", [game_id], fields, "bytes"
        )
        return reply

    async def get_review(
        self, game_id: str, /, **fields: Unpack[GetReviewArguments]
    ) -> types.Review:
        """Review a game"""
        reply: types.Review = await self._call(
            "GET", "v1/games/{game_id}/review", [game_id], fields, "json"
        )
        return reply

    async def get_review_svg(
        self, game_id: str, /, **fields: Unpack[GetReviewSvgArguments]
    ) -> bytes:
        """Draw a game's review as SVG"""
        reply: bytes = await self._call(
            "GET", "v1/games/{game_id}/review.svg", [game_id], fields, "bytes"
        )
        return reply

    async def get_review_png(
        self, game_id: str, /, **fields: Unpack[GetReviewPngArguments]
    ) -> bytes:
        """Draw a game's review as PNG"""
        reply: bytes = await self._call(
            "GET", "v1/games/{game_id}/review.png", [game_id], fields, "bytes"
        )
        return reply

    async def create_player(
        self, /, **fields: Unpack[CreatePlayerArguments]
    ) -> types.CreatedPlayer:
        """Create a player, or sign one in"""
        reply: types.CreatedPlayer = await self._call("POST", "v1/players", [], fields, "json")
        return reply

    def list_players(
        self, /, **fields: Unpack[ListPlayersArguments]
    ) -> AsyncPages[types.PlayerList, types.Player]:
        """List the app's players, or find one"""
        return self._list("GET", "v1/players", [], fields)

    async def get_me(self, /, **fields: Unpack[GetMeArguments]) -> types.Player:
        """Get the calling player"""
        reply: types.Player = await self._call("GET", "v1/players/me", [], fields, "json")
        return reply

    async def get_player(
        self, player_id: str, /, **fields: Unpack[GetPlayerArguments]
    ) -> types.Player:
        """Get a player"""
        reply: types.Player = await self._call(
            "GET", "v1/players/{player_id}", [player_id], fields, "json"
        )
        return reply

    async def edit_player(
        self, player_id: str, /, **fields: Unpack[EditPlayerArguments]
    ) -> types.Player:
        """Change or ban a player"""
        reply: types.Player = await self._call(
            "PATCH", "v1/players/{player_id}", [player_id], fields, "json"
        )
        return reply

    async def delete_player(
        self, player_id: str, /, **fields: Unpack[DeletePlayerArguments]
    ) -> None:
        """Delete a player"""
        await self._call("DELETE", "v1/players/{player_id}", [player_id], fields, "none")

    async def sign_out_player(
        self, player_id: str, /, **fields: Unpack[SignOutPlayerArguments]
    ) -> None:
        """Sign a player out everywhere"""
        await self._call("POST", "v1/players/{player_id}/sign-out", [player_id], fields, "none")

    async def link_player(
        self, player_id: str, /, **fields: Unpack[LinkPlayerArguments]
    ) -> types.Player:
        """Give a guest an external id"""
        reply: types.Player = await self._call(
            "POST", "v1/players/{player_id}/link", [player_id], fields, "json"
        )
        return reply

    async def create_block(
        self, player_id: str, /, **fields: Unpack[CreateBlockArguments]
    ) -> types.Block:
        """Block a player"""
        reply: types.Block = await self._call(
            "POST", "v1/players/{player_id}/blocks", [player_id], fields, "json"
        )
        return reply

    def list_blocks(
        self, player_id: str, /, **fields: Unpack[ListBlocksArguments]
    ) -> AsyncPages[types.BlockList, types.Block]:
        """List a player's blocks"""
        return self._list("GET", "v1/players/{player_id}/blocks", [player_id], fields)

    async def delete_block(
        self, player_id: str, block_id: str, /, **fields: Unpack[DeleteBlockArguments]
    ) -> None:
        """Lift a block"""
        await self._call(
            "DELETE",
            "v1/players/{player_id}/blocks/{block_id}",
            [player_id, block_id],
            fields,
            "none",
        )

    def list_results(
        self, player_id: str, /, **fields: Unpack[ListResultsArguments]
    ) -> AsyncPages[types.PlayerResultList, types.PlayerResult]:
        """List a player's results"""
        return self._list("GET", "v1/players/{player_id}/results", [player_id], fields)

    async def get_stats(
        self, player_id: str, /, **fields: Unpack[GetStatsArguments]
    ) -> types.PlayerStats:
        """Get a player's totals and ratings"""
        reply: types.PlayerStats = await self._call(
            "GET", "v1/players/{player_id}/stats", [player_id], fields, "json"
        )
        return reply

    async def void_game(
        self, game_id: str, /, **fields: Unpack[VoidGameArguments]
    ) -> types.VoidedGame:
        """Annul a finished game"""
        reply: types.VoidedGame = await self._call(
            "POST", "v1/games/{game_id}/void", [game_id], fields, "json"
        )
        return reply

    def list_ladders(
        self, /, **fields: Unpack[ListLaddersArguments]
    ) -> AsyncPages[types.LadderList, types.LadderSummary]:
        """List the app's ladders"""
        return self._list("GET", "v1/ladders", [], fields)

    def get_ladder(
        self, ladder: str, /, **fields: Unpack[GetLadderArguments]
    ) -> AsyncPages[types.Ladder, types.LadderRow]:
        """List a ladder's players"""
        return self._list("GET", "v1/ladders/{ladder}", [ladder], fields)

    async def delete_ladder(self, ladder: str, /, **fields: Unpack[DeleteLadderArguments]) -> None:
        """Drop a ladder"""
        await self._call("DELETE", "v1/ladders/{ladder}", [ladder], fields, "none")

    async def get_app(self, /, **fields: Unpack[GetAppArguments]) -> types.App:
        """Get the calling app"""
        reply: types.App = await self._call("GET", "v1/app", [], fields, "json")
        return reply

    async def edit_app(self, /, **fields: Unpack[EditAppArguments]) -> types.App:
        """Change the calling app"""
        reply: types.App = await self._call("PATCH", "v1/app", [], fields, "json")
        return reply

    async def get_app_stats(self, /, **fields: Unpack[GetAppStatsArguments]) -> types.AppStats:
        """Count the app's games and players"""
        reply: types.AppStats = await self._call("GET", "v1/app/stats", [], fields, "json")
        return reply

    async def export_player(
        self, player_id: str, /, **fields: Unpack[ExportPlayerArguments]
    ) -> types.PlayerExport:
        """Export all that is kept about a player"""
        reply: types.PlayerExport = await self._call(
            "GET", "v1/players/{player_id}/export", [player_id], fields, "json"
        )
        return reply

    def list_queues(
        self, /, **fields: Unpack[ListQueuesArguments]
    ) -> AsyncPages[types.LiveQueueList, types.LiveQueue]:
        """List the app's queues"""
        return self._list("GET", "v1/queues", [], fields)

    async def put_queue(self, name: str, /, **fields: Unpack[PutQueueArguments]) -> types.LiveQueue:
        """Create or replace one queue"""
        reply: types.LiveQueue = await self._call(
            "PUT", "v1/app/queues/{name}", [name], fields, "json"
        )
        return reply

    async def delete_queue(self, name: str, /, **fields: Unpack[DeleteQueueArguments]) -> None:
        """Delete one queue"""
        await self._call("DELETE", "v1/app/queues/{name}", [name], fields, "none")

    async def open_seat(
        self, game_id: str, color: types.SeatColor, /, **fields: Unpack[OpenSeatArguments]
    ) -> types.ActionResult:
        """Remove a person from a waiting game"""
        reply: types.ActionResult = await self._call(
            "POST", "v1/games/{game_id}/seats/{color}/open", [game_id, color], fields, "json"
        )
        return reply

    async def replace_seat_token(
        self, game_id: str, color: types.SeatColor, /, **fields: Unpack[ReplaceSeatTokenArguments]
    ) -> types.JoinedGame:
        """Issue a new seat token"""
        reply: types.JoinedGame = await self._call(
            "POST", "v1/games/{game_id}/seats/{color}/token", [game_id, color], fields, "json"
        )
        return reply

    async def hand_seat_to_bot(
        self, game_id: str, color: types.SeatColor, /, **fields: Unpack[HandSeatToBotArguments]
    ) -> types.ActionResult:
        """Hand a seat to a bot"""
        reply: types.ActionResult = await self._call(
            "POST", "v1/games/{game_id}/seats/{color}/bot", [game_id, color], fields, "json"
        )
        return reply

    def read_feed(
        self, /, **fields: Unpack[ReadFeedArguments]
    ) -> AsyncPages[types.FeedPage, types.FeedItem]:
        """Read the app's events, or wait for the next"""
        return self._list("GET", "v1/events", [], fields)

    async def create_webhook(
        self, /, **fields: Unpack[CreateWebhookArguments]
    ) -> types.CreatedWebhook:
        """Create a webhook"""
        reply: types.CreatedWebhook = await self._call("POST", "v1/webhooks", [], fields, "json")
        return reply

    def list_webhooks(
        self, /, **fields: Unpack[ListWebhooksArguments]
    ) -> AsyncPages[types.WebhookList, types.Webhook]:
        """List the app's webhooks"""
        return self._list("GET", "v1/webhooks", [], fields)

    async def get_webhook(
        self, webhook_id: str, /, **fields: Unpack[GetWebhookArguments]
    ) -> types.Webhook:
        """Get a webhook"""
        reply: types.Webhook = await self._call(
            "GET", "v1/webhooks/{webhook_id}", [webhook_id], fields, "json"
        )
        return reply

    async def delete_webhook(
        self, webhook_id: str, /, **fields: Unpack[DeleteWebhookArguments]
    ) -> None:
        """Delete a webhook"""
        await self._call("DELETE", "v1/webhooks/{webhook_id}", [webhook_id], fields, "none")

    def list_deliveries(
        self, webhook_id: str, /, **fields: Unpack[ListDeliveriesArguments]
    ) -> AsyncPages[types.DeliveryList, types.Delivery]:
        """List a webhook's recent deliveries"""
        return self._list("GET", "v1/webhooks/{webhook_id}/deliveries", [webhook_id], fields)

    async def test_webhook(
        self, webhook_id: str, /, **fields: Unpack[TestWebhookArguments]
    ) -> types.Delivery:
        """Send a sample to a webhook"""
        reply: types.Delivery = await self._call(
            "POST", "v1/webhooks/{webhook_id}/test", [webhook_id], fields, "json"
        )
        return reply

    async def analyse(self, /, **fields: Unpack[AnalyseArguments]) -> types.Analysis:
        """Analyse a position"""
        reply: types.Analysis = await self._call("POST", "v1/analysis", [], fields, "json")
        return reply

    async def get_rulesets(self, /, **fields: Unpack[GetRulesetsArguments]) -> types.Rulesets:
        """List the presets and options"""
        reply: types.Rulesets = await self._call("GET", "v1/rulesets", [], fields, "json")
        return reply

    async def get_board(
        self, arm_length: int, /, **fields: Unpack[GetBoardArguments]
    ) -> types.Board:
        """Get a board's geometry"""
        reply: types.Board = await self._call(
            "GET", "v1/boards/{arm_length}", [arm_length], fields, "json"
        )
        return reply

    async def check_health(self, /, **fields: Unpack[CheckHealthArguments]) -> types.Health:
        """Check that the process answers"""
        reply: types.Health = await self._call("GET", "healthz", [], fields, "json")
        return reply

    async def check_ready(self, /, **fields: Unpack[CheckReadyArguments]) -> types.Health:
        """Check that Redis takes writes too"""
        reply: types.Health = await self._call("GET", "readyz", [], fields, "json")
        return reply

    async def get_metrics(self, /, **fields: Unpack[GetMetricsArguments]) -> str:
        """Get Prometheus metrics"""
        reply: str = await self._call("GET", "metrics", [], fields, "text")
        return reply

    async def get_spec(self, /, **fields: Unpack[GetSpecArguments]) -> dict[str, Any]:
        """Get this document"""
        reply: dict[str, Any] = await self._call("GET", "openapi.json", [], fields, "json")
        return reply

    async def get_go_spec(self, /, **fields: Unpack[GetGoSpecArguments]) -> dict[str, Any]:
        """Get this document for generating a Go client"""
        reply: dict[str, Any] = await self._call("GET", "openapi-go.json", [], fields, "json")
        return reply

    async def advance_service_clock(
        self, /, **fields: Unpack[AdvanceServiceClockArguments]
    ) -> types.ServiceClock:
        """Move a test service's time on"""
        reply: types.ServiceClock = await self._call("POST", "v1/test/clock", [], fields, "json")
        return reply

    async def add_service_faults(
        self, /, **fields: Unpack[AddServiceFaultsArguments]
    ) -> types.ServiceFaults:
        """Make a test service's operation fail"""
        reply: types.ServiceFaults = await self._call("POST", "v1/test/faults", [], fields, "json")
        return reply


class Api(Caller):
    def create_game(self, /, **fields: Unpack[CreateGameArguments]) -> types.CreatedGame:
        """Create a game"""
        reply: types.CreatedGame = self._call("POST", "v1/games", [], fields, "json")
        return reply

    def list_games(
        self, /, **fields: Unpack[ListGamesArguments]
    ) -> Pages[types.GameList, types.Game]:
        """List your games"""
        return self._list("GET", "v1/games", [], fields)

    def get_game(self, game_id: str, /, **fields: Unpack[GetGameArguments]) -> types.Game:
        """Get a game"""
        reply: types.Game = self._call("GET", "v1/games/{game_id}", [game_id], fields, "json")
        return reply

    def edit_game(self, game_id: str, /, **fields: Unpack[EditGameArguments]) -> types.Game:
        """Change a game's metadata"""
        reply: types.Game = self._call("PATCH", "v1/games/{game_id}", [game_id], fields, "json")
        return reply

    def delete_game(self, game_id: str, /, **fields: Unpack[DeleteGameArguments]) -> None:
        """Delete a game"""
        self._call("DELETE", "v1/games/{game_id}", [game_id], fields, "none")

    def abort_game(
        self, game_id: str, /, **fields: Unpack[AbortGameArguments]
    ) -> types.ActionResult:
        """Abort a game"""
        reply: types.ActionResult = self._call(
            "POST", "v1/games/{game_id}/abort", [game_id], fields, "json"
        )
        return reply

    def roll(self, game_id: str, /, **fields: Unpack[RollArguments]) -> types.ActionResult:
        """Roll the die"""
        reply: types.ActionResult = self._call(
            "POST", "v1/games/{game_id}/roll", [game_id], fields, "json"
        )
        return reply

    def move(self, game_id: str, /, **fields: Unpack[MoveArguments]) -> types.ActionResult:
        """Move a piece"""
        reply: types.ActionResult = self._call(
            "POST", "v1/games/{game_id}/move", [game_id], fields, "json"
        )
        return reply

    def resign(self, game_id: str, /, **fields: Unpack[ResignArguments]) -> types.ActionResult:
        """Resign"""
        reply: types.ActionResult = self._call(
            "POST", "v1/games/{game_id}/resign", [game_id], fields, "json"
        )
        return reply

    def resume(self, game_id: str, /, **fields: Unpack[ResumeArguments]) -> types.ActionResult:
        """Take a seat back from the bot that replaced it"""
        reply: types.ActionResult = self._call(
            "POST", "v1/games/{game_id}/resume", [game_id], fields, "json"
        )
        return reply

    def look_up_join_code(
        self, code: str, /, **fields: Unpack[LookUpJoinCodeArguments]
    ) -> types.Game:
        """See a game before joining it"""
        reply: types.Game = self._call("GET", "v1/join-codes/{code}", [code], fields, "json")
        return reply

    def join_game(self, /, **fields: Unpack[JoinGameArguments]) -> types.JoinedGame:
        """Take an open seat"""
        reply: types.JoinedGame = self._call("POST", "v1/games/join", [], fields, "json")
        return reply

    def join_game_by_id(
        self, game_id: str, /, **fields: Unpack[JoinGameByIdArguments]
    ) -> types.JoinedGame:
        """Accept an invitation, or seat a player"""
        reply: types.JoinedGame = self._call(
            "POST", "v1/games/{game_id}/join", [game_id], fields, "json"
        )
        return reply

    def leave_game(
        self, game_id: str, /, **fields: Unpack[LeaveGameArguments]
    ) -> types.ActionResult:
        """Leave a waiting game"""
        reply: types.ActionResult = self._call(
            "POST", "v1/games/{game_id}/leave", [game_id], fields, "json"
        )
        return reply

    def list_lobby(
        self, /, **fields: Unpack[ListLobbyArguments]
    ) -> Pages[types.GameList, types.Game]:
        """List the games that anyone may join"""
        return self._list("GET", "v1/lobby", [], fields)

    def start_game(
        self, game_id: str, /, **fields: Unpack[StartGameArguments]
    ) -> types.ActionResult:
        """Start without waiting for everyone"""
        reply: types.ActionResult = self._call(
            "POST", "v1/games/{game_id}/start", [game_id], fields, "json"
        )
        return reply

    def rematch(self, game_id: str, /, **fields: Unpack[RematchArguments]) -> types.ActionResult:
        """Play again"""
        reply: types.ActionResult = self._call(
            "POST", "v1/games/{game_id}/rematch", [game_id], fields, "json"
        )
        return reply

    def find_table(self, /, **fields: Unpack[FindTableArguments]) -> types.JoinedGame:
        """Find a table"""
        reply: types.JoinedGame = self._call("POST", "v1/matchmaking", [], fields, "json")
        return reply

    def list_events(
        self, game_id: str, /, **fields: Unpack[ListEventsArguments]
    ) -> Pages[types.EventPage, types.Event]:
        """List a game's events, or wait for the next"""
        return self._list("GET", "v1/games/{game_id}/events", [game_id], fields)

    def stream_game(
        self, game_id: str, /, **fields: Unpack[StreamGameArguments]
    ) -> Iterator[types.ActionResult]:
        """Stream a game"""
        return self._stream("GET", "v1/games/{game_id}/stream", [game_id], fields)

    def list_emotes(self, /, **fields: Unpack[ListEmotesArguments]) -> Pages[types.EmoteList, str]:
        """List the emotes that you can send"""
        return self._list("GET", "v1/emotes", [], fields)

    def send_emote(self, game_id: str, /, **fields: Unpack[SendEmoteArguments]) -> None:
        """Send an emote"""
        self._call("POST", "v1/games/{game_id}/emotes", [game_id], fields, "none")

    def add_test_dice(
        self, game_id: str, /, **fields: Unpack[AddTestDiceArguments]
    ) -> types.ActionResult:
        """Script more dice"""
        reply: types.ActionResult = self._call(
            "POST", "v1/games/{game_id}/test/dice", [game_id], fields, "json"
        )
        return reply

    def advance_test_clock(
        self, game_id: str, /, **fields: Unpack[AdvanceTestClockArguments]
    ) -> types.ActionResult:
        """Advance a manual clock"""
        reply: types.ActionResult = self._call(
            "POST", "v1/games/{game_id}/test/clock", [game_id], fields, "json"
        )
        return reply

    def add_test_faults(
        self, game_id: str, /, **fields: Unpack[AddTestFaultsArguments]
    ) -> types.PendingFaults:
        """Make rolls and moves fail"""
        reply: types.PendingFaults = self._call(
            "POST", "v1/games/{game_id}/test/faults", [game_id], fields, "json"
        )
        return reply

    def get_record(self, game_id: str, /, **fields: Unpack[GetRecordArguments]) -> types.Record:
        """Export a game"""
        reply: types.Record = self._call(
            "GET", "v1/games/{game_id}/record", [game_id], fields, "json"
        )
        return reply

    def import_game(self, /, **fields: Unpack[ImportGameArguments]) -> types.CreatedGame:
        """Import or fork a game"""
        reply: types.CreatedGame = self._call("POST", "v1/games/import", [], fields, "json")
        return reply

    def get_board_svg(self, game_id: str, /, **fields: Unpack[GetBoardSvgArguments]) -> bytes:
        """Draw a game as SVG"""
        reply: bytes = self._call("GET", "v1/games/{game_id}/board.svg", [game_id], fields, "bytes")
        return reply

    def get_board_png(self, game_id: str, /, **fields: Unpack[GetBoardPngArguments]) -> bytes:
        """Draw a game as PNG"""
        reply: bytes = self._call("GET", "v1/games/{game_id}/board.png", [game_id], fields, "bytes")
        return reply

    def get_review(self, game_id: str, /, **fields: Unpack[GetReviewArguments]) -> types.Review:
        """Review a game"""
        reply: types.Review = self._call(
            "GET", "v1/games/{game_id}/review", [game_id], fields, "json"
        )
        return reply

    def get_review_svg(self, game_id: str, /, **fields: Unpack[GetReviewSvgArguments]) -> bytes:
        """Draw a game's review as SVG"""
        reply: bytes = self._call(
            "GET", "v1/games/{game_id}/review.svg", [game_id], fields, "bytes"
        )
        return reply

    def get_review_png(self, game_id: str, /, **fields: Unpack[GetReviewPngArguments]) -> bytes:
        """Draw a game's review as PNG"""
        reply: bytes = self._call(
            "GET", "v1/games/{game_id}/review.png", [game_id], fields, "bytes"
        )
        return reply

    def create_player(self, /, **fields: Unpack[CreatePlayerArguments]) -> types.CreatedPlayer:
        """Create a player, or sign one in"""
        reply: types.CreatedPlayer = self._call("POST", "v1/players", [], fields, "json")
        return reply

    def list_players(
        self, /, **fields: Unpack[ListPlayersArguments]
    ) -> Pages[types.PlayerList, types.Player]:
        """List the app's players, or find one"""
        return self._list("GET", "v1/players", [], fields)

    def get_me(self, /, **fields: Unpack[GetMeArguments]) -> types.Player:
        """Get the calling player"""
        reply: types.Player = self._call("GET", "v1/players/me", [], fields, "json")
        return reply

    def get_player(self, player_id: str, /, **fields: Unpack[GetPlayerArguments]) -> types.Player:
        """Get a player"""
        reply: types.Player = self._call(
            "GET", "v1/players/{player_id}", [player_id], fields, "json"
        )
        return reply

    def edit_player(self, player_id: str, /, **fields: Unpack[EditPlayerArguments]) -> types.Player:
        """Change or ban a player"""
        reply: types.Player = self._call(
            "PATCH", "v1/players/{player_id}", [player_id], fields, "json"
        )
        return reply

    def delete_player(self, player_id: str, /, **fields: Unpack[DeletePlayerArguments]) -> None:
        """Delete a player"""
        self._call("DELETE", "v1/players/{player_id}", [player_id], fields, "none")

    def sign_out_player(self, player_id: str, /, **fields: Unpack[SignOutPlayerArguments]) -> None:
        """Sign a player out everywhere"""
        self._call("POST", "v1/players/{player_id}/sign-out", [player_id], fields, "none")

    def link_player(self, player_id: str, /, **fields: Unpack[LinkPlayerArguments]) -> types.Player:
        """Give a guest an external id"""
        reply: types.Player = self._call(
            "POST", "v1/players/{player_id}/link", [player_id], fields, "json"
        )
        return reply

    def create_block(
        self, player_id: str, /, **fields: Unpack[CreateBlockArguments]
    ) -> types.Block:
        """Block a player"""
        reply: types.Block = self._call(
            "POST", "v1/players/{player_id}/blocks", [player_id], fields, "json"
        )
        return reply

    def list_blocks(
        self, player_id: str, /, **fields: Unpack[ListBlocksArguments]
    ) -> Pages[types.BlockList, types.Block]:
        """List a player's blocks"""
        return self._list("GET", "v1/players/{player_id}/blocks", [player_id], fields)

    def delete_block(
        self, player_id: str, block_id: str, /, **fields: Unpack[DeleteBlockArguments]
    ) -> None:
        """Lift a block"""
        self._call(
            "DELETE",
            "v1/players/{player_id}/blocks/{block_id}",
            [player_id, block_id],
            fields,
            "none",
        )

    def list_results(
        self, player_id: str, /, **fields: Unpack[ListResultsArguments]
    ) -> Pages[types.PlayerResultList, types.PlayerResult]:
        """List a player's results"""
        return self._list("GET", "v1/players/{player_id}/results", [player_id], fields)

    def get_stats(
        self, player_id: str, /, **fields: Unpack[GetStatsArguments]
    ) -> types.PlayerStats:
        """Get a player's totals and ratings"""
        reply: types.PlayerStats = self._call(
            "GET", "v1/players/{player_id}/stats", [player_id], fields, "json"
        )
        return reply

    def void_game(self, game_id: str, /, **fields: Unpack[VoidGameArguments]) -> types.VoidedGame:
        """Annul a finished game"""
        reply: types.VoidedGame = self._call(
            "POST", "v1/games/{game_id}/void", [game_id], fields, "json"
        )
        return reply

    def list_ladders(
        self, /, **fields: Unpack[ListLaddersArguments]
    ) -> Pages[types.LadderList, types.LadderSummary]:
        """List the app's ladders"""
        return self._list("GET", "v1/ladders", [], fields)

    def get_ladder(
        self, ladder: str, /, **fields: Unpack[GetLadderArguments]
    ) -> Pages[types.Ladder, types.LadderRow]:
        """List a ladder's players"""
        return self._list("GET", "v1/ladders/{ladder}", [ladder], fields)

    def delete_ladder(self, ladder: str, /, **fields: Unpack[DeleteLadderArguments]) -> None:
        """Drop a ladder"""
        self._call("DELETE", "v1/ladders/{ladder}", [ladder], fields, "none")

    def get_app(self, /, **fields: Unpack[GetAppArguments]) -> types.App:
        """Get the calling app"""
        reply: types.App = self._call("GET", "v1/app", [], fields, "json")
        return reply

    def edit_app(self, /, **fields: Unpack[EditAppArguments]) -> types.App:
        """Change the calling app"""
        reply: types.App = self._call("PATCH", "v1/app", [], fields, "json")
        return reply

    def get_app_stats(self, /, **fields: Unpack[GetAppStatsArguments]) -> types.AppStats:
        """Count the app's games and players"""
        reply: types.AppStats = self._call("GET", "v1/app/stats", [], fields, "json")
        return reply

    def export_player(
        self, player_id: str, /, **fields: Unpack[ExportPlayerArguments]
    ) -> types.PlayerExport:
        """Export all that is kept about a player"""
        reply: types.PlayerExport = self._call(
            "GET", "v1/players/{player_id}/export", [player_id], fields, "json"
        )
        return reply

    def list_queues(
        self, /, **fields: Unpack[ListQueuesArguments]
    ) -> Pages[types.LiveQueueList, types.LiveQueue]:
        """List the app's queues"""
        return self._list("GET", "v1/queues", [], fields)

    def put_queue(self, name: str, /, **fields: Unpack[PutQueueArguments]) -> types.LiveQueue:
        """Create or replace one queue"""
        reply: types.LiveQueue = self._call("PUT", "v1/app/queues/{name}", [name], fields, "json")
        return reply

    def delete_queue(self, name: str, /, **fields: Unpack[DeleteQueueArguments]) -> None:
        """Delete one queue"""
        self._call("DELETE", "v1/app/queues/{name}", [name], fields, "none")

    def open_seat(
        self, game_id: str, color: types.SeatColor, /, **fields: Unpack[OpenSeatArguments]
    ) -> types.ActionResult:
        """Remove a person from a waiting game"""
        reply: types.ActionResult = self._call(
            "POST", "v1/games/{game_id}/seats/{color}/open", [game_id, color], fields, "json"
        )
        return reply

    def replace_seat_token(
        self, game_id: str, color: types.SeatColor, /, **fields: Unpack[ReplaceSeatTokenArguments]
    ) -> types.JoinedGame:
        """Issue a new seat token"""
        reply: types.JoinedGame = self._call(
            "POST", "v1/games/{game_id}/seats/{color}/token", [game_id, color], fields, "json"
        )
        return reply

    def hand_seat_to_bot(
        self, game_id: str, color: types.SeatColor, /, **fields: Unpack[HandSeatToBotArguments]
    ) -> types.ActionResult:
        """Hand a seat to a bot"""
        reply: types.ActionResult = self._call(
            "POST", "v1/games/{game_id}/seats/{color}/bot", [game_id, color], fields, "json"
        )
        return reply

    def read_feed(
        self, /, **fields: Unpack[ReadFeedArguments]
    ) -> Pages[types.FeedPage, types.FeedItem]:
        """Read the app's events, or wait for the next"""
        return self._list("GET", "v1/events", [], fields)

    def create_webhook(self, /, **fields: Unpack[CreateWebhookArguments]) -> types.CreatedWebhook:
        """Create a webhook"""
        reply: types.CreatedWebhook = self._call("POST", "v1/webhooks", [], fields, "json")
        return reply

    def list_webhooks(
        self, /, **fields: Unpack[ListWebhooksArguments]
    ) -> Pages[types.WebhookList, types.Webhook]:
        """List the app's webhooks"""
        return self._list("GET", "v1/webhooks", [], fields)

    def get_webhook(
        self, webhook_id: str, /, **fields: Unpack[GetWebhookArguments]
    ) -> types.Webhook:
        """Get a webhook"""
        reply: types.Webhook = self._call(
            "GET", "v1/webhooks/{webhook_id}", [webhook_id], fields, "json"
        )
        return reply

    def delete_webhook(self, webhook_id: str, /, **fields: Unpack[DeleteWebhookArguments]) -> None:
        """Delete a webhook"""
        self._call("DELETE", "v1/webhooks/{webhook_id}", [webhook_id], fields, "none")

    def list_deliveries(
        self, webhook_id: str, /, **fields: Unpack[ListDeliveriesArguments]
    ) -> Pages[types.DeliveryList, types.Delivery]:
        """List a webhook's recent deliveries"""
        return self._list("GET", "v1/webhooks/{webhook_id}/deliveries", [webhook_id], fields)

    def test_webhook(
        self, webhook_id: str, /, **fields: Unpack[TestWebhookArguments]
    ) -> types.Delivery:
        """Send a sample to a webhook"""
        reply: types.Delivery = self._call(
            "POST", "v1/webhooks/{webhook_id}/test", [webhook_id], fields, "json"
        )
        return reply

    def analyse(self, /, **fields: Unpack[AnalyseArguments]) -> types.Analysis:
        """Analyse a position"""
        reply: types.Analysis = self._call("POST", "v1/analysis", [], fields, "json")
        return reply

    def get_rulesets(self, /, **fields: Unpack[GetRulesetsArguments]) -> types.Rulesets:
        """List the presets and options"""
        reply: types.Rulesets = self._call("GET", "v1/rulesets", [], fields, "json")
        return reply

    def get_board(self, arm_length: int, /, **fields: Unpack[GetBoardArguments]) -> types.Board:
        """Get a board's geometry"""
        reply: types.Board = self._call(
            "GET", "v1/boards/{arm_length}", [arm_length], fields, "json"
        )
        return reply

    def check_health(self, /, **fields: Unpack[CheckHealthArguments]) -> types.Health:
        """Check that the process answers"""
        reply: types.Health = self._call("GET", "healthz", [], fields, "json")
        return reply

    def check_ready(self, /, **fields: Unpack[CheckReadyArguments]) -> types.Health:
        """Check that Redis takes writes too"""
        reply: types.Health = self._call("GET", "readyz", [], fields, "json")
        return reply

    def get_metrics(self, /, **fields: Unpack[GetMetricsArguments]) -> str:
        """Get Prometheus metrics"""
        reply: str = self._call("GET", "metrics", [], fields, "text")
        return reply

    def get_spec(self, /, **fields: Unpack[GetSpecArguments]) -> dict[str, Any]:
        """Get this document"""
        reply: dict[str, Any] = self._call("GET", "openapi.json", [], fields, "json")
        return reply

    def get_go_spec(self, /, **fields: Unpack[GetGoSpecArguments]) -> dict[str, Any]:
        """Get this document for generating a Go client"""
        reply: dict[str, Any] = self._call("GET", "openapi-go.json", [], fields, "json")
        return reply

    def advance_service_clock(
        self, /, **fields: Unpack[AdvanceServiceClockArguments]
    ) -> types.ServiceClock:
        """Move a test service's time on"""
        reply: types.ServiceClock = self._call("POST", "v1/test/clock", [], fields, "json")
        return reply

    def add_service_faults(
        self, /, **fields: Unpack[AddServiceFaultsArguments]
    ) -> types.ServiceFaults:
        """Make a test service's operation fail"""
        reply: types.ServiceFaults = self._call("POST", "v1/test/faults", [], fields, "json")
        return reply
