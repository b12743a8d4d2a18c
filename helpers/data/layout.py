"""Find the table among a file's rows: below any title, with or without a row of names."""

import re
from collections import Counter
from itertools import islice, zip_longest

from helpers.data.cells import FIRST_ROWS, Rows
from helpers.data.numerals import Cell, is_number, is_numeric, is_word

MOST_COLUMNS = 1000
TOTAL = re.compile(r"(grand )?(totals?|sum|mean|average):?", re.IGNORECASE)


def filled(row: list[Cell]) -> int:
    """How many cells are not blank."""
    return len(row) - row.count("")


def reach(row: list[Cell]) -> int:
    """How many cells there are, up to the last that is not blank."""
    return max(place for place, cell in enumerate(row, 1) if cell != "")


def over_numbers(row: list[Cell], below: list[list[Cell]]) -> list[Cell]:
    """The cells of a row that stand above columns of numbers."""
    columns = zip_longest(*below, fillvalue="")
    return [cell for cell, column in zip(row, columns, strict=False) if is_numeric(column)]


def is_header(number: int, row: list[Cell], below: list[list[Cell]]) -> bool:
    """Names are words above numbers. A row that could be either names or data is an error."""
    cells = over_numbers(row, below)
    words, figures = list(filter(is_word, cells)), list(filter(is_number, cells))
    counts = [str(cell) for cell in figures]
    firsts = [*range(1900, 2100), *[0] * (len(counts) > 2)]  # years, or pandas's 0, 1, 2, …
    labels = [[str(first + k) for k in range(len(counts))] for first in firsts]
    if (words and figures) or (len(counts) > 1 and counts in labels):
        raise ValueError(
            f"Row {number} could be names or data: it has {', '.join(map(str, cells[:6]))} above "
            "columns of numbers. Pass header=True if it is names, or header=False if it is data."
        )
    return bool(words) or not (cells or all(map(is_number, row)))


def count_titles(top: list[list[Cell]]) -> int:
    """How many of the first rows stand above the table."""
    usual, length = (sorted(map(size, top))[len(top) * 2 // 3] for size in (filled, len))
    whole = next((k for k, row in enumerate(top) if usual <= filled(row) <= length), 0)
    if not any(map(is_number, top[whole])) and any(
        map(is_word, over_numbers(top[whole], top[whole + 1 :]))
    ):
        return whole  # the first whole row is plainly the names
    # Otherwise, a title is what fills half of a row at most. Names may lack their first cell.
    widest = max(map(reach, top))
    return next(
        place
        for place, row in enumerate(top)
        if 2 * filled(row) > usual or (row[0] == "" and reach(row) == widest)
    )


def find_table(rows: Rows, header: bool | None) -> tuple[list[Cell], Rows]:
    """The row of names, blank if there is none, and the rows of data."""
    numbers, top = list(islice(rows, FIRST_ROWS)), list(islice(rows.values(), FIRST_ROWS))
    if (width := max(map(filled, top))) > MOST_COLUMNS:
        raise ValueError(f"The table has {width:,} columns. Keep {MOST_COLUMNS:,} at most.")
    start = 0 if header is False else count_titles(top)
    first, below = top[start], top[start + 1 :]
    if header is None:
        header = is_header(numbers[start], first, below)
        if start and not header:
            raise ValueError(
                f"Row {numbers[start - 1]} has {filled(top[start - 1])} value(s), and the data "
                f"below it has {filled(first)}. If it is a title, pass skip={numbers[:start]}. If "
                "it is names, give each column one, or pass the right separator=."
            )
    if header and len(below) > 2:
        second = [cell for cell in over_numbers(below[0], below[1:]) if cell != ""]
        if len(second) > 1 and all(map(is_word, second)):
            raise ValueError(
                f"Rows {numbers[start]} and {numbers[start + 1]} both look like names or units. "
                f"Leave one out, with skip=[{numbers[start]}] or skip=[{numbers[start + 1]}]."
            )
    return first if header else [], dict(islice(rows.items(), start + header, None))


def check_widths(names: list[Cell], rows: Rows) -> None:
    """In a text file, a row with too many or too few cells has values in the wrong columns."""
    top = list(islice(rows.values(), FIRST_ROWS))
    if names:
        usual = Counter(map(reach, top)).most_common(1)[0][0]
        width = max(reach(names), min(usual, len(names)))
    else:
        width = Counter(map(len, top)).most_common(1)[0][0]
    for number, row in rows.items():
        if len(row) < width or any(row[width:]):
            raise ValueError(
                f"Row {number} has {len(row)} cell(s), and the table has {width} column(s). Put "
                "quotes round any value that holds the separator, and NA where one is missing. "
                f"Or pass skip=[{number}] to leave the row out, or the right separator=."
            )


def check_no_total(rows: Rows) -> None:
    """A row of totals at the foot of a table would be fitted as if it were an example."""
    for number in islice(reversed(rows), 3):
        label = next(cell for cell in rows[number] if cell != "")
        others = (row for place, row in rows.items() if place < number)
        if (
            TOTAL.fullmatch(str(label))
            and any(map(is_number, rows[number]))
            and not any(label in row for row in others)
        ):
            raise ValueError(
                f"Row {number} starts with {label!r}, so it seems to sum up the others. Pass "
                f"skip=[{number}] to leave it out or, if it is data, give it another label."
            )


def column_names(header: list[Cell], width: int) -> list[str]:
    """A different name for each column: blanks get "column 3", and repeats get "x (2)"."""
    names: list[str] = []
    for place, cell in zip_longest(range(1, width + 1), header[:width], fillvalue=""):
        name = stem = " ".join(str(cell).split()) or f"column {place}"
        copies = 1
        while name in names:
            copies += 1
            name = f"{stem} ({copies})"
        names.append(name)
    return names
