"""Keeps the garbage collector's pauses short. A worker serves nothing during one."""

import gc
import time

# Every open connection holds young objects, so rare passes over them would each be long.
YOUNG_THRESHOLDS = (500, 2)
# A full pass takes half a second with many streams, and finds little: the longer, the rarer.
SOONEST_FULL_PASS = 100  # in young passes
YOUNG_PASSES_A_SECOND_OF_PAUSE = 20_000


def tune_collector() -> None:
    """Call it once the app is built: what exists by then is never looked at again."""
    began = 0.0

    def space_out_full_passes(phase: str, facts: dict[str, int]) -> None:
        nonlocal began
        if facts["generation"] < 2:
            return
        if phase == "start":
            began = time.process_time()
        else:
            rest = (time.process_time() - began) * YOUNG_PASSES_A_SECOND_OF_PAUSE
            gc.set_threshold(*YOUNG_THRESHOLDS, max(int(rest), SOONEST_FULL_PASS))

    gc.collect()
    gc.freeze()
    gc.set_threshold(*YOUNG_THRESHOLDS, SOONEST_FULL_PASS)
    gc.callbacks.append(space_out_full_passes)
