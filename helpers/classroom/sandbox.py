"""The command that starts a kernel: under bubblewrap, it sees Python and `helpers` alone."""

import json
import os
import shutil
import site
import sys
from dataclasses import asdict
from importlib import import_module
from pathlib import Path

from helpers.classroom.limits import SCRATCH, Limits
from helpers.paths import NOTEBOOKS, PACKAGE

NO_SANDBOX = (
    "Students' code runs in a sandbox, which needs Linux (or WSL 2) and bubblewrap 0.8 or later: "
    "`sudo apt install bubblewrap`. To go on without one, and let their code read and change "
    "whatever you can, add --trust-submissions."
)
SETTINGS = {
    "OMP_NUM_THREADS": "1",  # the notebooks run side by side, so each gets one core
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "MPLBACKEND": "module://matplotlib_inline.backend_inline",
    "NBGRADER_EXECUTION": "autograde",
    "PIP_NO_INDEX": "1",  # so that a stray `%pip install` ends at once
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
}
SYSTEM = "/bin /lib /lib64 /usr/bin /usr/lib /usr/lib64 /usr/local/lib /usr/share/zoneinfo"
LINKER = "/etc/ld.so.cache /etc/alternatives"


def libraries() -> list[Path]:
    """The folders of installed packages, in the order that Python searches them."""
    installed = {*site.getsitepackages(), site.getusersitepackages()}
    return [Path(folder) for folder in sys.path if folder in installed]


def mounts(private: list[Path]) -> list[str]:
    """Show the system's libraries and Python, and cover whatever is private inside them."""
    python = Path(sys.base_prefix)
    folders = [*map(Path, f"{SYSTEM} {LINKER}".split()), *libraries()]
    folders += [python / "bin", python / "lib", python / "lib64"]
    shown = {name: folder.resolve() for folder in folders for name in (folder, folder.resolve())}
    shown = {name: real for name, real in shown.items() if real.exists()}
    shown[Path("/opt/course/helpers")] = PACKAGE

    secrets = [NOTEBOOKS, Path.home(), *private]
    if NOTEBOOKS.parent != PACKAGE:
        secrets.append(PACKAGE.parent)  # a clone, with its history and tests
    for real in shown.values():  # the course may be installed more than once
        secrets += real.glob("helpers/notebooks")
        secrets += real.glob("python3*/*-packages/helpers/notebooks")

    steps = {name: ["--ro-bind", str(real), str(name)] for name, real in shown.items()}
    for secret in {path.resolve() for path in secrets if path.exists()}:
        for name, real in shown.items():
            if real in secret.parents:
                place = name / secret.relative_to(real)
                cover = ["--tmpfs"] if secret.is_dir() else ["--ro-bind", os.devnull]
                steps[place] = [*cover, str(place)]
    covers = [["--remount-ro", step[1]] for step in steps.values() if step[0] == "--tmpfs"]
    outermost_first = [steps[place] for place in sorted(steps)]
    return [word for step in outermost_first + covers for word in step]


class Launcher:
    """Knows how to start a kernel. No confined kernel can see the `private` paths."""

    def __init__(self, limits: Limits, private: list[Path]) -> None:
        self.limits = limits
        self.bwrap = shutil.which("bwrap") or ""
        if limits.confined and not self.bwrap:
            raise ValueError(f"bubblewrap was not found. {NO_SANDBOX}")
        self.mounts = mounts(private) if limits.confined else []
        for module in ("kernel", "checks"):  # a confined kernel cannot save their bytecode itself
            import_module(f"helpers.classroom.{module}")

    def command(self, files: Path, scratch: Path) -> tuple[list[str], dict[str, str]]:
        """The arguments and environment of a kernel that starts with a copy of `files`."""
        kernel = ["-P", "-m", "helpers.classroom.kernel"]
        limits = json.dumps(asdict(self.limits))
        if not self.limits.confined:
            environment = {**os.environ, **SETTINGS, "IPYTHONDIR": str(scratch / ".ipython")}
            return [sys.executable, *kernel, str(files), limits], environment

        python = Path(sys.executable).resolve()
        command = [
            *[self.bwrap, "--unshare-all", "--unshare-user", "--disable-userns"],
            *["--cap-drop", "ALL", "--die-with-parent", "--new-session", "--hostname", "sandbox"],
            *["--proc", "/proc", "--remount-ro", "/proc", "--dev", "/dev"],
            *["--size", str(SCRATCH), "--tmpfs", "/dev/shm", "--remount-ro", "/dev"],
            *["--size", str(SCRATCH), "--tmpfs", "/tmp", "--dir", "/tmp/notebook"],
            *self.mounts,
            *["--ro-bind", str(files), "/opt/files", "--remount-ro", "/"],
            *["--chdir", "/tmp/notebook", str(python), *kernel, "/opt/files", limits],
        ]
        return command, SETTINGS | {
            "HOME": "/tmp",
            "PATH": f"{python.parent}:/usr/bin:/bin",
            "PYTHONPATH": ":".join(["/opt/course", *map(str, libraries())]),
        }
