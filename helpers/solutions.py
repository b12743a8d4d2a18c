"""The three classes of lessons 03 and 04, with input checks, a trace and a strict stopping rule."""

import numpy as np
from numpy.typing import ArrayLike

from helpers.bowl import Bowl
from helpers.descent import random_start
from helpers.inputs import Matrix, Vector, as_matrix, check_data, check_finite, precision_of
from helpers.metrics import sse
from helpers.model import gradient, gradient_by_loops, predict
from helpers.stopping import StoppingRule
from helpers.trace import Trace


class LM_GD:
    """Linear regression by batch gradient descent, on whole arrays."""

    has_intercept = True
    cells_per_fit = 1e10  # about ten seconds' worth: with no max_iter, a longer fit is refused

    def __init__(
        self, learning_rate: float = 0.1, max_iter: int | None = None, random_state: int | None = 0
    ) -> None:
        self.learning_rate = learning_rate
        self.max_iter = max_iter
        self.random_state = random_state
        self.converged = False

    def fit(self, X: ArrayLike, y: ArrayLike) -> float:
        """Descend from a random start, and return the final sum of squared errors."""
        self.forget()
        columns, epsilon = column_names(X), precision_of(X)
        X, y = check_data(X, y)
        bowl = Bowl(X, y, self.has_intercept, epsilon)
        theta = random_start(len(bowl.best), self.random_state)
        affordable = min(int(self.cells_per_fit / (X.size + 2 * len(X))), 1_000_000)
        rule = StoppingRule(bowl, y, theta, self.learning_rate, self.max_iter, affordable)
        trace = Trace(bowl, theta)

        while not rule.should_stop(theta, trace.n_steps):
            theta = theta - self.learning_rate * self.gradient(X, y, theta)
            trace.record(theta, rows=len(y))

        print(rule.report(trace.n_steps))
        self.keep(theta)
        self.trace, self.converged, self.columns = trace, rule.converged, columns
        return sse(y, self.predict(X))

    def gradient(self, X: Matrix, y: Vector, theta: Vector) -> Vector:
        """The slope of J along each entry of theta = [b, *w]."""
        dw, db = gradient(X, y, theta[1:], theta[0])
        return np.concatenate(([db], dw))

    def keep(self, theta: Vector) -> None:
        """Store the answer."""
        self.b, self.w = float(theta[0]), theta[1:]

    def forget(self) -> None:
        """Drop an earlier answer, so that a fit that fails cannot be mistaken for it."""
        self.converged = False
        for name in ("w", "b", "trace"):
            self.__dict__.pop(name, None)

    def predict(self, X: ArrayLike) -> Vector:
        """The fitted model's prediction for each row of X."""
        return predict(check_new_rows(self, X), self.w, self.b if self.has_intercept else 0.0)


class LM_GD_For_Loops(LM_GD):
    """The same steps, with the gradient added up by a Python loop over the rows."""

    cells_per_fit = 1e8

    def gradient(self, X: Matrix, y: Vector, theta: Vector) -> Vector:
        b, *w = theta.tolist()
        dw, db = gradient_by_loops(X.tolist(), y.tolist(), w, b)
        return np.array([db, *dw])


class LM_GD_No_Intercept(LM_GD):
    """The same steps with no `b`. Pass `add_ones(X)`, and `w[0]` is the intercept."""

    has_intercept = False

    def gradient(self, X: Matrix, y: Vector, theta: Vector) -> Vector:
        dw, _ = gradient(X, y, theta, 0.0)
        return dw

    def keep(self, theta: Vector) -> None:
        self.w = theta


def column_names(X: object) -> list[str]:
    """The names of a DataFrame's columns. Arrays and lists have none."""
    return [str(name) for name in getattr(X, "columns", [])]


def check_new_rows(model: LM_GD, X: ArrayLike) -> Matrix:
    """X as a matrix, if the model has been fitted, and on the same columns."""
    if not hasattr(model, "trace"):
        raise ValueError("This model has not been fitted. Call fit(X, y) before predict.")
    names = column_names(X)
    if names and model.columns and names != model.columns:
        raise ValueError(f"X has the columns {names}. Pass {model.columns}, in that order.")
    return check_finite(as_matrix(X), "X")
