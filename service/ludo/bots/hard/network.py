"""Scores each player from the facts of a position. A softmax of the scores gives win chances."""

from collections.abc import Sequence
from functools import cache
from importlib.resources import files

import numpy as np
from numpy.typing import NDArray

from ludo.bots.hard.view import View
from ludo.engine.rules import Preset

_COLORS = np.arange(4)
_QUARTERS = (_COLORS[None, :] - _COLORS[:, None]) % 4  # from one colour to another
# Axes: colour, its piece, another colour, that one's piece.
_SELF = np.eye(16, dtype=bool).reshape(4, 4, 4, 4)
_PARTNERS = (_QUARTERS == 2)[:, None, :, None]


class Network:
    def __init__(self, preset: Preset) -> None:
        # Plain arrays: with pickles refused, loading them can run nothing.
        path = files(__package__).joinpath("weights", f"{preset}.npz")
        with path.open("rb") as file, np.load(file, allow_pickle=False) as saved:
            self._own, self._pair, self._turn = saved["own"], saved["pair"], saved["turn"]
            weights = saved["weights"].astype(np.float32)
        self._rows, self._output = weights[:-1], weights[-1]

    def scores(self, views: Sequence[View], teams: bool = False) -> NDArray[np.float32]:
        """By view and colour. A colour that is not playing scores minus infinity."""
        pieces, waits, moment, head_starts, sharpness = map(np.array, zip(*views, strict=True))
        places = pieces + 1
        first = (waits[:, None, :] < waits[:, :, None]).astype(np.intp)
        pairs = self._pair[
            _QUARTERS[None, :, None, :, None],
            first[:, :, None, :, None],
            places[:, :, :, None, None],
            places[:, None, None, :, :],
        ]
        pairs[:, _SELF | _PARTNERS if teams else _SELF] = 0
        turn = self._turn[waits.max(axis=1, keepdims=True) + 1, waits, moment[:, None]]
        facts = np.concatenate(
            [turn[:, :, None], self._own[places], pairs.reshape(len(views), 4, -1)], axis=2
        ).reshape(4 * len(views), -1)

        present = facts != 0
        counts = present.sum(axis=1)
        hidden = np.add.reduceat(self._rows[facts[present]], counts.cumsum() - counts)
        hidden[:, 1:].clip(min=0, out=hidden[:, 1:])  # the first unit has no activation
        scores: NDArray[np.float32] = (hidden * self._output).sum(axis=1).reshape(-1, 4)
        scores += head_starts
        scores *= sharpness[:, None]
        scores[waits < 0] = -np.inf
        return scores

    def chances(self, views: Sequence[View]) -> NDArray[np.float32]:
        scores = self.scores(views)
        odds: NDArray[np.float32] = np.exp(scores - scores.max(axis=1, keepdims=True))
        odds /= odds.sum(axis=1, keepdims=True)
        return odds


@cache
def network_for(preset: Preset) -> Network:
    return Network(preset)
