"""Descent on a few rows at a time: batches, schedules and the loop."""

from collections.abc import Callable, Iterator

import numpy as np
from numpy.random import RandomState
from numpy.typing import ArrayLike

from helpers.descent import begin, step
from helpers.inputs import check_count, check_features, check_positive
from helpers.model import add_ones
from helpers.trace import Trace

Schedule = Callable[[int], float]
Batches = Callable[[int, int, RandomState], Iterator[np.ndarray]]


def split(rows: np.ndarray, batch_size: int) -> Iterator[np.ndarray]:
    """Cut a list of row numbers into batches. The last may be short."""
    for first in range(0, len(rows), check_count(batch_size, "batch_size", least=1)):
        yield rows[first : first + int(batch_size)]


def sampled_batches(m: int, batch_size: int, rng: RandomState) -> Iterator[np.ndarray]:
    """One epoch: m rows drawn with replacement, so some repeat and some are missed."""
    return split(rng.randint(m, size=m), batch_size)


def shuffled_batches(m: int, batch_size: int, rng: RandomState) -> Iterator[np.ndarray]:
    """One epoch: every row exactly once, in a new random order."""
    return split(rng.permutation(m), batch_size)


def constant_rate(learning_rate: float) -> Schedule:
    """The same rate at every step t."""
    learning_rate = check_positive(learning_rate, "learning_rate")
    return lambda t: learning_rate


def decaying_rate(t0: float, t1: float) -> Schedule:
    """The rate t0 / (t + t1): it starts at t0 / t1, and has halved by step t1."""
    t0, t1 = check_positive(t0, "t0"), check_positive(t1, "t1")
    return lambda t: t0 / (t + t1)


def safe_row_rate(X: ArrayLike) -> float:
    """Below this rate, a step on any single row shrinks that row's error."""
    A = add_ones(check_features(X))
    return float(2 / np.max(np.sum(A**2, axis=1)))


def sgd(
    X: ArrayLike,
    y: ArrayLike,
    schedule: Schedule,
    epochs: int,
    batch_size: int = 1,
    batches: Batches = shuffled_batches,
    random_state: int | None = 0,
    start: ArrayLike | None = None,
) -> Trace:
    """Record a run of stochastic descent, good or bad. With no `start`, it is drawn at random."""
    if not callable(schedule):
        raise ValueError(
            "schedule must be a function: constant_rate(0.1) or decaying_rate(10, 50)."
        )
    rng = RandomState(random_state)
    X, y, trace = begin(X, y, rng.randn(add_ones(X).shape[1]) if start is None else start)
    b, w = trace.theta[0], trace.theta[1:]
    for _ in range(check_count(epochs, "epochs")):
        for rows in batches(len(y), batch_size, rng):
            t = trace.n_steps  # counts on through the epochs: it never resets
            w, b = step(X[rows], y[rows], w, b, schedule(t))
            trace.record(np.array([b, *w]), rows=len(rows))
            if trace.overflowing:
                return trace
    return trace
