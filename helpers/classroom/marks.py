"""Write results into nbgrader's gradebook, and read them back with the marks made by hand."""

import json
from dataclasses import asdict, dataclass
from typing import Any

from nbformat import NotebookNode
from nbgrader import api

from helpers.classroom.course import Assignment
from helpers.classroom.files import read_json, write
from helpers.classroom.marking import Finding, Result
from helpers.classroom.received import Receipt

GRADED, PENDING, REVIEW = "graded", "written marks pending", "needs review"


@dataclass
class Mark:
    task: str
    points: float | None  # None until someone decides
    most: float
    automatic: bool
    finding: Finding
    comment: str = ""


@dataclass
class Standing:
    """Where one student stands now."""

    receipt: Receipt
    marks: list[Mark]
    status: str
    note: str

    @property
    def score(self) -> float | None:
        decided = [mark.points for mark in self.marks if mark.points is not None]
        return sum(decided) if decided else None

    @property
    def pending(self) -> float:
        return sum(mark.most for mark in self.marks if mark.points is None and not mark.automatic)


def last_run(assignment: Assignment, student: str) -> dict:
    return read_json(assignment.record(f"results/{student}.json"))


def save(
    gradebook: api.Gradebook,
    assignment: Assignment,
    receipt: Receipt,
    book: NotebookNode,
    result: Result,
    run: str,
) -> None:
    """Set the automatic scores, and leave every mark and comment made by hand as it is."""
    student, last = receipt.student, last_run(assignment, receipt.student)
    gradebook.update_or_create_student(student)
    with gradebook.db.no_autoflush:  # or SQLAlchemy warns about nbgrader's half-built rows
        (entry,) = gradebook.update_or_create_submission(assignment.name, student).notebooks
    stale = []
    for grade in entry.grades:
        finding = result.findings[grade.name]
        grade.auto_score = finding.points
        grade.needs_manual_grade = finding.points is None and grade.manual_score is None
        marked = last.get("findings", {}).get(grade.name, {}).get("answer", finding.answer)
        if grade.manual_score is not None and marked != finding.answer:
            stale.append(f"{grade.name} has changed since it was marked by hand")
    if entry.flagged:  # not yet looked at, so still true
        stale += last.get("stale", [])
    stale = sorted(set(stale))
    if stale or (result.doubts, receipt.version) != (last.get("doubts"), last.get("version")):
        ours = bool(last.get("doubts") or last.get("stale"))  # or the marker's own flag
        entry.flagged = bool(result.doubts or stale or (entry.flagged and not ours))
    gradebook.db.commit()
    write(assignment.autograded(student), json.dumps(book, indent=1))
    record = asdict(result) | {"stale": stale, "version": receipt.version, "run": run}
    write(assignment.record(f"results/{student}.json"), json.dumps(record))


def accept(gradebook: api.Gradebook, assignment: Assignment, student: str) -> None:
    """Clear the flag: the instructor has looked, and the result stands."""
    gradebook.find_submission_notebook(
        assignment.notebook, assignment.name, student
    ).flagged = False
    gradebook.db.commit()


def entries(gradebook: api.Gradebook, assignment: Assignment, *columns: Any) -> Any:
    """One query for the whole class: each row is a student's id, then the columns."""
    query = gradebook.db.query(api.SubmittedAssignment.student_id, *columns)
    query = query.select_from(api.SubmittedAssignment).join(api.Assignment)
    query = query.join(api.SubmittedNotebook, api.SubmittedAssignment.notebooks)
    return query.filter(api.Assignment.name == assignment.name)


def flags(gradebook: api.Gradebook, assignment: Assignment) -> dict[str, bool]:
    """For each student in the gradebook, whether their work is flagged in Formgrader."""
    return dict(list(entries(gradebook, assignment, api.SubmittedNotebook.flagged)))


def by_cell(
    gradebook: api.Gradebook, assignment: Assignment, table: Any, *columns: Any
) -> dict[tuple[str, str], list]:
    rows = entries(gradebook, assignment, api.BaseCell.name, *columns)
    rows = rows.join(table, table.notebook_id == api.SubmittedNotebook.id)
    rows = rows.join(api.BaseCell, api.BaseCell.id == table.cell_id)
    return {(student, cell): values for student, cell, *values in rows}


def standings(
    gradebook: api.Gradebook, assignment: Assignment, receipts: list[Receipt]
) -> list[Standing]:
    grade, flagged = api.Grade, flags(gradebook, assignment)
    scores = by_cell(
        gradebook, assignment, grade, grade.score, grade.auto_score, grade.manual_score
    )
    comments = by_cell(gradebook, assignment, api.Comment, api.Comment.manual_comment)
    points, tests, commented = assignment.points, assignment.tests, assignment.comment_cells
    everyone = []
    for receipt in receipts:
        student, marks = receipt.student, []
        last = last_run(assignment, student)
        for task, most in points.items():
            score, automatic, by_hand = scores[student, task]
            decided = None if automatic is None and by_hand is None else score
            said = [comments[student, cell][0] for cell in commented[task]]
            finding, comment = Finding(**last["findings"][task]), "\n".join(filter(None, said))
            marks.append(Mark(task, decided, most, task in tests, finding, comment))

        undecided = [mark for mark in marks if mark.points is None]
        status, notes = PENDING if undecided else GRADED, last["notes"]
        # Marking by hand every test that could not be judged is itself the review.
        reviewed = not last["stale"] and any(
            m.automatic and m.finding.points is None for m in marks
        )
        if any(mark.automatic for mark in undecided) or (flagged[student] and not reviewed):
            status = REVIEW
            notes = (last["doubts"] + last["stale"] or ["flagged in Formgrader"]) + notes
        late = ["late"] if receipt.sender.late else []
        everyone.append(Standing(receipt, marks, status, "; ".join(notes + late)))
    return everyone
