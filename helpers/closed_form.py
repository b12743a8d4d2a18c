"""The least-squares answer without descent: the normal equation and the SVD."""

import numpy as np
from numpy.typing import ArrayLike

from helpers.failures import FitError
from helpers.inputs import EPSILON, Matrix, Vector, check_data, check_features, precision_of
from helpers.model import add_ones
from helpers.scaling import Scaler, rounding_noise


def is_singular(gram: Matrix) -> bool:
    """Would solving with AᵀA leave fewer than about six right digits, whatever the units?"""
    length = np.sqrt(np.diag(gram))
    if not length.all():
        return True
    eigenvalues = np.linalg.eigvalsh(gram / np.outer(length, length))
    return bool(eigenvalues[0] < 1e-10 * eigenvalues[-1])


def normal_equation(X: ArrayLike, y: ArrayLike) -> Vector:
    """theta = [b, *w], the solution of (AᵀA) theta = Aᵀy."""
    X, y = check_data(X, y)
    A = add_ones(X)
    gram = A.T @ A
    if is_singular(gram):
        raise FitError(
            "AᵀA is singular, or too close to it: a column is redundant or nearly constant, "
            "or there are too few rows. Use least_squares(X, y), which works by the SVD."
        )
    return np.asarray(np.linalg.solve(gram, A.T @ y))


def nonzero_svd(A: Matrix, noise: Vector | float = 0.0) -> tuple[Matrix, Vector, Matrix]:
    """U, s, Vᵀ, without the directions whose singular value is no more than rounding error.

    `noise` is the rounding error already in each column of A, if the caller knows it.
    """
    U, s, Vt = np.linalg.svd(A, full_matrices=False)
    cutoff = EPSILON * max(A.shape) * s.max(initial=0) + (np.abs(Vt) * noise).sum(axis=1)
    keep = s > cutoff
    return U[:, keep], s[keep], Vt[keep]


def pseudoinverse(A: ArrayLike, noise: Vector | float = 0.0) -> Matrix:
    """A⁺ = V Σ⁺ Uᵀ: undo each stretch of A that can be undone, and ignore the others."""
    U, s, Vt = nonzero_svd(check_features(A), noise)
    return (Vt.T / s) @ U.T


def least_squares(X: ArrayLike, y: ArrayLike) -> Vector:
    """theta = [b, *w] for any X, by the SVD of its centred, scaled columns."""
    (X, y), epsilon = check_data(X, y), precision_of(X)
    scaler = Scaler(X)
    Z = scaler.standardise(X)
    w_z = pseudoinverse(Z, rounding_noise(scaler, len(Z), epsilon)) @ (y - y.mean())
    w, b = scaler.unscale(w_z, y.mean())
    return np.array([b, *w])
