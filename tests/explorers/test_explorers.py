"""Every control of every explorer, at its extremes. A callback's error is raised here."""

import itertools
import re
from xml.etree import ElementTree

import ipywidgets as widgets
import pytest

from tests.explorers.catalogue import EXPLORERS

pytestmark = pytest.mark.filterwarnings("error")
every_explorer = pytest.mark.parametrize("name", EXPLORERS)


def extremes(control):
    if isinstance(control, widgets.Checkbox):
        return [False, True]
    if isinstance(control, widgets.FloatLogSlider):
        return [10**control.min, 10**control.max]
    if hasattr(control, "options"):
        return [
            o[1] if isinstance(o, tuple) else o for o in (control.options[0], control.options[-1])
        ]
    return [control.min, control.max]


def drive_to_extremes(explorer):
    for values in itertools.product(*map(extremes, explorer.controls.values())):
        explorer.set(**dict(zip(explorer.controls, values, strict=True)))
        assert not re.search(r"\b(nan|inf)\b", explorer.overlay.value)
        svg = explorer.scene.overlay().replace("xlink:href", "href")
        paths = [path.get("d", "") for path in ElementTree.fromstring(svg).iter("path")]
        sizes = [abs(float(number)) for number in re.findall(r"-?[\d.]+", " ".join(paths))]
        assert 0 < max(sizes) < 1e5  # a browser drops a line with huge coordinates


def drawing(explorer):
    """The moving parts as the browser has them, without their random ids."""
    return re.sub(r"[a-zA-Z_]\w*[0-9a-f]{10}", "", explorer.overlay.value.split("<p ")[0])


def descendants(widget):
    yield widget
    for child in getattr(widget, "children", []):
        yield from descendants(child)


@every_explorer
def test_every_combination_of_extremes_draws(name):
    drive_to_extremes(EXPLORERS[name][0]())


@every_explorer
def test_every_control_is_on_screen_and_moves_the_picture(name):
    explorer = EXPLORERS[name][0]()
    for control in explorer.controls.values():
        assert control in descendants(explorer)
        first, pictures = control.value, set()
        for value in [*extremes(control), first]:
            control.value = value
            pictures.add(drawing(explorer))
        assert len(pictures) > 1


@every_explorer
def test_every_button_moves_the_picture(name):
    explorer = EXPLORERS[name][0]()
    for button in [w for w in descendants(explorer) if isinstance(w, widgets.Button)]:
        before = explorer.sentence
        button.click()
        assert explorer.sentence != before


@every_explorer
def test_one_output_holds_the_widget_and_a_picture_with_alt_text(name):
    explorer = EXPLORERS[name][0]()
    before, bundle = drawing(explorer), explorer._repr_mimebundle_()
    assert bundle["application/vnd.jupyter.widget-view+json"]["model_id"] == explorer.model_id
    assert bundle["image/png"].startswith(b"\x89PNG")
    assert re.search('alt="[^"]{40}', bundle["text/html"])
    explorer.redraw()
    assert drawing(explorer) == before
