"""The controls that explorers are made of, sized and labelled alike."""

import math
from collections.abc import Callable
from typing import Any

import ipywidgets as widgets

LABEL_WIDTH = 112  # pixels


def looks() -> dict[str, Any]:
    """The size of a slider, which grows to share its row."""
    return {
        "style": {"description_width": f"{LABEL_WIDTH}px"},
        "layout": {"flex": "1 1 280px", "width": "auto"},
    }


def slider(
    name: str, value: float, low: float, high: float, step: float, **options: Any
) -> widgets.FloatSlider:
    """A slider over real numbers."""
    return widgets.FloatSlider(
        value, min=low, max=high, step=step, description=name, **looks(), **options
    )


def whole_slider(name: str, value: int, low: int, high: int) -> widgets.IntSlider:
    """A slider over whole numbers."""
    return widgets.IntSlider(value, min=low, max=high, description=name, **looks())


def log_slider(
    name: str, value: float, low: float, high: float, step: float = 0.01
) -> widgets.FloatLogSlider:
    """A slider on which equal distances are equal ratios."""
    low, high = math.log10(low), math.log10(high)
    return widgets.FloatLogSlider(
        value, min=low, max=high, step=step, description=name, readout_format=".3g", **looks()
    )


def list_slider(name: str, values: list[float]) -> widgets.SelectionSlider:
    """A slider over the values given, starting at the first."""
    options = [(f"{value:g}", value) for value in values]
    return widgets.SelectionSlider(options=options, description=name, **looks())


def choice(name: str, options: Any, value: Any) -> widgets.Dropdown:
    """One of a few named values."""
    return widgets.Dropdown(options=options, value=value, description=name, **looks())


def switch(name: str, value: bool = False) -> widgets.Checkbox:
    """On or off."""
    return widgets.Checkbox(
        value, description=name, indent=False, layout={"width": "auto", "margin": "2px 12px"}
    )


def button(name: str, action: Callable[[], None]) -> widgets.Button:
    """A button as wide as its name."""
    made = widgets.Button(description=name, layout={"width": "auto"})
    made.on_click(lambda _: action())
    return made


def player(steps: widgets.IntSlider, interval: int = 100) -> widgets.Play:
    """Play, pause and rewind buttons for a slider, one step every `interval` milliseconds."""
    play = widgets.Play(steps.value, min=steps.min, max=steps.max, interval=interval)
    widgets.jslink((steps, "value"), (play, "value"))
    return play
