"""The games that a network learns from: mostly its preset's, and some with house rules."""

from contextlib import suppress
from random import Random
from typing import Any

from ludo.bots.hard import network_of
from ludo.bots.hard.house_rules import HOUSE_RULES
from ludo.bots.horizon import FAR_ROUNDS, NEAR_ROUNDS
from ludo.engine.color import COLORS
from ludo.engine.match import Match
from ludo.engine.position import set_up
from ludo.engine.rules import STANDARD, ImpossibleRules, Preset, Rules

SEATINGS = {(0, 1, 2, 3): 50, (0, 2): 30, (0, 1, 2): 14, (0, 1): 6}  # per cent of the games


def new_game(network: Preset, random: Random, house_share: float) -> Match:
    [quarters] = random.choices(list(SEATINGS), list(SEATINGS.values()))
    has_house_rules = random.random() < house_share
    while True:
        with suppress(ImpossibleRules):
            rules = _house_rules(network, random) if has_house_rules else Rules.resolve(network)
            seats = COLORS if rules.teams else [COLORS[quarter] for quarter in quarters]
            match = Match(rules, set_up(rules, seats, {})).start_turn(random.choice(seats))
            if network_of(match) is network:
                return match


def _house_rules(network: Preset, random: Random) -> Rules:
    preset, options = network, dict[str, Any]()
    if network is Preset.POINTS:
        preset = random.choice((Preset.POINTS, Preset.STANDARD) * 2 + (Preset.QUICK,))
    if random.random() < {Preset.POINTS: 0.7, Preset.BEADS: 0.3}.get(network, 0):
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
    return Rules.resolve(preset, **options)
