"""A proxy in front of a loopback Redis that delays what passes, as distance would."""

import asyncio
import threading
from contextlib import closing, contextmanager, suppress


@contextmanager
def slow_link(redis_port, round_trip_seconds):
    """Yields the URL to use."""

    async def carry(reader, writer):
        with closing(writer), suppress(OSError):
            while data := await reader.read(1 << 16):
                loop.call_later(round_trip_seconds / 2, writer.write, data)
            await asyncio.sleep(round_trip_seconds)

    async def serve(from_client, to_client):
        from_redis, to_redis = await asyncio.open_connection("127.0.0.1", redis_port)
        await asyncio.gather(carry(from_client, to_redis), carry(from_redis, to_client))

    with asyncio.Runner() as runner:
        loop = runner.get_loop()
        with closing(runner.run(asyncio.start_server(serve, "127.0.0.1", 0))) as server:
            thread = threading.Thread(target=loop.run_forever)
            thread.start()
            try:
                yield f"redis://127.0.0.1:{server.sockets[0].getsockname()[1]}"
            finally:
                loop.call_soon_threadsafe(loop.stop)
                thread.join()
                if open_links := asyncio.all_tasks(loop):
                    runner.run(asyncio.wait(open_links, timeout=5))
