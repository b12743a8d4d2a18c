import numpy as np
import pandas as pd
import pytest

from helpers import penguins
from helpers.data.prepare import prepare
from helpers.data.tables import read_table

M = 60


def table(**columns):
    x, noise = np.random.default_rng(0).normal(size=(2, M))
    return pd.DataFrame({"x": x, "Sale Price": 3 * x + noise, **columns})


def test_penguins_match_pandas_dummies():
    birds = penguins()
    X, y, notes = prepare(birds, "body_mass_g")
    expected = pd.get_dummies(birds.dropna(), drop_first=True, prefix_sep=" = ").astype(float)
    pd.testing.assert_series_equal(y, expected.pop("body_mass_g"))
    pd.testing.assert_frame_equal(X, expected, check_like=True)
    assert np.linalg.matrix_rank(np.column_stack([np.ones(len(X)), X])) == X.shape[1] + 1
    assert "Dropped 9 of 342 rows as incomplete (values missing: 9 in 'sex')." in notes
    pd.testing.assert_frame_equal(birds, penguins())


def test_only_the_chosen_columns_cost_rows():
    X, _, notes = prepare(penguins(), "body mass g", "Flipper Length mm")
    assert X.shape == (342, 1) and notes == []


def test_names_forgive_case_and_spaces_and_typos_get_suggestions():
    assert prepare(table(), " saleprice ").y.name == "Sale Price"
    with pytest.raises(ValueError, match="Did you mean 'Sale Price'"):
        prepare(table(), "sale prize")
    with pytest.raises(ValueError, match="There are 'x' and 'Sale Price'"):
        prepare(table(), "weight")
    with pytest.raises(ValueError, match="Type one exactly"):
        prepare(table(SalePrice=np.arange(M)), "saleprice")


@pytest.mark.parametrize(
    ("name", "values", "why"),
    [
        ("instant", np.arange(1, M + 1), "counts the rows"),
        ("No", np.arange(M) * 2 + 500, "counts the rows"),
        ("customerId", np.arange(M) % 30 * 7 + 1000, "labels"),
        ("day", pd.date_range("2020-01-01", periods=M), "dates"),
        ("day", ["31/01/2024", "01/02/2024"] * 30, "dates"),
        ("day", ["31 Jan 2024", "1 Feb 2024"] * 30, "dates"),
        ("Sale date", np.arange(M) + 44259, "dates, stored as numbers"),
        ("name", [f"student{k:02}" for k in range(M)], "free text"),
        ("town", [f"town{k % 30}" for k in range(M)], "30 categories"),
        ("mass", ["12 kg", "7.5 kg", "3 kg"] * 20, "amounts such as '12 kg'"),
        ("size", [1, 2, "big"] * 20, "mixes numbers with 20 other values"),
        ("same", 7, "the same in every row"),
        ("blank", np.nan, "empty"),
        ("rare", [1.5, 2.5] + [np.nan] * (M - 2), "missing in 58 of 60"),
    ],
)
def test_columns_that_would_mislead_are_left_out_with_the_reason(name, values, why):
    X, _, (note,) = prepare(table(**{name: values}), "Sale Price")
    assert list(X.columns) == ["x"] and len(X) == M
    assert note.startswith(f"Left out {name!r}") and why in note


def test_lookalikes_of_counters_and_ids_are_kept():
    data = table(year=np.arange(1960, 2020), paid=np.arange(M) % 17)
    assert list(prepare(data, "Sale Price").X) == ["x", "year", "paid"]
    assert list(prepare(pd.DataFrame({"x": [1, 2, 3], "y": [3, 5, 8]}), "y").X) == ["x"]
    assert list(prepare(table(row=np.arange(M)), "Sale Price", ["row"]).X) == ["row"]


def test_a_stray_word_is_reported_with_its_row_in_the_file():
    data = read_table(b"Flats\n\nx,y\n1.5,2\n2,3\n\nabout 3,5\n4,7\n6,8\n")
    X, y, notes = prepare(data, "y")
    assert X["x"].tolist() == [1.5, 2, 4, 6] and y.tolist() == [2, 3, 7, 8]
    assert "'about 3' in row 7 of the file" in notes[0]


def test_strays_in_any_dataframe_are_reported_by_index():
    data = pd.DataFrame({"x": ["1.5", "?!", "4", "6"], "y": [2, 3, 7, np.inf]}, list("abcd"))
    X, _, notes = prepare(data, "y")
    assert X["x"].to_dict() == {"a": 1.5, "c": 4}
    assert "inf at index d" in notes[0] and "'?!' at index b" in notes[1]


def test_parts_that_add_up_to_the_target_are_left_out_unless_asked_for():
    adults, children = np.random.default_rng(1).integers(0, 500, (2, M))
    data = table(adults=adults, children=children, total=adults + children)
    X, _, notes = prepare(data, "total")
    assert list(X) == ["x", "Sale Price"] and "total = adults + children" in notes[0]
    assert "adults = − children + total" in prepare(data, "adults").notes[0]
    assert "almost exactly" in prepare(data, "total", ["adults", "children"]).notes[-1]
    assert "'adults', 'children' and 'total' cannot be told apart" in prepare(data, "x").notes[-1]


def test_codes_are_pointed_out_and_can_be_made_categories():
    data = table(season=np.arange(M) % 4 + 1)
    assert "Taken as amounts: 'season'" in prepare(data, "x").notes[0]
    X = prepare(data.astype({"season": "category"}), "x", ["season"]).X
    assert X.sum().to_dict() == {"season = 2": 15, "season = 3": 15, "season = 4": 15}


def test_a_tiny_table_is_pointed_out():
    assert "4 rows are few for 2 coefficients" in prepare(table().head(4), "x").notes[-1]


@pytest.mark.parametrize(
    ("target", "features", "message"),
    [
        ("kind", None, "cannot be the target: it holds categories"),
        ("x", ["X"], "it is the target"),
        ("x", ["day"], "cannot be a feature: it holds dates"),
        ("x", [], "No column is left"),
        ("early", ["late"], "at least two complete rows"),
    ],
)
def test_impossible_choices_are_explained(target, features, message):
    half, gap = np.linspace(0, 1, 30), np.full(30, np.nan)
    days = pd.date_range("2020-01-01", periods=M)
    data = table(kind=["a", "b"] * 30, day=days, early=[*half, *gap], late=[*gap, *half])
    with pytest.raises(ValueError, match=message):
        prepare(data, target, features)
