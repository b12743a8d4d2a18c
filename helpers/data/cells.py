"""From the bytes of a file to rows of cells, each under its row number in the file."""

import csv
import io
import math
import re
import unicodedata
import zipfile
from collections import Counter
from itertools import islice

import pandas as pd
from charset_normalizer import from_bytes

from helpers.data.numerals import Cell, is_number

Rows = dict[int, list[Cell]]

MOST_BYTES = 50_000_000
FIRST_ROWS = 200  # enough to see how a file is laid out


def check_bytes(size: int, what: str = "The file") -> None:
    """Refuse a file that is past the limit, before reading it."""
    if size > MOST_BYTES:
        raise ValueError(
            f"{what} is {size / 1e6:,.1f} MB, and the limit is {MOST_BYTES / 1e6:.0f} MB. Save "
            "fewer rows, or load it with pandas and pass that table on."
        )


def decode(data: bytes) -> str:
    """The text of a file."""
    # No threshold: a table of numbers and symbols would otherwise be rejected as garbled prose.
    matches = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=math.inf)
    match = min(matches, key=lambda m: m.encoding == "cp1252", default=None)  # the last resort
    if match is None or "\0" in str(match):
        raise ValueError(
            "This is not an .xlsx workbook, or text in UTF-8, UTF-16 or Windows-1252. "
            "Save it from your spreadsheet as CSV UTF-8 or as .xlsx."
        )
    return unicodedata.normalize("NFC", str(match)).lstrip("\ufeff")


def split(text: str, separator: str, most: int | None = None) -> Rows:
    """The rows that are not empty. The separator " " stands for any run of spaces and tabs."""
    lines = list(islice(io.StringIO(text, newline=None), most))
    if separator == " ":
        lines = [line.replace("\t", " ").strip() + "\n" for line in lines]
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    rows: Rows = {}
    first = 1
    try:
        for row in reader:
            if most is None and row and "\n" in "".join(row):  # a line break, or a lone quote?
                record = lines[first - 1 : reader.line_num]
                list(csv.reader(record, reader.dialect, strict=True))
            if any(cells := list(map(str.strip, row))):
                rows[first] = [*cells]
            first = reader.line_num + 1
    except csv.Error:
        if most is None:
            raise ValueError(
                f'Row {first} opens a quote (") that is not closed. Close it or remove it.'
            ) from None
    return rows


def find_separator(text: str) -> str:
    """The separator that cuts the most rows into the same number of cells."""
    trials = {mark: list(split(text[:1_000_000], mark, FIRST_ROWS).values()) for mark in "\t;,| "}

    def agreement(mark: str) -> int:
        return max(Counter(len(row) for row in trials[mark] if len(row) > 1).values(), default=0)

    def digits(mark: str) -> int:
        rows = [row for row in trials[mark] if len(row) > 1]
        return sum(len(str(cell)) for row in rows for cell in row if is_number(cell))

    best = max("\t;,|", key=agreement)
    # Spaces also occur inside names, so they must prove themselves by uncovering more numbers.
    if agreement(" ") >= max(agreement(best), 2) and digits(" ") > digits(best):
        return " "
    return best


def sheet_rows(sheet: pd.DataFrame) -> Rows:
    """The rows that are not empty. Dates and TRUE or FALSE become text."""

    def cell(value: object) -> Cell:
        if isinstance(value, int | float) and not isinstance(value, bool):
            return value if value == value else "#N/A"
        text = re.sub(" 00:00:00$", "", str(value))
        return unicodedata.normalize("NFC", text).strip()

    rows = {number: list(map(cell, row)) for number, row in enumerate(sheet.to_numpy(), 1)}
    return {number: row for number, row in rows.items() if set(row) - {""}}


def read_workbook(data: bytes, sheet: str | None) -> Rows:
    """The rows of the named sheet, or of the only one that holds a table."""
    try:
        unpacked = sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist())
    except zipfile.BadZipFile:
        raise ValueError("The workbook is damaged. Save or download it again.") from None
    check_bytes(unpacked, "Unpacked, the workbook")
    try:
        book = pd.read_excel(
            io.BytesIO(data), None, header=None, dtype=object, na_filter=False, engine="openpyxl"
        )
    except Exception as error:  # openpyxl has no error class of its own for a bad file
        raise ValueError("This is not a readable .xlsx workbook. Save it as one.") from error
    if sheet is None:
        filled = [name for name, cells in book.items() if cells.size]
        wide = [name for name in filled if min(book[name].shape) > 1] or filled
        tables = [name for name in wide if book[name].head(50).map(is_figure).any(axis=None)]
        if len(names := tables or wide) > 1:
            raise ValueError(f"The sheets {names} all hold tables. Pass sheet={names[0]!r}, say.")
        sheet = (names or list(book))[0]
    if sheet not in book:
        raise ValueError(f"There is no sheet {sheet!r}. Choose from {list(book)}.")
    return sheet_rows(book[sheet])


def is_figure(value: object) -> bool:
    """Is this workbook cell a number, stored as one or as text?"""
    return is_number(str(value))
