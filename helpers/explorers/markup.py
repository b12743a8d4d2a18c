"""Pieces of a results page. Whatever text goes in is shown as it was typed."""

import html
from collections.abc import Iterable, Sequence

from helpers.figures.style import RED

RULE = "border-bottom:1px solid rgba(128,128,128,.35);padding:3px 12px 3px 0"


def as_typed(text: object) -> str:
    """HTML for plain text. A `$` in an element of its own cannot start a formula."""
    escaped = html.escape(str(text))
    return escaped.replace("$", "<span>&#36;</span>").replace("\\", "<span>&#92;</span>")


def figure(value: float) -> str:
    """Four significant digits, without exponents at everyday sizes."""
    return f"{value:,.0f}" if 1000 <= abs(value) < 1e12 else f"{value:.4g}"


def heading(text: str) -> str:
    """The title of a section."""
    return f'<h4 style="margin:16px 0 4px;line-height:1.4">{as_typed(text)}</h4>'


def sentence(text: str) -> str:
    """A paragraph. One that starts with "Careful" is marked."""
    if text.startswith("Careful"):
        return alert(text)
    return f'<p style="margin:4px 0;line-height:1.5">{as_typed(text)}</p>'


def alert(text: str) -> str:
    """A paragraph that must not be missed."""
    look = f"margin:6px 0;line-height:1.5;border-left:4px solid {RED};padding:2px 8px"
    return f'<p role="alert" style="{look}">{as_typed(text)}</p>'


def grid(names: Sequence[object], rows: Iterable[Sequence[object]]) -> str:
    """A table that scrolls if it is large. Floats are rounded."""

    def line(tag: str, cells: Sequence[object]) -> str:
        texts = [figure(cell) if isinstance(cell, float) else cell for cell in cells]
        return "".join(
            f'<{tag} style="{RULE};text-align:{"right" if place else "left"}">'
            f"{as_typed(text)}</{tag}>"
            for place, text in enumerate(texts)
        )

    body = "".join(f"<tr>{line('td', cells)}</tr>" for cells in rows)
    return (
        '<div tabindex="0" style="overflow:auto;max-height:420px"><table style="line-height:1.4;'
        f'white-space:nowrap;border-collapse:collapse"><tr>{line("th", names)}</tr>{body}'
        "</table></div>"
    )
