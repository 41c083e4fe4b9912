from itertools import permutations

import pytest

from ludo.matchmaking.choosing import Table, choose_table

TABLES = [
    Table("empty", 1, 4, True),
    Table("two apart", 2, 2, False),
    Table("two opposite", 3, 2, True),
    Table("older single", 4, 1, False),
    Table("newer single", 5, 1, False),
]


@pytest.mark.parametrize(
    ("party_size", "teams", "chosen"),
    [
        (1, False, "older single"),
        (1, True, "older single"),
        (2, False, "two apart"),
        (2, True, "two opposite"),
        (3, False, "empty"),
        (4, True, "empty"),
    ],
)
def test_the_fullest_table_with_room_is_chosen_and_then_the_oldest(party_size, teams, chosen):
    assert {choose_table(t, party_size, teams).game_id for t in permutations(TABLES)} == {chosen}


def test_no_table_is_chosen_if_none_has_room():
    assert choose_table([], 1, False) is None
    assert choose_table(TABLES[1:], 3, False) is None
    assert choose_table(TABLES[1:2], 2, True) is None
