"""Lesson 11: the two halves of the bootstrap."""

import numpy as np

from helpers.exercises.task import Slip, Task
from helpers.exercises.tasks.samples import FIVE, SQUARE, TALL, floats
from helpers.inputs import Matrix, Vector


def resample(X: Matrix, y: Vector, rows: np.ndarray) -> tuple[Matrix, Vector]:
    """The data set made of the given rows, in the given order, repeats and all."""
    return X[rows], y[rows]


UNPAIRED = "Only one of `X` and `y` is resampled, so rows are matched with other rows' targets."
RESAMPLE = Task(
    name="resample",
    lesson=11,
    title="One resample",
    statement="`rows` holds $m$ row numbers, drawn with replacement. Return the `X, y` of that "
    "bootstrap sample, in the order drawn.",
    reference=resample,
    returns="X, y",
    cases=[
        (*FIVE, np.array([3, 0, 3, 4, 1])),
        (*TALL, np.array([2, 2, 2, 0])),
        (*SQUARE, np.array([1, 2, 1])),
    ],
    slips=[
        Slip("unpaired_row", UNPAIRED, by=lambda X, y, rows: (X[rows], y)),
        Slip("unpaired_row", UNPAIRED, by=lambda X, y, rows: (X, y[rows])),
        Slip(
            "no_repeats",
            "You keep each row once. A row that is drawn twice must count twice: the repeats are "
            "what makes one sample differ from the next.",
            by=lambda X, y, rows: resample(X, y, np.unique(rows)),
        ),
        Slip(
            "row_order",
            "The rows are right, but sorted. Keep them in the order drawn.",
            by=lambda X, y, rows: resample(X, y, np.sort(rows)),
        ),
        Slip("axis", "You pick columns of `X`, not rows.", by=lambda X, y, r: (X[:, r], y[r])),
    ],
    hints=[
        "A row and its target are one observation, and must travel together.",
        "An array can be indexed by an array of positions: try `np.array([5, 6, 7])[[2, 0, 2]]`.",
    ],
    moral="Fit each of many such samples, and the spread of the fits shows how firm yours is.",
)


def percentile_interval(estimates: Vector, level: float) -> tuple[float, float]:
    """(low, high): the middle share `level` of the estimates, such as 0.95."""
    tail = (1 - level) / 2
    return np.quantile(estimates, tail), np.quantile(estimates, 1 - tail)


PERCENTILE_INTERVAL = Task(
    name="percentile_interval",
    lesson=11,
    title="A percentile interval",
    statement="`estimates` holds one coefficient from many resamples. Return `low, high`, which "
    "enclose the middle share `level` of them. Use `np.quantile` or `np.percentile`.",
    reference=percentile_interval,
    returns="low, high",
    cases=[
        (floats(4, 1, 9, 2, 20), 0.5),
        (np.round(np.exp(2 * np.sin(np.arange(41.0))), 2), 0.95),
        (floats(-3, 0.5, -8, 2, 1, -1, 7), 0.8),
    ],
    slips=[
        Slip(
            "tails",
            "You cut the whole of 1 − level from each end, so too little is left. The two tails "
            "share it.",
            by=lambda values, level: np.quantile(values, [1 - level, level]),
        ),
        Slip(
            "tails",
            "You cut only the top. The middle share leaves an equal tail at each end.",
            by=lambda values, level: np.quantile(values, [0, level]),
        ),
        Slip(
            "tails",
            "That is the 95% interval, whatever `level` is.",
            by=lambda values, level: percentile_interval(values, 0.95),
        ),
        Slip(
            "percent",
            "Both ends lie near the smallest estimate. `np.percentile` counts from 0 to 100, and "
            "`np.quantile` from 0 to 1.",
            by=lambda values, level: np.percentile(values, [(1 - level) / 2, (1 + level) / 2]),
        ),
    ],
    hints=[
        "If 95% lie inside, how much lies below the interval, and how much above?",
        "`np.quantile(estimates, q)` is the value with a share `q` of the estimates below it.",
    ],
    moral="It assumes no bell curve: a lopsided spread gives a lopsided interval.",
)
