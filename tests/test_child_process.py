import json
import signal
from contextlib import closing

import pytest

from ludo import child_process
from ludo.errors import Code, Refusal

ORDER = json.dumps(['<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>', []]).encode()


@pytest.fixture
def child():
    with closing(child_process.ChildProcess("ludo.pictures.renderer", "It is busy.")) as child:
        yield child


def ask(child, order=ORDER):
    with child.turn() as answer:
        return answer(order)


def test_a_child_that_has_left_is_replaced(child):
    reply = ask(child)
    child.process.send_signal(signal.SIGALRM)  # as when it has been idle
    assert child.process.wait(10) == -signal.SIGALRM
    assert ask(child) == reply


def test_a_child_leaves_with_its_worker(child):
    ask(child)
    child.process.stdin.close()
    assert child.process.wait(10) == 0


def test_a_failure_does_not_spoil_the_next_reply(child):
    with pytest.raises(EOFError, match="renderer ended"):
        ask(child, b'["<svg", []]')
    assert ask(child).startswith(b"\x89PNG")


def test_a_caller_waits_only_so_long_for_its_turn(child, monkeypatch):
    monkeypatch.setattr(child_process, "LONGEST_WAIT_SECONDS", 0.01)
    with child.turn(), pytest.raises(Refusal, match="It is busy") as refusal:
        ask(child)
    assert refusal.value.code is Code.UNAVAILABLE
