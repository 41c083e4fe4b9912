"""The program that reviews games for a worker. An order is a game and its log, in MessagePack."""

import os

from msgspec import msgpack

from ludo.child_process import serve
from ludo.game.events import Event
from ludo.game.game import Game
from ludo.review.model import pack
from ludo.review.reviewing import review_of


def answer(order: bytes) -> bytes:
    return pack(review_of(*msgpack.decode(order, type=tuple[Game, list[Event]])))


if __name__ == "__main__":
    os.nice(10)  # so that play comes first on a busy core
    os.environ["OPENBLAS_NUM_THREADS"] = "1"  # NumPy would start one for each core, and use none
    serve(answer, longest_seconds=300)
