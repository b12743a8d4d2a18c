"""A class of 40 with every awkward case, and what happens on the days after."""

import html
import zipfile

import nbformat
import pytest
from nbformat.v4 import new_markdown_cell

from helpers.classroom import marks
from helpers.classroom.course import open_gradebook
from helpers.classroom.files import read_folder
from tests.classroom.classes import LOSS, NAME, WRITTEN, Work, canvas, make_class, moodle

CLASS = make_class(40)


@pytest.fixture(scope="module")
def graded(new_course):
    course = new_course()
    download, gradebook = canvas(course.folder.parent, CLASS)
    return course, course.grade(download, gradebook=gradebook, seconds=2)


@pytest.mark.parametrize("n", range(1, 41), ids=[case.label for case in CLASS])
def test_each_student_gets_the_right_result(graded, n):
    (course, rows), case, student = graded, CLASS[n - 1], f"student{n:02}_{1000 + n}"
    row, imported = rows[student], course.table(f"{NAME}-canvas.csv")[n + 1]
    score = "" if case.score is None else str(case.score)
    assert (row["score"], row["status"]) == (score, case.status)
    assert case.note in row["note"]
    assert imported["A1 Gradients (8)"] == ("" if case.status == marks.REVIEW else score)
    assert (imported["ID"], imported["Quiz (7)"]) == (str(1000 + n), "7.50")
    page = course.page(student)
    assert not case.mistake or f"<b>{case.mistake.replace('_', ' ').capitalize()}.</b>" in page
    assert "seed=" not in page
    nbformat.validate(course.notebook(student))
    assert (course.folder / f"autograded/{student}/{NAME}/{NAME}.ipynb").stat().st_size < 100_000


def test_the_class_as_a_whole(graded):
    course, rows = graded
    assert list(rows["Student, 41"].values())[1:4] == ["", "20", "missing"]
    assert rows["student01_1001"]["note"] == "late"
    summary = (course.folder / f"grades/{NAME}-summary.html").read_text("utf-8")
    assert "Needing review: 7" in summary
    assert summary.index("Divisor") < summary.index("Shares squared")
    with zipfile.ZipFile(course.folder / f"grades/{NAME}-feedback.zip") as archive:
        assert len(archive.namelist()) == 40
        assert "student02_1002_1000_feedback.html" in archive.namelist()


def test_a_moodle_class(course):
    cases = [c for c in CLASS if c.label in ("renamed", "syntax error", "corrupt")]
    download, worksheet = moodle(course.folder.parent, cases)
    course.grade(download, gradebook=worksheet)
    assert [row["Grade"] for row in course.table(f"{NAME}-moodle.csv")] == ["80", "70", "", ""]
    with zipfile.ZipFile(course.folder / f"grades/{NAME}-feedback.zip") as archive:
        assert "Student 01_2001_assignsubmission_file/feedback.html" in archive.namelist()


def by_hand(course, student, task=WRITTEN, score=3, comment=None):
    """Change the rows that Formgrader changes."""
    with open_gradebook(course.folder) as book:
        book.find_grade(task, NAME, NAME, student).manual_score = score
        if comment:
            book.find_comment(task, NAME, NAME, student).manual_comment = comment
        book.db.commit()


def test_marks_made_by_hand_outlast_regrading(course):
    crash = Work().first_line("import os; os._exit(1)")
    rows = course.grade({"a": Work().sent(), "b": crash.sent()})
    assert (rows["a"]["pending"], rows["b"]["status"]) == ("4", marks.REVIEW)
    by_hand(course, "a", comment="Say <why>.")
    by_hand(course, "b")
    by_hand(course, "b", "weighted_loss", 1.5)
    rows = course.grade(again=True)
    assert [(r["score"], r["status"], r["pending"]) for r in rows.values()] == [
        ("19", "graded", "0"),
        ("18.5", "graded", "0"),
    ]
    assert "Say &lt;why&gt;." in course.page("a")


def test_a_second_submission_replaces_the_first_and_questions_an_old_mark(course):
    first = Work().set(LOSS, "")
    course.grade({"a": first.sent(), "b": first.sent()})
    by_hand(course, "a"), by_hand(course, "b")
    course.grade({"a": Work().sent(), "b": Work().set(WRITTEN, "I have changed my mind.").sent()})
    rows = course.grade(again=True)
    assert (rows["a"]["score"], rows["a"]["status"]) == ("19", "graded")
    assert rows["b"]["status"] == marks.REVIEW
    assert "changed since it was marked" in rows["b"]["note"]
    assert first.bytes in read_folder(course.folder / "replaced").values()
    assert course.grade(accept=["b"])["b"]["status"] == "graded"
    assert course.grade(again=True)["b"]["status"] == "graded"
    with pytest.raises(ValueError, match="Nothing was received from 'c'"):
        course.grade(accept=["c"])


def test_accepting_work_that_has_no_points_says_what_is_left_to_do(course, capsys):
    rows = course.grade({"a": {"a.ipynb": b"not a notebook"}}, accept=["a"])
    assert rows["a"]["status"] == marks.REVIEW
    assert "a still needs points for weighted_loss" in capsys.readouterr().out


def test_feedback_that_cannot_go_back_through_canvas_is_listed(course, capsys):
    course.grade(canvas(course.folder.parent, CLASS[:1])[0])
    assert "send feedback yourself" not in capsys.readouterr().out
    course.grade({"latecomer": Work().sent()})
    assert "send feedback yourself: latecomer." in capsys.readouterr().out


def test_grading_resumes_and_leaves_the_submissions_alone(course, monkeypatch, capsys):
    save, saved = marks.save, []

    def interrupted(*arguments):
        if len(saved) == 2:
            raise KeyboardInterrupt
        saved.append(save(*arguments))

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(marks, "save", interrupted)
        course.grade({student: Work().sent() for student in "abc"})
    rows = course.grade(course.inbox)
    assert "3 submissions, 1 to run" in capsys.readouterr().out
    assert [row["score"] for row in rows.values()] == ["16"] * 3
    assert read_folder(course.inbox) == {f"{s}/{NAME}.ipynb": Work().bytes for s in "abc"}


def test_a_fault_in_the_grader_is_no_zero_and_is_tried_again(course, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("helpers.classroom.marking.choose", lambda *_: 1 / 0)
        row = course.grade({"a": Work().sent()})["a"]
    assert (row["score"], row["status"]) == ("", marks.REVIEW)
    assert "ZeroDivisionError" in row["note"]
    assert course.grade()["a"]["status"] == marks.PENDING


def test_answers_in_unexpected_places_count(course):
    right = Work().cells[Work().index(LOSS)].source
    stub = Work(blank=True).cells[Work().index(LOSS)].source
    as_text = Work()
    as_text.cells[as_text.index(LOSS)].cell_type = "markdown"
    essay = Work().set(WRITTEN, "YOUR ANSWER HERE").add(WRITTEN, new_markdown_cell("They cancel."))
    sent = {
        "own_cell": Work().add(LOSS, right).delete(LOSS).delete("weighted_loss"),
        "below_test": Work().set(LOSS, stub).copy(LOSS, right, after="weighted_loss"),
        "second_try": Work().set(LOSS, "weighted_loss = 0").copy(LOSS, right),
        "as_text": as_text,
        "essay_below": essay,
        "setup_deleted": Work().delete("setup"),
        "magics": Work().add("setup", "%time 1\n!echo hello\nexit()\n%pip install numpy"),
    }
    rows = course.grade({student: work.sent() for student, work in sent.items()})
    assert {s: (r["score"], r["pending"]) for s, r in rows.items()} == dict.fromkeys(
        sent, ("16", "4")
    )


def test_feedback_says_nothing_of_the_hidden_inputs(course):
    work = Work().first_line("assert len(y) < 9, f'LEAK{len(y)}'")
    assert course.grade({"a": work.sent()})["a"]["score"] == "14"
    page = html.unescape(course.page("a"))
    assert "did not pass the hidden tests" in page
    assert "LEAK9" not in page
    assert "LEAK9" in nbformat.writes(course.notebook("a"))  # the marker does see it


def test_a_students_text_stays_text(course):
    tag = "<img src=x onerror=alert(1)>"
    work = Work().set(WRITTEN, tag).first_line(f"raise ValueError('{tag}')")
    work.add("setup", f"from IPython.display import HTML; HTML('{tag}')")
    assert list(course.grade({"=1+1": work.sent()})) == ["'=1+1"]
    assert "<img" not in course.page("1_1")
    assert "<img" not in (course.folder / f"grades/{NAME}-summary.html").read_text("utf-8")
    for cell in course.notebook("1_1").cells:
        assert cell.cell_type == "code" or "<img" not in cell.source
        assert not any("text/html" in out.get("data", {}) for out in cell.get("outputs", []))


def test_the_marker_sees_a_students_plot(course):
    plot = "%matplotlib inline\nimport matplotlib.pyplot as plt\nplt.plot([1, 2]);"
    course.grade({"a": Work().add("setup", plot).sent()})
    (output,) = course.notebook("a").cells[2].outputs
    assert output.data["image/png"].startswith("iVBOR")
