import os

import pytest


@pytest.fixture(scope="module")
def lab():
    pytest.importorskip("playwright", reason="browser tests need the test extra")
    from tests.browser.lab import CHROMIUM, jupyterlab

    if CHROMIUM is None and not os.environ.get("CI"):
        pytest.skip("no Chromium on PATH; install it, or set CHROMIUM to a browser's path")
    with jupyterlab() as running:
        yield running
