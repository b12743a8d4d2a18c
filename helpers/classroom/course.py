"""A course folder, and an assignment in it."""

from copy import deepcopy
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbgrader import preprocessors as steps
from nbgrader.api import Gradebook
from nbgrader.nbgraderformat.common import SchemaMismatchError, ValidationError
from nbgrader.utils import is_grade, is_solution, is_task

from helpers.classroom.files import digest, read_folder

COURSE_ID = "linreg-course"


def database_url(course: Path) -> str:
    return f"sqlite:///{course.resolve() / 'gradebook.db'}"


def open_gradebook(course: Path) -> Gradebook:
    return Gradebook(database_url(course), COURSE_ID)


def assignment_names(course: Path) -> list[str]:
    folders = {path.parent.name for path in course.glob("source/*/*.ipynb")}
    return sorted(name for name in folders if not name.startswith("."))


def grade_id(cell: NotebookNode) -> str:
    """nbgrader's name for a cell, or "" for an ordinary cell."""
    return cell.metadata.get("nbgrader", {}).get("grade_id", "")


def has_points(cell: NotebookNode) -> bool:
    return is_grade(cell) or is_task(cell)


def is_test(cell: NotebookNode) -> bool:
    return is_grade(cell) and not is_solution(cell) and cell.cell_type == "code"


def prepared(book: NotebookNode, *preprocessors: type) -> NotebookNode:
    book = deepcopy(book)
    for preprocessor in preprocessors:
        book, _ = preprocessor().preprocess(book, {})
    return book


def scrubbed(book: NotebookNode) -> NotebookNode:
    """Drop the places where editors keep old text: metadata, and pictures no longer shown."""
    book.metadata = {"kernelspec": book.metadata.get("kernelspec", {})}
    book.metadata.kernelspec.update(name="python3", display_name="Python 3", language="python")
    for cell in book.cells:
        kept = ("nbgrader", "editable", "deletable")
        cell.metadata = {key: cell.metadata[key] for key in kept if key in cell.metadata}
        for name in list(cell.get("attachments", {})):
            if f"attachment:{name}" not in cell.source:
                del cell.attachments[name]
    return book


class Assignment:
    """A master, and the two notebooks that nbgrader's preprocessors make from it.

    `template` has blank answers and every test. `student_copy` has no hidden tests either.
    """

    def __init__(self, course: Path, name: str) -> None:
        names = assignment_names(course)
        if not names:
            raise ValueError(f"{course} is not a course folder. Run `linreg-course release` first.")
        if name not in names:
            raise ValueError(f"There is no assignment {name!r}. Choose from: {', '.join(names)}.")
        self.course, self.name = course, name
        self.source = course / "source" / name
        files = read_folder(self.source)
        self.version = digest(files)
        self.support = {path: data for path, data in files.items() if not path.endswith(".ipynb")}
        masters = [path for path in files if path.endswith(".ipynb") and "/" not in path]
        if len(masters) != 1:
            raise ValueError(f"{self.source} must hold one notebook, not {len(masters)}.")
        self.file_name = masters[0]
        self.notebook = self.file_name.removesuffix(".ipynb")
        try:
            self.read_master(files[self.file_name].decode("utf-8-sig"))
        except (ValueError, RuntimeError, ValidationError, SchemaMismatchError) as error:
            cause = str(error).splitlines()[0]
            raise ValueError(f"{self.source / self.file_name} needs mending: {cause}") from error

    def read_master(self, text: str) -> None:
        self.master = prepared(nbformat.reads(text, as_version=4), steps.CheckCellMetadata)
        if not any(map(has_points, self.master.cells)):
            raise ValueError("no cell has points. Mark its cells in nbgrader's Create Assignment.")
        if any("### AUTOTEST" in cell.source for cell in self.master.cells):
            raise ValueError("AUTOTEST lines are not supported. Write the tests as assertions.")
        blank = prepared(self.master, steps.LockCells, steps.ClearSolutions, steps.ClearOutput)
        self.template = prepared(scrubbed(blank), steps.ComputeChecksums)
        hidden = (steps.ClearHiddenTests, steps.ClearMarkScheme, steps.ComputeChecksums)
        self.student_copy = scrubbed(prepared(self.template, *hidden))

    @property
    def points(self) -> dict[str, float]:
        cells = filter(has_points, self.template.cells)
        return {grade_id(cell): float(cell.metadata.nbgrader.points) for cell in cells}

    @property
    def tests(self) -> list[str]:
        return [grade_id(cell) for cell in self.template.cells if is_test(cell)]

    @property
    def comment_cells(self) -> dict[str, list[str]]:
        """For each task, the cells on which Formgrader takes a comment: the answers above it."""
        cells: dict[str, list[str]] = {}
        above: list[str] = []
        for cell in self.template.cells:
            if is_solution(cell) or is_task(cell):
                above.append(grade_id(cell))
            if has_points(cell):
                cells[grade_id(cell)], above = above, []
        return cells

    @property
    def received(self) -> Path:
        """Not nbgrader's `submitted`, from where its own buttons would run work unconfined."""
        return self.course / "received" / self.name

    def autograded(self, student: str) -> Path:
        return self.course / "autograded" / student / self.name / self.file_name

    def feedback(self, student: str) -> Path:
        return self.course / "feedback" / student / self.name / f"{self.notebook}.html"

    def record(self, name: str) -> Path:
        """Where the two commands remember what they have done."""
        return self.course / ".records" / self.name / name

    def output(self, ending: str) -> Path:
        return self.course / "grades" / f"{self.name}{ending}"
