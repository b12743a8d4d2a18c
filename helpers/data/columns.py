"""What one column of a table holds, and whether a linear model can use it."""

import difflib
import re
import unicodedata

import numpy as np
import pandas as pd

from helpers.data.numerals import SAMPLE

USUAL_CATEGORIES, MOST_CATEGORIES = 20, 100
MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
DATE = re.compile(
    rf"(?:\d{{1,4}}[-/.]\d\d?[-/.]\d{{1,4}}|\d{{4}}-\d\d$|\d\d?:\d\d"
    rf"|\d\d?[- ]{MONTH}[-, ]+\d\d|{MONTH}[- ]\d\d?,? ?\d\d)",
    re.IGNORECASE,
)
AMOUNT = re.compile(r"[^\w\s]{0,2}\s?\d[\d., ]*(\D*)")  # such as 12 kg, (30) or 15%
ID_NAME = re.compile(r"(?i:(^|[\W_])(id|zip|zipcode|postcode))$|[a-z](Id|ID)$|(?i:^id[\W_])")
DATE_NAME = re.compile(r"(?i)(^|[\W_])(date|timestamp)$|^date[\W_]")
COUNTER_NAME = re.compile(r"(?i)(no|nr|num|number|index|row|#|unnamed: \d+)\.?")


def find_column(table: pd.DataFrame, wanted: object) -> str:
    """The column meant by a name, whatever its case and spaces."""

    def plain(name: object) -> str:
        return re.sub(r"[\s_]", "", unicodedata.normalize("NFKC", str(name))).casefold()

    names = list(table.columns)
    matches = [n for n in names if n == str(wanted)] or [
        n for n in names if plain(n) == plain(wanted)
    ]
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise ValueError(f"{wanted!r} could be any of {listed(matches)}. Type one exactly.")
    close = difflib.get_close_matches(plain(wanted), map(plain, names))
    likely = [n for key in close for n in names if plain(n) == key]
    likely = likely or [n for n in names if plain(wanted) in plain(n)]
    advice = f"Did you mean {listed(likely, 'or')}?" if likely else f"There are {listed(names)}."
    raise ValueError(f"There is no column {wanted!r}. {advice}")


def listed(names: list[str], word: str = "and", most: int = 12) -> str:
    """Names for a sentence: 'a', 'b' and 'c'."""
    *others, last = [*map(repr, names[:most]), *[f"{len(names) - most} more"] * (len(names) > most)]
    return f"{', '.join(others)} {word} {last}" if others else last


def numbers_in(column: pd.Series) -> pd.Series | None:
    """The column as floats, with NaN for anything else. None unless half or more are numbers."""
    if column.dtype.kind in "mMc" or isinstance(column.dtype, pd.CategoricalDtype):
        return None
    values = pd.to_numeric(column, errors="coerce").astype(float)
    values = values.where(np.isfinite(values))
    return values if 2 * values.count() >= column.count() > 0 else None


def strays(column: pd.Series, values: pd.Series) -> tuple[int, str]:
    """How many cells of a numeric column are not numbers, and where the first few are."""
    words = column[column.notna() & values.isna()]
    rows = column.attrs.get("stray_rows", {}).get(column.name, {})
    places = [
        f"{word!r} in row {rows[word]} of the file" if word in rows else f"{word!r} at index {at}"
        for at, word in words.drop_duplicates().head(3).items()
    ]
    return len(words), ", ".join(places)


def why_unusable(column: pd.Series) -> str | None:
    """Why a column cannot be a feature, even if it is asked for."""
    present = column.dropna()
    if present.nunique() < 2:
        return "it is empty" if present.empty else "it is the same in every row"
    if (values := numbers_in(column)) is not None:
        count, places = strays(column, values)
        if count > max(3, len(present) / 20):
            return f"it mixes numbers with {count:,} other values, such as {places}"
        return None
    if not isinstance(column.dtype, pd.CategoricalDtype):
        text = present.head(SAMPLE).astype(str)
        if column.dtype.kind in "mM" or text.str.match(DATE).mean() > 0.5:
            return "it holds dates or times"
        units = [match[1] for cell in text if (match := AMOUNT.fullmatch(cell))]
        if 2 * max(map(units.count, set(units)), default=0) > len(text) and len(set(units)) < 3:
            return f"it holds amounts such as {text.iloc[0]!r}, which need to be plain numbers"
    if present.nunique() > min(MOST_CATEGORIES, max(2, 0.7 * len(present))):
        return f"it holds names or free text ({present.nunique():,} different values)"
    return None


def why_unwise(column: pd.Series) -> str | None:
    """Why a usable column is left out unless it is asked for."""
    if 2 * column.count() < len(column):
        return f"it is missing in {column.isna().sum():,} of {len(column):,} rows"
    if (values := numbers_in(column)) is None:
        many = column.nunique() > USUAL_CATEGORIES
        return f"it has {column.nunique()} categories, each needing a weight" if many else None
    values, name = values.dropna(), str(column.name)
    if (values % 1 == 0).all():
        whole_run = values.min() in (0, 1) and values.max() - values.min() < len(column)
        if values.is_unique and (whole_run or COUNTER_NAME.fullmatch(name)):
            return "it only counts the rows"
        if DATE_NAME.search(name) and values.min() > 10_000:  # 44259 or 20210304
            return "it holds dates, stored as numbers"
        if ID_NAME.search(name):
            return "its numbers are labels, not amounts"
    return None


def may_be_codes(column: pd.Series) -> bool:
    """Does it repeat a few whole numbers, as a column of coded categories would?"""
    values = numbers_in(column)
    if values is None or not (values.dropna() % 1 == 0).all():
        return False
    return 3 <= values.nunique() <= min(12, len(values) / 4) and values.abs().max() < 100
