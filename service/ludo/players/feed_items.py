"""What an app's feed is told of its players."""

from ludo.feed.model import BANNED, PLAYER_DELETED, UNBANNED, FeedItem, Notice
from ludo.players.model import Player


def item_for_change(before: Player, after: Player, now: int) -> FeedItem | None:
    """A ban whose terms change is told again."""
    if after.deleted_at:
        return player_item(PLAYER_DELETED, before, now)
    if after.merged_into or after.ban == before.ban:
        return None
    return player_item(BANNED if after.banned else UNBANNED, after, now)


def player_item(kind: str, player: Player, now: int) -> FeedItem:
    terms = (player.ban_reason, player.banned_until) if kind == BANNED else ()
    notice = Notice(kind, now, None, *terms)
    return FeedItem(None, None, None, {}, player.external_id, player.id, notice)
