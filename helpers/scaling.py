"""Standardise features, and convert coefficients back to the original units."""

import numpy as np
from numpy.typing import ArrayLike

from helpers.inputs import EPSILON, Matrix, Vector, as_model, as_vector, check_features


def mean_and_std(X: Matrix) -> tuple[Vector, Vector]:
    """Each column's mean and standard deviation. A spread that is only rounding counts as 0."""
    mean = X.mean(axis=0)
    centred = X - mean
    missed = centred.mean(axis=0)  # what the first sum lost to rounding, when the mean is huge
    centred -= missed
    std = np.sqrt(np.einsum("ij,ij->j", centred, centred) / len(X))
    return mean + missed, np.where(std > 4 * EPSILON * np.abs(mean), std, 0.0)


class Scaler:
    """Remembers the mean and standard deviation of each column of the training rows."""

    def __init__(self, X: ArrayLike) -> None:
        self.mean, self.std = mean_and_std(check_features(X))
        self.divisor = np.where(self.std > 0, self.std, np.inf)  # a constant column becomes 0

    def standardise(self, X: ArrayLike) -> Matrix:
        """Z: how many standard deviations each value lies above its column's mean."""
        X, mean = as_model(X, self.mean)
        return (X - mean) / self.divisor

    def unscale(self, w_z: ArrayLike, b_z: float) -> tuple[Vector, float]:
        """The (w, b) that predicts from raw X what (w_z, b_z) predicts from Z."""
        w = as_vector(w_z, "w_z") / self.divisor
        return w, float(b_z - w @ self.mean)


def rounding_noise(scaler: Scaler, m: int) -> Vector:
    """How much of the length of each standardised column could be rounding error.

    A float keeps about 16 digits. Subtracting a mean of 1.7e9 from values that differ by 1
    cancels nine of them, and standardising magnifies the uncertainty in what is left.
    """
    return EPSILON * np.sqrt(m) * (1 + np.abs(scaler.mean) / scaler.divisor)
