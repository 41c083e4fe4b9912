from dataclasses import asdict

from ludo.engine.rules import Rules
from ludo.schemas.rule_options import OPTIONS, PRESET_TEXTS, Option
from ludo.views.json import Json, present


def rules_json(rules: Rules) -> Json:
    return asdict(rules)


def rulesets_json() -> Json:
    return {
        "presets": [
            {
                "name": preset,
                "title": title,
                "description": description,
                "rules": rules_json(Rules.resolve(preset)),
            }
            for preset, (title, description) in PRESET_TEXTS.items()
        ],
        "options": [_option(option) for option in OPTIONS],
    }


def _option(option: Option) -> Json:
    choices = [{"value": v, "description": text} for v, text in (option.choices or {}).items()]
    return present(
        name=option.name,
        title=option.title,
        description=option.description,
        type=option.type,
        numbers=list(option.numbers) or None,
        minimum=option.bounds and option.bounds[0],
        maximum=option.bounds and option.bounds[1],
        choices=choices or None,
        needs=option.needs,
    )
