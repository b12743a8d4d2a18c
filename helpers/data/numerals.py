"""Numbers as people type them: 1,234.5 or 1.234,5 or 1 234,5, perhaps with a currency sign."""

import math
import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice

import numpy as np
import pandas as pd

Cell = str | float  # a workbook holds real numbers; a text file holds only text

MISSING = {"", "?", "NA", "N/A", "n/a", "na", "NaN", "nan", "NULL", "null"}
MISSING |= {"#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NUM!", "#NAME?"}
SAMPLE = 1000  # the values of a column that decide how all of it is read
CURRENCIES = "$€£¥"
TYPOGRAPHIC = str.maketrans("−－０１２３４５６７８９．", "--0123456789.")
ACCOUNTANTS_MINUS = re.compile(r"\((.+)\)|(.+)-")  # (12) and 12- both mean -12


def spelling(point: str, comma: str) -> re.Pattern[str]:
    """A number, given its decimal mark and its thousands mark."""
    whole = rf"[0-9]+|[1-9][0-9]{{0,2}}(?:[{comma} '’\xa0\u202f][0-9]{{3}})+"
    digits = rf"(?:{whole})(?:[{point}][0-9]*)?|[{point}][0-9]+"
    money = rf"(?:\s?[{CURRENCIES}]\s?)?"
    return re.compile(rf"([-+]?){money}({digits})([eE][-+]?[0-9]+)?{money}")


SPELLINGS = {".": spelling(".", ","), ",": spelling(",", ".")}


def number(cell: Cell, decimal: str) -> float | None:
    """The number in a cell, or None if it holds something else."""
    if not isinstance(cell, str):
        return cell
    if not cell.isascii():
        cell = cell.translate(TYPOGRAPHIC)
    if cell.endswith((")", "-")) and (owed := ACCOUNTANTS_MINUS.fullmatch(cell)):
        cell = f"-{owed[1] or owed[2]}"
    if match := SPELLINGS[decimal].fullmatch(cell):
        sign, digits, exponent = match.groups("")
        digits = re.sub(f"[^0-9{decimal}]", "", digits).replace(",", ".")
        return float(sign + digits + exponent)
    return None


def is_number(cell: Cell) -> bool:
    """Is it a number, with either decimal mark?"""
    return any(number(cell, mark) is not None for mark in ".,")


def is_word(cell: Cell) -> bool:
    """Is it neither a number nor missing?"""
    return cell not in MISSING and not is_number(cell)


def sample(column: Sequence[Cell]) -> list[Cell]:
    """The first values that are not missing."""
    return list(islice((cell for cell in column if cell not in MISSING), SAMPLE))


def is_numeric(column: Sequence[Cell]) -> bool:
    """Are at least half of the values numbers?"""
    cells = sample(column)
    return 2 * sum(map(is_number, cells)) >= len(cells) > 0


def decimal_marks(columns: dict[str, Sequence[Cell]], separator: str | None) -> dict[str, str]:
    """Each column's decimal mark. 12,5 or 0.25 settles it, but 1,234 could be either."""
    settled, doubtful = {}, {}
    for name, column in columns.items():
        readings = [(cell, number(cell, "."), number(cell, ",")) for cell in sample(column)]
        unequal = [reading for reading in readings if reading[1] != reading[2]]
        points = sum(as_comma is None for _, _, as_comma in unequal)
        commas = sum(as_point is None for _, as_point, _ in unequal)
        if points or commas:
            settled[name] = "," if commas > points else "."
        elif unequal:
            doubtful[name] = str(unequal[0][0])

    elsewhere = set(settled.values())
    usual = next(iter(elsewhere)) if len(elsewhere) == 1 else "."
    for name, cell in doubtful.items():
        ordinary = not elsewhere and (separator == "," or ("." in cell and separator != ";"))
        if len(elsewhere) != 1 and not ordinary:
            raise ValueError(
                f"In column {name!r}, {cell} could mean {number(cell, '.'):g} or "
                f'{number(cell, ","):g}. Pass decimal="." for the first, or decimal="," for the '
                "second."
            )
    return {name: settled.get(name, usual) for name in columns}


def as_numbers(name: str, column: Sequence[Cell], decimal: str) -> pd.Series:
    """A column of numbers. A stray word stays as it was typed, for `prepare` to report."""
    cells = [math.nan if cell in MISSING else cell for cell in column]
    text = "".join(cell for cell in cells if isinstance(cell, str))
    if len(signs := [sign for sign in CURRENCIES if sign in text]) > 1:
        raise ValueError(f"Column {name!r} mixes {' and '.join(signs)}. Use one currency.")
    values = None
    if not re.search(f"[^-+0-9{decimal}eE]", text):  # the usual case, and far quicker
        plain = cells if decimal == "." else [str(cell).replace(",", ".") for cell in cells]
        with suppress(ValueError):
            values = pd.Series(np.array(plain, dtype=float))
    if values is None:
        values = pd.Series([c if (n := number(c, decimal)) is None else n for c in cells])
    if values.dtype == float and ((values % 1 == 0) & (values.abs() < 2**53)).all():
        return values.astype("int64")
    return values
