"""One exercise, defined in one place, and the answer key that follows from it."""

import inspect
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any

import numpy as np

from helpers.exercises.judge import trained
from helpers.exercises.key import Case, Key, Mistake, Output
from helpers.exercises.outputs import as_output

# Each known way of writing one step of a task wrongly is a small function, chosen by a switch.
Way = Callable[..., Any]


class Slip:
    """A known mistake: its id, what to tell the learner, and the switches that make it.

    One that is `alone` is not looked for in pairs. For `at_least`, see `Mistake`.
    """

    def __init__(
        self, id: str, why: str, /, alone: bool = False, at_least: bool = False, **switches: Any
    ) -> None:
        self.id, self.why, self.switches = id, why, switches
        self.alone, self.at_least = alone or at_least, at_least


@dataclass(frozen=True)
class Task:
    """`reference` is the worked answer. Its signature and docstring make the starter.

    `imitate(*inputs, **switches)` gives what a learner who made some of the `slips` would get.
    Two slips that use different switches are also recognised together.
    """

    name: str
    lesson: int
    title: str
    statement: str
    reference: Callable[..., Any]
    returns: str  # the names of what is returned, such as "dw, db"
    cases: Sequence[Sequence[Any]]
    slips: Sequence[Slip]
    hints: Sequence[str]
    moral: str  # said of a right answer, and under the worked one
    imitate: Way = lambda *inputs, by: by(*inputs)  # by default, a slip is a whole wrong answer
    tolerance: float = 1e-6
    bug: Callable[..., Any] | None = None  # a drill starts from this faulty code
    demonstration: Sequence[Any] = ()  # and these inputs show its symptom

    def source(self, code: Callable[..., Any]) -> str:
        """Code as a learner would write it: under the task's name, with no type annotations."""
        text = inspect.getsource(code)
        text = re.sub(r"^(def|class) \w+", rf"\1 my_{self.name}", text)
        text = re.sub(r"(?s)def (\w+)\(([^)]*)\)( -> [^:]+)?:", without_annotations, text)
        return text.rstrip()

    @property
    def starter(self) -> str:
        """The source of the cell in which the learner answers."""
        if self.bug:
            code = self.source(self.bug)
        elif inspect.isclass(self.reference):
            code = (
                f'class my_{self.name}:\n    """{self.reference.__doc__}"""\n\n'
                "    def __init__(self, learning_rate=0.1, max_iter=1000): ...\n\n"
                "    def fit(self, X, y): ...\n\n    def predict(self, X): ..."
            )
        else:
            head, docstring, _ = self.source(self.reference).split('"""', 2)
            code = f'{head}"""{docstring}"""\n    ...'
        return f'{code}\n\n\ncheck("{self.name}", my_{self.name})'

    @cached_property
    def key(self) -> Key:
        """The cases, with the output of the reference and of every known mistake on each."""
        is_class = inspect.isclass(self.reference)
        names = list(inspect.signature(trained if is_class else self.reference).parameters)
        first = [self.reference] if is_class else []
        cases = []
        for inputs in self.cases:
            expected = self.output(trained if is_class else self.reference, [*first, *inputs], {})
            assert expected is not None, f"The reference of {self.name} fails on {inputs}."
            cases.append(Case(dict(zip(names[len(first) :], inputs, strict=True)), expected))

        pairs = combinations([slip for slip in self.slips if not slip.alone], 2)
        groups: list[Sequence[Slip]] = [[slip] for slip in self.slips]
        groups += [(a, b) for a, b in pairs if a.switches.keys().isdisjoint(b.switches)]
        with np.errstate(all="ignore"):
            mistakes = tuple(map(self.mistake, groups))
        returns = tuple(self.returns.split(", "))
        return Key(self.name, returns, tuple(cases), mistakes, self.tolerance, is_class, self.moral)

    def mistake(self, slips: Sequence[Slip]) -> Mistake:
        switches = {name: value for slip in slips for name, value in slip.switches.items()}
        outputs = tuple(self.output(self.imitate, inputs, switches) for inputs in self.cases)
        return Mistake(slips[0].id, tuple(slip.why for slip in slips), outputs, slips[0].at_least)

    def output(
        self, function: Callable[..., Any], inputs: Sequence[Any], switches: dict[str, Any]
    ) -> Output | None:
        """None if the function raises, as it may when it imitates a mistake."""
        try:
            return as_output(function(*inputs, **switches), len(self.returns.split(", ")))
        except (ValueError, IndexError):
            return None


def without_annotations(definition: re.Match[str]) -> str:
    parameters = re.findall(r"(\w+)(?:: [^,=]+?)?(?: ?= ?([^,\s]+))?\s*(?:,|$)", definition[2])
    return f"def {definition[1]}({', '.join('='.join(filter(None, p)) for p in parameters)}):"
