import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor
from queue import SimpleQueue
from uuid import uuid4

import pytest

import ludo_client
from ludo_client import AsyncLudo
from tests.support.waiting import wait_until

LIVE = {"stream", "events"}


@pytest.fixture
def wanted():
    return {"seat_count": 2, "pool": str(uuid4()), "wait_seconds": 3}


@pytest.fixture
def begin(connect):
    """Starts a search in a thread, and gives its future once it is waiting."""
    pool = ThreadPoolExecutor()

    def start(ludo, **wanted):
        waits = SimpleQueue()
        found = pool.submit(ludo.search, on_waiting=waits.put, **wanted)
        found.waiting = waits.get(timeout=10)
        return found

    yield start
    pool.shutdown(wait=False)  # closing the clients ends them


def people_at(app, found):
    seats = app.api.get_game(found.waiting.game["id"])["seats"]
    return [seat for seat in seats if seat["kind"] == "human"]


@pytest.mark.parametrize("has_player", [True, False])
def test_a_search_is_renewed(connect, guest, has_player):
    new = guest if has_player else connect
    wanted, waits = {"seat_count": 2, "pool": str(uuid4()), "wait_seconds": 1.5}, []
    with ThreadPoolExecutor() as pool:
        found = pool.submit(new().search, on_waiting=waits.append, **wanted)
        wait_until(lambda: len(waits) > 4)
        other = new().search(**wanted)
        assert {found.result().id, *(waiting.game["id"] for waiting in waits)} == {other.id}


def test_a_search_follows_a_move_to_another_table(guest):
    asha, ben = guest(), guest()
    wanted, waits = {"seat_count": 2, "pool": str(uuid4()), "wait_seconds": 3}, []
    block = asha.api.create_block(asha.id, player_id=ben.id)
    with ThreadPoolExecutor() as pool:
        found = [
            pool.submit(each.search, on_waiting=waits.append, **wanted) for each in (asha, ben)
        ]
        wait_until(lambda: len({waiting.game["id"] for waiting in waits}) == 2)
        asha.api.delete_block(asha.id, block["id"])
        assert found[0].result().id == found[1].result().id
    assert [len(each.resume()) for each in (asha, ben)] == [1, 1]


def test_a_search_gives_up_its_own_seat_when_its_task_or_its_signal_cancels_it(ludo_service):
    wanted = {"seat_count": 4, "pool": str(uuid4())}
    people, signal = [str(uuid4()) for _ in range(3)], threading.Event()

    async def begin(ludo, person, **options):
        waits = asyncio.Queue()
        search = ludo.search(external_id=person, on_waiting=waits.put, **wanted, **options)
        return asyncio.create_task(search), (await waits.get()).game["id"]

    async def main():
        async with AsyncLudo(ludo_service.url, key=ludo_service.app_key) as ludo:
            stays, game_id = await begin(ludo, people[0])
            cancelled, _ = await begin(ludo, people[1])
            signalled, _ = await begin(ludo, people[2], signal=signal)
            cancelled.cancel()
            signal.set()
            ends = await asyncio.gather(cancelled, signalled, return_exceptions=True)
            seats = (await ludo.api.get_game(game_id))["seats"]
            stays.cancel()
            await asyncio.wait([stays])
        return list(map(type, ends)), [
            seat["external_id"] for seat in seats if "external_id" in seat
        ]

    ends = [asyncio.CancelledError, ludo_client.SearchCancelledError]
    assert asyncio.run(main()) == (ends, people[:1])


def test_a_game_that_began_and_ended_unseen_is_the_searchs_result(guest, line, begin, wanted):
    line.cut = {*LIVE}
    asha = guest(url=line.url)
    found = begin(asha, **wanted)
    line.cut |= {"matchmaking", found.waiting.game["id"]}
    guest().search(**wanted).resign()
    line.cut = set()
    assert found.result(20).game["status"] == "finished"
    assert [game["status"] for game in asha.api.list_games()] == ["finished"]


def test_a_cancel_at_the_moment_of_a_match_gives_the_table(connect, line, begin, wanted):
    line.cut, signal = {*LIVE}, threading.Event()
    found = begin(connect(line.url), signal=signal, **wanted | {"wait_seconds": 30})
    other = connect().search(**wanted)
    signal.set()
    wait_until(lambda: any(call.action == "leave" for call in line.calls))
    line.cut = set()
    assert (found.result(20).id, found.result().colors) == (other.id, ["red"])


def test_a_search_goes_on_from_its_storage_with_its_party_code(connect, begin, wanted):
    storage, wanted = {}, wanted | {"party_size": 2}
    before = begin(connect(storage=storage), **wanted)
    as_killed, as_matched = dict(storage), dict(storage)
    later = connect(storage=as_killed)
    assert later.resume() == []
    after = begin(later, **wanted)
    assert after.waiting.party_code == before.waiting.party_code
    friend = connect().join(after.waiting.party_code)
    assert after.result(10).id == friend.id
    assert [table.id for table in connect(storage=as_matched).resume()] == [friend.id]


@pytest.mark.parametrize("way", ["close", "sign_in"])
def test_closing_or_another_player_cancels_a_search(app, guest, begin, wanted, way):
    asha = guest()
    found = begin(asha, **wanted)
    if way == "close":
        asha.close()
    else:
        asha.sign_in(app.api.create_player(external_id=str(uuid4()))["player_token"])
    assert isinstance(found.exception(10), ludo_client.SearchCancelledError)
    assert people_at(app, found) == []


def test_a_search_that_fails_gives_up_its_seat(app, guest, wanted):
    waits = []
    with pytest.raises(ZeroDivisionError):
        guest().search(on_waiting=lambda waiting: waits.append(waiting) or 1 / 0, **wanted)
    assert {seat["kind"] for seat in app.api.get_game(waits[0].game["id"])["seats"]} == {"open"}


def test_a_backends_search_ends_when_its_player_leaves(app, begin, wanted):
    person = str(uuid4())
    found = begin(app, external_id=person, **wanted)
    app.api.leave_game(found.waiting.game["id"], external_id=person)
    assert found.exception(10).code == "search_ended"
    assert people_at(app, found) == []


def test_a_search_ends_when_its_player_searches_elsewhere_and_goes_on_when_it_lapses(
    app, guest, begin, line
):
    queues, asha = [str(uuid4()), str(uuid4())], guest(url=line.url)
    for name in queues:
        app.api.put_queue(name, seat_count=2, wait_seconds=1.5)
    first, second = (begin(asha, queue=name) for name in queues)
    assert first.exception(10).code == "search_ended"
    line.cut = {"matchmaking", second.waiting.game["id"]}
    wait_until(lambda: not people_at(app, second))
    line.cut = set()
    assert guest().search(queue=queues[1]).id == second.result(20).id


@pytest.mark.parametrize("has_player", [True, False])
def test_a_search_straight_after_a_cancelled_one_has_its_own_seat(
    app, connect, guest, begin, wanted, has_player
):
    new = guest if has_player else connect
    ludo, signal = new(), threading.Event()
    cancelled = begin(ludo, signal=signal, **wanted)
    signal.set()
    again = begin(ludo, **wanted)
    assert isinstance(cancelled.exception(10), ludo_client.SearchCancelledError)
    assert len(people_at(app, again)) == 1
    assert new().search(**wanted).id == again.result(10).id


def test_a_new_search_leaves_an_earlier_ones_finished_game_for_resume(guest, begin, wanted):
    storage = {}
    begin(guest(storage=storage), **wanted)
    later = guest(storage=dict(storage))
    old = guest().search(**wanted).resign()
    assert begin(later, **wanted).waiting.game["id"] != old["id"]
    assert [table.id for table in later.resume()] == [old["id"]]


def test_resume_finds_a_players_games_in_play_and_begins_no_search(
    app, connect, ludo_service, line, wanted
):
    person, line.cut = {"external_id": str(uuid4())}, {"matchmaking"}
    backend = connect(line.url, key=ludo_service.app_key, retry_seconds=0)
    with pytest.raises(ludo_client.UnreachableError):
        backend.search(**wanted, **person)
    line.cut = set()
    backend.resume()
    assert list(app.api.list_games(**person)) == []

    game = app.api.create_game(seats=[person, {}])["game"]
    app.api.resign(app.api.create_game(seats=[person, {}, {}])["game"]["id"], **person)
    phone = connect()
    phone.sign_in(app.api.create_player(**person)["player_token"])
    assert [table.id for table in phone.resume()] == [game["id"]]
