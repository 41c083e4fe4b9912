"""`ludo arena`."""

import os
import signal
from collections import Counter
from functools import partial
from math import isnan
from typing import TYPE_CHECKING

import click

from ludo.cli.errors import CommandError
from ludo.cli.progress import Progress
from ludo.cli.signals import unwind_on_sigterm

if TYPE_CHECKING:
    from ludo.bots.arena import Bot, Contest, Endings
    from ludo.engine.rules import Rules

GAMES_A_TASK = 20


@click.command()
@click.argument("levels", nargs=-1, required=True, metavar="BOT BOT [BOT]...")
@click.option("--games", type=click.IntRange(1), default=1000, show_default=True)
@click.option(
    "--rules", default="standard", show_default=True, help="A preset, or `rules` as JSON."
)
@click.option("--seed", type=int, default=0, show_default=True)
@click.option("--jobs", type=click.IntRange(1), help="Games side by side. Default: one a core.")
@click.option(
    "--timeout",
    type=click.FloatRange(0.001, 3600),
    default=10,
    show_default=True,
    help="Seconds for each answer from a URL.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the result as JSON.")
def arena(
    levels: tuple[str, ...],
    games: int,
    rules: str,
    seed: int,
    jobs: int | None,
    timeout: float,
    as_json: bool,
) -> None:
    """Play bots against each other: `ludo arena hard easy easy easy`.

    A bot is a level, or the URL of one of your own. They sit clockwise, and take each seat in
    turn. In teams, opposite ones are partners.
    """
    import msgspec

    from ludo.bots.arena import Contest
    from ludo.cli.arena.report import report_json, table
    from ludo.game.seats import MAX_SEATS, MIN_SEATS, seat_count_fault

    if isnan(timeout):
        raise CommandError("--timeout must be a number of seconds.")
    contest = Contest(
        _read_rules(rules, len(levels)), [_read_bot(text, timeout) for text in levels], seed
    )
    if not MIN_SEATS <= len(levels) <= MAX_SEATS:
        raise CommandError("Name a bot for each seat: two to six.")
    if fault := seat_count_fault(contest.rules, len(levels)):
        raise CommandError(f"Name a bot for each seat. {fault}")
    report = report_json(contest, _play(contest, games, jobs or os.cpu_count() or 1))
    click.echo(msgspec.json.encode(report).decode() if as_json else table(report))


def _play(contest: "Contest", games: int, jobs: int) -> "Endings":
    from multiprocessing import get_context

    size = min(GAMES_A_TASK, games // jobs or 1)
    tasks = [range(first, min(first + size, games)) for first in range(0, games, size)]
    unwind_on_sigterm()
    leave_ctrl_c_to_us = partial(signal.signal, signal.SIGINT, signal.SIG_IGN)
    progress = Progress("Playing")
    endings: Endings = Counter()
    with get_context("spawn").Pool(min(jobs, len(tasks)), leave_ctrl_c_to_us) as pool:
        for more in pool.imap_unordered(contest.endings, tasks):
            endings += more
            progress.add("games", more.total())
    return endings


def _read_bot(text: str, timeout: float) -> "Bot":
    from ludo.bots import Level
    from ludo.cli.arena.outside_bot import OutsideBot

    if "://" in text:
        return OutsideBot(text.strip(), timeout)
    try:
        return Level(text.strip().lower())
    except ValueError:
        known = f"The levels are {', '.join(Level)}, and a bot's URL starts with http://."
        raise CommandError(f"There is no level {text!r}. {known}") from None


def _read_rules(text: str, seats: int) -> "Rules":
    from ludo.errors import Invalid
    from ludo.schemas.base import load
    from ludo.schemas.parsing import NotJson, read_json
    from ludo.schemas.rules import RulesSchema, with_arms_for

    try:
        given = read_json(os.fsencode(text)) if text.lstrip().startswith("{") else {"preset": text}
        rules: Rules = load(RulesSchema(), with_arms_for(seats, {"rules": given})["rules"])
    except NotJson as error:
        raise CommandError(f"--rules {error}") from None
    except Invalid as error:
        raise CommandError(f"--rules: {error.detail}") from None
    return rules
