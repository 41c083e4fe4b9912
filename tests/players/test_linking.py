import pytest

from tests.support.client import new_app, ok


@pytest.mark.parametrize("link_first", [False, True])
@pytest.mark.parametrize(
    ("teams", "loser", "won"), [(False, "red", 1), (True, "red", 0), (True, "green", 1)]
)
def test_a_guest_linked_to_another_seat_of_their_game_has_it_once(
    api, redis_server, link_first, teams, loser, won
):
    _, key = new_app(redis_server.url)
    guest = api.sign_in(key)
    table = api.create(
        guest["token"],
        seats=[{}, *[{"kind": "open"}] * (3 if teams else 1)],
        rules={"teams": teams},
    )
    table.join(token=key, external_id="81", color="yellow")
    while table.game["status"] == "waiting":
        table.join()

    def link():
        ok(api.post(f"/v1/players/{guest['id']}/link", {"external_id": "81"}, key))
        assert api.ids("/v1/games", guest["token"], limit=1) == [table.id]

    if link_first:
        link()
    table.act("resign", table.tokens[loser])
    link()
    player = ok(api.get("/v1/players/me", guest["token"]))
    assert (player["games_played"], player["games_won"]) == (1, won)
