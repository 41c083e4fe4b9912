"""`ludo arena`."""

import os
import signal
import sys
from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

import click

from ludo.cli.errors import CommandError

if TYPE_CHECKING:
    from ludo.bots.arena import Contest
    from ludo.engine.rules import Rules

GAMES_A_TASK = 20


@click.command()
@click.argument("levels", nargs=-1, required=True, metavar="LEVEL LEVEL [LEVEL [LEVEL]]")
@click.option("--games", type=click.IntRange(1), default=1000, show_default=True)
@click.option(
    "--rules", default="standard", show_default=True, help="A preset, or `rules` as JSON."
)
@click.option("--seed", type=int, default=0, show_default=True)
@click.option("--jobs", type=click.IntRange(1), help="Processes. Default: one a core.")
def arena(levels: tuple[str, ...], games: int, rules: str, seed: int, jobs: int | None) -> None:
    """Play bots against each other: `ludo arena hard easy easy easy`.

    The levels sit clockwise, and take each seat in turn. In teams, opposite ones are partners.
    """
    from multiprocessing import get_context

    from ludo.bots import Level
    from ludo.bots.arena import Contest

    ruleset, known = _read_rules(rules), [str(level) for level in Level]
    if unknown := [level for level in levels if level.lower() not in known]:
        raise CommandError(f"There is no level {unknown[0]!r}. The levels are {', '.join(known)}.")
    if not ruleset.fewest_seats <= len(levels) <= 4:
        raise CommandError(
            f"Name a level for each seat: {'four' if ruleset.teams else 'two to four'}."
        )
    contest = Contest(ruleset, [Level(level.lower()) for level in levels], seed)

    tasks = [
        range(first, min(first + GAMES_A_TASK, games)) for first in range(0, games, GAMES_A_TASK)
    ]
    processes = min(jobs or os.cpu_count() or 1, len(tasks))
    leave_ctrl_c_to_us = partial(signal.signal, signal.SIGINT, signal.SIG_IGN)
    wins: Counter[int] = Counter()
    with (
        get_context("spawn").Pool(processes, leave_ctrl_c_to_us) as pool,
        click.progressbar(
            pool.imap(contest.wins, tasks), len(tasks), "Playing", file=sys.stderr
        ) as results,
    ):
        for result in results:
            wins += result
    click.echo("\n".join(_report(contest, wins, games)))


def _read_rules(text: str) -> "Rules":
    from ludo.errors import Invalid
    from ludo.schemas.base import load
    from ludo.schemas.parsing import NotJson, read_json
    from ludo.schemas.rules import RulesSchema

    try:
        given = read_json(os.fsencode(text)) if text.lstrip().startswith("{") else {"preset": text}
        rules: Rules = load(RulesSchema(), given)
    except NotJson as error:
        raise CommandError(f"--rules {error}") from None
    except Invalid as error:
        raise CommandError(f"--rules: {error.detail}") from None
    return rules


def _report(contest: "Contest", wins: Counter[int], games: int) -> Sequence[str]:
    from ludo.bots.arena import interval

    levels = contest.levels
    names = [f"{levels[n]} + {levels[n + 2]}" for n in (0, 1)] if contest.rules.teams else levels
    lines = [f"{games} games, seed {contest.seed}; par is {1 / len(names):.1%}"]
    lines.append(f"{'level':16}{'wins':>7}{'share':>8}  95% interval")
    for place, name in enumerate(names):
        low, high = interval(wins[place], games)
        lines.append(f"{name:16}{wins[place]:7}{wins[place] / games:8.1%}  {low:.1%} to {high:.1%}")
    return lines
