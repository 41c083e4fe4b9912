"""Estimates each player's chance to win.

The first layer adds up a row for each fact about a player, and is boiled down to a summary. The
second compares that with the other players' summaries, and a softmax of its scores gives chances.
"""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ludo.bots.hard.house_rules import rows_of
from ludo.bots.hard.networks import NetworkName, inputs_file
from ludo.bots.hard.view import View
from ludo.engine.board import Board
from ludo.engine.rules import Rules

SUMMARY = 8  # numbers for each player, of which the first is a score in itself


class Network:
    def __init__(self, name: NetworkName, board: Board) -> None:
        inputs, weights = _inputs(board), _weights(name)
        self._own, self._pair = inputs["own"], inputs["pair"]
        self._turn, self._left = inputs["turn"], inputs["left"]
        self._rows, self._summing, rest = np.split(weights, inputs["rows"] + [0, SUMMARY])
        self._comparing, (self._bias, self._output) = rest[: board.arms * SUMMARY], rest[-2:]

        arms, colors = board.arms, np.arange(board.arms)
        self._arms_apart = (colors[None, :] - colors[:, None]) % arms  # from one colour to another
        self._clockwise = (colors[None, :] + colors[:, None]) % arms  # from each colour
        # Axes: colour, its piece, another colour, that one's piece.
        self._itself = np.eye(4 * arms, dtype=bool).reshape(arms, 4, arms, 4)
        self._partners = (self._arms_apart == 2)[:, None, :, None]

    def chances(self, rules: Rules, views: Sequence[View]) -> NDArray[np.float64]:
        """By view and colour. Partners each have their team's chance."""
        pieces, waits, moment, left, head_starts, sharpness = map(
            np.array, zip(*views, strict=True)
        )
        turn = self._turn[waits.max(axis=1, keepdims=True) + 1, waits, moment[:, None]]
        single = np.stack([turn, self._left[left]], axis=2)
        facts = np.concatenate([single, self._own[pieces], self._pairs(rules, pieces, waits)], 2)
        facts.sort()  # most are 0, for no fact, and need not be added
        most = np.count_nonzero(facts.any(axis=(0, 1)))
        hidden = self._rows.take(facts[:, :, -most:].transpose(2, 0, 1), axis=0).sum(axis=0)
        hidden += self._rows.take(rows_of(rules), axis=0).sum(axis=0)

        # Each view is a product of its own, which is too small for BLAS to start threads.
        summary = np.maximum(hidden, 0) @ self._summing.T
        summary[:, :, 0] += head_starts
        summary *= sharpness[:, None, None]
        around = summary[:, self._clockwise].reshape(*waits.shape, -1)
        compared = around @ self._comparing + self._bias
        scores = (summary[:, :, 0] + np.maximum(compared, 0) @ self._output).astype(np.float64)
        if rules.teams:
            scores += scores[:, self._clockwise[2]]
        else:
            scores[waits < 0] = -np.inf
        odds: NDArray[np.float64] = np.exp(scores - scores.max(axis=1, keepdims=True))
        odds *= (1 + rules.teams) / odds.sum(axis=1, keepdims=True)
        return odds

    def _pairs(
        self, rules: Rules, pieces: NDArray[np.intp], waits: NDArray[np.intp]
    ) -> NDArray[np.int16]:
        """The facts about each of a colour's pieces and every other piece."""
        spots = len(self._own)
        table = 2 * self._arms_apart + (waits[:, None, :] < waits[:, :, None])
        mine = table[:, :, None, :] * spots + pieces[:, :, :, None]
        places = mine[..., None] * spots + pieces[:, None, None, :, :]
        pairs: NDArray[np.int16] = self._pair.reshape(-1, self._pair.shape[-1]).take(places, axis=0)
        pairs[:, self._itself | self._partners if rules.teams else self._itself] = 0
        return pairs.reshape(*waits.shape, -1)


@cache
def network_for(name: NetworkName, board: Board) -> Network:
    return Network(name, board)


@cache
def _weights(name: NetworkName) -> NDArray[np.float32]:
    return _arrays(name.file)["weights"].astype(np.float32)


@cache
def _inputs(board: Board) -> dict[str, NDArray[Any]]:
    return _arrays(inputs_file(board))


def _arrays(name: str) -> dict[str, NDArray[Any]]:
    # Plain arrays: with pickles refused, loading them can run nothing.
    path = files(__package__).joinpath("weights", name)
    with path.open("rb") as file, np.load(file, allow_pickle=False) as saved:
        return dict(saved)
