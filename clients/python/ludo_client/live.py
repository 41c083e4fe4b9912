"""Keeps a connection to a game open: a stream where that works, and otherwise long polls."""

import asyncio
import json
from collections.abc import Callable
from contextlib import aclosing

import httpx

from ludo_client.errors import GONE, LudoError, UnreachableError
from ludo_client.follower import Emote, Follower
from ludo_client.http import Http, Request, backoff_seconds, with_query
from ludo_client.sse import read_stream

POLL_SECONDS = 25
ASK_AGAIN_SECONDS = 15


class Live:
    def __init__(
        self, http: Http, follower: Follower, streams: bool, on_emote: Callable[[Emote], None]
    ) -> None:
        self._http = http
        self._follower = follower
        self._streams = streams
        self._on_emote = on_emote
        self._doubts_streams = False
        self._is_resuming = True
        self._failures = 0

    async def run(self) -> None:
        """Until it is cancelled. Raises a LudoError if the game is gone or damaged."""
        while True:
            # After a break, the last event is asked for again. If it differs, the game was rewound.
            repeats_one = self._is_resuming and not self._follower.is_over
            after = max(0, self._follower.cursor - repeats_one)
            connect = self._stream if self._streams and not self._doubts_streams else self._poll
            try:
                pause = await connect(after)
            except LudoError as error:
                if error.code in GONE:
                    raise
                pause = max(error.retry_after or 0, backoff_seconds(self._failures))
                self._failures += 1
                self._is_resuming = True
            await asyncio.sleep(pause)

    async def _stream(self, after: int) -> float:
        follower = self._follower
        request = Request("GET", with_query(f"{follower.path}/stream", after=after, emotes=True))
        version, has_begun = follower.cursor, False
        try:
            async with aclosing(read_stream(self._http, request)) as messages:
                async for fields in messages:
                    if fields.get("event") == "end":
                        raise UnreachableError("The stream ended.")
                    if fields.get("event") == "emote":
                        self._on_emote(json.loads(fields["data"]))
                    elif "data" in fields and "event" not in fields:
                        message = json.loads(fields["data"])
                        await follower.take(message, at_least=version, is_first=not has_begun)
                        version, has_begun = message["game"]["version"], True
                        self._failures, self._is_resuming = 0, False
                    elif version < follower.cursor:
                        # The stream is idle, and has not confirmed what a reply said.
                        await follower.catch_up()
                        return 0
        except UnreachableError as error:
            if has_begun or not isinstance(error.__cause__, httpx.ReadTimeout):
                raise
            # Either the service is stuck, or something on the way holds streams back. A poll tells.
            self._doubts_streams = True
            return 0
        return ASK_AGAIN_SECONDS  # the service has no stream for a game that is long over

    async def _poll(self, after: int) -> float:
        follower = self._follower
        at_least, is_first, is_trial = follower.cursor, self._is_resuming, self._doubts_streams
        wait = 0 if is_first or is_trial else POLL_SECONDS
        path = with_query(f"{follower.path}/events", after=after, wait=wait)
        self._doubts_streams = False
        page = await self._http.send(Request("GET", path, wait_seconds=wait), retry_seconds=0)
        self._streams = self._streams and not is_trial
        await follower.take(page, at_least, is_first)
        self._failures, self._is_resuming = 0, False
        # A service that is stopping ends its polls at once.
        return backoff_seconds(0) if wait and not page["events"] else 0
