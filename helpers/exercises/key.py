"""An answer key: all that is needed to judge an answer, as data, with no reference function."""

import json
from dataclasses import asdict, dataclass
from typing import Any

import numpy as np

Output = tuple[np.ndarray, ...]  # one array of floats for each thing that the function returns


@dataclass(frozen=True)
class Case:
    """The inputs by name, in the order in which they are passed, and the right output."""

    inputs: dict[str, Any]
    expected: Output


@dataclass(frozen=True)
class Mistake:
    """A known mistake, and the output that it gives on each case.

    An output of None means "anything but the right output": the mistake raises there, or gives
    rounding noise. With `at_least`, an answer matches if it reaches the output on any one case.
    In `why`, {m} and {n} stand for the rows and columns of the first input of the case shown.
    """

    id: str
    why: tuple[str, ...]  # one paragraph for each slip that it is made of
    outputs: tuple[Output | None, ...]
    at_least: bool = False


@dataclass(frozen=True)
class Key:
    """The first case that an answer fails is the one shown, so the smallest comes first."""

    name: str
    returns: tuple[str, ...]  # the names of the parts of the output
    cases: tuple[Case, ...]
    mistakes: tuple[Mistake, ...] = ()
    tolerance: float = 1e-6  # relative
    is_class: bool = False  # the answer is a class, used as `judge.trained` uses it
    praise: str = ""  # said of a right answer

    def to_json(self) -> str:
        return json.dumps(asdict(self), default=encode)

    @classmethod
    def from_json(cls, text: str) -> "Key":
        data = json.loads(text, object_hook=decode)
        data["returns"] = tuple(data["returns"])
        data["cases"] = tuple(Case(c["inputs"], tuple(c["expected"])) for c in data["cases"])
        data["mistakes"] = tuple(
            Mistake(
                m["id"], tuple(m["why"]), tuple(o and tuple(o) for o in m["outputs"]), m["at_least"]
            )
            for m in data["mistakes"]
        )
        return cls(**data)


def encode(value: np.ndarray | np.poly1d) -> dict[str, Any]:
    """The two kinds of input that JSON lacks: arrays, and polynomials, which serve as functions."""
    if isinstance(value, np.poly1d):
        return {"$polynomial": value.coeffs.tolist()}
    return {"$array": value.tolist(), "dtype": value.dtype.name}


def decode(data: dict[str, Any]) -> Any:
    if "$polynomial" in data:
        return np.poly1d(data["$polynomial"])
    return np.array(data["$array"], data["dtype"]) if "$array" in data else data
