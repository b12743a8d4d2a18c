"""Batch gradient descent: one step, and a recorded run of them."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from helpers.bowl import Bowl
from helpers.inputs import (
    Matrix,
    Vector,
    as_vector,
    check_count,
    check_data,
    check_positive,
    check_start,
)
from helpers.model import gradient
from helpers.trace import Trace


def random_start(size: int, random_state: int | None = 0) -> Vector:
    """`size` random numbers near zero. The same seed gives the same numbers."""
    seed = None if random_state is None else check_count(random_state, "random_state")
    return np.random.RandomState(seed).randn(size)


def step(
    X: ArrayLike, y: ArrayLike, w: ArrayLike, b: float, learning_rate: float
) -> tuple[Vector, float]:
    """The new (w, b), after one move against the gradient."""
    w = as_vector(w, "w")
    dw, db = gradient(X, y, w, b)
    return w - learning_rate * dw, b - learning_rate * db


def begin(X: ArrayLike, y: ArrayLike, start: ArrayLike | None) -> tuple[Matrix, Vector, Trace]:
    """Checked data, and a trace that stands at `start` (zeros if None)."""
    X, y = check_data(X, y)
    size = X.shape[1] + 1
    return X, y, Trace(Bowl(X, y), np.zeros(size) if start is None else check_start(start, size))


def descend(
    X: ArrayLike, y: ArrayLike, learning_rate: float, steps: int, start: ArrayLike | None = None
) -> Trace:
    """Record `steps` steps from start = [b, *w], good or bad. Ends early only before overflow."""
    X, y, trace = begin(X, y, start)
    b, w = trace.theta[0], trace.theta[1:]
    for _ in range(check_count(steps, "steps")):
        w, b = step(X, y, w, b, check_positive(learning_rate, "learning_rate"))
        trace.record(np.array([b, *w]), rows=len(y))
        if trace.overflowing:
            break
    return trace


def numerical_gradient(f: Callable[[Vector], float], theta: ArrayLike, h: float = 1e-5) -> Vector:
    """The slopes of f at theta, measured by nudging each entry by h to either side."""
    theta = as_vector(theta, "theta")
    nudges = h * np.eye(len(theta))
    return np.array([(f(theta + nudge) - f(theta - nudge)) / (2 * h) for nudge in nudges])
