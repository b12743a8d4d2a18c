"""Every explorer as its lesson opens it, and a way to build its scene afresh."""

from helpers import explore_learning_rate, running_example
from helpers.explorers import lessons
from helpers.figures.learning_rate import DescentScene

X, y = running_example()

EXPLORERS = {
    "learning rate": (lambda: explore_learning_rate(X, y), lambda: DescentScene(X, y)),
    "line": (lessons.explore_line, lessons.LineScene),
    "gradient": (lessons.explore_gradient, lessons.GradientScene),
    "steps": (lessons.explore_steps, lessons.StepsScene),
    "four rates": (lessons.explore_rates, lessons.RatesScene),
    "scaling": (lessons.explore_scaling, lessons.ScalingScene),
    "momentum": (lessons.explore_momentum, lessons.MomentumScene),
    "collinear": (lessons.explore_collinear, lessons.CollinearScene),
    "sgd": (lessons.explore_sgd, lessons.StochasticScene),
    "outlier": (lessons.explore_outlier, lessons.OutlierScene),
    "overfitting": (lessons.explore_overfitting, lessons.OverfittingScene),
    "bootstrap": (lessons.explore_bootstrap, lessons.BootstrapScene),
}
