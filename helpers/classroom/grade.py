"""From a download of a class's work to grades, feedback pages and a summary."""

import json
from collections import Counter
from collections.abc import Sequence
from copy import deepcopy
from multiprocessing.pool import ThreadPool
from pathlib import Path

from nbformat import NotebookNode
from nbgrader.api import Gradebook

from helpers.classroom import marks
from helpers.classroom.course import Assignment, open_gradebook
from helpers.classroom.files import one_line, read_json, write
from helpers.classroom.limits import Limits
from helpers.classroom.marking import Result, mark, run_and_judge, unjudged
from helpers.classroom.pages import write_feedback, write_summary
from helpers.classroom.received import Receipt, receipts, receive
from helpers.classroom.release import register
from helpers.classroom.running import StartError
from helpers.classroom.sandbox import NO_SANDBOX, Launcher
from helpers.classroom.sheets import Sheet, figure, grades_table


def try_the_master(assignment: Assignment, launcher: Launcher) -> None:
    """A sandbox that will not start, or a broken test, must not become a class of zeros."""
    book, result = deepcopy(assignment.master), Result()
    try:
        run_and_judge(book, assignment.support, launcher, result)
    except StartError as error:
        advice = NO_SANDBOX if launcher.limits.confined else ""
        raise ValueError(f"Python could not be started for grading ({error}). {advice}") from error
    for task in assignment.tests:
        if result.findings[task].points != assignment.points[task]:
            outputs = [output for cell in book.cells for output in cell.get("outputs", [])]
            errors = [f"{o.ename}: {o.evalue}" for o in outputs if o.output_type == "error"]
            cause = one_line(errors[0]).strip(": ") if errors else "it earns only part"
            raise ValueError(
                f"The master itself does not pass {task} ({cause}), so nothing was graded. Mend "
                f"{assignment.source / assignment.file_name}, or raise --seconds or --memory."
            )


def run_all(
    gradebook: Gradebook, assignment: Assignment, launcher: Launcher, workers: int, again: bool
) -> None:
    """Grade the work that is new or out of date. Only this thread writes, a student at a time."""

    def run_id(receipt: Receipt) -> str:
        return f"{assignment.version} {receipt.version} {receipt.problems} {launcher.limits}"

    def is_done(receipt: Receipt) -> bool:
        saved = receipt.student in entered and assignment.autograded(receipt.student).exists()
        return saved and marks.last_run(assignment, receipt.student).get("run") == run_id(receipt)

    def attempt(receipt: Receipt) -> tuple[Receipt, NotebookNode, Result, str]:
        try:
            folder = assignment.received / receipt.student
            files = {name: (folder / name).read_bytes() for name in receipt.files}
            return receipt, *mark(files, receipt.problems, assignment, launcher), run_id(receipt)
        except Exception as error:  # it costs one student's result, and is tried again next time
            return receipt, *unjudged(assignment, [f"the grader failed: {error!r}"]), ""

    everyone, entered = receipts(assignment).values(), marks.flags(gradebook, assignment)
    waiting = [receipt for receipt in everyone if again or not is_done(receipt)]
    print(f"{len(everyone)} submissions, {len(waiting)} to run.", flush=True)
    if waiting:
        try_the_master(assignment, launcher)
    automatic = sum(assignment.points[task] for task in assignment.tests)
    with ThreadPool(workers) as pool:
        for count, (receipt, book, result, run) in enumerate(pool.imap_unordered(attempt, waiting)):
            marks.save(gradebook, assignment, receipt, book, result, run)
            earned = sum(result.findings[task].points or 0 for task in assignment.tests)
            said = f"{figure(earned)} of {automatic:g} automatic points"
            if result.doubts:
                said = f"{marks.REVIEW}: {one_line('; '.join(result.doubts))[:200]}"
            print(f"[{count + 1}/{len(waiting)}] {receipt.student}: {said}", flush=True)


def load_sheet(assignment: Assignment, path: Path | None, column: str | None) -> Sheet | None:
    """The gradebook given now, or the last one, so that its filled-in copy never goes stale."""
    copy, choice = assignment.record("gradebook.csv"), assignment.record("gradebook.json")
    if path is None and not copy.exists():
        if column:
            raise ValueError("--column names a column of a gradebook, so add --gradebook.")
        return None
    if path and path.resolve().parent == assignment.output("").resolve().parent:
        raise ValueError(f"Grading writes its own files in {path.parent}. Move {path.name} out.")
    content = (path or copy).read_bytes()
    column = column or read_json(choice).get("column")
    sheet = Sheet(content, assignment.name, column)
    write(copy, content)
    write(choice, json.dumps({"column": column}))
    return sheet


def report(assignment: Assignment, everyone: list[marks.Standing], sheet: Sheet | None) -> None:
    most = sum(assignment.points.values())
    written = {"Grades": ".csv", "Summary": "-summary.html", "Feedback": "-feedback.zip"}
    absent: list[str] = []
    remarks: list[str] = []
    if sheet:
        filled, absent, remarks = sheet.fill(everyone, most)
        written["To import"] = f"-{sheet.system}.csv"
        write(assignment.output(written["To import"]), filled)
        if any(standing.status == marks.PENDING for standing in everyone):
            remarks.append("The file to import lacks the written marks that are still pending.")
        if any(standing.status == marks.REVIEW for standing in everyone):
            remarks.append("It has no new grade for work that needs review.")
    unnamed = [one.receipt.student for one in everyone if not one.receipt.sender.return_as]
    if 0 < len(unnamed) < len(everyone):
        remarks.append(f"Not from the download, so send feedback yourself: {', '.join(unnamed)}.")
    write(assignment.output(".csv"), grades_table(everyone, most, absent))
    write_feedback(assignment, everyone)
    write_summary(assignment, everyone)

    counts = Counter([standing.status for standing in everyone] + ["missing"] * len(absent))
    print("\n" + ", ".join(f"{status}: {count}" for status, count in counts.most_common()))
    for label, ending in written.items():
        print(f"{label + ':':<11}{assignment.output(ending)}")
    for remark in remarks:
        print(remark)
    if counts[marks.PENDING] or counts[marks.REVIEW]:
        print(
            f"Next: start `jupyter lab` in {assignment.course}, mark in Nbgrader > Formgrader > "
            "Manual Grading, then run this command again without SUBMISSIONS."
        )


def grade(
    course: Path,
    name: str,
    submissions: Path | None = None,
    *,
    gradebook: Path | None = None,
    column: str | None = None,
    limits: Limits = Limits(),  # noqa: B008 (it is frozen)
    workers: int = 2,
    again: bool = False,
    accept: Sequence[str] = (),
) -> None:
    """Take in `submissions`, grade whatever has changed, and write the reports afresh."""
    assignment = Assignment(course, name)
    launcher = Launcher(limits, private=[course, *filter(None, [submissions, gradebook])])
    sheet = load_sheet(assignment, gradebook, column)
    register(assignment)
    if submissions:
        receive(assignment, submissions)
    received = list(receipts(assignment).values())
    if not received:
        raise ValueError(f"No work on {name} has been received yet. Name a zip or a folder of it.")
    ids = {label: r.student for r in received for label in (r.student, r.sender.name)}
    if unknown := [label for label in accept if label not in ids]:
        raise ValueError(f"Nothing was received from {unknown[0]!r}. Use the name in the grades.")
    with open_gradebook(course) as book:
        run_all(book, assignment, launcher, workers, again)
        for label in accept:
            marks.accept(book, assignment, ids[label])
        everyone = marks.standings(book, assignment, received)
    report(assignment, everyone, sheet)
    accepted = [ids[label] for label in accept]
    for one in everyone:
        if one.receipt.student in accepted and one.status == marks.REVIEW:
            tasks = ", ".join(m.task for m in one.marks if m.automatic and m.points is None)
            print(f"{one.receipt.student} still needs points for {tasks}. Use Formgrader.")
