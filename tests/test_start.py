"""start.py's decisions, with pip and venv replaced by recorders."""

import pytest

import start


@pytest.fixture
def pip(tmp_path, monkeypatch):
    """The pip commands run so far. Append to `.results` to make the next ones fail."""

    class Calls(list):
        results = []

    def call(command, cwd):
        calls.append(command)
        return calls.results.pop() if calls.results else 0

    calls, python = Calls(), tmp_path / ".venv/python"
    (tmp_path / "pyproject.toml").write_text("one")
    for name, value in {"ROOT": tmp_path, "VENV": python.parent, "PYTHON": python}.items():
        monkeypatch.setattr(start, name, value)
    monkeypatch.setattr(start.venv, "create", lambda *_, **__: python.touch())
    monkeypatch.setattr(start.subprocess, "call", call)
    return calls


def test_it_installs_again_only_when_the_dependencies_change(pip):
    start.install(".")
    start.install(".")
    assert len(pip) == 1
    (start.ROOT / "pyproject.toml").write_text("two")
    start.install(".")
    assert len(pip) == 2


def test_an_unfinished_install_is_done_again_in_full(pip):
    pip.results.append(1)
    with pytest.raises(SystemExit, match="run this command again"):
        start.install(".")
    start.install(".")
    assert ["--ignore-installed" in command for command in pip] == [False, True]
