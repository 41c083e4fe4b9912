"""A reader of a game's stream. It checks every message against the spec and the one before."""

import json
import time

from tests.support.contract import check_value

PATIENCE_SECONDS = 20


class Stream:
    """`events` is all that it has received. A stream that is cut rather than ended raises."""

    def __init__(self, api, game_id, after=None, last_event_id=None, **params):
        request = api.http.build_request(
            "GET",
            f"/v1/games/{game_id}/stream",
            params=params if after is None else params | {"after": after},
            headers={} if last_event_id is None else {"Last-Event-ID": str(last_event_id)},
        )
        self.response = api.http.send(request, stream=True)
        assert self.response.status_code == 200, self.response.read()
        assert self.response.headers["Content-Type"].startswith("text/event-stream")
        self.cursor = after if last_event_id is None else last_event_id
        self.events = []
        self._chunks = self.response.iter_bytes()
        self._unread = b""

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.response.close()

    def frame(self):
        """The text up to the next blank line, or None at the end."""
        while b"\n\n" not in self._unread:
            if (chunk := next(self._chunks, None)) is None:
                assert self._unread == b""
                return None
            self._unread += chunk
        frame, self._unread = self._unread.split(b"\n\n", 1)
        return frame.decode()

    def message(self):
        """The next one's data, or None at the end."""
        give_up = time.monotonic() + PATIENCE_SECONDS
        while (frame := self.frame()) == ":":
            assert time.monotonic() < give_up, "nothing but heartbeats"
        return frame and self._accept(frame)

    def until(self, version):
        """The messages that bring the cursor this far."""
        messages = []
        while self.cursor is None or self.cursor < version:
            messages.append(self.message())
            assert messages[-1], f"the stream ended at {self.cursor}, before {version}"
        return messages

    def rest(self):
        return list(iter(self.message, None))

    def _accept(self, frame):
        fields = dict(line.split(": ", 1) for line in frame.split("\n"))
        assert list(fields) == ["id", "data"], frame
        message = json.loads(fields["data"])
        check_value(message, "ActionResult")
        version, seqs = message["game"]["version"], [event["seq"] for event in message["events"]]
        start = version if self.cursor is None else min(self.cursor, version)
        self.cursor = int(fields["id"])
        assert seqs == list(range(start + 1, self.cursor + 1))
        assert start <= self.cursor <= version
        self.events += message["events"]
        return message


def is_turned_away(api, game_id):
    """Told to come back, in the one way that EventSource obeys."""
    with Stream(api, game_id) as stream:
        field, _, value = stream.frame().splitlines()[0].partition(": ")
        return field == "retry" and int(value) > 0 and stream.frame() is None
