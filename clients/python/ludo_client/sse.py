"""One stream of server-sent events."""

from collections.abc import AsyncGenerator

from ludo_client.errors import UnreachableError
from ludo_client.http import Http, Request

SILENCE_SECONDS = 15  # the service sends a heartbeat after seven


async def read_stream(http: Http, request: Request) -> AsyncGenerator[dict[str, str], None]:
    """Yields each message's fields, which for a heartbeat are none. A 204 yields nothing."""
    async with http.open(request, SILENCE_SECONDS) as response:
        if response.status_code == 204:
            return
        unfinished = ""
        # Not by lines, which httpx also ends at Unicode's separators inside the JSON.
        async for text in response.aiter_text():
            *blocks, unfinished = (unfinished + text).split("\n\n")
            for block in blocks:
                lines = (line.partition(":") for line in block.split("\n"))
                fields = {name: value.strip() for name, _, value in lines if name}
                if "retry" in fields:
                    seconds = int(fields["retry"]) / 1000
                    raise UnreachableError("The service is busy.", retry_after=seconds)
                yield fields
    yield {"event": "end"}
