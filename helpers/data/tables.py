"""Read a table as people really save it, or say what is unclear about it."""

import os
from collections.abc import Collection, Sequence
from itertools import zip_longest
from pathlib import Path

import pandas as pd

from helpers.data.cells import check_bytes, decode, find_separator, read_workbook, split
from helpers.data.layout import check_no_total, check_widths, column_names, find_table
from helpers.data.numerals import MISSING, Cell, as_numbers, decimal_marks, is_numeric

File = str | os.PathLike[str] | bytes | bytearray | memoryview


def read_table(
    path: File,
    *,
    separator: str | None = None,
    decimal: str | None = None,
    header: bool | None = None,
    skip: Collection[int] = (),
    sheet: str | None = None,
    as_text: bool = False,
) -> pd.DataFrame:
    """A CSV, TSV, space-separated or .xlsx file, or its bytes, with numbers as numbers.

    The layout is worked out from the file. Where it cannot be, the error names the argument
    that settles it. `skip` lists rows to leave out, counting from 1 as a spreadsheet does.
    `as_text=True` converts nothing, so that an id such as 007 keeps its zeros.
    """
    check_options(separator, decimal, header, skip)
    data = read_bytes(path)
    if data.startswith(b"PK\x03\x04"):
        rows, separator = read_workbook(data, sheet), None
    else:
        text = decode(data)
        separator = separator or find_separator(text)
        rows = split(text, separator)
    for number in skip:
        rows.pop(number, None)
    top, rows = find_table(rows, header) if rows else ([], rows)
    if not rows:
        raise ValueError("The file has no rows of data. Check that it was saved in full.")
    if separator:
        check_widths(top, rows)
    check_no_total(rows)

    cells = [
        (name, column)
        for name, *column in zip_longest(top, *rows.values(), fillvalue="")
        if name != "" or column.count("") < len(column)
    ]
    names = column_names([name for name, _ in cells], len(cells))
    columns: dict[str, Sequence[Cell]] = {n: c for n, (_, c) in zip(names, cells, strict=True)}
    if as_text:
        return pd.DataFrame({name: list(map(str, column)) for name, column in columns.items()})
    return convert(columns, list(rows), separator, decimal)


def convert(
    columns: dict[str, Sequence[Cell]], rows: list[int], separator: str | None, decimal: str | None
) -> pd.DataFrame:
    """The table. `attrs["stray_rows"]` says where in the file a column of numbers has words."""
    numeric = {name: column for name, column in columns.items() if is_numeric(column)}
    marks = dict.fromkeys(numeric, decimal) if decimal else decimal_marks(numeric, separator)
    table = pd.DataFrame(
        {
            name: as_numbers(name, column, marks[name])
            if name in numeric
            else pd.Series([float("nan") if cell in MISSING else str(cell) for cell in column])
            for name, column in columns.items()
        }
    )
    strays: dict[str, dict[str, int]] = {}
    for name in table[list(numeric)].select_dtypes(exclude="number"):
        found = strays[str(name)] = {}
        for row, value in zip(rows, table[name], strict=True):
            if isinstance(value, str) and len(found) < 10:
                found.setdefault(value, row)
    table.attrs = {"stray_rows": strays} if strays else {}
    return table


def read_bytes(path: File) -> bytes:
    """The contents of a file that is within the size limit."""
    if isinstance(path, bytes | bytearray | memoryview):
        check_bytes(len(path))
        return bytes(path)
    if not isinstance(path, str | os.PathLike):
        raise ValueError(f"Pass a file's path or its bytes, not a {type(path).__name__}.")
    file = Path(path).expanduser()
    if not file.is_file():
        raise FileNotFoundError(
            f"There is no file {file.absolute()}. Put it there, or give its full path."
        )
    check_bytes(file.stat().st_size)
    return file.read_bytes()


def check_options(separator: object, decimal: object, header: object, skip: object) -> None:
    """Refuse options that would otherwise be taken to mean something else."""
    if separator is not None and not (isinstance(separator, str) and len(separator) == 1):
        raise ValueError(f'separator must be one character, such as ";" or " ", not {separator!r}.')
    if decimal not in (None, ".", ","):
        raise ValueError(f'decimal must be "." or ",", not {decimal!r}.')
    if not isinstance(header, bool | None):
        raise ValueError(f"header must be True or False, not {header!r}. To drop rows, use skip=.")
    if not isinstance(skip, Collection) or not all(isinstance(n, int) and n > 0 for n in skip):
        raise ValueError(f"skip must list row numbers from 1, such as [1, 2], not {skip!r}.")
