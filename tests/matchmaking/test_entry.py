"""Who may enter a queue, and what they are told once their search has lapsed."""

import pytest

from tests.support.client import kinds, ok, refused
from tests.support.parlour import RANKED

STAKED = {"seat_count": 4, "entry": "key", "metadata": {"stake": "10"}}


def reason(response, code="forbidden"):
    return refused(response, code).get("reason")


def enter(parlour, player, **body):
    return parlour.api.seek(parlour.key, queue="q", player_id=player["id"], **body)


@pytest.mark.parametrize(
    ("entry", "admitted"),
    [("anyone", {"member", "guest", "nobody"}), ("accounts", {"member"}), ("key", set())],
)
def test_entry_holds_for_searches_join_codes_and_party_codes(parlour, entry, admitted):
    parlour.set(queues={"q": {"seat_count": 4, "entry": entry}})
    api, found = parlour.api, {"search": set(), "join_code": set(), "party_code": set()}
    for way, came_in in found.items():
        callers = {"member": parlour.players(way)[0], "guest": api.sign_in(app_id=parlour.id)}
        for who, token in {name: p["token"] for name, p in callers.items()}.items() | {
            ("nobody", None)
        }:
            table = api.seek(parlour.key, queue="q", party_size=2, pool=way + who)
            code = (table.game | table.created).get(way)
            if way == "search" and token is None:
                continue  # since a queue is an app's
            response = api.join(code, token) if code else api.match(token, queue="q")
            assert response.is_success or reason(response) == "policy"
            came_in |= {who} if response.is_success else set()
    assert found == {"search": admitted - {"nobody"}, "join_code": admitted, "party_code": admitted}


def test_a_player_whom_the_key_entered_can_renew_and_leave_but_not_come_back(parlour):
    parlour.set(queues={"q": STAKED | {"ladder": "s1"}})
    api, [asha] = parlour.api, parlour.players("Asha")
    table = enter(parlour, asha, pool="eu")
    assert "renewed" not in table.created
    for _ in range(2):
        api.wait(50)
        assert api.seek(asha["token"], queue="q", pool="eu").created["renewed"]
        api.wait(50)
        assert ok(table.send("join", asha["token"]))["renewed"]
    assert enter(parlour, asha, pool="eu").created["renewed"]
    assert reason(api.match(asha["token"], queue="q", pool="other")) == "policy"
    table.act("leave", asha["token"])
    assert reason(api.match(asha["token"], queue="q", pool="eu")) == "policy"
    assert reason(table.send("join", asha["token"])) is None


def test_an_edit_changes_nobodys_stake_and_mixes_no_paid_player_with_an_unpaid(parlour):
    api, (asha, ben, cy) = parlour.api, parlour.players("Asha", "Ben", "Cy")
    parlour.set(queues={"q": STAKED | {"entry": "anyone"}})
    unpaid = api.seek(asha["token"], queue="q")
    parlour.set(queues={"q": STAKED})
    cheap = enter(parlour, ben, may_move=True)
    parlour.set(queues={"q": STAKED | {"metadata": {"stake": "100"}}})
    dear = enter(parlour, cy)
    assert len({unpaid.id, cheap.id, dear.id}) == 3
    assert [api.seek(p["token"], queue="q").id for p in (asha, ben)] == [unpaid.id, cheap.id]
    api.wait(59)
    assert [api.seek(p["token"], queue="q").id for p in (asha, cy)] == [unpaid.id, dear.id]
    again = enter(parlour, ben)
    assert (again.id, "renewed" in again.created) == (dear.id, False)
    [left] = parlour.feed("seat_left")
    assert (left["metadata"], "moved_to" in left) == ({"stake": "10"}, False)
    api.wait(1)  # so nobody is left waiting on terms that nobody else can get
    assert reason(api.match(asha["token"], queue="q")) == "search_lapsed"


def test_a_player_cannot_keep_seats_that_the_key_did_not_grant(parlour):
    parlour.set(queues={"q": STAKED})
    asha, ben = parlour.players("Asha", "Ben")
    enter(parlour, asha), enter(parlour, ben, party_size=2)
    own, bens = (parlour.api.seek(p["token"], queue="q", party_size=2) for p in (asha, ben))
    assert ("party_code" in own.created, "party_code" in bens.created) == (False, True)


def test_a_friend_who_was_in_the_queue_carries_their_search_to_the_party(parlour):
    parlour.set(queues={"q": STAKED | {"seat_count": 2}})
    asha, ben = parlour.players("Asha", "Ben")
    enter(parlour, asha)
    party = enter(parlour, ben, party_size=2)
    joined = ok(parlour.api.join(party.created["party_code"], parlour.key, player_id=asha["id"]))
    assert (joined["renewed"], parlour.feed("seat_left")[0]["moved_to"]) == (True, party.id)


@pytest.mark.parametrize("action", ["join", "leave", "resign"])
@pytest.mark.parametrize("pass_time", ["wait", "skip"])
def test_a_lapsed_search_says_so_to_every_credential(parlour, pass_time, action):
    api, (asha, ben, cy) = parlour.api, parlour.players("Asha", "Ben", "Cy")
    table, renewed = parlour.match(asha), parlour.match(asha)
    getattr(api, pass_time)(60)
    for _ in range(2):  # also once others are playing there
        assert {
            reason(table.send(action, table.tokens["red"]), "unauthorized"),
            reason(table.send(action, renewed.tokens["red"]), "unauthorized"),
            reason(table.send(action, asha["token"])),
            reason(table.send(action, parlour.key, external_id="ext-Asha"), "invalid_request"),
        } == {"search_lapsed"}
        assert parlour.match(ben, cy).id == table.id
    assert reason(table.send(action, "seat_guess"), "unauthorized") is None


def test_a_player_who_searches_again_has_lapsed_no_more(parlour):
    [asha] = parlour.players("Asha")
    lapsed = parlour.match(asha)
    parlour.api.wait(60)
    table = parlour.match(asha)
    assert (table.id, "renewed" in table.created) == (lapsed.id, False)
    table.act("leave", asha["token"])
    assert reason(table.send("leave", asha["token"])) is None
    assert reason(lapsed.send("leave"), "unauthorized") == "search_lapsed"


def test_in_the_keys_queue_asking_again_says_that_the_search_has_lapsed(parlour):
    parlour.set(queues={"q": RANKED | {"entry": "key"}})
    [asha] = parlour.players("Asha")
    table = enter(parlour, asha)
    parlour.api.wait(60)
    assert reason(parlour.api.match(asha["token"], queue="q")) == "search_lapsed"
    assert kinds(table.fetch()) == ["open", "open"]
