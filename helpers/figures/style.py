"""The one style: what each colour means, and how a panel is laid out.

The colours are Okabe and Ito's colour-blind safe set. Each comes with its own line style or
marker, so that colour is never the only cue. Figures are white cards in any notebook theme.
"""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, NullLocator

GREY, PALE, INK = "#666666", "#b4b4b4", "#111111"
BLUE, GREEN, RED, PURPLE, ORANGE = "#0072B2", "#009E73", "#D55E00", "#B8578F", "#C98A00"

Look = dict[str, Any]
DATA: Look = {"color": GREY, "marker": "o", "ms": 3.5, "mew": 0, "ls": "", "alpha": 0.75}
HELD_OUT: Look = {"color": ORANGE, "marker": "^", "ms": 4.5, "mew": 0, "ls": ""}
MODEL: Look = {"color": BLUE, "lw": 2}
PATH: Look = {"color": BLUE, "lw": 1.3, "marker": "o", "ms": 3, "mew": 0}
MODEL_DOT: Look = {"color": BLUE, "marker": "o", "ms": 7, "mec": "white", "ls": ""}
BEST: Look = {"color": GREEN, "lw": 1.8, "ls": "--"}
BEST_DOT: Look = {"color": GREEN, "marker": "*", "ms": 19, "mec": "white", "mew": 0.5, "ls": ""}
START_DOT: Look = {"color": INK, "marker": "s", "ms": 6, "mfc": "white", "ls": ""}
ERROR: Look = {"color": RED, "lw": 1.2}
GUIDE: Look = {"color": GREY, "lw": 1, "ls": ":"}
# For models or runs that are compared side by side, in order.
RIVALS: list[Look] = [
    {"color": BLUE, "lw": 1.8, "ls": "-"},
    {"color": ORANGE, "lw": 1.8, "ls": (0, (4, 1.5))},
    {"color": PURPLE, "lw": 1.8, "ls": (0, (5, 1, 1, 1))},
    {"color": INK, "lw": 1.8, "ls": (0, (1, 1))},
]


def like(look: Look, **changes: Any) -> Look:
    """A look with some changes."""
    return look | changes


WIDTHS = {1: 6.0, 2: 8.6}  # inches, by number of panels; more panels take 9.6


def new_figure(panels: int = 1, height: float = 3.3) -> tuple[Figure, list[Axes]]:
    """A row of panels. It is not registered with pyplot, so it leaves a learner's plots alone."""
    figure = Figure((WIDTHS.get(panels, 9.6), height), layout="constrained", facecolor="white")
    FigureCanvasAgg(figure)
    return figure, list(figure.subplots(1, panels, squeeze=False)[0])


def label(ax: Axes, title: str, x: str, y: str) -> None:
    """Name a panel and its axes. The names are plain text: a `$` in one stays a `$`."""
    ax.set_title(title, loc="left", fontsize=11, parse_math=False)
    ax.set_xlabel(x, parse_math=False)
    ax.set_ylabel(y, parse_math=False)
    ax.spines[["top", "right"]].set_visible(False)
    ax.tick_params(labelsize=9)
    ax.locator_params(nbins=5)


def thin_long_ticks(ax: Axes) -> None:
    """Use fewer ticks along x if their labels are long enough to collide."""
    if max(len(f"{tick:g}") for tick in ax.get_xticks()) > 5:
        ax.locator_params(axis="x", nbins=3)
        ax.ticklabel_format(axis="x", useOffset=False)  # "+2.013e3" would sit on the axis's name


def log_scale(ax: Axes, which: str) -> None:
    """Make the x axis, the y axis or both ("xy") logarithmic, with plain tick labels."""
    for name in which:
        ax.set(**{f"{name}scale": "log"})
        axis = ax.xaxis if name == "x" else ax.yaxis
        axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value:g}"))
        axis.set_minor_locator(NullLocator())


def legend(ax: Axes, where: Any = "best", **options: Any) -> None:
    """A legend of the panel's labelled artists."""
    box = ax.legend(loc=where, fontsize=9, framealpha=0.85, edgecolor="none", **options)
    for text in box.get_texts():
        text.set_parse_math(False)


def count(steps: float) -> str:
    """A number of steps for a sentence: exact while it is small, then rounded."""
    if steps == 1:
        return "1 step"
    if steps < 1e5:
        return f"{steps:,.0f} steps"
    return f"about {float(f'{steps:.2g}'):,.0f} steps" if steps < 1e12 else f"{steps:.0e} steps"
