"""Open JupyterLab on lesson 00: `python -m helpers.lab FOLDER [JupyterLab options]`."""

import os
import sys
from pathlib import Path

DEFAULTS = {
    "--ip": "127.0.0.1",
    "--ServerApp.allow_root": "True",
    "--LabApp.default_url": "/lab/tree/00_start_here.ipynb",
}


def open_lab(folder: Path, options: list[str]) -> None:
    """Serve `folder` on loopback, with Jupyter's token. An option given replaces its default."""
    from jupyterlab.labapp import main

    def setting(option: str) -> str:
        return option.split("=")[0].split(".")[-1].lstrip("-").replace("-", "_")

    given = {setting(option) for option in options if option.startswith("-")}
    defaults = [f"{name}={value}" for name, value in DEFAULTS.items() if setting(name) not in given]
    os.chdir(folder)
    main([*defaults, *options])


if __name__ == "__main__":
    open_lab(Path(sys.argv[1]), sys.argv[2:])
