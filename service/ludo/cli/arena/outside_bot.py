"""A bot at a URL, which is asked for each real choice as `POST /v1/analysis` would be."""

import http.client
import json
import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from time import sleep
from typing import NamedTuple, NoReturn
from urllib.parse import urlsplit

import msgspec

from ludo.cli.errors import CommandError
from ludo.engine.match import Match
from ludo.engine.moves import Move, is_forced
from ludo.engine.turn import Turn
from ludo.schemas.analysis import request_json

MAX_REPLY_BYTES = 1024 * 1024
LONGEST_QUOTE = 200
ANALYSIS = "/v1/analysis"


class BadAnswer(Exception):
    """The message follows the bot's URL, to make a sentence."""


class Reply(NamedTuple):
    status: int
    retry_after: str
    body: bytes


@dataclass(frozen=True)
class OutsideBot:
    url: str
    seconds: float  # for each choice

    def __post_init__(self) -> None:
        try:
            _connection_to(self.url)
        except (ValueError, http.client.InvalidURL) as error:
            raise CommandError(f"A bot's URL cannot be used: {error}.") from None

    def __str__(self) -> str:
        return self.url

    def __call__(self, match: Match) -> Move:
        if is_forced(moves := match.current_turn.legal_moves):
            return moves[0]
        question = msgspec.json.encode(request_json(match))
        try:
            with _time_limit(self.seconds):
                reply = _connection_to(self.url).ask(question)
            return _chosen(match.current_turn, reply)
        except BadAnswer as cause:
            raise CommandError(f"{self.url} {cause}\nIt was asked: {question.decode()}") from None


class Connection:
    """Kept open from one choice to the next, if the bot allows that."""

    def __init__(self, url: str) -> None:
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname or "@" in parts.netloc:
            raise ValueError("write it as http://HOST:PORT/PATH or https://..., with no login")
        if not (url.isascii() and url.isprintable()) or " " in url:
            raise ValueError("percent-encode its spaces, and all that is not ASCII")
        parts.hostname.encode("idna")  # as the resolver will
        is_secure = parts.scheme == "https"
        kind = http.client.HTTPSConnection if is_secure else http.client.HTTPConnection
        self._http = kind(parts.hostname, parts.port or kind.default_port)
        self._target = (parts.path or "/") + (f"?{parts.query}" if parts.query else "")
        # Tried once, in case the URL is only the address of a Ludo service.
        base = parts.path.rstrip("/").removesuffix(ANALYSIS).removesuffix("/v1")
        self._as_a_service = base + ANALYSIS

    def ask(self, question: bytes) -> Reply:
        try:
            while True:
                reply = self._post(question)
                if reply.status in (404, 405) and self._as_a_service:
                    self._target, self._as_a_service = self._as_a_service, ""
                elif reply.status == 429 and reply.retry_after.isdecimal():
                    sleep(min(int(reply.retry_after[:9]), 3600) or 1)
                else:
                    return reply
        except http.client.RemoteDisconnected:
            raise BadAnswer("closed the connection with no answer.") from None
        except OSError as error:
            raise BadAnswer(f"cannot be reached: {error.strerror or error}.") from None
        except http.client.HTTPException:
            raise BadAnswer("did not answer in HTTP.") from None

    def _post(self, question: bytes) -> Reply:
        if self._http.sock:
            with suppress(OSError):  # the bot may have closed it while it was idle
                return self._exchange(question)
            self._http.close()
        return self._exchange(question)

    def _exchange(self, question: bytes) -> Reply:
        self._http.request("POST", self._target, question, {"Content-Type": "application/json"})
        with self._http.getresponse() as reply:
            if len(body := reply.read(MAX_REPLY_BYTES + 1)) > MAX_REPLY_BYTES:
                raise BadAnswer(f"answered with more than {MAX_REPLY_BYTES // 1024} KiB.")
            return Reply(reply.status, reply.headers.get("Retry-After", ""), body)


_connection_to = cache(Connection)  # one in each process, for all of its games


@contextmanager
def _time_limit(seconds: float) -> Iterator[None]:
    """By a signal, since a socket's own timeout would not stop a slow drip."""

    def give_up(*_: object) -> NoReturn:
        raise BadAnswer(
            f"gave no piece within {seconds:g} s. Raise --timeout if it is slow or limits its "
            "rate, or use --jobs 1 if it serves one connection at a time."
        )

    earlier = signal.signal(signal.SIGALRM, give_up)
    signal.setitimer(signal.ITIMER_REAL, seconds)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, earlier)


def _chosen(turn: Turn, reply: Reply) -> Move:
    said = repr(reply.body[:LONGEST_QUOTE].decode(errors="replace"))  # no control characters
    if not 200 <= reply.status < 300:
        raise BadAnswer(f"answered with status {reply.status}: {said}")
    try:
        answer = json.loads(reply.body)
    except (ValueError, RecursionError):
        raise BadAnswer(f"did not answer with JSON: {said}") from None
    piece = answer.get("best_piece") if isinstance(answer, dict) else None
    if type(piece) is not int:
        raise BadAnswer(f"gave no whole number as best_piece: {said}")
    if not (moves := turn.moves_of(piece)):
        movable = ", ".join(dict.fromkeys(str(move.piece) for move in turn.legal_moves))
        raise BadAnswer(f"chose piece {piece}, but only {movable} can move.")
    if len(chosen := turn.moves_of(piece, answer.get("best_die"))) != 1:
        faces = " or ".join(str(turn.die_of(move)) for move in moves)
        raise BadAnswer(f"chose piece {piece}, so best_die must be {faces}: {said}")
    return chosen[0]
