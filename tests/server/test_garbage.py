import subprocess
import sys

PROGRAM = """
import gc, itertools, time
from ludo.server.garbage import tune_collector

tune_collector()
for seconds in (0.5, 0.0):
    time.process_time = itertools.count(0, seconds).__next__
    gc.collect()
    print(gc.get_threshold()[2])
"""


def test_the_longer_a_full_pass_takes_the_later_the_next():
    assert subprocess.check_output([sys.executable, "-c", PROGRAM]).split() == [b"10000", b"100"]
