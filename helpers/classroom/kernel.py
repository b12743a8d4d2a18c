"""The process that runs one notebook: an IPython shell that reads cells from a pipe.

Each line in is a cell's source as JSON, and each line out is what the cell produced. Magics and
pictures work as in Jupyter. Leaving out Jupyter's sockets, debugger and start-up handshake is
what makes a fresh process for every submission cheap.
"""

import _thread
import io
import json
import os
import re
import shutil
import signal
import sys
import threading
import time
import traceback
from base64 import b64encode
from contextlib import AbstractContextManager, nullcontext
from typing import Any

from IPython.core.displayhook import DisplayHook
from IPython.core.displaypub import DisplayPublisher
from IPython.core.interactiveshell import InteractiveShell
from traitlets.config import Config

from helpers.classroom.limits import CELL_IMAGES, CELL_TEXT, MB, PROCESSES, Limits


class Output(io.TextIOBase):
    """What the running cell has shown, up to the limits. Warnings count as printed text."""

    encoding = "utf-8"

    def clear(self) -> None:
        self.text = bytearray()
        self.images: list[str] = []
        self.value = ""

    def write(self, text: str) -> int:
        if len(self.text) <= CELL_TEXT:
            self.text += text[: CELL_TEXT + 1].encode(errors="replace")
        return len(text)

    def show(self, data: dict[str, Any]) -> None:
        png = data.get("image/png", "")
        image = b64encode(png).decode() if isinstance(png, bytes) else png
        if image and sum(map(len, [image, *self.images])) <= CELL_IMAGES:
            self.images.append(image)
        else:
            self.write(data.get("text/plain", "") + "\n")

    def reply(self) -> dict[str, Any]:
        cut = "\n[output cut short]\n" if len(self.text) > CELL_TEXT else ""
        text = self.text[:CELL_TEXT].decode(errors="ignore") + cut
        return {"text": text, "images": self.images, "value": self.value[:CELL_TEXT]}


output = Output()


class Publisher(DisplayPublisher):
    def publish(self, data: dict[str, Any], *args: Any, **options: Any) -> None:
        output.show(data)


class LastValue(DisplayHook):
    def write_output_prompt(self) -> None:
        pass

    def write_format_data(self, format_dict: dict[str, Any], md_dict: Any = None) -> None:
        if "image/png" in format_dict:
            output.show(format_dict)
        else:
            output.value = format_dict.get("text/plain", "")


class Shell(InteractiveShell):
    def ignore(self, *args: Any, **options: Any) -> None:
        """There is no screen, and errors are reported by `describe`."""

    enable_gui = ask_exit = showtraceback = showsyntaxerror = showindentationerror = ignore

    def _tee(self, channel: str) -> AbstractContextManager[None]:  # type: ignore[override]
        return nullcontext()  # IPython would keep its own, unlimited copy of the output


class CellTimeout(KeyboardInterrupt):
    pass


class Watchdog:
    """Interrupts a cell that has used up its time."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.started: tuple[float, float] | None = None
        signal.signal(signal.SIGINT, self.interrupt)
        threading.Thread(target=self.watch, daemon=True).start()

    def overdue(self) -> bool:
        started = self.started
        return started is not None and (
            time.process_time() - started[0] > self.limits.seconds
            or time.monotonic() - started[1] > self.limits.waiting_seconds
        )

    def watch(self) -> None:
        while True:
            time.sleep(0.25)
            if self.overdue():
                _thread.interrupt_main()

    def interrupt(self, *_: object) -> None:
        if self.overdue():
            raise CellTimeout(f"still running after {self.limits.seconds} s")


def describe(error: BaseException) -> dict[str, Any]:
    """An error, with the line of the cell that was running when it happened."""
    frames = traceback.extract_tb(error.__traceback__)
    in_cells = [frame for frame in frames if frame.filename.startswith("<ipython-input")]
    return {
        "name": "MemoryError" if isinstance(error, MemoryError) else type(error).__name__,
        "message": re.sub(r"<ipython-input-[\w-]+>, ", "", str(error)[:2000]),
        "line": in_cells[0].lineno if in_cells else 0,
        "where": "".join(traceback.format_list(in_cells[-5:]))[:2000],
        "mistake": getattr(error, "mistake", None) or "",
    }


def run_cell(shell: Shell, watchdog: Watchdog, source: str) -> dict[str, Any]:
    output.clear()
    watchdog.started = time.process_time(), time.monotonic()
    try:
        result = shell.run_cell(source, store_history=True)
        error = result.error_before_exec or result.error_in_exec
    except CellTimeout as timeout:
        error = timeout
    watchdog.started = None
    return output.reply() | {"error": None if error is None else describe(error)}


def restrict(limits: Limits) -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (limits.megabytes * MB,) * 2)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        if limits.confined:  # outside a sandbox this would count all the user's processes
            resource.setrlimit(resource.RLIMIT_NPROC, (PROCESSES,) * 2)


def main(files: str, limits: Limits) -> None:
    shutil.copytree(files, ".", dirs_exist_ok=True)
    sys.path.append("")  # last, so that a student's file cannot stand in for a library
    config = Config(HistoryManager={"enabled": False}, InteractiveShell={"xmode": "Minimal"})
    shell = Shell.instance(config=config, display_pub_class=Publisher, displayhook_class=LastValue)
    watchdog = Watchdog(limits)
    restrict(limits)

    with open(os.dup(0), "rb") as cells, open(os.dup(1), "w", encoding="ascii") as replies:
        for standard in (0, 1, 2):
            os.dup2(os.open(os.devnull, os.O_RDWR), standard)
        sys.stdout = sys.stderr = output
        print("ready", file=replies, flush=True)
        for line in cells:
            reply = run_cell(shell, watchdog, json.loads(line))
            print(json.dumps(reply), file=replies, flush=True)


if __name__ == "__main__":
    main(sys.argv[1], Limits(**json.loads(sys.argv[2])))
