"""What holds over many games. The `luck` benchmark measures the same on far more."""

from itertools import product
from statistics import fmean, stdev

import pytest

from ludo.bots import Level
from ludo.engine.rules import Preset, Rules
from ludo.errors import Refusal
from ludo.records.schemas import RecordSchema
from ludo.records.verify import verify_record
from ludo.review.judging import throws_in
from ludo.review.model import pack, unpack
from ludo.review.reviewing import require_reviewable, review_of
from ludo.review.views import review_json
from ludo.schemas.base import load
from tests.engine.matches import match_of, rolled
from tests.review.games import bots_game, left_over, reviewed_seats
from tests.support.contract import check_value
from tests.web.random_games import random_game

SHORT = Rules.resolve(Preset.POINTS, rounds=10)


@pytest.mark.parametrize("preset", Preset)
@pytest.mark.parametrize("seats", [2, 3, 4])
def test_every_preset_is_reviewed_and_kept_without_loss(preset, seats):
    game, log = bots_game([Level.EASY, *[Level.HARD] * (seats - 1)], 0, Rules.resolve(preset))
    require_reviewable(game)
    review = review_of(game, log)
    assert unpack(pack(review)) == review
    assert len(pack(review)) < 12 * len(review.moves) + 400

    shown = review_json(review)
    moves = [seq for seq, event in enumerate(log, 1) if event.type == "moved"]
    assert [point["seq"] for point in shown["timeline"]] == moves
    for point in shown["timeline"]:
        assert sum(point["chances"].values()) == pytest.approx(1, abs=0.0002)
    easy, *hard = shown["seats"]
    assert easy["best_moves"] < easy["decisions"]
    assert [seat["chance_lost"] for seat in hard] == [0] * len(hard)
    assert tuple(s["color"] for s in shown["seats"] if s["final_chance"]) == game.winners
    assert len(shown["turning_points"]) == 5


@pytest.mark.parametrize(
    ("options", "seats"),
    [({"arms": 6}, 6), ({"dice": "two"}, 2), ({"dice": "stacked"}, 3)],
    ids=str,
)
def test_more_arms_and_more_dice_are_reviewed(options, seats):
    rules = Rules.resolve(Preset.QUICK, **options)
    game, log = bots_game([Level.EASY, *[Level.HARD] * (seats - 1)], 0, rules)
    require_reviewable(game)
    shown = review_json(unpack(pack(review_of(game, log))))
    check_value(shown, {"$ref": "#/components/schemas/Review"})
    easy, *hard = shown["seats"]
    assert easy["best_moves"] < easy["decisions"]
    assert [seat["chance_lost"] for seat in hard] == [0] * len(hard)
    assert tuple(s["color"] for s in shown["seats"] if s["final_chance"]) == game.winners
    rolls = [point for point in shown["turning_points"] if point["type"] == "rolled"]
    assert rolls
    for point in rolls:
        hand = point.get("dice", [point["die"]])
        assert ("dice" in point) == rules.has_hands
        assert hand == [event.die for event in log[point["seq"] - len(hand) : point["seq"]]]


@pytest.mark.parametrize("dice", ["two", "stacked"])
def test_a_hands_luck_averages_zero_over_all_that_can_be_thrown(dice):
    match = match_of(Rules.resolve(dice=dice), red=[40, 19], yellow=[48])
    throws, chances = throws_in(match), []
    for faces in product(range(1, 7), repeat=3):
        count = next(n for n in (1, 2, 3) if not rolled(match, *faces[:n]).turn.is_filling)
        chances.append(throws.options[tuple(sorted(faces[:count]))].chances[0])
    assert throws.expected[0] == pytest.approx(fmean(chances))


def test_luck_averages_zero_and_the_levels_lose_chances_in_order():
    games = [reviewed_seats(list(Level), seed, SHORT) for seed in range(80)]
    by_level = list(zip(*games, strict=True))
    for seats in by_level:
        luck = [seat["luck"] for seat in seats]
        assert abs(fmean(luck)) < 3 * stdev(luck) / len(luck) ** 0.5
    easy, medium, hard = (fmean(seat["chance_lost"] for seat in seats) for seats in by_level)
    assert easy > medium > hard == 0


@pytest.mark.parametrize("preset", Preset)
def test_between_hard_bots_luck_accounts_for_the_result(preset):
    reds = [reviewed_seats([Level.HARD] * 2, seed, Rules.resolve(preset))[0] for seed in range(8)]
    assert fmean(abs(left_over(red)) for red in reds) < 0.1  # with no luck, it would be 0.5


@pytest.mark.slow
def test_games_with_any_rules_and_mishaps_are_reviewed_or_refused():
    reviewed = 0
    for seed in range(200):
        verdict = verify_record(load(RecordSchema(), random_game(seed)[0]))
        try:
            require_reviewable(verdict.game)
        except Refusal:
            continue
        reviewed += 1
        shown = review_json(unpack(pack(review_of(verdict.game, verdict.log))))
        check_value(shown, {"$ref": "#/components/schemas/Review"})
        seats, winners = shown["seats"], 1 + verdict.game.match.rules.teams
        assert sum(seat["luck"] for seat in seats) == pytest.approx(0, abs=0.0002), seed
        for name in ("starting_chance", "final_chance"):
            assert sum(seat[name] for seat in seats) == pytest.approx(winners, abs=0.0002), seed
    assert 20 < reviewed < 200
