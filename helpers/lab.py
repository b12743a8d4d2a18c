"""Open JupyterLab on lesson 00: `python -m helpers.lab FOLDER [JupyterLab options]`."""

import os
import sys
from pathlib import Path

from helpers.paths import FIRST_LESSON


def with_defaults(options: list[str], defaults: dict[str, str]) -> list[str]:
    """A server's command line. An option that the caller gave replaces its default."""

    def setting(option: str) -> str:
        return option.split("=")[0].split(".")[-1].lstrip("-").replace("-", "_")

    given = {setting(option) for option in options if option.startswith("-")}
    return [
        f"{key}={value}" for key, value in defaults.items() if setting(key) not in given
    ] + options


def open_lab(folder: Path, options: list[str]) -> None:
    """Serve a clone, or a folder of lessons, on loopback with Jupyter's token."""
    from jupyterlab.labapp import main

    os.chdir(folder)
    inside = "" if Path(FIRST_LESSON).exists() else "notebooks/"
    defaults = {
        "--ip": "127.0.0.1",
        "--ServerApp.allow_root": "True",
        "--LabApp.default_url": f"/lab/tree/{inside}{FIRST_LESSON}",
    }
    main(with_defaults(options, defaults))


if __name__ == "__main__":
    open_lab(Path(sys.argv[1]), sys.argv[2:])
