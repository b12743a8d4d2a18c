"""Standardise features, and convert coefficients back to the original units."""

import numpy as np
from numpy.typing import ArrayLike

from helpers.inputs import EPSILON, Matrix, Vector, as_model, as_vector, check_features


def mean_and_std(X: Matrix) -> tuple[Vector, Vector]:
    """Each column's mean and standard deviation."""
    mean = X.mean(axis=0)
    centred = X - mean
    missed = centred.mean(axis=0)  # what the first sum lost to rounding, when the mean is huge
    centred -= missed
    return mean + missed, np.sqrt(np.einsum("ij,ij->j", centred, centred) / len(X))


class Scaler:
    """Remembers the mean and standard deviation of each column of the training rows."""

    def __init__(self, X: ArrayLike) -> None:
        self.remember(*mean_and_std(check_features(X)))

    @classmethod
    def known(cls, mean: Vector, std: Vector) -> "Scaler":
        """A scaler for columns that have been measured already."""
        scaler = cls.__new__(cls)
        scaler.remember(mean, std)
        return scaler

    def remember(self, mean: Vector, std: Vector) -> None:
        """A column that varies only past its 13th digit counts as constant: that is rounding."""
        varies = std > 1e-13 * np.abs(mean)
        self.mean, self.std = mean, np.where(varies, std, 0.0)
        self.divisor = np.where(varies, std, np.inf)

    def standardise(self, X: ArrayLike) -> Matrix:
        """Z: how many standard deviations each value lies above its column's mean."""
        X, mean = as_model(X, self.mean)
        Z = X - mean
        Z /= self.divisor  # the standard deviation, except that a constant column becomes 0
        return Z

    def unscale(self, w_z: ArrayLike, b_z: float) -> tuple[Vector, float]:
        """The (w, b) that predicts from raw X what (w_z, b_z) predicts from Z."""
        w = as_vector(w_z, "w_z") / self.divisor
        return w, float(b_z - w @ self.mean)


def rounding_noise(scaler: Scaler, m: int, epsilon: Vector | float = EPSILON) -> Vector:
    """How much of the length of each standardised column could be rounding error.

    A float keeps about 16 digits. Subtracting a mean of 1.7e9 from values that differ by 1
    cancels nine of them, and standardising magnifies the uncertainty in what is left. The caller
    may have done the same before we saw the column, so no more than 11 digits are trusted.
    """
    return np.sqrt(m) * (1e-11 + epsilon * (1 + np.abs(scaler.mean) / scaler.divisor))
