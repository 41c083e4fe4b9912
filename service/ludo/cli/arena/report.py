"""The result of a contest, as JSON and as a table."""

from ludo.bots.arena import Contest, Endings, interval, tally
from ludo.schemas.json import Json
from ludo.schemas.rules import rules_json


def report_json(contest: Contest, endings: Endings) -> Json:
    games, sides = endings.total(), contest.sides
    results = []
    for place, side in enumerate(sides):
        wins, ties, credit = tally(place, endings)
        results.append(
            {
                "name": " + ".join(map(str, side)),
                "wins": wins,
                "ties": ties,
                "share": credit / games,
                "interval": interval(credit, games),
            }
        )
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
        f"{'level':{width}}{'wins':>7}{'ties':>7}{'share':>8}  95% interval",
    ]
    for result in report["results"]:
        name, wins, ties, share = (result[key] for key in ("name", "wins", "ties", "share"))
        low, high = result["interval"]
        lines.append(f"{name:{width}}{wins:7}{ties:7}{share:8.1%}  {low:.1%} to {high:.1%}")
    return "\n".join(lines)
