"""The table of grades, and a filled-in copy of a Canvas gradebook or a Moodle worksheet."""

import csv
import io
import re
from collections.abc import Iterable
from dataclasses import dataclass

from helpers.classroom.marks import REVIEW, Standing

NUMBER = re.compile(r"-?\d+([.,]\d+)?")
IDENTITY = ("Student", "ID", "SIS User ID", "SIS Login ID", "Integration ID")


def as_text(cell: str) -> str:
    """A spreadsheet takes a cell that starts with one of these signs for a formula."""
    formula = cell.lstrip().startswith(("=", "+", "-", "@")) and cell != "-"
    return f"'{cell}" if formula and not NUMBER.fullmatch(cell) else cell


def to_csv(rows: Iterable[list[str]], delimiter: str = ",") -> str:
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter).writerows(map(as_text, row) for row in rows)
    return file.getvalue()


def figure(value: float | None) -> str:
    return "" if value is None else f"{round(value, 2):g}"


def grades_table(everyone: list[Standing], most: float, absent: list[str]) -> str:
    rows = [["student", "score", "max_score", "status", "note", "pending"]]
    for one in everyone:
        name = one.receipt.sender.name
        rows.append([name, figure(one.score), figure(most), one.status, one.note])
        rows[-1].append(figure(one.pending))
    rows += [[name, "", figure(most), "missing", "nothing was handed in", "0"] for name in absent]
    return to_csv(rows)


def squashed(text: str) -> str:
    return re.sub(r"[\W_]", "", text).casefold()


@dataclass
class Pupil:
    """A student's row of a downloaded sheet."""

    row: list[str]
    id: str
    name: str
    aliases: list[str]


class Sheet:
    """A Canvas gradebook or a Moodle grading worksheet, and the column of it to fill in."""

    def __init__(self, content: bytes, assignment: str, column: str | None) -> None:
        try:
            text = content.decode()
            self.mark = "\ufeff" if text.startswith("\ufeff") else ""
            self.delimiter = max(",;\t", key=text.partition("\n")[0].count)
            lines = io.StringIO(text.removeprefix(self.mark), newline="")
            self.header, *rows = filter(any, csv.reader(lines, delimiter=self.delimiter))
        except (ValueError, csv.Error) as error:
            raise ValueError(
                "The gradebook is not a CSV file in UTF-8. Use it as downloaded, or save it as "
                '"CSV UTF-8".'
            ) from error
        self.rows = [row + [""] * (len(self.header) - len(row)) for row in rows]
        if self.rows and "ID" in self.header[1:4]:
            self.read_canvas(assignment, column)
        elif self.rows and all(re.fullmatch(r"\D+\d+", row[0]) for row in self.rows):
            self.read_moodle(column)
        else:
            raise ValueError(
                "The gradebook is neither Canvas's (with Student and ID columns) nor Moodle's "
                "grading worksheet (whose rows start `Participant 123`)."
            )

    def find_column(self, wanted: str, among: list[str]) -> int:
        titles = {heading: squashed(re.sub(r"\(\d+\)$", "", heading)) for heading in among}
        found = [heading for heading in among if heading == wanted]
        found = found or [heading for heading in among if titles[heading] == squashed(wanted)]
        if len(found) != 1:
            raise ValueError(
                f"The gradebook has no single column called {wanted!r}. "
                f"Add --column with one of: {', '.join(map(repr, among)) or '(it has none)'}."
            )
        return self.header.index(found[0])

    def read_canvas(self, assignment: str, column: str | None) -> None:
        self.system, ids = "canvas", self.header.index("ID")
        assignments = [heading for heading in self.header if re.search(r"\(\d+\)$", heading)]
        self.column = self.find_column(column or assignment, self.header if column else assignments)
        labels = [index for index, heading in enumerate(self.header) if heading in IDENTITY]
        self.pupils = [
            Pupil(row, row[ids].strip(), row[0], [row[index] for index in labels])
            for row in self.rows
            if row[ids].strip()
        ]
        others = [row[self.column] for row in self.rows if not row[ids].strip()]
        self.maximum = next(filter(NUMBER.fullmatch, others), "")  # under Points Possible

    def read_moodle(self, column: str | None) -> None:
        """Headings are in the site's language, but the grade always precedes its maximum."""
        self.system = "moodle"
        values = [{row[index] for row in self.rows} for index in range(len(self.header))]
        fixed = [i for i, v in enumerate(values) if len(v) == 1 and NUMBER.fullmatch(min(v))]
        if column or "Grade" in self.header:
            self.column = self.find_column(column or "Grade", self.header)
        elif fixed:
            self.column = fixed[-1] - 1
        else:
            raise ValueError("The worksheet has no maximum grade. Name its grade with --column.")
        self.maximum = self.rows[0][self.column + 1] if self.column + 1 in fixed else ""
        self.pupils = [
            Pupil(row, re.sub(r"\D", "", row[0]), row[1], row[: self.column]) for row in self.rows
        ]

    def find(self, standing: Standing) -> Pupil | None:
        """By the system's id. Work from a plain folder goes by any name or id in the row."""
        sender = standing.receipt.sender
        if sender.system:
            found = [p for p in self.pupils if (self.system, p.id) == (sender.system, sender.id)]
        else:
            name = sender.name.casefold()
            found = [p for p in self.pupils if name in map(str.casefold, [p.id, *p.aliases])]
        return found[0] if len(found) == 1 else None

    def fill(self, everyone: list[Standing], most: float) -> tuple[str, list[str], list[str]]:
        """The filled-in sheet, the students in it who sent nothing, and remarks for the teacher."""
        maximum = float(self.maximum.replace(",", ".") or 0) or most
        point = "," if "," in self.maximum else "."
        pupils = [self.find(standing) for standing in everyone]
        remarks = []
        if maximum != most:
            remarks.append(f"Scores out of {most:g} were scaled to the gradebook's {maximum:g}.")
        for standing, pupil in zip(everyone, pupils, strict=True):
            name = standing.receipt.sender.name
            if pupil is None or sum(pupil is other for other in pupils) > 1:
                remarks.append(f"{name} has no row of their own in the gradebook: left out.")
            elif pupil.row[self.column].strip().upper() == "EX":
                remarks.append(f"{name} is excused in the gradebook: left so.")
            elif standing.status != REVIEW and standing.score is not None:
                scaled = standing.score * maximum / most
                pupil.row[self.column] = figure(scaled).replace(".", point)
        absent = [pupil.name for pupil in self.pupils if not any(pupil is p for p in pupils)]
        return self.mark + to_csv([self.header, *self.rows], self.delimiter), absent, remarks
