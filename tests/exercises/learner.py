"""Run source as a learner's notebook cell would."""

import linecache

import numpy as np

from helpers import check
from helpers.exercises.registry import TASKS


def define(source, name):
    file = f"<cell {hash(source)}>"
    linecache.cache[file] = len(source), None, source.splitlines(keepends=True), file
    names = {"np": np, "check": check}
    exec(compile(source, file, "exec"), names)
    return names[f"my_{name}"]


def answer(name, body):
    """The task's function with this body. A semicolon and a space start a new line."""
    parameters = ", ".join(TASKS[name].key.cases[0].inputs)
    lines = "".join(f"    {line}\n" for line in body.split("; "))
    return define(f"def my_{name}({parameters}):\n{lines}", name)


def edited(name, *changes):
    """The worked answer after some (old, new) replacements."""
    source = TASKS[name].source(TASKS[name].reference)
    for old, new in changes:
        assert old in source
        source = source.replace(old, new)
    return define(source, name)
