"""An upload button that says so when a file is too big for it, and boxes for reading options."""

import re
from collections.abc import Callable
from typing import Any

import ipywidgets as widgets
import traitlets

from helpers.explorers.base import row
from helpers.explorers.controls import choice, looks

MOST_UPLOAD_BYTES = 10_000_000  # Jupyter drops the connection on a message of over 10 MiB


class Announcement(widgets.Widget):
    """The name and size of the chosen file, without its contents.

    The kernel never hears of an upload that Jupyter drops. A link in the browser copies the
    button's value here, and this small message is sent first.
    """

    files: traitlets.List[dict[str, Any]] = traitlets.List().tag(sync=True)


class Upload(widgets.Box):
    """Calls `receive(name, contents)` with each file, or `refuse(reason)`."""

    def __init__(
        self, receive: Callable[[str, bytes], None], refuse: Callable[[str], None]
    ) -> None:
        super().__init__(layout={"flex": "none"})
        self.receive, self.refuse = receive, refuse
        self.renew()

    def renew(self) -> None:
        """A new button. One whose message was dropped waits for a reply for ever."""
        self.button = widgets.FileUpload(description="Upload a table", layout={"width": "auto"})
        self.button.observe(self.arrived, "value")
        self.announcement = Announcement()
        self.announcement.observe(self.announced, "files")
        widgets.jsdlink((self.button, "value"), (self.announcement, "files"))
        self.children = [self.button]

    def announced(self, change: Any) -> None:
        for file in change.new:
            if file["size"] > MOST_UPLOAD_BYTES:
                self.renew()
                self.refuse(
                    f"{file['name']} is {file['size'] / 1e6:,.1f} MB, and the button carries "
                    f"{MOST_UPLOAD_BYTES / 1e6:.0f} MB at most. Put the file beside this "
                    f"notebook, and run explore_table({file['name']!r}) in a cell."
                )

    def arrived(self, change: Any) -> None:
        for file in change.new:
            self.receive(file["name"], bytes(file["content"]))


class ReadingOptions(widgets.Accordion):
    """The arguments of `read_table`, folded away until a file needs one."""

    def __init__(self, changed: Callable[[], None]) -> None:
        separators = {"comma": ",", "semicolon": ";", "tab": "\t", "spaces": " ", "bar": "|"}
        menus: dict[str, dict[str, object]] = {
            "separator": {**separators},
            "decimal": {". as in 12.5": ".", ", as in 12,5": ","},
            "header": {"True: names come first": True, "False: data comes first": False},
        }
        self.boxes = {
            name: choice(name, [("work it out", ""), *menu.items()], "")
            for name, menu in menus.items()
        }
        for name, hint in {"skip": "row numbers, such as 1, 2", "sheet": "its name"}.items():
            self.boxes[name] = widgets.Text(
                description=name, placeholder=hint, continuous_update=False, **looks()
            )
        for box in self.boxes.values():
            box.observe(lambda _: changed(), "value")
        super().__init__([row(*self.boxes.values())], titles=["Reading options"])

    def arguments(self) -> dict[str, Any]:
        """The options that have been set."""
        chosen = {name: box.value for name, box in self.boxes.items() if box.value != ""}
        skip = chosen.pop("skip", "")
        if not re.fullmatch(r"[0-9,\s\[\]]*", skip):
            raise ValueError(f"skip takes row numbers with commas between them, not {skip!r}.")
        return {**chosen, "skip": [int(number) for number in re.findall("[0-9]+", skip)]}

    def clear(self) -> None:
        """Forget the last file's options."""
        for box in self.boxes.values():
            box.value = ""
