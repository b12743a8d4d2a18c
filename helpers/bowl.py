"""The whole loss surface of a data set, summed up in a few numbers.

J is a quadratic, so one pass over the rows fixes it everywhere:

    J(theta) = floor + |root @ (theta - best)|² / 2,   where rootᵀ root = H.

Nothing here touches the rows again, and a sum of squares cannot cancel near the minimum.
"""

import numpy as np
from numpy.typing import ArrayLike

from helpers.closed_form import nonzero_svd
from helpers.inputs import EPSILON, Matrix, Vector
from helpers.scaling import Scaler, rounding_noise

BLOCK = 2048  # rows factored at a time: few enough to stay in the processor's cache


def factorise(
    Z: Matrix, y: Vector, noise: Vector | float, penalty: Vector | float = 0.0
) -> tuple[Vector, Matrix, Vector, float]:
    """s, Vt, target and floor, such that J(w) = floor + |s * (Vt @ w) - target|² / 2.

    J is the loss of predicting y by Z @ w, plus sum(penalty * w²) / 2.
    """
    m, n = Z.shape
    # R is a small triangle whose columns have the same lengths and angles as [Z, y].
    R = np.eye(n, n + 1) * np.sqrt(m * np.c_[penalty]) if np.any(penalty) else np.empty((0, n + 1))
    rows = max(BLOCK, 8 * n)
    for first in range(0, m, rows):
        block = np.column_stack([Z[first : first + rows], y[first : first + rows]])
        R = np.asarray(np.linalg.qr(np.vstack([R, block]), mode="r"))
    U, s, Vt = nonzero_svd(R[:, :-1], noise)
    target = U.T @ R[:, -1]
    floor = float(np.sum((R[:, -1] - U @ target) ** 2) / (2 * m))
    return s / np.sqrt(m), Vt, target / np.sqrt(m), floor


class Bowl:
    """The loss surface of checked data X, y. With `intercept=False`, theta is w alone."""

    def __init__(
        self, X: Matrix, y: Vector, intercept: bool = True, epsilon: Vector | float = EPSILON
    ) -> None:
        if not intercept and X.shape[1] > 1 and np.all(X[:, 0] == 1):  # the same bowl, more exactly
            X, intercept, epsilon = X[:, 1:], True, float(np.max(epsilon))
        if intercept:
            scaler, y_mean = Scaler(X), y.mean()
        else:
            scaler, y_mean = Scaler.known(np.zeros(X.shape[1]), np.sqrt(np.mean(X**2, axis=0))), 0
        noise = rounding_noise(scaler, len(y), epsilon)
        s, Vt, target, self.floor = factorise(scaler.standardise(X), y - y_mean, noise)
        self.best, b = scaler.unscale((target / s) @ Vt, y_mean)
        self.root = s[:, None] * Vt * scaler.std
        if intercept:
            self.best = np.array([b, *self.best])
            self.root = np.vstack([[1, *scaler.mean], np.pad(self.root, [(0, 0), (1, 0)])])

        # Steepest axis first. Flat directions, which redundant columns make, are left out.
        self.turn, stretch, self.axes = np.linalg.svd(self.root, full_matrices=False)
        self.curvatures = np.maximum(stretch**2, np.finfo(float).tiny)

    def distance(self, theta: Vector) -> float:
        """The root mean square gap between theta's predictions and the best ones."""
        gap = self.root @ (theta - self.best)
        return float(gap @ gap) ** 0.5

    def excess(self, thetas: ArrayLike) -> Vector:
        """J minus its minimum, for each theta along the last axis."""
        with np.errstate(over="ignore", invalid="ignore"):
            return np.sum(((np.asarray(thetas) - self.best) @ self.root.T) ** 2, axis=-1) / 2

    def loss(self, thetas: ArrayLike) -> Vector:
        """J for each theta along the last axis."""
        return self.floor + self.excess(thetas)

    def gaps(self, theta: Vector) -> Vector:
        """`distance`, split between the axes of the bowl."""
        return self.turn.T @ (self.root @ (theta - self.best))

    def diverges(self, learning_rate: float) -> bool:
        """Is this the critical rate, to within rounding, or above it?"""
        return bool(np.any(learning_rate * self.curvatures >= 2 * (1 - 4 * EPSILON)))

    def path(self, start: Vector, learning_rate: float, steps: int) -> Matrix:
        """The start and each step of descent: every gap shrinks by 1 - ηλ a step."""
        with np.errstate(over="ignore", invalid="ignore"):
            shrunk = (1 - learning_rate * self.curvatures) ** np.arange(steps)[:, None]
            moves = learning_rate * np.sqrt(self.curvatures) * self.gaps(start) * shrunk
            return np.vstack([start, start - np.cumsum(moves, axis=0) @ self.axes])

    def steps_needed(self, start: Vector, learning_rate: float, distance: float) -> float:
        """The first step at which descent is within `distance`. Infinite if it never is."""
        gaps = self.gaps(start)
        if gaps @ gaps <= distance**2:
            return 0
        if self.diverges(learning_rate):
            return np.inf
        pull = learning_rate * self.curvatures
        with np.errstate(divide="ignore"):
            log_shrink = np.log1p(-np.minimum(pull, 2 - pull))  # log |1 - ηλ|, even for tiny ηλ

        def arrived(steps: float) -> bool:
            left = gaps * np.exp(steps * log_shrink)
            return bool(left @ left <= distance**2)

        low, high = 0.0, 1.0
        while not arrived(high):
            low, high = high, 16 * high
            if high > 1e300:
                return np.inf
        while high - low > max(1, 1e-9 * high):
            middle = (low + high) // 2
            low, high = (low, middle) if arrived(middle) else (middle, high)
        return high
