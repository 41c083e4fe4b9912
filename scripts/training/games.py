"""The games that a network learns from: mostly its preset's, and some with house rules."""

from contextlib import suppress
from random import Random
from typing import Any

from ludo.bots.hard.house_rules import HOUSE_RULES
from ludo.bots.hard.networks import NetworkName, network_of
from ludo.bots.horizon import FAR_ROUNDS, NEAR_ROUNDS
from ludo.engine.color import COLORS
from ludo.engine.match import Match
from ludo.engine.position import set_up
from ludo.engine.rules import STANDARD, ImpossibleRules, Preset, Rules

# By the number of arms and those that have seats: per cent of the games.
SEATINGS = {(4, (0, 1, 2, 3)): 50, (4, (0, 2)): 30, (4, (0, 1, 2)): 14, (4, (0, 1)): 6}
LARGE_SEATINGS = {
    (6, (0, 1, 2, 3, 4, 5)): 40,
    (5, (0, 1, 2, 3, 4)): 28,
    (6, (0, 1, 2, 3, 4)): 5,
    (6, (0, 1, 2, 3)): 5,
    (5, (0, 1, 2, 3)): 4,
    (6, (0, 2, 4)): 5,
    (5, (0, 1, 2)): 4,
    (6, (0, 3)): 5,
    (5, (0, 1)): 4,
}
SHORT_ARMS = 0.4  # of a large network's games with house rules


def new_game(network: NetworkName, random: Random, house_share: float) -> Match:
    seatings = LARGE_SEATINGS if network.is_large else SEATINGS
    [(arms, seated)] = random.choices(list(seatings), list(seatings.values()))
    has_house_rules = random.random() < house_share
    while True:
        with suppress(ImpossibleRules):
            preset, options = (
                _house_rules(network, random) if has_house_rules else (network.preset, {})
            )
            rules = Rules.resolve(preset, arms=arms, **options)
            seats = rules.board.colors if rules.teams else [COLORS[arm] for arm in seated]
            match = Match(rules, set_up(rules, seats, {})).start_turn(random.choice(seats))
            if network_of(match) is network:
                return match


def _house_rules(network: NetworkName, random: Random) -> tuple[Preset, dict[str, Any]]:
    preset, options = network.preset, dict[str, Any]()
    if preset is Preset.POINTS:
        preset = random.choice((Preset.POINTS, Preset.STANDARD) * 2 + (Preset.QUICK,))
    if network.is_large and random.random() < SHORT_ARMS:
        is_beads = preset is Preset.STANDARD and random.random() < 0.6
        preset, options = Preset.BEADS if is_beads else preset, {"arm_length": 5}
    if random.random() < {Preset.POINTS: 0.7, Preset.BEADS: 0.3}.get(network.preset, 0):
        most = random.choice((NEAR_ROUNDS, 2 * NEAR_ROUNDS, FAR_ROUNDS + 1))
        options["rounds"] = random.randint(4, most)
    if random.random() < 0.2:
        options["pieces"] = random.choice((1, 2, 2, 3))
    if random.random() < 0.15:
        options["start_pieces"] = random.randint(0, 4)
    if random.random() < 0.25:
        options |= {"teams": True, "partner_plays_on": random.random() < 0.35}
    base = Rules.resolve(preset)
    for option, value in random.sample(HOUSE_RULES, random.choice((0, 1, 1, 1, 2, 2, 3, 5))):
        if option == "spare_pieces":
            options["pieces_to_win"] = options.get("pieces", 4) - value
        else:
            options[option] = getattr(STANDARD, option) if getattr(base, option) == value else value
    return preset, options
