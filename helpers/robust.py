"""Losses that an outlier cannot take over: the absolute error, and Huber's."""

import numpy as np
from numpy.typing import ArrayLike

from helpers.closed_form import least_squares, nonzero_svd
from helpers.failures import FitError
from helpers.inputs import Vector, as_matrix, as_vector, check_data, check_positive
from helpers.model import add_ones, errors, predict
from helpers.scaling import Scaler, rounding_noise


def absolute_gradient(X: ArrayLike, y: ArrayLike, w: ArrayLike, b: float) -> tuple[Vector, float]:
    """(dw, db) of the MAE: every row pulls equally hard, up or down."""
    X = as_matrix(X)
    pull = np.sign(errors(y, predict(X, w, b)))
    return -(X.T @ pull) / len(X), -float(pull.sum()) / len(X)


def huber_gradient(
    X: ArrayLike, y: ArrayLike, w: ArrayLike, b: float, delta: float
) -> tuple[Vector, float]:
    """(dw, db) of the Huber loss: a row pulls by its error, but never harder than delta."""
    X = as_matrix(X)
    pull = errors(y, predict(X, w, b)).clip(-delta, delta)
    return -(X.T @ pull) / len(X), -float(pull.sum()) / len(X)


def fit_huber(X: ArrayLike, y: ArrayLike, delta: float) -> Vector:
    """theta = [b, *w] with the lowest Huber loss.

    It repeats least squares, each time weighting every row down until its pull is at most delta.
    """
    (X, y), delta = check_data(X, y), check_positive(delta, "delta")
    scaler, middle = Scaler(X), np.median(y)
    noise = np.append(0, rounding_noise(scaler, len(y)))
    U, _, _ = nonzero_svd(add_ones(scaler.standardise(X)), noise)  # the columns, at right angles
    error = y - middle
    for _ in range(min(20_000, 100 + int(1e9 / U.size))):
        pull = error.clip(-delta, delta)
        slope = U.T @ pull
        if slope @ slope <= 1e-14 * (pull @ pull) or abs(error).max() <= 1e-13 * np.ptp(y):
            return least_squares(X, y - error)
        weight = delta / np.maximum(np.abs(error), delta)
        error = error - U @ np.linalg.solve((U.T * weight) @ U, slope)
    raise FitError("The Huber fit did not settle. Set delta near the size of an ordinary error.")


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
