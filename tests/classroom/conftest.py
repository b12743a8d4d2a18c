import csv
import os
import shutil
from importlib.util import find_spec

import pytest

if find_spec("nbgrader") is None and not os.environ.get("CI"):
    collect_ignore_glob = ["test_*.py"]  # they need the classroom extra


class Course:
    """A released course folder, graded as the command would grade it."""

    def __init__(self, folder):
        self.folder, self.inbox = folder, folder.parent / "inbox"

    def grade(self, source=None, name="a1_gradients", seconds=10, confined=True, **options):
        from helpers.classroom.grade import grade
        from helpers.classroom.limits import Limits

        if confined and not shutil.which("bwrap") and not os.environ.get("CI"):
            pytest.skip("the sandbox needs Linux and bubblewrap")
        if isinstance(source, dict):  # each student's files
            for student, files in source.items():
                shutil.rmtree(self.inbox / student, ignore_errors=True)
                (self.inbox / student).mkdir(parents=True)
                for file_name, content in files.items():
                    (self.inbox / student / file_name).write_bytes(content)
            source = self.inbox
        grade(self.folder, name, source, limits=Limits(seconds, confined=confined), **options)
        return {row["student"]: row for row in self.table(f"{name}.csv")}

    def table(self, name):
        with open(self.folder / "grades" / name, encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    def page(self, student, name="a1_gradients"):
        return (self.folder / "feedback" / student / name / f"{name}.html").read_text("utf-8")

    def notebook(self, student, name="a1_gradients"):
        import nbformat

        return nbformat.read(self.folder / "autograded" / student / name / f"{name}.ipynb", 4)


@pytest.fixture(scope="session")
def new_course(tmp_path_factory):
    from helpers.classroom.release import release

    original = tmp_path_factory.mktemp("released")
    release(original)
    return lambda: Course(shutil.copytree(original, tmp_path_factory.mktemp("class") / "course"))


@pytest.fixture
def course(new_course):
    return new_course()
