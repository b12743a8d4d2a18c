"""Run one notebook, and decide for each task: its points, or that it could not be judged."""

import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from nbformat import NotebookNode, from_dict
from nbgrader.utils import determine_grade, is_locked, is_solution, is_task

from helpers.classroom.assembly import assemble
from helpers.classroom.choosing import STRANGER, choose
from helpers.classroom.course import Assignment, grade_id, has_points, is_test
from helpers.classroom.files import Files, write_folder
from helpers.classroom.running import CRASH, MEMORY, NOT_RUN, TIMEOUT, Error, Reply, run_cells
from helpers.classroom.sandbox import Launcher

# Errors that may not have happened on the student's own computer.
CIRCUMSTANCES = {"ModuleNotFoundError", "FileNotFoundError", "PermissionError", "OSError"}
CIRCUMSTANCES |= {"URLError", "ConnectionError", "EOFError"}
HIDDEN = (
    "Your answer did not pass the hidden tests, which try other inputs. Look for something that "
    "holds only in the examples, and check each sentence of the task."
)


@dataclass
class Finding:
    """What became of one task. `points` is None when a person must decide."""

    points: float | None
    mistake: str = ""
    message: str = ""  # for the student: it never draws on a hidden test
    answer: str = ""


@dataclass
class Result:
    findings: dict[str, Finding] = field(default_factory=dict)
    doubts: list[str] = field(default_factory=list)  # each makes the work `needs review`
    notes: list[str] = field(default_factory=list)


def outputs_of(reply: Reply) -> list[NotebookNode]:
    """A reply in Jupyter's form. It has no stderr, which nbgrader would count as a failure."""
    outputs: list[dict] = [{"output_type": "stream", "name": "stdout", "text": reply.text}]
    outputs = outputs if reply.text else []
    for image in reply.images:
        outputs.append(
            {"output_type": "display_data", "data": {"image/png": image}, "metadata": {}}
        )
    if error := reply.error:
        details = {"ename": error.name, "evalue": error.message}
        lines = [error.where, f"{error.name}: {error.message}"]
        outputs.append({"output_type": "error", "traceback": lines, **details})
    elif reply.value:
        value = {"data": {"text/plain": reply.value}, "metadata": {}, "execution_count": None}
        outputs.append({"output_type": "execute_result", **value})
    return from_dict(outputs)


def is_hidden(error: Error, cell: NotebookNode) -> bool:
    """Whether an error came from the part of a test cell that students do not see."""
    visible, marker, _ = cell.source.lstrip().partition("BEGIN HIDDEN TESTS")
    return bool(marker) and not 0 < error.line <= visible.count("\n")


def obstacle(error: Error) -> str:
    """Why an error says nothing about whether the answer is right; "" if it does."""
    if error.name in (CRASH, NOT_RUN):
        return error.message
    if error.name == MEMORY:
        return "ran out of memory"
    return f"stopped with {error.name}: {error.message}" if error.name in CIRCUMSTANCES else ""


def explain(error: Error, cell: NotebookNode, in_answer: Error | None) -> tuple[str, str]:
    """The name of the mistake behind a failed test, and a message for the student."""
    if TIMEOUT in (error.name, in_answer and in_answer.name):
        return "endless_loop", "Your code was stopped for taking too long. Does every loop end?"
    if in_answer and not error.mistake:
        error = in_answer
    elif is_hidden(error, cell):
        return "hidden_tests", HIDDEN
    if error.name == "NotImplementedError":
        return "not_attempted", "This task was not attempted."
    if error.name == "CheckFailed":
        return error.mistake or "wrong_answer", error.message
    mistake = "wrong_answer" if error.name == "AssertionError" else "error"
    return mistake, f"{error.name}: {error.message}".removesuffix(": ")


def judge(book: NotebookNode, errors: dict[int, Error], result: Result) -> None:
    """Go down a notebook that has been run. nbgrader scores each cell from its outputs."""
    answer, in_answer = "", None
    trouble = STRANGER if STRANGER in result.doubts else ""  # it puts any later failure in doubt
    for number, cell in enumerate(book.cells):
        name, error = grade_id(cell), errors.get(number)
        place = name or f"cell {number + 1}"
        if is_solution(cell):
            answer, in_answer = cell.source, error
        if error and (error.name == TIMEOUT or error.mistake == "endless_loop"):
            result.notes.append(f"{place} ran out of time")
        if error and not is_test(cell) and obstacle(error):
            trouble = f"{place} {obstacle(error)}"
            result.notes.append(trouble)
        elif error and is_locked(cell) and not has_points(cell) and not answer:
            trouble = f"the assignment's own cell {place} stopped with {error.name}"
        if not has_points(cell):
            continue

        points = None if is_task(cell) else determine_grade(cell)[0]
        finding = result.findings[name] = Finding(points, answer="" if is_task(cell) else answer)
        if not is_test(cell) and points == 0:
            finding.mistake, finding.message = "not_attempted", "This question was not answered."
        elif is_test(cell) and error:
            finding.mistake, finding.message = explain(error, cell, in_answer)
            reason = f"{place} {obstacle(error)}" if obstacle(error) else trouble
            if reason:
                result.findings[name] = Finding(None, answer=answer)
                result.doubts.append(reason)
    result.doubts = list(dict.fromkeys(result.doubts))
    result.notes = [note for note in result.notes if note not in result.doubts]


def run_and_judge(book: NotebookNode, files: Files, launcher: Launcher, result: Result) -> None:
    code = {number: cell for number, cell in enumerate(book.cells) if cell.cell_type == "code"}
    with tempfile.TemporaryDirectory() as folder:
        write_folder(Path(folder), files)
        replies = run_cells([cell.source for cell in code.values()], Path(folder), launcher)
    for cell, reply in zip(code.values(), replies, strict=True):
        cell.outputs = outputs_of(reply)
    judge(book, {n: r.error for n, r in zip(code, replies, strict=True) if r.error}, result)


def unjudged(assignment: Assignment, doubts: list[str]) -> tuple[NotebookNode, Result]:
    """A notebook with no answers, so that marks can still be entered in Formgrader."""
    findings = {name: Finding(None) for name in assignment.points}
    return assemble([], assignment), Result(findings, doubts)


def mark(
    files: Files, problems: list[str], assignment: Assignment, launcher: Launcher
) -> tuple[NotebookNode, Result]:
    """Grade what one student handed in. Their other files lie beside the notebook as it runs."""
    cells, doubts = choose(files, assignment)
    if cells is None:
        return unjudged(assignment, problems or doubts)
    book, result = assemble(cells, assignment), Result(doubts=problems + doubts)
    beside = {name: content for name, content in files.items() if not name.endswith(".ipynb")}
    run_and_judge(book, beside | assignment.support, launcher, result)
    return book, result
