import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

from tests.benchmarks.__main__ import BENCHMARKS
from tests.benchmarks.figures import Figure, delay_figures, table
from tests.benchmarks.release import released_source

NAMES = list(BENCHMARKS)


def test_every_benchmark_runs_and_gives_figures(pytestconfig):
    def tables(names):
        command = [sys.executable, "-m", "tests.benchmarks", "--quick", *names]
        output = subprocess.check_output(command, cwd=pytestconfig.rootpath, text=True)
        return [block.splitlines() for block in output.strip().split("\n\n")]

    # Side by side, since most of the time goes in starting services and waiting for timers.
    others = [name for name in NAMES if name != "migration"]  # which pauses for 12 s
    with ThreadPoolExecutor(4) as pool:
        shares = pool.map(tables, [["migration"], *(others[first::3] for first in range(3))])
        rows = {title.split()[0]: rows for share in shares for title, *rows in share}
    assert rows.keys() == set(NAMES)
    with released_source() as source:
        need_the_history = set() if source else {"release", "migration"}
    assert {name for name in NAMES if not rows[name]} <= need_the_history


def test_the_table_says_whether_each_target_is_met():
    figures = [Figure("a", 4, at_most=4), Figure("b", 4, under=4), Figure("c", 1234, "bytes")]
    figures += [Figure("d", 70, at_least=70), Figure("e", 69.9, at_least=70)]
    assert table("title", figures).splitlines() == [
        "title  value        target",
        "a       4.00        at most 4    met",
        "b       4.00        under 4      MISSED",
        "c      1,234 bytes",
        "d       70.0        at least 70  met",
        "e       69.9        at least 70  MISSED",
    ]


def test_delays_are_summed_up_by_rank():
    figures = delay_figures("wait", range(201, 0, -1))
    assert [figure.value for figure in figures] == [101_000, 199_000, 201_000]
