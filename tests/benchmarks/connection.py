"""Just enough keep-alive HTTP to load a server without competing with it for CPU."""

import asyncio
import re
import uuid
from contextlib import asynccontextmanager, closing
from urllib.parse import urlsplit

from msgspec import json

LENGTH = re.compile(rb"content-length: *(\d+)", re.IGNORECASE)
TIMEOUT_SECONDS = 30


def get(path, token=None):
    credential = f"Authorization: Bearer {token}\r\n" if token else ""
    return f"GET {path} HTTP/1.1\r\nHost: localhost\r\n{credential}\r\n".encode()


def post(path, body, token=None, method="POST"):
    """The bytes of a request, with a new idempotency key."""
    content = json.encode(body)
    lines = [
        f"{method} {path} HTTP/1.1",
        "Host: localhost",
        "Content-Type: application/json",
        f"Content-Length: {len(content)}",
        f"Idempotency-Key: {uuid.uuid4()}",
    ]
    if token:
        lines.append(f"Authorization: Bearer {token}")
    return "\r\n".join(lines).encode() + b"\r\n\r\n" + content


class Refused(Exception):
    def __init__(self, head, body):
        super().__init__(f"a request failed:\n{(head + body).decode()}")
        self.is_overload = head.startswith(b"HTTP/1.1 503") and b"overloaded" in body


@asynccontextmanager
async def connect(url):
    """Yields a function that sends a request and returns the JSON of its successful reply."""
    address = urlsplit(url)
    reader, writer = await asyncio.open_connection(address.hostname, address.port)

    async def send(request):
        writer.write(request)
        async with asyncio.timeout(TIMEOUT_SECONDS):
            head = await reader.readuntil(b"\r\n\r\n")
            body = await reader.readexactly(int(LENGTH.search(head)[1]))
        if not head.startswith(b"HTTP/1.1 2"):
            raise Refused(head, body)
        return json.decode(body)

    with closing(writer):
        yield send


@asynccontextmanager
async def listen(url, game_id):
    """Opens a game's stream and reads its first message. Yields a function that reads the next."""
    address = urlsplit(url)
    reader, writer = await asyncio.open_connection(address.hostname, address.port)

    async def receive():
        # Each message is one chunk, so the chunks' framing falls on lines of its own.
        async with asyncio.timeout(TIMEOUT_SECONDS):
            await reader.readuntil(b"\ndata: ")
            return json.decode(await reader.readuntil(b"\n\n"))

    with closing(writer):
        writer.write(get(f"/v1/games/{game_id}/stream"))
        await receive()
        yield receive
