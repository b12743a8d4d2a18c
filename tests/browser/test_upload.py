"""From the upload button to the results, in a real JupyterLab."""

import numpy as np
import pytest

CELL = "from helpers import explore_table\nexplore_table()"
ODD_NAMES = ["<b>área</b>", "US$ per $1", "prix <€>"]


@pytest.fixture(scope="module")
def page(lab):
    page = lab.run([CELL], height=2000)
    page.get_by_text("Gradient descent on one feature").wait_for()
    yield page
    page.close()


def upload(page, path):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name="Upload a table").click()
    chooser.value.set_files(path)


def write_table(path, rows=60):
    """y = 5 + 2a - 3b, as a German spreadsheet on Windows saves it."""
    a, b = np.random.default_rng(0).normal(size=(2, rows)).round(2)
    lines = [f"{p:.2f};{q:.2f};{5 + 2 * p - 3 * q:.2f}" for p, q in zip(a, b, strict=True)]
    text = "\r\n".join([";".join(ODD_NAMES), *lines]).replace(".", ",")
    path.write_bytes(text.encode("cp1252"))
    return path


def weight(page, name):
    return page.locator("tr").filter(has=page.get_by_text(name, exact=True)).locator("td").nth(1)


def test_an_upload_reaches_its_coefficients_with_names_as_typed(page, tmp_path):
    upload(page, write_table(tmp_path / "flats.csv"))
    page.get_by_text("predicts prix <€> with").wait_for()
    assert weight(page, ODD_NAMES[0]).inner_text() == "2"
    assert weight(page, ODD_NAMES[1]).inner_text() == "-3"
    labels = page.locator(".widget-checkbox").all_inner_texts()
    assert [label.strip() for label in labels[:2]] == ODD_NAMES[:2]
    assert page.locator(".jp-OutputArea mjx-container").count() == 0

    page.get_by_label("target").select_option(index=0)
    page.get_by_text("predicts <b>área</b> with").wait_for()
    assert weight(page, ODD_NAMES[2]).inner_text() == "0.5"


def test_an_ambiguous_file_is_settled_on_the_page(page, tmp_path):
    file = tmp_path / "unclear.csv"
    file.write_text("x;y\n" + "".join(f"{k * k};{k},125\n" for k in range(1, 30)), "utf-8")
    upload(page, file)
    page.get_by_text("1,125 could mean 1125 or 1.125").wait_for()
    assert page.get_by_text("Coefficients").count() == 0
    page.get_by_label("decimal").select_option(index=2)
    page.get_by_text("unclear.csv: 29 rows").wait_for()
    assert page.get_by_role("cell", name="1.125", exact=True).count() == 1


def test_a_file_too_big_for_the_button_is_explained_and_the_next_one_works(page, tmp_path):
    big = tmp_path / "big.csv"
    big.write_bytes(b"x,y\n" + b"1,2\n" * 3_000_000)
    upload(page, big)
    page.get_by_text("big.csv is 12.0 MB").wait_for()
    upload(page, write_table(tmp_path / "after.csv", rows=40))
    page.get_by_text("Fitted on 30 rows").wait_for()
    assert page.get_by_text("big.csv").count() == 0
