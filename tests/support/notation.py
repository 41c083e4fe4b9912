"""Games written as text, and played through the API.

    beads home_bonus=true        | red 14, green 6 2
    red rolls 6, moves 14, not - | red 20
    red rolls 6, moves -, not 20 | red 20 0
    red rolls 6, three_sixes
    green is to roll

The first line has a preset, any options, and the opening board; its colours are the seats, and
the first is to roll. Each later line is one of the `Script` sentences below. After its bar come
the colours whose pieces changed, and all others must have stayed.

A board gives progress in piece order. `-` is the yard, as are the pieces left off the end. A move
names its piece by where it stands, and `not` lists the other spots that could have been moved.
`home_open` may stand among the options, as a list.

With a hand of dice, a roll of two is written `6+3`, and a move names its face as well:

    standard dice=two                   | red 14, green -
    red rolls 6+3
    red plays 3 on 14, not 6 on 14 or - | red 17
"""

import json
import re

from tests.support.client import types

COLORS = ("red", "green", "yellow", "blue", "purple", "orange")
_SENTENCES = {}


def play(api, text, arms_on=0):
    """Plays the text with every colour moved on by so many arms."""
    colors = COLORS[: int(arms[1]) if (arms := re.search(r"arms=(\d)", text)) else 4]
    turned = dict(zip(colors, colors[arms_on:] + colors[:arms_on], strict=True))
    text = re.sub(rf"\b({'|'.join(colors)})\b", lambda found: turned[found[0]], text)
    opening, *lines = text.strip().splitlines()
    rolls = re.findall(r"rolls ([\d+]+)", text)
    script = Script(api, opening, [int(die) for roll in rolls for die in roll.split("+")])
    for line in lines:
        try:
            script.follow(line)
        except AssertionError as error:
            error.add_note(f"at: {line.strip()}")
            raise


def _sentence(pattern):
    def register(method):
        _SENTENCES[re.compile(pattern)] = method
        return method

    return register


class Script:
    def __init__(self, api, opening, dice):
        words, board = opening.split("|")
        preset, *options = words.split()
        rules = {"preset": preset} | dict(map(_option, options))
        self.pieces = rules.get("pieces", 4)
        self.board = self._read_board(board)
        test = {"position": self.board, "dice": dice, "home_open": rules.pop("home_open", [])}
        self.table = api.create(rules=rules, seats=list(self.board), test=test)

    def follow(self, line):
        words, _, board = line.partition("|")
        for pattern, method in _SENTENCES.items():
            if found := pattern.fullmatch(words.strip()):
                method(self, *found.groups())
                break
        else:
            raise ValueError(f"Not in the notation: {line}")
        self.board |= self._read_board(board)
        assert self.table.position == self.board

    @_sentence(r"(\w+) rolls \d, moves (-\d?|\d+)(?:, not (.+))?")
    def rolls_and_moves(self, color, origin, others):
        self.rolls(color)
        self.moves(color, origin, others)

    @_sentence(r"(\w+) rolls [\d+]+")
    def rolls(self, color):
        assert self._roll(color) == []
        assert self.table.legal_pieces

    @_sentence(r"(\w+) moves (-\d?|\d+)(?:, not (.+))?")
    def moves(self, color, origin, others):
        origins = _spots(f"{origin} {others or ''}")
        pieces = self.board[color]
        assert self.table.legal_pieces == [i for i, at in enumerate(pieces) if at in origins]
        assert set(origins) <= set(pieces)
        piece = pieces.index(origins[0])
        offer = self.table.game["turn"]["legal_moves"][self.table.legal_pieces.index(piece)]
        moved, *rest = self.table.move(piece)
        self.path = moved["path"]
        assert offer.items() <= moved.items()
        self._check_captures(color, offer)
        assert offer["extra_roll"] == (not rest)

    @_sentence(r"(\w+) plays (\d) on (-\d?|\d+)(?:, not ([^;]+))?(; owed a roll)?(; passes)?")
    def plays(self, color, die, origin, others, is_owed, passes):
        """`not` lists each other face's spots, as in `not 3 on 14 or 20, 6 on -`."""
        listed = [f"{die} on {origin}", *(others.split(", ") if others else ())]
        faces = [(int(each[0]), _spots(each[5:].replace("or", ""))) for each in listed]
        pieces, turn = self.board[color], self.table.game["turn"]
        offers = {(move["piece"], move["die"]): move for move in turn["legal_moves"]}
        assert len(offers) == len(turn["legal_moves"])
        assert {(pieces[p], d) for p, d in offers} == {(at, d) for d, ats in faces for at in ats}
        piece = pieces.index(*_spots(origin))
        moved, *rest = self.table.move(piece, self.table.tokens[color], die=int(die))
        offer, self.path = offers[piece, int(die)], moved["path"]
        assert offer.items() <= moved.items()
        assert offer["extra_roll"] == bool(is_owed)
        reasons = [event["reason"] for event in rest if event["type"] == "turn_passed"]
        assert reasons == ["no_legal_move"] * bool(passes)
        self._check_captures(color, offer)

    @_sentence(r"(\w+) holds (nothing|[\d ]+)")
    def holds(self, color, dice):
        turn = self.table.game["turn"]
        assert (turn["color"], turn["dice"]) == (color, _spots(dice.removeprefix("nothing")))
        assert "die" not in turn

    @_sentence(r"(\w+) rolls [\d+]+, (no_legal_move|three_sixes)")
    def passes(self, color, reason):
        events = self._roll(color)
        then = "turn_started" if "turn" in self.table.game else "game_finished"
        assert types(events) == ["turn_passed", then]
        assert events[0]["reason"] == reason

    @_sentence(r"(\w+) rolls [\d+]+, and may roll again")
    def rolls_again(self, color):
        assert self._roll(color) == []
        self.is_to_roll(color)

    @_sentence(r"(\w+) resigns")
    def resigns(self, color):
        self.table.act("resign", self.table.tokens[color])
        assert self.table.seat(color)["status"] == "resigned"

    @_sentence(r"(\w+) is to roll")
    def is_to_roll(self, color):
        turn = self.table.game["turn"]
        assert (turn["color"], turn["phase"]) == (color, "roll")

    @_sentence(r"(.+) wins?")
    def wins(self, colors):
        assert self.table.game["status"] == "finished"
        assert self.table.game["winners"] == colors.split(" and ")

    @_sentence(r"(\w+) has (no|\d) tr(?:y|ies) left")
    def has_tries(self, color, tries):
        self.is_to_roll(color)
        assert str(self.table.game["turn"].get("tries_left", "no")) == tries

    @_sentence(r"(\w+) has finished")
    def has_finished(self, color):
        seat = self.table.seat(color)
        assert seat["status"] == "finished"
        assert {piece["zone"] for piece in seat["pieces"]} <= {"home", "off"}

    @_sentence(r"places: (.+)")
    def places(self, places):
        """The seats left out have none."""
        given = {f"{s['color']} {s['place']}" for s in self.table.game["seats"] if "place" in s}
        assert given == set(places.split(", "))

    @_sentence(r"the path was (.+)")
    def path_was(self, path):
        assert self.path == _spots(path)

    @_sentence(r"closed: (.+)")
    def closed(self, colors):
        closed = {seat["color"] for seat in self.table.game["seats"] if not seat["home_open"]}
        assert closed == set(colors.split()) - {"none"}

    @_sentence(r"scores: (.+)")
    def scores(self, scores):
        given = {f"{seat['color']} {seat['score']}" for seat in self.table.game["seats"]}
        assert given == set(scores.split(", "))

    @_sentence(r"round (\d+)")
    def round_is(self, number):
        assert self.table.game["turn"]["round"] == int(number)

    @_sentence(r"ended by (\w+)")
    def ended_by(self, reason):
        assert self.table.game["end_reason"] == reason

    def _roll(self, color):
        """What followed from the roll."""
        count = 2 if self.table.game["rules"]["dice"] == "two" else 1
        events = self.table.roll(self.table.tokens[color])
        assert [(e["type"], e["color"]) for e in events[:count]] == [("rolled", color)] * count
        return events[count:]

    def _check_captures(self, color, offer):
        before, after = self.board, self.table.position
        sent_back = {
            (rival, piece)
            for rival in before.keys() - {color}
            for piece in range(self.pieces)
            if before[rival][piece] != after[rival][piece]
        }
        assert {(taken["color"], taken["piece"]) for taken in offer["captures"]} == sent_back

    def _read_board(self, text):
        sides = (side.split(maxsplit=1) for side in text.split(",") if side.strip())
        board = {color: _spots(spots) for color, spots in sides}
        return {color: at + [-1] * (self.pieces - len(at)) for color, at in board.items()}


def _spots(text):
    return [-1 if word == "-" else int(word) for word in text.split()]


def _option(text):
    """`name=value`, where the value is JSON or a bare word."""
    name, value = text.split("=")
    try:
        return name, json.loads(value)
    except ValueError:
        return name, value
