from typing import Any

from gevent.server import StreamServer

FEWEST, MOST = 2, 512  # connections taken in one turn of the event loop


class Acceptor(StreamServer):
    """Takes few connections at a time, which leaves the other workers their share of a burst.

    It takes more for as long as the backlog never empties. Otherwise an overload would queue up in
    the kernel, where nothing can answer it with a 503.
    """

    max_accept = FEWEST
    _in_a_row = 0

    def do_read(self) -> Any:
        accepted = super().do_read()
        self._in_a_row = self._in_a_row + 1 if accepted else 0
        self.max_accept = min(FEWEST + self._in_a_row // 4, MOST)
        return accepted
