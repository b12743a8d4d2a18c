"""Every explorer as its lesson opens it, and a way to build its scene afresh."""

from helpers import explore_learning_rate, running_example
from helpers.figures.learning_rate import DescentScene

X, y = running_example()

EXPLORERS = {
    "learning rate": (lambda: explore_learning_rate(X, y), lambda: DescentScene(X, y)),
}
