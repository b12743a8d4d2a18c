"""Run a notebook's cells in a fresh kernel, and carry on past any cell that ends the kernel."""

import json
import re
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from helpers.classroom.files import plain
from helpers.classroom.limits import CELL_IMAGES, NOTEBOOK_OUTPUT
from helpers.classroom.sandbox import Launcher

START_SECONDS = 60
MOST_RESTARTS = 8
TIMEOUT, MEMORY, CRASH, NOT_RUN = "CellTimeout", "MemoryError", "KernelDied", "NotRun"


class StartError(OSError):
    """The kernel never became ready, so no notebook is to blame."""


@dataclass
class Error:
    name: str
    message: str
    line: int = 0  # of the cell; 0 if unknown
    where: str = ""
    mistake: str = ""


@dataclass
class Reply:
    text: str = ""
    images: list[str] = field(default_factory=list)
    value: str = ""
    error: Error | None = None

    @property
    def size(self) -> int:
        return sum(map(len, [self.text, self.value, *self.images]))


def read_reply(line: bytes) -> Reply:
    """A kernel has run a student's code, so nothing that it says is taken on trust."""
    said: dict[str, Any] = json.loads(line)
    images = [image for image in said["images"] if re.fullmatch(r"[A-Za-z0-9+/=\n]+", image)]
    reply = Reply(plain(said["text"]), images, plain(said["value"]))
    if error := said["error"]:
        texts = {key: plain(error[key])[:2000] for key in ("name", "message", "where", "mistake")}
        reply.error = Error(line=int(error["line"]), **texts)
    return reply


class Kernel:
    def __init__(self, process: subprocess.Popen[bytes]) -> None:
        assert process.stdin and process.stdout and process.stderr
        self.process, self.cells, self.replies = process, process.stdin, process.stdout
        self.stopped = False
        if self.exchange(b"", START_SECONDS).strip() != b"ready":
            process.kill()
            complaint = process.stderr.read().decode(errors="replace").strip() or "no answer"
            raise StartError(complaint.splitlines()[-1])

    def stop(self) -> None:
        self.stopped = True
        self.process.kill()

    def exchange(self, request: bytes, seconds: float) -> bytes:
        timer = threading.Timer(seconds, self.stop)
        timer.daemon = True
        timer.start()
        try:
            self.cells.write(request)
            self.cells.flush()
            return self.replies.readline(2 * CELL_IMAGES)
        finally:
            timer.cancel()

    def run(self, source: str, seconds: float) -> Reply:
        try:
            return read_reply(self.exchange(json.dumps(source).encode() + b"\n", seconds))
        except (OSError, ValueError, LookupError, TypeError):
            cause = "would not stop when its time was up" if self.stopped else "crashed Python"
            return Reply(error=Error(CRASH, cause))


@contextmanager
def fresh_kernel(launcher: Launcher, files: Path) -> Iterator[Kernel]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        command, environment = launcher.command(files, Path(scratch))
        pipe = subprocess.PIPE
        process = subprocess.Popen(
            command, env=environment, cwd=scratch, stdin=pipe, stdout=pipe, stderr=pipe
        )
        with suppress(BrokenPipeError), process:
            try:
                yield Kernel(process)
            finally:
                process.kill()  # there is nothing to save, so nothing to wait for


def run_cells(sources: list[str], files: Path, launcher: Launcher) -> list[Reply]:
    """One reply for each cell. After a crash, start again and leave out the cell that did it."""
    limits = launcher.limits
    deadline = time.monotonic() + limits.notebook_seconds
    not_run = Reply(error=Error(NOT_RUN, "was not reached: the notebook overran its limits"))
    replies = [not_run] * len(sources)
    left_out: set[int] = set()
    for _ in range(1 + MOST_RESTARTS):
        room = NOTEBOOK_OUTPUT
        with fresh_kernel(launcher, files) as kernel:
            for index, source in enumerate(sources):
                if time.monotonic() > deadline:
                    return replies
                if index in left_out:
                    continue
                reply = replies[index] = kernel.run(source, limits.waiting_seconds + 2)
                room -= reply.size
                if room < 0 and reply.size > 100:
                    reply.text, reply.images = "[output left out]\n", []
                    reply.value = reply.value[:100]
                if reply.error and reply.error.name in (CRASH, MEMORY):
                    left_out.add(index)
                    break
            else:
                return replies
    return replies
