"""The whole loss surface of a data set, summed up in a few numbers.

J is a quadratic, so one pass over the rows fixes it everywhere:

    J(theta) = floor + |root @ (theta - best)|² / 2,   where rootᵀ root = H.

Nothing here touches the rows again, and a sum of squares cannot cancel near the minimum.
"""

import numpy as np
from numpy.typing import ArrayLike

from helpers.inputs import EPSILON, Matrix, Vector
from helpers.reduction import reduce


class Bowl:
    """The loss surface of checked data X, y. With `intercept=False`, theta is w alone."""

    def __init__(
        self, X: Matrix, y: Vector, intercept: bool = True, epsilon: Vector | float = EPSILON
    ) -> None:
        if not intercept and X.shape[1] > 1 and np.all(X[:, 0] == 1):  # the same bowl, more exactly
            X, intercept, epsilon = X[:, 1:], True, float(np.max(epsilon))
        problem = reduce(X, y, 0.0, intercept, epsilon)
        scaler, self.floor = problem.scaler, problem.floor
        self.best, b = scaler.unscale(problem.solve(), problem.y_mean)
        self.root = problem.s[:, None] * problem.Vt * scaler.std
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
