"""Just enough keep-alive HTTP to load a server without competing with it for CPU."""

import asyncio
import re
import uuid
from contextlib import asynccontextmanager, closing
from urllib.parse import urlsplit

from msgspec import json

LENGTH = re.compile(rb"content-length: *(\d+)", re.IGNORECASE)
TIMEOUT_SECONDS = 30


def post(path, body, token=None):
    """The bytes of a request, with a new idempotency key."""
    content = json.encode(body)
    lines = [
        f"POST {path} HTTP/1.1",
        "Host: localhost",
        "Content-Type: application/json",
        f"Content-Length: {len(content)}",
        f"Idempotency-Key: {uuid.uuid4()}",
    ]
    if token:
        lines.append(f"Authorization: Bearer {token}")
    return "\r\n".join(lines).encode() + b"\r\n\r\n" + content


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
            raise RuntimeError(f"a request failed:\n{(head + body).decode()}")
        return json.decode(body)

    with closing(writer):
        yield send
