"""Show the real source of a helper inside a lesson."""

import inspect
from collections.abc import Callable


class Markdown:
    """Text that a notebook renders, and a terminal prints plain."""

    def __init__(self, text: str) -> None:
        self.text = text

    def _repr_markdown_(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return self.text


class Source(Markdown):
    """Python source. A fenced block is highlighted in the colours of the reader's theme."""

    def _repr_markdown_(self) -> str:
        return f"````python\n{self.text}\n````"


def show(*functions_or_classes: Callable[..., object]) -> Source:
    """The source of the functions or classes given. Make it the last line of a cell."""
    try:
        return Source("\n\n\n".join(inspect.getsource(f).rstrip() for f in functions_or_classes))
    except (TypeError, OSError):
        raise ValueError(
            "show needs a function or class that is defined in a Python file, given without "
            "quotes or brackets: show(gradient)."
        ) from None
