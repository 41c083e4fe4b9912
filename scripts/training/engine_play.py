"""The network against itself, on the engine. It is slower, but needs no copy of the rules."""

from random import Random

import numpy as np
from numba import njit

from ludo.bots.hard.view import view_of
from ludo.bots.horizon import NEAR_ROUNDS
from ludo.engine.color import COLORS
from ludo.engine.match import Match
from ludo.engine.moves import choices
from ludo.engine.position import set_up
from ludo.engine.rules import Preset, Rules
from scripts.training.inputs import Inputs
from scripts.training.learning import EXPLORATION, MOST_MOVES, Notes, keep, learn_from, new_notes
from scripts.training.network import forward

SEATINGS = {(0, 1, 2, 3): 55, (0, 2): 34, (0, 1, 2): 8, (0, 1): 3}  # per cent of the games


def learn(
    weights: np.ndarray,
    inputs: Inputs,
    preset: Preset,
    seed: int,
    games: int,
    decay: float,
    gradient: np.ndarray,
) -> float:
    """Plays games and adds up their gradient. Returns the mean squared error of its estimates."""
    random, notes, squares, count = Random(seed), new_notes(), 0.0, 0
    for _ in range(games):
        moves, end = _play(weights, inputs, preset, _new_game(preset, random), random, notes)
        result = _shares(end) if end.winners() else notes.chances[moves - 1]
        seated = np.array([bool(pieces) for pieces in end.position])
        squares += learn_from(weights, notes, moves, seated, result, decay, gradient)
        count += moves
    return squares / count


def _new_game(preset: Preset, random: Random) -> Match:
    options = {"pieces": random.randint(1, 3)} if random.random() < 0.1 else {}
    if Rules.resolve(preset).rounds and random.random() < 0.15:
        options["rounds"] = random.randint(4, NEAR_ROUNDS + 1)
    rules = Rules.resolve(preset, **options)
    [quarters] = random.choices(list(SEATINGS), list(SEATINGS.values()))
    seats = [COLORS[quarter] for quarter in quarters]
    return Match(rules, set_up(rules, seats, {})).start_turn(random.choice(seats))


def _play(
    weights: np.ndarray, inputs: Inputs, preset: Preset, match: Match, random: Random, notes: Notes
) -> tuple[int, Match]:
    """Notes the position after each move but the last. Returns their number, and the end."""
    moves = 0
    while moves < MOST_MOVES and not match.winners():
        if match.current_turn.over:
            match = match.start_turn(match.next_color())
        match = match.roll(random.randint(1, 6))
        turn = match.current_turn
        if not (outcomes := [match.move(move) for move in choices(turn.legal_moves)]):
            continue
        views = zip(*(view_of(preset, outcome) for outcome in outcomes), strict=True)
        judge(weights, inputs, *map(np.array, views), notes, moves)
        for place, outcome in enumerate(outcomes, moves):
            if outcome.winners():
                notes.chances[place] = _shares(outcome)
        top = int(notes.chances[moves : moves + len(outcomes), turn.color.quarter].argmax())
        explores = random.random() < EXPLORATION and not outcomes[top].winners()
        chosen = random.randrange(len(outcomes)) if explores else top
        keep(notes, moves, top, chosen)
        match = outcomes[chosen]
        moves += not match.winners()
    return moves, match


def _shares(end: Match) -> np.ndarray:
    winners = end.winners()
    return np.array([(color in winners) / len(winners) for color in COLORS], np.float32)


@njit(cache=True)
def judge(
    weights: np.ndarray,
    inputs: Inputs,
    pieces: np.ndarray,
    waits: np.ndarray,
    moments: np.ndarray,
    head_starts: np.ndarray,
    sharpness: np.ndarray,
    notes: Notes,
    first: int,
) -> None:
    """Notes some views, given by field, from place `first` on."""
    for view in range(len(pieces)):
        at = first + view
        facts, hidden, chances = notes.facts[at], notes.hidden[at], notes.chances[at]
        forward(weights, inputs, pieces[view], waits[view], moments[view], facts, hidden, chances)
        odds = (chances * np.exp(head_starts[view])) ** sharpness[view]
        chances[:] = odds / odds.sum()
        notes.sharpness[at] = sharpness[view]
