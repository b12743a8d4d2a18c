"""Curves from polynomial features, and the ridge penalty that tames them."""

import numpy as np
from numpy.typing import ArrayLike

from helpers.closed_form import least_squares, pseudoinverse
from helpers.inputs import Matrix, Vector, as_vector, check_count, check_data, check_positive
from helpers.model import gradient


def polynomial_features(x: ArrayLike, degree: int) -> Matrix:
    """The columns x, x², …, up to the given degree. Shape (m, degree)."""
    x, degree = as_vector(x, "x"), check_count(degree, "degree", least=1)
    return np.column_stack([x**power for power in range(1, degree + 1)])


def ridge_gradient(
    X: ArrayLike, y: ArrayLike, w: ArrayLike, b: float, alpha: float
) -> tuple[Vector, float]:
    """(dw, db) of J + alpha |w|² / 2m. The intercept is not penalised."""
    dw, db = gradient(X, y, w, b)
    return dw + alpha * as_vector(w, "w") / np.size(y), db


def fit_ridge(X: ArrayLike, y: ArrayLike, alpha: float) -> Vector:
    """theta = [b, *w] that minimises SSE + alpha |w|², as scikit-learn's Ridge does."""
    X, y = check_data(X, y)
    if alpha == 0:
        return least_squares(X, y)
    n, mean = X.shape[1], X.mean(axis=0)
    # The penalty is n more rows, each of which wants one weight to be zero.
    rows = np.vstack([X - mean, np.sqrt(check_positive(alpha, "alpha")) * np.eye(n)])
    targets = np.concatenate([y - y.mean(), np.zeros(n)])
    length = np.linalg.norm(rows, axis=0)  # the SVD is most accurate on columns of equal length
    w = pseudoinverse(rows / length) @ targets / length
    return np.array([y.mean() - w @ mean, *w])
