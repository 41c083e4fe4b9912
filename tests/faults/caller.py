"""A light client that sends a request to any of the services until it has a definite answer."""

import time
from collections import Counter
from http.client import HTTPConnection, HTTPException

import msgspec

HANG_SECONDS = 30
PAUSE_SECONDS = 0.1  # less than Retry-After asks, to get more tries into each fault
GIVE_UP_SECONDS = 120


class Caller:
    def __init__(self, ports, history, chance):
        self._connections = [HTTPConnection("127.0.0.1", p, timeout=HANG_SECONDS) for p in ports]
        self._history, self._chance = history, chance
        self.answers = Counter()  # by port
        self._last_failure = None

    def close(self):
        for connection in self._connections:
            connection.close()

    def ask(self, path, token=None, key=None, body=None, method=None):
        """The status and the JSON. With a key it is a POST, unless a method is given."""
        request = _request(path, token, key, body, method)
        give_up = time.monotonic() + GIVE_UP_SECONDS
        while not (answers := self._try([self._chance.choice(self._connections)], request)):
            if time.monotonic() > give_up:
                raise TimeoutError(
                    f"{path} had no answer in {GIVE_UP_SECONDS} s, during: {self._history.fault}. "
                    f"The last try got {self._last_failure!r}"
                )
            time.sleep(PAUSE_SECONDS)
        return answers[0]

    def ask_all(self, path, token, key, body):
        """Sends one request to every service at once. Gives the definite answers, if any."""
        return self._try(self._connections, _request(path, token, key, body))

    def _try(self, connections, request):
        began, sent = time.monotonic(), []
        for connection in connections:
            try:
                connection.request(*request)
                sent.append(connection)
            except OSError:
                connection.close()
        return [answer for each in sent if (answer := self._read(each, request[1], began))]

    def _read(self, connection, path, began):
        history = self._history
        try:
            reply = connection.getresponse()
            body = reply.read()
        except (OSError, HTTPException) as error:
            connection.close()
            self._last_failure = error
            if isinstance(error, TimeoutError):
                history.complaints.append(f"{path} hung during: {history.fault}")
            return None
        fault = history.fault
        history.longest[fault] = max(history.longest.get(fault, 0), time.monotonic() - began)
        if reply.status < 500:
            self.answers[connection.port] += 1
            return reply.status, msgspec.json.decode(body or b"{}")
        self._last_failure = body
        if reply.status == 503 and reply.getheader("Retry-After", "").isdigit():
            history.refusals[fault] += 1
        else:
            history.complaints.append(f"{path} got {reply.status} {body} during: {fault}")
        return None


def _request(path, token, key, body, method=None):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    if key is None:
        return method or "GET", path, None, headers
    return method or "POST", path, msgspec.json.encode(body), headers | {"Idempotency-Key": key}
