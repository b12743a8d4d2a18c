"""How steeply the bowl curves, and the learning rates that follow from it."""

import numpy as np
from numpy.typing import ArrayLike

from helpers.bowl import Bowl
from helpers.inputs import Matrix, Vector, check_features
from helpers.model import add_ones


def hessian(X: ArrayLike) -> Matrix:
    """H = AᵀA / m: how the gradient of J changes as theta moves."""
    A = add_ones(check_features(X))
    return A.T @ A / len(A)


def curvatures(X: ArrayLike) -> Vector:
    """The eigenvalues of H that are not zero, smallest first.

    They come from a factorisation of X, since forming H would round the small ones away.
    """
    X = check_features(X)
    return Bowl(X, np.zeros(len(X))).curvatures[::-1]


def zigzag_rate(X: ArrayLike) -> float:
    """Above this rate, each step overshoots along the steepest axis."""
    return float(1 / curvatures(X).max())


def critical_rate(X: ArrayLike) -> float:
    """Descent converges from every start exactly when the rate is below this."""
    return float(2 / curvatures(X).max())


def best_rate(X: ArrayLike) -> float:
    """The fixed rate whose slowest axis shrinks fastest."""
    eigenvalues = curvatures(X)
    return float(2 / (eigenvalues.min() + eigenvalues.max()))


def condition_number(X: ArrayLike) -> float:
    """The steepest curvature over the gentlest. Infinite if a column is redundant."""
    X = check_features(X)
    eigenvalues = curvatures(X)
    if len(eigenvalues) < X.shape[1] + 1:
        return np.inf
    return float(eigenvalues.max()) / float(eigenvalues.min())
