"""Where the course's notebooks are: inside the package when installed, beside it in a clone."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
NOTEBOOKS = (PACKAGE if (PACKAGE / "notebooks").is_dir() else PACKAGE.parent) / "notebooks"
