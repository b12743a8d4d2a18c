"""Turn what a student handed in into a notebook with every one of the master's tests.

nbgrader's own repairs give up on a copied cell, and skip a deleted test. Here each cell is made
anew, so that the only things taken from the student's file are its text and its order.
"""

import re
from copy import deepcopy
from itertools import takewhile

from nbformat import NotebookNode, from_dict
from nbgrader.utils import is_solution

from helpers.classroom.choosing import Cell
from helpers.classroom.course import Assignment, grade_id, is_test

MISSING = "(This cell was not in the submission. Look for the answer nearby.)"
NEARBY = "\n\n(Unchanged, but the student added text. Look for the answer nearby.)"


def inert(markdown: str) -> str:
    """Formgrader would run a student's HTML in the marker's browser. `< b` is no longer a tag."""
    return re.sub(r"<(?=[A-Za-z/!?])", "< ", markdown)


def notebook_cell(cell: Cell, kind: str, metadata: dict) -> NotebookNode:
    rest: dict = {"source": cell.source, "outputs": [], "execution_count": None}
    if kind != "code":
        kind, rest = "markdown", {"source": inert(cell.source), "attachments": cell.pictures}
    return from_dict({"cell_type": kind, "metadata": deepcopy(metadata), **rest})


def tidy(cells: list[Cell], name: str, original: NotebookNode) -> list[Cell]:
    """Leave at most one cell with this name. Other copies with work in them stay, unnamed."""
    copies = [cell for cell in cells if cell.name == name]
    worked = [cell for cell in copies if cell.changed]
    untouched = [cell for cell in copies if not cell.changed]
    if is_solution(original) and worked:  # the last copy in the first run is the one that is tested
        run = takewhile(lambda cell: cell.name in (name, ""), cells[cells.index(worked[0]) :])
        chosen = [cell for cell in run if cell in worked][-1:]
    elif is_test(original):
        chosen = (untouched or worked)[-1:]
    elif worked and not untouched:  # a locked cell was edited, perhaps to add an import
        chosen = [Cell(original.cell_type, original.source, name, False, {})]
        cells.insert(cells.index(worked[-1]) + 1, chosen[0])
    else:
        chosen = untouched[:1]
    for cell in worked:
        cell.name = name if cell in chosen else ""
    return [cell for cell in cells if cell in chosen or cell not in untouched]


def arrange(cells: list[Cell], master: dict[str, NotebookNode]) -> list[Cell]:
    """The cells in the student's order, with none of the master's missing or above its answer."""
    for name, original in master.items():
        cells = tidy(cells, name, original)
    previous = answer = None
    for number, (name, original) in enumerate(master.items()):
        cell = next((cell for cell in cells if cell.name == name), None)
        if cell and answer and is_test(original) and cells.index(cell) < cells.index(answer):
            cells.remove(cell)
            cell = None
        if cell is None:
            source = f"# {MISSING}" if original.cell_type == "code" else MISSING
            cell = Cell(original.cell_type, source, name, True, {})
            place, later = cells.index(previous) + 1 if previous else 0, [*master][number + 1 :]
            while is_test(original) and place < len(cells) and cells[place].name not in later:
                place += 1  # below any cells of the student's own, which may hold the answer
            cells.insert(place, cell)
        previous, answer = cell, cell if is_solution(original) else answer
    return cells


def assemble(cells: list[Cell], assignment: Assignment) -> NotebookNode:
    """A notebook of the student's answers and own cells, and the master's locked cells."""
    master = {grade_id(cell): cell for cell in assignment.template.cells if grade_id(cell)}
    cells = arrange(cells, master)
    added_text = any(c.kind != "code" and c.changed and not c.name and c.source for c in cells)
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
            if is_solution(made) and made.cell_type == "markdown" and added_text:
                made.source += NEARBY  # or nbgrader would give it 0, as unanswered
        made.id = f"cell-{number}"
        book.cells.append(made)
    return book
