"""The course folder's own copy of each student's latest work, with a receipt."""

import json
import re
from dataclasses import asdict, dataclass
from pathlib import Path

from helpers.classroom.course import Assignment
from helpers.classroom.downloads import Sender, open_download
from helpers.classroom.files import digest, read_json, set_aside, write, write_folder


@dataclass
class Receipt:
    student: str  # the id in nbgrader's gradebook, and the name of the student's folders
    sender: Sender
    files: list[str]  # latest upload first
    problems: list[str]
    version: str


def receipts(assignment: Assignment) -> dict[str, Receipt]:
    found = {}
    for saved in map(read_json, sorted(assignment.record("receipts").glob("*.json"))):
        found[saved["student"]] = Receipt(sender=Sender(**saved.pop("sender")), **saved)
    return found


def student_id(sender: Sender, known: dict[str, Receipt]) -> str:
    """The id that this student already has, or a new one that is safe in a path and a URL."""
    for student, receipt in known.items():
        if sender.id and (sender.system, sender.id) == (receipt.sender.system, receipt.sender.id):
            return student
        names = [receipt.sender.name, student] if receipt.sender.id else [receipt.sender.name]
        if not sender.id and sender.name in names:  # such as a mended file, sent by hand
            return student
    student = re.sub(r"[^\w.@-]+", "_", sender.name)[-50:].strip("._-") or "student"
    if student.casefold() in map(str.casefold, known):
        student += "-" + digest({sender.name: b""})[:6]
    return student


def receive(assignment: Assignment, source: Path) -> None:
    """Copy in a download. New work takes the place of a student's earlier work, which is kept."""
    if assignment.course.resolve().is_relative_to(source.resolve()):
        raise ValueError(f"{source} holds the course folder. Give a folder of submissions alone.")
    if source.resolve().is_relative_to(assignment.received.parent.resolve()):
        raise ValueError(f"{source} is the course's own copy. Leave SUBMISSIONS out to regrade it.")
    known = receipts(assignment)
    with open_download(source) as bundles:
        for bundle in bundles:
            student = student_id(bundle.sender, known)
            earlier, folder = known.get(student), assignment.received / student
            sender = earlier.sender if earlier and not bundle.sender.id else bundle.sender
            files, problems = bundle.read()
            receipt = known[student] = Receipt(student, sender, [*files], problems, digest(files))
            if receipt == earlier and folder.exists():
                continue
            if folder.exists():
                shelf = assignment.course / "replaced" / "received" / assignment.name / student
                print(f"New work from {student}; the earlier is in {set_aside(folder, shelf)}")
            write_folder(folder, files)
            write(assignment.record(f"receipts/{student}.json"), json.dumps(asdict(receipt)))
