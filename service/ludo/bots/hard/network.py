"""Estimates each player's chance to win.

The first layer adds up a row for each fact about a player, and is boiled down to a summary. The
second compares that with the other players' summaries, and a softmax of its scores gives chances.
"""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from ludo.bots.hard.house_rules import rows_of
from ludo.bots.hard.view import View
from ludo.engine.rules import Preset, Rules

SUMMARY = 8  # numbers for each player, of which the first is a score in itself

_COLORS = np.arange(4)
_QUARTERS = (_COLORS[None, :] - _COLORS[:, None]) % 4  # from one colour to another
_CLOCKWISE = (_COLORS[None, :] + _COLORS[:, None]) % 4  # from each colour
# Axes: colour, its piece, another colour, that one's piece.
_SELF = np.eye(16, dtype=bool).reshape(4, 4, 4, 4)
_PARTNERS = (_QUARTERS == 2)[:, None, :, None]


class Network:
    def __init__(self, preset: Preset) -> None:
        # Plain arrays: with pickles refused, loading them can run nothing.
        path = files(__package__).joinpath("weights", f"{preset}.npz")
        with path.open("rb") as file, np.load(file, allow_pickle=False) as saved:
            self._own, self._pair = saved["own"], saved["pair"]
            self._turn, self._left = saved["turn"], saved["left"]
            weights = saved["weights"].astype(np.float32)
        layers = np.split(weights, [-5 * SUMMARY - 2, -4 * SUMMARY - 2, -2])
        self._rows, self._summing, self._comparing, (self._bias, self._output) = layers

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
        compared = summary[:, _CLOCKWISE].reshape(len(views), 4, -1) @ self._comparing + self._bias
        scores = (summary[:, :, 0] + np.maximum(compared, 0) @ self._output).astype(np.float64)
        if rules.teams:
            scores += scores[:, _CLOCKWISE[2]]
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
        table = 2 * _QUARTERS + (waits[:, None, :] < waits[:, :, None])
        mine = table[:, :, None, :] * spots + pieces[:, :, :, None]
        places = mine[..., None] * spots + pieces[:, None, None, :, :]
        pairs: NDArray[np.int16] = self._pair.reshape(8 * spots**2, -1).take(places, axis=0)
        pairs[:, _SELF | _PARTNERS if rules.teams else _SELF] = 0
        return pairs.reshape(len(pieces), 4, -1)


@cache
def network_for(preset: Preset) -> Network:
    return Network(preset)
