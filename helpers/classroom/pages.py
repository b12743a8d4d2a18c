"""The feedback pages and the class summary: single files, with no scripts and no links out."""

import io
import re
import zipfile
from collections import Counter, defaultdict
from statistics import mean, median
from textwrap import dedent

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape

from helpers.classroom.course import Assignment
from helpers.classroom.files import write
from helpers.classroom.marks import REVIEW, Mark, Standing
from helpers.classroom.sheets import figure


def outcome(mark: Mark) -> str:
    if mark.points is None:
        return "open"
    return "full" if mark.points >= mark.most else "part" if mark.points > 0 else "none"


def words(mistake: str) -> str:
    return mistake.replace("_", " ").capitalize()


def sentences(message: str) -> Markup:
    """A check's message down to its indented evidence, as HTML in which only `code` is markup."""
    return Markup(re.sub("`([^`]+)`", r"<code>\1</code>", escape(message.partition("\n  ")[0])))


def evidence(message: str) -> str:
    return dedent("".join(message.partition("\n  ")[1:])).strip()


TEMPLATES = Environment(
    loader=PackageLoader("helpers.classroom"), autoescape=True, undefined=StrictUndefined
)
TEMPLATES.filters.update({f.__name__: f for f in (figure, outcome, words, sentences, evidence)})


def write_feedback(assignment: Assignment, everyone: list[Standing]) -> None:
    """A page for each student, and all of them in a zip under the names that the download used."""
    template, most = TEMPLATES.get_template("feedback.html"), sum(assignment.points.values())
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for standing in everyone:
            receipt = standing.receipt
            page = template.render(
                name=assignment.name, one=standing, most=most, review=standing.status == REVIEW
            )
            write(assignment.feedback(receipt.student), page)
            archive.writestr(receipt.sender.return_as or f"{receipt.student}.html", page)
    write(assignment.output("-feedback.zip"), packed.getvalue())


def task_row(marks: list[Mark]) -> dict:
    decided = [mark.points for mark in marks if mark.points is not None]
    return {
        "name": marks[0].task,
        "most": marks[0].most,
        "mean": mean(decided) if decided else None,
        "counts": Counter(map(outcome, marks)),
    }


def mistake_rows(everyone: list[Standing]) -> list[dict]:
    """Each mistake in each task, commonest first, with the messages that its makers saw most."""
    messages = defaultdict(list)
    for standing in everyone:
        for mark in standing.marks:
            if mark.finding.mistake and outcome(mark) != "full":
                messages[mark.task, mark.finding.mistake].append(sentences(mark.finding.message))
    rows = [
        {"task": task, "name": name, "count": len(said), "said": Counter(said).most_common(3)}
        for (task, name), said in messages.items()
    ]
    return sorted(rows, key=lambda row: -len(messages[row["task"], row["name"]]))


def write_summary(assignment: Assignment, everyone: list[Standing]) -> None:
    scores = [one.score for one in everyone if one.status != REVIEW and one.score is not None]
    by_task = zip(*(standing.marks for standing in everyone), strict=True)
    mistakes = mistake_rows(everyone)
    page = TEMPLATES.get_template("summary.html").render(
        name=assignment.name,
        size=len(everyone),
        most=sum(assignment.points.values()),
        median=median(scores) if scores else None,
        pending=sum(one.pending > 0 for one in everyone),
        tasks=[task_row(list(marks)) for marks in by_task],
        mistakes=[row for row in mistakes if row["name"] != "not_attempted"],
        skipped=[row for row in mistakes if row["name"] == "not_attempted"],
        review=[one for one in everyone if one.status == REVIEW],
    )
    write(assignment.output("-summary.html"), page)
