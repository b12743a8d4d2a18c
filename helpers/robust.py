"""Losses that an outlier cannot take over: the absolute error, and Huber's."""

import numpy as np
from numpy.typing import ArrayLike

from helpers.curvature import zigzag_rate
from helpers.failures import FitError
from helpers.inputs import Vector, as_matrix, as_vector, check_data, check_pair, check_positive
from helpers.model import errors, predict
from helpers.scaling import Scaler


def absolute_gradient(X: ArrayLike, y: ArrayLike, w: ArrayLike, b: float) -> tuple[Vector, float]:
    """(dw, db) of the MAE: every row pulls equally hard, up or down."""
    X = as_matrix(X)
    pull = np.sign(errors(y, predict(X, w, b)))
    return -(X.T @ pull) / len(X), -float(pull.sum()) / len(X)


def huber_loss(y: ArrayLike, y_hat: ArrayLike, delta: float) -> float:
    """The mean of error² / 2 for errors up to delta, continued as a straight line beyond."""
    size = np.abs(errors(*check_pair(y, y_hat)))
    return float(np.mean(np.where(size <= delta, size**2 / 2, delta * (size - delta / 2))))


def huber_gradient(
    X: ArrayLike, y: ArrayLike, w: ArrayLike, b: float, delta: float
) -> tuple[Vector, float]:
    """(dw, db) of the Huber loss: a row pulls by its error, but never harder than delta."""
    X = as_matrix(X)
    pull = errors(y, predict(X, w, b)).clip(-delta, delta)
    return -(X.T @ pull) / len(X), -float(pull.sum()) / len(X)


def fit_huber(X: ArrayLike, y: ArrayLike, delta: float) -> Vector:
    """theta = [b, *w] with the lowest Huber loss, by descent on standardised columns."""
    (X, y), delta = check_data(X, y), check_positive(delta, "delta")
    scaler = Scaler(X)
    Z, middle = scaler.standardise(X), float(np.median(y))
    learning_rate = zigzag_rate(Z)  # Huber's loss never curves more steeply than J
    w, b, small = np.zeros(Z.shape[1]), 0.0, 1e-8 * min(delta, np.ptp(y))
    for _ in range(100_000):
        dw, db = huber_gradient(Z, y - middle, w, b, delta)
        if dw @ dw + db**2 <= small**2:
            w, b = scaler.unscale(w, b + middle)
            return np.array([b, *w])
        w, b = w - learning_rate * dw, b - learning_rate * db
    raise FitError(
        "The Huber fit did not settle. Set delta near the size of an ordinary error, "
        "and drop columns that are nearly copies of others."
    )


def absolute_line(x: ArrayLike, y: ArrayLike) -> Vector:
    """[b, w] with the lowest MAE. One such line passes through two points, so try every pair."""
    x, y = as_vector(x, "x"), check_data(x, y)[1]
    if len(x) > 200 or np.ptp(x) == 0:
        raise ValueError(
            "absolute_line takes up to 200 rows, with at least two different x. "
            "For more, descend on absolute_gradient."
        )
    i, j = np.nonzero(x[:, None] < x)
    w = (y[j] - y[i]) / (x[j] - x[i])
    b = y[i] - w * x[i]
    best = np.abs(y - b[:, None] - w[:, None] * x).sum(axis=1).argmin()
    return np.array([b[best], w[best]])
