from concurrent.futures import ThreadPoolExecutor
from threading import Barrier


def race(count, request):
    """The results of `request(0)` to `request(count - 1)`, all let go at the same moment."""
    start = Barrier(count)

    def run(index):
        start.wait()
        return request(index)

    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(run, range(count)))
