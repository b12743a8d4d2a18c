"""Make the assignments' visible checks: `python -m tests.classroom.answer_keys`.

The right outputs come from the masters. A known mistake is a small edit to a master's answer, so
the same table also gives the tests their wrong submissions. None of this is installed.
"""

import json
from functools import cache

import nbformat
import numpy as np

from helpers.classroom.checks import KEYS
from helpers.exercises.judge import Case, Key, Mistake, trained
from helpers.exercises.outputs import as_output
from helpers.paths import NOTEBOOKS
from tests.classroom.known_mistakes import MISTAKES

MASTERS = {path.stem: path for path in sorted(NOTEBOOKS.glob("assignments/*.ipynb"))}
FUNCTIONS = {"non_negative": "NonNegativeGD"}


def floats(*values):
    return [np.array(value, float) for value in values]


X1, y1, s1, w1 = floats([[1], [2], [4]], [3, 4, 10], [1, 3, 2], [1])
X2, y2, s2, w2 = floats(
    [[1, 4], [2, 1], [3, 3], [0, 2], [5, -1]], [-3, 4, 1, -5, 9], [2, 1, 0.5, 4, 0], [1.5, -1]
)
X3, y3, s3, w3 = floats([[1, 2, 0], [3, -1, 2], [0, 1, 4]], [5, -2, 3], [3, 1, 2], [1, 2, -0.5])
X8, y8 = floats([[3], [1], [2], [6], [4], [5], [7], [0]], [5, 2, 5, 9, 9, 8, 15, 1])
SHARES = [(X1, y1, s1, w1, 1.0), (X2, y2, s2, w2, -0.5), (X3, y3, s3, w3, 2.0)]

# For each task: the names of its inputs, the names of its outputs, and the visible cases.
CASES = {
    "weighted_loss": ("X y s w b", "loss", SHARES),
    "weighted_gradient": ("X y s w b", "dw db", SHARES),
    "lopsided_gradient": (
        "X y w b penalty",
        "dw db",
        [(X1, y1, w1, 3.0, 3.0), (X2, y2, w2, -0.5, 2.5), (X3, y3, w3, 2.0, 0.5)],
    ),
    "non_negative": (
        "X y learning_rate max_iter X_new",
        "w b fit(X,y) predict(X_new)",
        [(X1, y1, 0.1, 1, X1[:2] + 1), (X2, y2, 0.05, 4, X2[:2] + 1), (X3, -y3, 0.1, 6, X3[:1])],
    ),
    "exact_rate": ("X dw db", "rate", [(X1, w1, 2.0), (X2, w2, -0.5), (X3, w3, 1.0)]),
    "backtrack": (
        "X y w b rate",
        "rate",
        [(X1, y1, w1, 1.0, 1.0), (X2, y2, w2, -0.5, 0.01), (X3, y3, w3, 2.0, 3.0)]
        + [(X1 / 10, y1, w1, 0.0, 5.0)],
    ),
    "range_scale": (
        "X_train X_new",
        "Z",
        [floats([[10], [30], [14]], [[25], [40]]), (X2, 2 * X2[:3]), (X3, X3 + 1)],
    ),
    "range_unscale": (
        "w_z b_z low high",
        "w b",
        [(5 * w1, 2.0, *floats([10], [30])), (w3, -1.0, *floats([0, -4, 2], [8, 1, 2.5]))],
    ),
    "weighted_fit": ("X y s", "theta", [(X1, y1, s1), (X2, y2, s2)]),
    "truncated_solve": (
        "A y k",
        "theta",
        [(*floats([[1, 0], [0, 4], [0, 0]], [3, 8, 1]), 1), (X3, y3, 2), (X2, y2, 2)]
        + [(X3[:2], y3[:2], 1)],
    ),
    "averaged_sgd": (
        "X y order learning_rate skip",
        "theta",
        [(X1, y1, np.array([1, 0, 2]), 0.1, 1), (X2, y2, np.array([4, 0, 0, 3, 1, 2, 4]), 0.05, 3)],
    ),
    "early_stop": (
        "losses patience",
        "best last",
        [
            (*floats([5, 3, 4, 3, 1]), 2),
            (*floats([6, 7, 4, 5, 3, 4, 5, 1]), 2),
            (*floats([4, 2, 3]), 3),
            (*floats([2, 5, 4, 3, 1]), 3),
        ],
    ),
    "group_columns": (
        "x group n_groups",
        "columns",
        [(y1, np.array([0, 1, 1]), 2), (y2, np.array([2, 0, 1, 2, 1]), 3)]
        + [(y3, np.array([2, 0, 2]), 3)],
    ),
    "group_report": (
        "y y_hat group",
        "bias rmse",
        [
            (y2, s2, np.array([0, 1, 0, 1, 1])),
            (y8, 2 * X8[:, 0], np.array([7, 2, 7, 4, 2, 2, 4, 7])),
        ],
    ),
    "forward_errors": (
        "X y year",
        "scores",
        [
            (X8, y8, np.array([1, 1, 1, 2, 2, 2, 3, 3])),
            (X8, y8, np.array([9, 4, 6, 4, 9, 6, 4, 6])),
        ],
    ),
}


@cache
def master_cells(task):
    """The name of the assignment that has this task, and its cells' sources by id."""
    for name, path in MASTERS.items():
        cells = {cell.id: cell.source for cell in nbformat.read(path, 4).cells}
        if f"{task}_answer" in cells:
            return name, cells
    raise KeyError(task)


def answer_source(task, edits=None):
    source = master_cells(task)[1][f"{task}_answer"]
    for old, new in (edits or {}).items():
        assert old in source, f"{task} no longer has {old!r}"
        source = source.replace(old, new)
    return source


def answer(task, edits=None):
    names = {}
    exec(
        "import numpy as np; from helpers import add_ones, gradient, least_squares, loss, rmse",
        names,
    )
    exec(answer_source(task, edits), names)
    return names[FUNCTIONS.get(task, task)]


def make_key(task):
    inputs, returns, cases = CASES[task]
    returns, is_class = tuple(returns.split()), task in FUNCTIONS

    def outputs(edits=None):
        function = answer(task, edits)
        values = [trained(function, *case) if is_class else function(*case) for case in cases]
        return tuple(as_output(value, len(returns)) for value in values)

    named = [dict(zip(inputs.split(), case, strict=True)) for case in cases]
    mistakes = tuple(Mistake(id, (why,), outputs(edits)) for id, edits, why in MISTAKES[task])
    return Key(task, returns, tuple(map(Case, named, outputs())), mistakes, is_class=is_class)


if __name__ == "__main__":
    lines = [f"{json.dumps(task)}: {make_key(task).to_json()}" for task in CASES]
    KEYS.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")
