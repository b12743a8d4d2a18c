"""Turn what a student handed in into a notebook with every one of the master's tests.

nbgrader's own repairs give up on a copied cell, and skip a deleted test. Here each cell is made
anew, so that the only things taken from the student's file are its text and its order.
"""

import json
import re
from copy import deepcopy
from dataclasses import dataclass

from nbformat import NotebookNode, from_dict
from nbgrader.utils import is_solution

from helpers.classroom.course import Assignment, grade_id, has_points, is_test
from helpers.classroom.files import Files, plain

MOST_CELLS = 2000
MISSING = "(This cell was not in the submission. Look for the answer nearby.)"
NEARBY = "\n\n(Unchanged, but the student added text. Look for the answer nearby.)"


@dataclass
class Cell:
    kind: str
    source: str
    name: str  # the grade_id of the master's cell that this is a copy of, or ""
    changed: bool  # whether it differs from all that was handed out
    pictures: dict[str, dict[str, str]]


def joined(text: str | list[str]) -> str:
    return plain("".join(text)).replace("\r\n", "\n")


def pictures_of(cell: dict) -> dict[str, dict[str, str]]:
    """Pictures pasted into a text cell, such as a photograph of a derivation."""
    return {
        plain(name): {kind: joined(data)}
        for name, forms in (cell.get("attachments") or {}).items()
        for kind, data in forms.items()
        if kind in ("image/png", "image/jpeg") and re.fullmatch(r"[\w+/=\n]+", joined(data))
    }


def read_cells(content: bytes, assignment: Assignment) -> list[Cell]:
    """Recognise a cell by nbgrader's label; failing that by its id, or by its unchanged text."""
    given = assignment.student_copy.cells
    names = set(map(grade_id, given)) - {""}
    by_id = {cell.id: grade_id(cell) for cell in given if "id" in cell}
    by_text = {cell.source.strip(): grade_id(cell) for cell in given if not is_solution(cell)}
    texts = {cell.source.strip() for cell in given}
    cells = []
    for cell in json.loads(content)["cells"]:
        source = joined(cell["source"])
        label = ((cell.get("metadata") or {}).get("nbgrader") or {}).get("grade_id")
        name = label if label in names else by_id.get(cell.get("id")) or by_text.get(source.strip())
        changed = source.strip() not in texts
        cells.append(Cell(cell["cell_type"], source, name or "", changed, pictures_of(cell)))
    return cells


def choose(files: Files, assignment: Assignment) -> tuple[list[Cell] | None, list[str]]:
    """The cells of the notebook to grade, whatever its name, and any doubts about the choice."""
    books, doubts = {}, []
    for name, content in files.items():
        try:
            cells = read_cells(content, assignment)
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            if name.lower().endswith(".ipynb"):
                doubts.append(f"{name} is damaged, or is not a notebook")
            continue
        if len(cells) > MOST_CELLS:
            doubts.append(f"{name} has over {MOST_CELLS} cells")
        elif cells not in books.values():
            books[name] = cells
    if not books:
        return None, doubts or [f"no notebook was handed in, only {', '.join(files) or 'nothing'}"]

    master = set(map(grade_id, assignment.template.cells)) - {""}
    ours = {n: b for n, b in books.items() if 2 * len(master & {c.name for c in b}) >= len(master)}
    worked = {n: b for n, b in ours.items() if any(cell.changed for cell in b)}
    others = {n: b for n, b in books.items() if n not in ours}
    (name, cells), *rivals = (worked or others or ours).items()
    if name not in ours:
        doubts.append(f"{name} does not look like a copy of {assignment.file_name}")
    if rivals:
        passed_over = ", ".join(rival for rival, _ in rivals)
        doubts.append(f"more than one notebook: {name} was graded, and not {passed_over}")
    return cells, doubts


def inert(markdown: str) -> str:
    """Formgrader would run a student's HTML in the marker's browser. `< b` is no longer a tag."""
    return re.sub(r"<(?=[A-Za-z/!?])", "< ", markdown)


def notebook_cell(cell: Cell, kind: str, metadata: dict) -> NotebookNode:
    rest: dict = {"source": cell.source, "outputs": [], "execution_count": None}
    if kind != "code":
        kind, rest = "markdown", {"source": inert(cell.source), "attachments": cell.pictures}
    return from_dict({"cell_type": kind, "metadata": deepcopy(metadata), **rest})


def tidy(cells: list[Cell], master: dict[str, NotebookNode]) -> list[Cell]:
    """Leave one cell under each of the master's names, and no test above its answer."""
    for name, original in master.items():
        copies = [cell for cell in cells if cell.name == name]
        keep = [cell for cell in copies if cell.changed] or copies[:1]
        if not is_solution(original):
            for cell in keep if len(copies) > 1 else []:
                cell.name = ""  # a copy of a locked cell, reused for the student's own work
            keep += [cell for cell in copies if not cell.changed][-1:]
        cells = [c for c in cells if c.name != name or any(c is kept for kept in keep)]
        for extra in [cell for cell in cells if cell.name == name][:-1]:
            extra.name = ""  # it still runs, as it did for the student
    return cells


def assemble(cells: list[Cell], assignment: Assignment) -> NotebookNode:
    """The student's cells in their order, with the master's locked cells restored among them."""
    master = {grade_id(cell): cell for cell in assignment.template.cells if grade_id(cell)}
    first_copies = {cell.name: cell for cell in reversed(cells) if cell.changed}
    cells = tidy(cells, master)
    added_text = any(c.kind != "code" and c.changed and not c.name and c.source for c in cells)

    def place(wanted: Cell | None) -> int:
        return next((i for i, cell in enumerate(cells) if cell is wanted), -1)

    previous = answer = None
    for number, (name, original) in enumerate(master.items()):
        cell = next((cell for cell in cells if cell.name == name), None)
        if cell and is_test(original) and place(cell) < place(answer):
            del cells[place(cell)]
            cell = None
        if cell is None:
            source = f"# {MISSING}" if original.cell_type == "code" else MISSING
            cell, at = Cell(original.cell_type, source, name, True, {}), place(previous) + 1
            later = list(master)[number + 1 :]
            while is_test(original) and at < len(cells) and cells[at].name not in later:
                at += 1  # below any cells of the student's own, which may hold the answer
            cells.insert(at, cell)
        elif is_solution(original) and has_points(original) and not cell.changed and added_text:
            cell.source += NEARBY
        previous = cell
        if is_solution(original):
            answer = first_copies.get(name, cell)

    book = deepcopy(assignment.template)
    book.cells, book.nbformat_minor = [], 5
    for number, cell in enumerate(cells):
        original = master.get(cell.name)
        if original is None:
            made = notebook_cell(cell, cell.kind, {})
        elif is_solution(original) and cell.source.strip() != original.source.strip():
            made = notebook_cell(cell, original.cell_type, original.metadata)
        else:
            made = deepcopy(original)
        made.id = f"cell-{number}"
        book.cells.append(made)
    return book
