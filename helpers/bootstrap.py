"""How much a fit would change with another sample, judged from the one sample we have."""

import numpy as np
from numpy.typing import ArrayLike

from helpers.closed_form import least_squares
from helpers.inputs import Matrix, Vector, as_numbers, check_count, check_data


def bootstrap_thetas(
    X: ArrayLike, y: ArrayLike, resamples: int = 1000, random_state: int | None = 0
) -> Matrix:
    """One fitted theta for each resample of the rows. Shape (resamples, n + 1)."""
    (X, y), resamples = check_data(X, y), check_count(resamples, "resamples", least=1)
    rng = np.random.RandomState(random_state)
    thetas = []
    for _ in range(resamples):
        rows = rng.randint(len(y), size=len(y))  # with replacement
        thetas.append(least_squares(X[rows], y[rows]))
    return np.array(thetas)


def percentile_interval(estimates: ArrayLike, level: float = 0.95) -> Vector:
    """The (low, high) ends of the middle share of the estimates, for each column."""
    if not 0 < level < 1:
        raise ValueError(f"level must be between 0 and 1, such as 0.95, not {level!r}.")
    tail = (1 - level) / 2
    return np.quantile(as_numbers(estimates, "estimates"), [tail, 1 - tail], axis=0)
