"""Make a course folder, and keep the students' copies in step with the masters."""

import json
import shutil
from copy import deepcopy
from pathlib import Path

import nbformat
from nbgrader.preprocessors import SaveCells

from helpers.classroom.course import (
    COURSE_ID,
    Assignment,
    assignment_names,
    database_url,
    open_gradebook,
)
from helpers.classroom.files import digest, read_folder, read_json, set_aside, write, write_folder
from helpers.paths import NOTEBOOKS

CONFIG = f"""\
from pathlib import Path

c = get_config()  # noqa: F821
c.CourseDirectory.course_id = "{COURSE_ID}"
c.CourseDirectory.root = str(Path(__file__).resolve().parent)
# nbgrader's own feedback pages would otherwise show the hidden tests.
c.GenerateFeedback.preprocessors = [
    "nbgrader.preprocessors.GetGrades",
    "nbgrader.preprocessors.ClearHiddenTests",
    "nbgrader.preprocessors.ClearMarkScheme",
    "nbgrader.preprocessors.ClearOutput",
    "nbconvert.preprocessors.CSSHTMLHeaderPreprocessor",
]
"""


def register(assignment: Assignment) -> None:
    """Put the assignment's cells and points in nbgrader's gradebook, unless they are there."""
    record = assignment.record("registered.json")
    with open_gradebook(assignment.course) as gradebook:
        entry = gradebook.update_or_create_assignment(assignment.name)
        names = [notebook.name for notebook in entry.notebooks]
        if names and read_json(record).get("version") == assignment.version:
            return
        for name in set(names) - {assignment.notebook}:
            if entry.submissions:
                raise ValueError(
                    f"Work has been graded against {name}.ipynb. "
                    f"Give the master in {assignment.source} that name again."
                )
            gradebook.remove_notebook(name, assignment.name)
    where = {"assignment": assignment.name, "notebook": assignment.notebook}
    resources = {"nbgrader": where | {"db_url": database_url(assignment.course)}}
    try:
        SaveCells().preprocess(deepcopy(assignment.template), resources)
    except RuntimeError as error:
        raise ValueError(
            f"{error}. Undo that change in {assignment.source}: the text and points of its cells "
            "may still be edited."
        ) from error
    write(record, json.dumps({"version": assignment.version}))


def write_student_copy(assignment: Assignment) -> str:
    """Bring release/NAME up to date, and say what was done."""
    folder, record = assignment.course / "release" / assignment.name, assignment.record("copy.json")
    last = read_json(record)
    if last.get("version") == assignment.version and (folder / assignment.file_name).exists():
        return "unchanged"
    done = "written"
    if folder.exists() and digest(read_folder(folder)) != last.get("written"):
        kept = set_aside(folder, assignment.course / "replaced" / "release" / assignment.name)
        done += f"; your edited copy is now in {kept}"
    elif folder.exists():
        shutil.rmtree(folder)
    book = nbformat.writes(assignment.student_copy).encode()
    files = assignment.support | {assignment.file_name: book}
    write_folder(folder, files)
    write(record, json.dumps({"version": assignment.version, "written": digest(files)}))
    return done


def release(course: Path) -> None:
    """Copy in the masters that the folder has never had, and make every student copy."""
    course.mkdir(parents=True, exist_ok=True)
    if not (course / "nbgrader_config.py").exists():
        write(course / "nbgrader_config.py", CONFIG)
    with open_gradebook(course) as gradebook:
        known = {assignment.name for assignment in gradebook.assignments}
    for master in sorted(NOTEBOOKS.glob("assignments/*.ipynb")):
        folder = course / "source" / master.stem
        if master.stem not in known and not folder.exists():
            write(folder / master.name, master.read_bytes())

    for assignment in [Assignment(course, name) for name in assignment_names(course)]:
        register(assignment)
        done = write_student_copy(assignment)
        copy = course / "release" / assignment.name / assignment.file_name
        print(f"{copy} ({sum(assignment.points.values()):g} points): {done}")
    print(f"Hand out those notebooks. The masters, with the answers, are in {course / 'source'}.")
