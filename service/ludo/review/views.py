from collections.abc import Iterable

from ludo.pacing import paced
from ludo.review.model import CERTAIN, Choice, Mistake, Review, SeatReview
from ludo.schemas.events import move_json
from ludo.schemas.json import Json, present


def review_json(review: Review) -> Json:
    def by_color(chances: Iterable[int]) -> Json:
        pairs = zip(review.seats, chances, strict=True)
        return {seat.color: chance / CERTAIN for seat, chance in pairs}

    timeline = list(zip(review.moves, *(seat.chances for seat in review.seats), strict=True))
    return {
        "seats": [_seat_json(seat) for seat in review.seats],
        "turning_points": [
            present(
                seq=point.seq,
                type="rolled" if point.is_roll else "moved",
                color=point.color,
                die=point.die,
                dice=list(point.dice) or None,
                changes=by_color(point.changes),
            )
            for point in review.turning_points
        ],
        "timeline": [{"seq": seq, "chances": by_color(rest)} for seq, *rest in paced(timeline)],
    }


def _seat_json(seat: SeatReview) -> Json:
    return {
        "color": seat.color,
        "starting_chance": seat.starting_chance / CERTAIN,
        "final_chance": seat.final_chance / CERTAIN,
        "luck": seat.luck / CERTAIN,
        "chance_lost": seat.chance_lost / CERTAIN,
        "decisions": seat.decisions,
        "best_moves": seat.best_moves,
        "mistakes": [_mistake_json(mistake) for mistake in paced(seat.mistakes)],
    }


def _mistake_json(mistake: Mistake) -> Json:
    return {
        "seq": mistake.seq,
        "die": mistake.die,
        "played": _choice_json(mistake.played),
        "best": _choice_json(mistake.best),
        "chance_lost": mistake.chance_lost / CERTAIN,
    }


def _choice_json(choice: Choice) -> Json:
    return move_json(choice.move) | {"win_chance": choice.chance / CERTAIN}
