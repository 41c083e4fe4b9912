"""SVG elements. Only presentation attributes are used, which any content security policy allows."""

from collections.abc import Iterable
from html import escape
from typing import NamedTuple


class Point(NamedTuple):
    x: float
    y: float


def tag(name: str, *children: str, **attributes: str | float) -> str:
    """Nothing is escaped here: a user's text goes through `text` or `title`."""
    listed = "".join(
        f' {key.replace("_", "-")}="{value if isinstance(value, str) else number(value)}"'
        for key, value in attributes.items()
    )
    return f"<{name}{listed}>{''.join(children)}</{name}>" if children else f"<{name}{listed}/>"


def text(words: str, x: float, y: float, size: float, fill: str, **attributes: str) -> str:
    """`y` is the middle of a capital: renderers disagree about `dominant-baseline`."""
    baseline = y + 0.36 * size
    return tag("text", escape(words), x=x, y=baseline, font_size=size, fill=fill, **attributes)


def title(words: str) -> str:
    return tag("title", escape(words))


def placed(at: Point, *children: str, scale: float = 1, turn: int = 0, **attributes: str) -> str:
    """Puts there what was drawn around the origin."""
    transform = f"translate({number(at.x)} {number(at.y)})"
    transform += f" scale({number(scale)})" if scale != 1 else ""
    transform += f" rotate({turn})" if turn else ""
    return tag("g", *children, transform=transform, **attributes)


def square(side: float, **attributes: str | float) -> str:
    return tag("rect", x=-side / 2, y=-side / 2, width=side, height=side, **attributes)


def points(corners: Iterable[tuple[float, float]]) -> str:
    return " ".join(f"{number(x)},{number(y)}" for x, y in corners)


def number(value: float) -> str:
    return f"{round(value, 2):g}"
