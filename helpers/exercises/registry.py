"""Every task, by name, in teaching order."""

from helpers.exercises.task import Task
from helpers.exercises.tasks import (
    bootstrap,
    closed_form,
    drills,
    fit_drills,
    gradients,
    line,
    loops,
    metrics,
    overfitting,
    rates,
    scaling,
    stochastic,
    vectors,
    whiteboard,
)

_MODULES = [line, gradients, loops, vectors, rates, scaling, closed_form, stochastic, metrics]
_MODULES += [overfitting, bootstrap, whiteboard]
_IN_ORDER = [
    task for module in _MODULES for task in vars(module).values() if isinstance(task, Task)
]

TASKS = {task.name: task for task in [*_IN_ORDER, *drills.LOOP_DRILLS, *fit_drills.FIT_DRILLS]}
