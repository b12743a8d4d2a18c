"""What one notebook, and one download of a class's work, may use."""

from dataclasses import dataclass

MB = 2**20
CELL_TEXT = 20_000  # bytes of printed text kept for one cell
CELL_IMAGES = MB  # bytes of pictures kept for one cell
NOTEBOOK_OUTPUT = 4 * MB
SCRATCH = 100 * MB  # files that a confined notebook may write
PROCESSES = 64
STUDENT_FILES = 50 * MB  # all that one student hands in, unpacked
DOWNLOAD = 2048 * MB  # the whole class's files, unpacked
DOWNLOAD_ENTRIES = 20_000


@dataclass(frozen=True)
class Limits:
    seconds: int = 10  # of processor time for a cell, so that a busy computer costs no marks
    megabytes: int = 2048
    confined: bool = True

    @property
    def waiting_seconds(self) -> int:
        """By the clock, for a cell that sleeps or waits."""
        return 3 * self.seconds

    @property
    def notebook_seconds(self) -> int:
        """By the clock, for a whole notebook and its restarts."""
        return 30 * self.seconds
