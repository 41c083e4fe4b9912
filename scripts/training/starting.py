"""The weights that training begins from."""

from collections.abc import Hashable

import numpy as np

from ludo.bots.hard.network import SUMMARY
from ludo.bots.hard.view import Spot
from ludo.engine.board import Board
from ludo.engine.rules import STANDARD
from scripts.training.inputs import LARGE_BOARDS, inputs_for, on_usual_board, rows_for
from scripts.training.network import BIAS, COMPARING, HIDDEN

# For each of a large board's five rivals, clockwise: the one of three whose weights it takes.
RIVALS_LIKE = (1, 2, 2, 2, 3)


def random_weights(board: Board, seed: int) -> np.ndarray:
    """Most rows begin as zeros, so a fact that never comes up has no effect."""
    inputs, normal = inputs_for(board), np.random.default_rng(seed).normal
    layers = COMPARING + board.arms * SUMMARY - BIAS
    weights = np.zeros((inputs.rows + layers, HIDDEN), np.float32)
    weights[inputs.own] = normal(0, 0.05, (len(inputs.own), HIDDEN))
    weights[inputs.rows :] = normal(0, 0.08, (layers, HIDDEN))
    return weights


def enlarged(weights: np.ndarray) -> np.ndarray:
    """A network for the large boards, from one for the usual board. That saves most of the work."""
    usual = rows_for(STANDARD.board)
    rows = weights[[usual.get(_like(fact), 0) for fact in rows_for(LARGE_BOARDS[0])]]
    layers = weights[len(usual) :]
    comparing = layers[COMPARING:BIAS].reshape(4, SUMMARY, HIDDEN)
    rivals = [comparing[like] * 3 / len(RIVALS_LIKE) for like in RIVALS_LIKE]
    return np.concatenate([rows, layers[:COMPARING], comparing[0], *rivals, layers[BIAS:]])


def _like(fact: Hashable) -> Hashable:
    match fact:
        case "at", Board() as board, Spot() as spot:
            return (
                "at",
                STANDARD.board,
                spot._replace(progress=on_usual_board(board, spot.progress)),
            )
        case "turn", int(players), int(wait), moment:
            return "turn", min(players, 4), min(wait, 3), moment
    return fact
