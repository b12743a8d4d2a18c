import pytest

from helpers.classroom.downloads import Sender
from helpers.classroom.marking import Finding
from helpers.classroom.marks import GRADED, Mark, Standing
from helpers.classroom.received import Receipt
from helpers.classroom.sheets import Sheet

CANVAS = """\
Student,ID,SIS Login ID,Notes,Section,Homework (5)
Points Possible,,,,,20
"Student, A",11,sa,,1,
=B,12,sb,,1,EX
"""


def scored(points, *sender):
    marks = [Mark("task", points, 20, True, Finding(points))]
    return Standing(Receipt("id", Sender(*sender), [], [], ""), marks, GRADED, "")


def test_canvas_rows_match_by_id_and_the_excused_stay_excused():
    everyone = [scored(15, "x", "canvas", id) for id in ("11", "12", "13")]
    text, absent, remarks = Sheet(CANVAS.encode(), "a1", "Homework").fill(everyone, 20)
    assert text.splitlines()[2:] == ['"Student, A",11,sa,,1,15', "'=B,12,sb,,1,EX"]
    assert absent == []
    assert "excused" in remarks[0] and "no row" in remarks[1]


def test_work_from_a_folder_matches_by_login():
    text, absent, _ = Sheet(CANVAS.encode(), "homework", None).fill([scored(7.5, "SA")], 20)
    assert ("sa,,1,7.5" in text, absent) == (True, ["=B"])


def test_a_moodle_id_never_matches_a_canvas_row():
    text, _, _ = Sheet(CANVAS.encode(), "homework", None).fill([scored(9, "x", "moodle", "11")], 20)
    assert text.splitlines() == CANVAS.replace("=B", "'=B").splitlines()


def test_a_german_worksheet_with_semicolons_and_decimal_commas():
    worksheet = (
        "\ufeffID;Vollständiger Name;Status;Bewertung;Bestwertung;Zuletzt geändert (Bewertung)\r\n"
        "Teilnehmer/in7;Schüler A;Abgegeben;;10,00;-\r\n"
        "Teilnehmer/in8;Schüler B;Abgegeben;;10,00;-\r\n"
    )
    sheet = Sheet(worksheet.encode(), "a1", None)
    text, _, remarks = sheet.fill([scored(15, "x", "moodle", "7")], 20)
    assert text == worksheet.replace(";;", ";7,5;", 1)
    assert "scaled" in remarks[0]


@pytest.mark.parametrize(
    "content, cause",
    [
        (CANVAS.encode(), r"--column with one of: 'Homework \(5\)'"),
        (CANVAS.encode("utf-16"), "UTF-8"),
        (b"name,mark\na,1\n", "neither"),
        (b"", "not a CSV"),
    ],
)
def test_a_sheet_that_cannot_be_filled_in_says_why(content, cause):
    with pytest.raises(ValueError, match=cause):
        Sheet(content, "a1", None)
