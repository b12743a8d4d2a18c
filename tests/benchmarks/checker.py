"""The slowest checks, against the 100 ms that a check may take.

    python -m tests.benchmarks.checker [task ...]

A first check also builds the task's answer key. Each figure is the median of five.
"""

import statistics
import sys
import timeit
from functools import partial

from helpers import check
from helpers.exercises.registry import TASKS
from tests.exercises.learner import define


def endless(*inputs, **settings):
    while True:
        pass


def milliseconds(task, answer, first):
    def forget():
        if first:
            vars(task).pop("key", None)

    runs = timeit.repeat(lambda: check(task.name, answer), forget, repeat=5, number=1)
    return 1000 * statistics.median(runs)


def main(names):
    times = {}
    for task in map(TASKS.get, names or TASKS):
        source = task.source(task.reference)
        right = define(source, task.name)
        wrong = define(source.replace("return ", "return 1.5 * np.pi, "), task.name)
        for kind, answer, first in [
            ("right, first check", right, True),
            ("wrong, first check", wrong, True),
            ("right, later check", right, False),
            ("endless, later check", partial(endless), False),
        ]:
            times.setdefault(kind, []).append((milliseconds(task, answer, first), task.name))
    for kind, measured in times.items():
        worst, name = max(measured)
        median = statistics.median(time for time, _ in measured)
        print(
            f"{kind:21} median {median:5.1f} ms, worst {worst:5.1f} ms ({name}), "
            f"{worst / 100:.2f} of the limit"
        )


if __name__ == "__main__":
    main(sys.argv[1:])
