"""What a graded notebook can reach. Every target is a file or a server that the test makes."""

import shutil
import socket
import sys
from pathlib import Path

import pytest

from helpers.classroom import sandbox
from helpers.classroom.limits import Limits
from helpers.classroom.running import run_cells
from helpers.paths import NOTEBOOKS
from tests.classroom.classes import NAME, Work


def outputs(course, cells, confined):
    """Grade a notebook with these cells added: what each printed, or the name of its error."""
    work = Work()
    for source in cells:
        work.add(work.cells[-1].id, source)
    assert course.grade({"a": work.sent()}, confined=confined)["a"]["score"] == "16"
    ends = [cell.outputs[-1] for cell in course.notebook("a").cells[-len(cells) :]]
    return [end.get("ename") or end.text.strip() for end in ends]


@pytest.mark.parametrize("confined", [True, False])
def test_files_network_and_environment_are_reached_only_when_trusted(course, monkeypatch, confined):
    home = course.folder.parent / "home"
    home.mkdir()
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("COURSE_TEST_WORD", "present")
    paths = [home, course.inbox, course.folder / "gradebook.db", Path(__file__)]
    paths += [NOTEBOOKS / "assignments" / f"{NAME}.ipynb"]
    with socket.create_server(("127.0.0.1", 0)) as server:
        cells = [f"import os; print(os.path.exists({str(path)!r}))" for path in paths]
        cells.append("print('COURSE_TEST_WORD' in os.environ)")
        cells.append(
            f"import socket; print(socket.socket().connect_ex({server.getsockname()}) == 0)"
        )
        assert outputs(course, cells, confined) == [str(not confined)] * len(cells)


def test_a_notebook_writes_only_a_little_and_only_for_itself(course):
    cells = [
        "import os, helpers; print(*[os.access(p, os.W_OK) for p in (*helpers.__path__, '/')])",
        "print(os.path.exists('notes.txt'), open('notes.txt', 'w').write('hello'))",
        "open('big', 'wb').write(bytes(150 * 2**20))",
    ]
    assert outputs(course, cells, True) == ["False False", "False 5", "OSError"]
    cells[0] += "  # a second submission"
    assert outputs(course, cells, True)[1] == "False 5"


@pytest.mark.skipif(not shutil.which("bwrap"), reason="the sandbox needs Linux and bubblewrap")
def test_private_things_inside_a_library_folder_are_covered(tmp_path, monkeypatch):
    library, empty = tmp_path / "site-packages", tmp_path / "empty"
    names = ["module.py", "helpers/notebooks/master.ipynb", "course/gradebook.db"]
    for name in names:
        (library / name).parent.mkdir(parents=True, exist_ok=True)
        (library / name).touch()
    empty.mkdir()
    installed = sandbox.libraries()
    monkeypatch.setattr(sandbox, "libraries", lambda: [*installed, library])
    launcher = sandbox.Launcher(Limits(), private=[library / "course"])
    cells = [f"import os; os.path.exists({str(library / name)!r})" for name in names]
    assert [reply.value for reply in run_cells(cells, empty, launcher)] == [
        "True",
        "False",
        "False",
    ]


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in is a shell script")
@pytest.mark.parametrize("script", [None, "#!/bin/sh\necho 'bwrap: no permission' >&2; exit 1"])
def test_without_a_working_sandbox_nothing_is_run(course, tmp_path, monkeypatch, script):
    if script:
        (tmp_path / "bwrap").write_text(script, "utf-8")
        (tmp_path / "bwrap").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("CI", "true")
    with pytest.raises(ValueError, match="apt install bubblewrap.*--trust-submissions"):
        course.grade({"a": Work().sent()})
    assert not (course.folder / "autograded").exists()
