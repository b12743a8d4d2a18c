"""Curves from polynomial features, and the ridge penalty that tames them."""

import numpy as np
from numpy.typing import ArrayLike

from helpers.inputs import (
    Matrix,
    Vector,
    as_vector,
    check_count,
    check_data,
    check_positive,
    precision_of,
)
from helpers.model import gradient
from helpers.reduction import reduce
from helpers.solvers import solve_exactly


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
    (X, y), epsilon = check_data(X, y), precision_of(X)
    alpha = 0.0 if alpha == 0 else check_positive(alpha, "alpha")
    w, b = solve_exactly(X, y, reduce(X, y, alpha, True, epsilon), centre=True)
    return np.array([b, *w])
