"""Answers found in ways that share no code with the helpers."""

from fractions import Fraction

import numpy as np


def exact_theta(X, y, alpha=0, intercept=True):
    """Least squares or ridge in exact fractions, by Gauss-Jordan on the normal equations."""
    A = [[Fraction(1)] * intercept + [Fraction(float(v)) for v in row] for row in X]
    rows = [[*a, Fraction(float(t))] for a, t in zip(A, y, strict=True)]
    p = len(A[0])
    M = [[sum(r[i] * r[j] for r in rows) for j in range(p + 1)] for i in range(p)]
    for i in range(intercept, p):
        M[i][i] += Fraction(alpha)
    for i in range(p):
        M[i] = [v / M[i][i] for v in M[i]]
        for k in set(range(p)) - {i}:
            M[k] = [a - M[k][i] * b for a, b in zip(M[k], M[i], strict=True)]
    return np.array([float(row[-1]) for row in M])


def digits(found, true):
    """Correct significant digits in the worst coefficient, from 0 to 15."""
    worst = np.max(np.abs(found - true) / np.abs(true))
    return float(np.clip(-np.log10(max(worst, 1e-15)), 0, 15))


def problem(seed, m=40, n=3):
    """Correlated features, a non-zero intercept and noise."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(m, n)) + 0.5 * rng.normal(size=(m, 1)) + rng.uniform(-1, 1, n)
    return X, 2 + X @ rng.uniform(1, 3, n) + rng.normal(size=m)
