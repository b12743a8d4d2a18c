"""Descent that remembers its earlier gradients."""

import numpy as np
from numpy.typing import ArrayLike

from helpers.descent import begin
from helpers.inputs import Vector, check_count, check_positive
from helpers.model import gradient
from helpers.trace import Trace


def momentum_step(
    theta: Vector, velocity: Vector, slope: Vector, learning_rate: float, beta: float
) -> tuple[Vector, Vector]:
    """The new (theta, velocity). `slope` is the gradient at theta; beta = 0 is plain descent."""
    velocity = beta * velocity + slope
    return theta - learning_rate * velocity, velocity


def best_momentum(eigenvalues: Vector) -> tuple[float, float]:
    """The (learning_rate, beta) that is fastest in the long run, for a bowl's curvatures."""
    low, high = np.sqrt(np.min(eigenvalues)), np.sqrt(np.max(eigenvalues))
    return float((2 / (high + low)) ** 2), float(((high - low) / (high + low)) ** 2)


def momentum_factor(pull: ArrayLike, beta: ArrayLike) -> Vector:
    """What a gap is multiplied by each step, in the long run, on an axis where ηλ = `pull`.

    It is the size of the larger root of r² - (1 + β - ηλ) r + β = 0.
    """
    half_sum = (1 + np.asarray(beta) - np.asarray(pull)) / 2
    return np.abs(np.abs(half_sum) + np.sqrt(half_sum**2 - np.asarray(beta) + 0j))


def momentum_descent(
    X: ArrayLike,
    y: ArrayLike,
    learning_rate: float,
    beta: float,
    steps: int,
    start: ArrayLike | None = None,
) -> Trace:
    """Record `steps` steps with momentum, good or bad, as `descend` does without."""
    X, y, trace = begin(X, y, start)
    learning_rate = check_positive(learning_rate, "learning_rate")
    if not 0 <= beta < 1:
        raise ValueError(f"beta must be at least 0 and below 1, such as 0.9, not {beta!r}.")
    theta, velocity = trace.theta, np.zeros_like(trace.theta)
    for _ in range(check_count(steps, "steps")):
        dw, db = gradient(X, y, theta[1:], theta[0])
        theta, velocity = momentum_step(theta, velocity, np.array([db, *dw]), learning_rate, beta)
        trace.record(theta, rows=len(y))
        if trace.overflowing:
            break
    return trace
