import numpy as np
import pandas as pd
import pytest

import helpers as h
from tests.explorers.test_explorers import descendants, drive_to_extremes

pytestmark = pytest.mark.filterwarnings("error")
X, y = h.running_example()
DATA = {
    "penguins": (h.penguins()["flipper_length_mm"], h.penguins()["body_mass_g"]),
    "unix times": (X + 1.7e9, y),
    "tiny": (X * 1e-12, y * 1e-12),
    "huge": (X * 1e15, y * 1e20),
    "y offset": (X, y + 1e12),
    "exact fit": (X, 4 + 3 * X),
    "constant x": (0 * X + 0.1, y),
    "zeros": (0 * X, 0 * y),
    "constant y": (X, 0 * y + 7),
    "one row": ([2], [3]),
    "many rows": h.running_example(200_000),
}


@pytest.mark.parametrize("name", DATA)
def test_any_data_at_every_extreme(name):
    explorer = h.explore_learning_rate(*DATA[name])
    for explorer.standardise.value in (False, True, False):
        drive_to_extremes(explorer)
        for button in explorer.ruler.buttons.children:
            button.click()
        assert "edge of diverging" in explorer.sentence


@pytest.mark.parametrize(
    ("rate", "verdict"),
    [(0.02, "Crawling"), (0.4, "Converging"), (0.5, "Zig-zagging"), (0.97, "Diverging")],
)
def test_the_verdict_and_the_path_are_those_of_a_real_run(rate, verdict):
    explorer = h.explore_learning_rate(X, y, learning_rate=rate)
    drawn = explorer.scene.path.get_xydata()
    trace = h.descend(X, y, rate, 2000, start=drawn[0])
    np.testing.assert_allclose(drawn, trace.thetas[: len(drawn)])
    assert verdict in explorer.sentence
    if verdict != "Diverging":
        needed = np.argmax(np.sqrt(2 * trace.excess) <= 0.01 * y.std())
        assert f"{needed:,} steps" in explorer.sentence


def test_a_divergent_path_is_drawn_leaving_the_frame():
    scene = h.explore_learning_rate(X, y, learning_rate=1.5).scene
    *_, before, last = np.abs(scene.frame.place(scene.path.get_xydata())).max(axis=1)
    assert before <= 1 < last


def test_the_marks_are_exact_and_merge_when_they_coincide():
    explorer = h.explore_learning_rate(X, y)
    assert (
        next(w for w in descendants(explorer) if hasattr(w, "min")).description == "learning rate η"
    )
    rates = [h.zigzag_rate(X), h.best_rate(X), h.critical_rate(X)]
    for button, rate in zip(explorer.ruler.buttons.children, rates, strict=True):
        button.click()
        assert explorer.values()["learning_rate"] == pytest.approx(rate, rel=1e-14)
    explorer.standardise.value = True
    assert "zig-zag starts = best" in explorer.ruler.marks.value


def test_standardising_starts_from_the_same_line():
    explorer = h.explore_learning_rate(*DATA["penguins"])
    first_loss = explorer.scene.losses.get_ydata()[0]
    for explorer.standardise.value in (True, False):
        assert explorer.scene.losses.get_ydata()[0] == pytest.approx(first_loss)


def test_column_names_stay_text():
    name = r"<b>$\nonsense$ é"
    explorer = h.explore_learning_rate(pd.Series(X[:, 0], name=name), y)
    assert explorer.scene.axes[2].get_xlabel() == name
    assert name not in explorer._repr_mimebundle_()["text/html"]


def test_two_features_are_refused():
    with pytest.raises(ValueError, match="Pass one column"):
        h.explore_learning_rate(np.c_[X, X], y)


@pytest.mark.parametrize("rate", [1e-15, 0.1, 1e9])
def test_the_slider_stretches_to_the_rate_asked_for(rate):
    explorer = h.explore_learning_rate(*DATA["penguins"], learning_rate=rate)
    assert explorer.values()["learning_rate"] == rate
    for explorer.standardise.value in (False, True):
        drive_to_extremes(explorer)
