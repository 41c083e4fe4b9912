"""The result of a contest, as JSON and as a table."""

from collections import Counter

from ludo.bots.arena import Contest, interval
from ludo.views.json import Json
from ludo.views.rules import rules_json


def report_json(contest: Contest, wins: Counter[int], games: int) -> Json:
    names = list(map(str, contest.bots))
    sides = [names[0::2], names[1::2]] if contest.rules.teams else [[name] for name in names]
    results = [
        {
            "name": " + ".join(side),
            "wins": wins[place],
            "share": wins[place] / games,
            "interval": interval(wins[place], games),
        }
        for place, side in enumerate(sides)
    ]
    return {
        "games": games,
        "seed": contest.seed,
        "rules": rules_json(contest.rules),
        "par": 1 / len(sides),
        "results": results,
    }


def table(report: Json) -> str:
    width = max(16, *(len(result["name"]) for result in report["results"]))
    lines = [
        f"{report['games']} games, seed {report['seed']}; par is {report['par']:.1%}",
        f"{'level':{width}}{'wins':>7}{'share':>8}  95% interval",
    ]
    for result in report["results"]:
        name, wins, share = result["name"], result["wins"], result["share"]
        low, high = result["interval"]
        lines.append(f"{name:{width}}{wins:7}{share:8.1%}  {low:.1%} to {high:.1%}")
    return "\n".join(lines)
