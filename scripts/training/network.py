"""The network's forward and backward passes. `ludo.bots.hard.network` is the same forward pass."""

from typing import NamedTuple

import numpy as np
from numba import njit

from ludo.bots.hard.network import SUMMARY
from ludo.bots.hard.view import NO_LIMIT, POINTS_A_TURN, POINTS_A_UNIT
from ludo.engine.board import LAP, YARD
from ludo.engine.color import COLORS
from scripts.training import board
from scripts.training.board import FIRST, OPEN, PLAYING, ROUNDS, SEAT, SIXES, TRIES, Terms, has
from scripts.training.inputs import FACTS_A_PAIR, NOTHING, Inputs

HIDDEN = 128
MOST_FACTS = 32 + 4 * 4 * len(COLORS) * FACTS_A_PAIR
# Weights are one array. After a row for each fact come these. COMPARING has SUMMARY for each arm.
SUMMING, COMPARING, BIAS, OUTPUT = 0, SUMMARY, -2, -1
ZERO = np.float32(0)


class Pass(NamedTuple):
    """What a forward pass works out, by colour. The first five are the state's view."""

    pieces: np.ndarray
    waits: np.ndarray
    turns_left: np.ndarray
    head_starts: np.ndarray
    sharpness: np.ndarray
    facts: np.ndarray
    hidden: np.ndarray
    summary: np.ndarray
    compared: np.ndarray


@njit(cache=True)
def new_pass(arms: int) -> Pass:
    return Pass(
        np.empty((arms, 4), np.uint8),
        np.empty(arms, np.int64),
        np.full(arms, NO_LIMIT),
        np.zeros(arms, np.float32),
        np.ones(1, np.float32),
        np.empty((arms, MOST_FACTS), np.uint16),
        np.empty((arms, HIDDEN), np.float32),
        np.empty((arms, SUMMARY), np.float32),
        np.empty((arms, HIDDEN), np.float32),
    )


@njit(cache=True, inline="always")
def look(terms: Terms, state: np.ndarray, seen: Pass) -> tuple[int, int]:
    """As `view_of` does. Returns the number of players, and the moment."""
    arms, players, width = terms.arms, 0, terms.home + 1 - LAP
    for step in range(arms):
        color = (state[SEAT] + step) % arms
        seen.waits[color] = players if board.has_turns(terms, state, color) else -1
        players += seen.waits[color] >= 0
        for piece in range(4):
            at = state[4 * color + piece]
            in_block = terms.has_blocks and board.count_at(state, color, at) > 1
            is_safe = board.is_on_safe_square(terms, at) or (
                in_block and board.is_on_track(terms, at)
            )
            spot = at - LAP + width * (is_safe + 2 * (not has(state[OPEN], color)))
            is_in_game = has(state[PLAYING], color) and piece < terms.pieces
            seen.pieces[color, piece] = spot if is_in_game else terms.home - LAP
    if terms.has_limit:
        _count_points(terms, state, players, seen)
    used = terms.yard_tries - state[TRIES] if state[TRIES] else 0
    return players, state[SIXES] * terms.three_sixes_forfeit + 3 * used


@njit(cache=True, inline="always")
def _count_points(terms: Terms, state: np.ndarray, players: int, seen: Pass) -> None:
    arms, par, turns = terms.arms, 0.0, 0
    for color in range(arms):
        is_to_come = (color - state[FIRST]) % arms >= (state[SEAT] - state[FIRST]) % arms
        seen.turns_left[color] = (
            terms.dice_a_roll * (state[ROUNDS] + is_to_come) if seen.waits[color] >= 0 else 0
        )
        points = board.score(terms, state, color) + POINTS_A_TURN * seen.turns_left[color]
        seen.head_starts[color] = points
        turns += seen.turns_left[color]
        par += points / 4 if terms.teams else points / players * (seen.waits[color] >= 0)
    for color in range(arms):
        counts = terms.teams or seen.waits[color] >= 0
        seen.head_starts[color] = counts * (seen.head_starts[color] - par) / POINTS_A_UNIT
    seen.sharpness[0] = 3.5 / np.sqrt(turns / players + 0.6)


@njit(cache=True, fastmath=True, error_model="numpy")
def forward(
    weights: np.ndarray,
    inputs: Inputs,
    terms: Terms,
    house_rules: np.ndarray,
    state: np.ndarray,
    seen: Pass,
    chances: np.ndarray,
) -> None:
    """Fills in each colour's chance to win, and what `backward` needs."""
    pieces, waits, turns_left, head_starts, sharpness, facts, hidden, summary, compared = seen
    players, moment = look(terms, state, seen)
    arms, pair, layers = terms.arms, inputs.pair, weights[inputs.rows :]
    for color in range(arms):
        facts[color, 0] = inputs.turn[players, waits[color], moment]
        facts[color, 1] = inputs.left[turns_left[color]]
        count = np.uint64(1 + terms.has_limit)
        for row in house_rules:
            facts[color, count] = row
            count += np.uint64(1)
        for piece in range(4):
            mine = pieces[color, piece]
            facts[color, count] = inputs.own[mine]
            count += np.uint64(1)
            if mine in (YARD - LAP, terms.home - LAP):
                continue
            for apart in range(arms):
                other = (color + apart) % arms
                if waits[other] < 0 or (terms.teams and apart == 2):
                    continue
                first = np.uint8(waits[other] < waits[color])
                for theirs in range(4):
                    if apart or theirs != piece:
                        for slot in range(FACTS_A_PAIR):
                            fact = pair[apart, first, mine, pieces[other, theirs], slot]
                            facts[color, count] = fact
                            count += np.uint64(fact != NOTHING)
        for spare in range(4):
            facts[color, count + np.uint64(spare)] = NOTHING
        for unit in range(HIDDEN):
            hidden[color, unit] = 0
        for index in range(0, count, 4):  # four rows at a time, to spare the stores
            a, b = facts[color, index], facts[color, index + 1]
            c, d = facts[color, index + 2], facts[color, index + 3]
            for unit in range(HIDDEN):
                hidden[color, unit] += (
                    weights[a, unit] + weights[b, unit] + weights[c, unit] + weights[d, unit]
                )
        for part in range(SUMMARY):
            total = head_starts[color] if part == 0 else ZERO
            for unit in range(HIDDEN):
                total += max(hidden[color, unit], ZERO) * layers[SUMMING + part, unit]
            summary[color, part] = total * sharpness[0]
    for color in range(arms):
        for unit in range(HIDDEN):
            compared[color, unit] = layers[BIAS, unit]
        for apart in range(arms):
            other, row = (color + apart) % arms, COMPARING + apart * SUMMARY
            for part in range(0, SUMMARY, 2):
                x, y = summary[other, part], summary[other, part + 1]
                for unit in range(HIDDEN):
                    compared[color, unit] += (
                        x * layers[row + part, unit] + y * layers[row + part + 1, unit]
                    )
        total = summary[color, 0]
        for unit in range(HIDDEN):
            total += max(compared[color, unit], ZERO) * layers[OUTPUT, unit]
        chances[color] = total if terms.teams or waits[color] >= 0 else -1e4
    if terms.teams:
        chances[0] = chances[2] = chances[0] + chances[2]
        chances[1] = chances[3] = chances[1] + chances[3]
    top, total = chances.max(), ZERO
    for color in range(arms):
        chances[color] = np.exp(chances[color] - top)
        total += chances[color]
    for color in range(arms):
        chances[color] *= (1 + terms.teams) / total


@njit(cache=True, fastmath=True)
def backward(
    weights: np.ndarray, rows: int, seen: Pass, errors: np.ndarray, gradient: np.ndarray
) -> None:
    """Adds the gradient of the cross-entropy, given by how much each chance was too high."""
    facts, hidden, summary, compared = seen.facts, seen.hidden, seen.summary, seen.compared
    arms, layers, changes = len(facts), weights[rows:], gradient[rows:]
    signal, slopes = np.empty(HIDDEN, np.float32), np.zeros((arms, SUMMARY), np.float32)
    for color in range(arms):
        error = errors[color]
        slopes[color, 0] += error
        for unit in range(HIDDEN):
            changes[OUTPUT, unit] += error * max(compared[color, unit], ZERO)
            signal[unit] = error * layers[OUTPUT, unit] if compared[color, unit] > 0 else ZERO
            changes[BIAS, unit] += signal[unit]
        for apart in range(arms):
            for part in range(SUMMARY):
                other, row = (color + apart) % arms, COMPARING + apart * SUMMARY + part
                total, value = ZERO, summary[other, part]
                for unit in range(HIDDEN):
                    changes[row, unit] += signal[unit] * value
                    total += signal[unit] * layers[row, unit]
                slopes[other, part] += total
    for color in range(arms):
        signal[:] = 0
        for part in range(SUMMARY):
            slope = slopes[color, part] * seen.sharpness[0]
            for unit in range(HIDDEN):
                changes[SUMMING + part, unit] += slope * max(hidden[color, unit], ZERO)
                signal[unit] += slope * layers[SUMMING + part, unit]
        for unit in range(HIDDEN):
            signal[unit] *= np.float32(hidden[color, unit] > 0)
        for row in facts[color]:
            if row == NOTHING:
                break
            for unit in range(HIDDEN):
                gradient[row, unit] += signal[unit]
