"""Choose a table's target and features."""

from collections.abc import Callable, Sequence

import ipywidgets as widgets
import pandas as pd

from helpers.data.columns import find_column, may_be_codes, numbers_in, why_unusable, why_unwise
from helpers.data.prepare import Prepared, check_choice, check_target, choose_features, prepare
from helpers.explorers.base import row
from helpers.explorers.controls import LABEL_WIDTH, choice, switch
from helpers.explorers.markup import as_typed


class Pickers(widgets.VBox):
    """A menu of targets, and a tick box for each column that could be a feature."""

    def __init__(
        self,
        table: pd.DataFrame,
        changed: Callable[[], None],
        target: str | None = None,
        features: Sequence[str] | None = None,
    ) -> None:
        super().__init__()
        self.table, self.changed = table, changed
        problems = {name: why_unusable(table[name]) for name in table.columns}
        self.usable = [name for name, why in problems.items() if not why]
        targets = [name for name in self.usable if numbers_in(table[name]) is not None]
        if target is not None:
            target = find_column(table, target)
            check_target(table[target])
        elif targets:  # by custom the target comes last
            target = ([name for name in targets if not why_unwise(table[name])] or targets)[-1]
        else:
            reasons = [f"{name!r}: {why}." for name, why in problems.items() if why][:5]
            raise ValueError(" ".join(["No column holds numbers to predict.", *reasons]))
        self.target = choice("target", targets, target)
        self.target.layout = {"width": "440px", "max_width": "95%"}
        self.target.observe(self.retarget, "value")
        self.offer(None if features is None else check_choice(table, target, features))

    def retarget(self, _change: object) -> None:
        self.offer(None)
        self.changed()

    def offer(self, ticked: list[str] | None) -> None:
        """Lay out the tick boxes for the present target."""
        usual, self.left_out = choose_features(self.table, self.target.value)
        others = [name for name in self.usable if name != self.target.value]
        ticked = usual if ticked is None else ticked
        self.features = {name: self.box(name, name in ticked) for name in others}
        self.categories = {n: self.box(n, False) for n in others if may_be_codes(self.table[n])}
        groups = {"features": self.features, "as categories": self.categories}
        self.children = [self.target, *(group(k, boxes) for k, boxes in groups.items() if boxes)]

    def box(self, name: str, ticked: bool) -> widgets.Checkbox:
        """A tick box that shows a column's name as typed."""
        box = switch("", ticked)
        box.description_allow_html, box.description = True, as_typed(name)
        box.observe(lambda _: self.changed(), "value")
        return box

    def prepared(self) -> Prepared:
        """X and y for what is ticked now."""
        names = [name for name, box in self.features.items() if box.value]
        left_out = {name: why for name, why in self.left_out.items() if name not in names}
        notes = [f"Left out {name!r}: {why}." for name, why in left_out.items()]
        if not names:
            raise ValueError(" ".join(["Tick at least one feature.", *notes]))
        coded = {name: "category" for name, box in self.categories.items() if box.value}
        X, y, done = prepare(self.table.astype(coded), self.target.value, names)
        return Prepared(X, y, notes + done)


def group(name: str, boxes: dict[str, widgets.Checkbox]) -> widgets.HBox:
    """Tick boxes beside a label, in line with the menu above them."""
    label = widgets.Label(
        name,
        layout={"flex": f"0 0 {LABEL_WIDTH}px", "display": "flex", "justify_content": "flex-end"},
    )
    return widgets.HBox([label, row(*boxes.values())])
