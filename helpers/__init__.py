"""The small functions, classes and explorers that the lessons are built from.

Importing this package loads numpy alone. Names that need matplotlib, pandas or scikit-learn
load when they are first used.
"""

from importlib import import_module
from typing import Any

_NAMES_BY_MODULE = {
    "model": "predict predict_row errors loss gradient gradient_by_loops add_ones",
    "metrics": "sse mse rmse mae r2",
    "descent": "step random_start descend numerical_gradient",
    "trace": "Trace",
    "curvature": "hessian curvatures critical_rate zigzag_rate best_rate condition_number",
    "scaling": "Scaler",
    "closed_form": "normal_equation nonzero_svd pseudoinverse least_squares",
    "stochastic": "sgd sampled_batches shuffled_batches constant_rate decaying_rate safe_row_rate",
    "momentum": "momentum_step best_momentum momentum_factor momentum_descent",
    "validation": "split_rows cross_validate",
    "ridge": "polynomial_features fit_ridge ridge_gradient",
    "robust": "huber_gradient absolute_gradient fit_huber absolute_line",
    "bootstrap": "bootstrap_thetas percentile_interval",
    "data.prepare": "prepare",
    "explorers.lessons": (
        "explore_line explore_gradient explore_steps explore_rates explore_scaling "
        "explore_momentum explore_collinear explore_sgd explore_outlier explore_overfitting "
        "explore_bootstrap"
    ),
    "explorers.own_data": "explore_table",
    "failures": "FitError DivergenceError",
    "solutions": "LM_GD LM_GD_For_Loops LM_GD_No_Intercept",
    "estimator": "LinearModel",
    "source": "show",
    "data.sets": "running_example five_points penguins diabetes anscombe wave",
    "data.tables": "read_table",
    "exercises": "exercise check hint solution symptom",
    "explorers.learning_rate": "explore_learning_rate",
}
_MODULE_OF = {name: home for home, names in _NAMES_BY_MODULE.items() for name in names.split()}
__all__ = list(_MODULE_OF)


def __getattr__(name: str) -> Any:
    if name not in _MODULE_OF:
        raise AttributeError(f"module 'helpers' has no attribute {name!r}")
    globals()[name] = getattr(import_module(f"helpers.{_MODULE_OF[name]}"), name)
    return globals()[name]


def __dir__() -> list[str]:
    return __all__
