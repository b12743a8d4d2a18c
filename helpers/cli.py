"""The `linreg-course` command. Each sub-command imports what it needs, so `--help` is instant."""

import argparse
import sys
from importlib import metadata
from pathlib import Path

from helpers.classroom.commands import add_commands

EXTRA_OF_MODULE = {
    "nbgrader": "classroom",
    "sqlalchemy": "classroom",
    "voila": "voila",
    "jupyter_server_mathjax": "pages",
}


def copy(arguments: argparse.Namespace) -> None:
    from helpers.copies import copy_lessons

    new, kept = copy_lessons(arguments.dir)
    print(f"{arguments.dir}: copied {new} lessons, and left {kept} that were already there.")


def lab(arguments: argparse.Namespace) -> None:
    from helpers.lab import open_lab

    copy(arguments)
    open_lab(arguments.dir, arguments.options)


def explore(arguments: argparse.Namespace) -> None:
    from helpers.projector import choose_columns, serve

    names = ["separator", "decimal", "header", "skip", "sheet"]
    reading = {name: getattr(arguments, name) for name in names}
    columns = choose_columns(arguments.file, arguments.feature, arguments.target, **reading)
    serve(columns, arguments.options)


def export(arguments: argparse.Namespace) -> None:
    from helpers.pages import export_pages

    print(f"Open {export_pages(arguments.dir)} in a browser.")


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="linreg-course", description="Learn linear regression and gradient descent."
    )
    parser.add_argument("--version", action="version", version=metadata.version("linreg-course"))
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    passed_on = "Any other --option=value is passed to the server, such as --port=8890."

    command = commands.add_parser("lab", help="copy the lessons and open them", epilog=passed_on)
    command.add_argument("dir", type=Path, nargs="?", default=Path("linreg-lessons"), metavar="DIR")
    command.set_defaults(run=lab)

    command = commands.add_parser("copy", help="copy the lessons, never over a file of yours")
    command.add_argument("dir", type=Path, metavar="DIR")
    command.set_defaults(run=copy)

    command = commands.add_parser(
        "explore", help="serve the learning-rate explorer as a page", epilog=passed_on
    )
    command.add_argument("file", type=Path, nargs="?", metavar="FILE", help="a table of your own")
    command.add_argument("--target", help="the column to predict (default: the last numeric one)")
    command.add_argument("--feature", help="the column to predict from (default: the first)")
    unclear = command.add_argument_group("if the file can be read in more than one way")
    unclear.add_argument("--separator", help="what stands between cells")
    unclear.add_argument("--decimal", help="the decimal mark: a point or a comma")
    unclear.add_argument("--header", action=argparse.BooleanOptionalAction, help="names come first")
    unclear.add_argument("--skip", type=int, action="append", default=[], help="a row to leave out")
    unclear.add_argument("--sheet", help="the name of a workbook's sheet")
    command.set_defaults(run=explore)

    command = commands.add_parser("export", help="write the lessons as linked HTML pages")
    command.add_argument("dir", type=Path, metavar="DIR")
    command.set_defaults(run=export)

    add_commands(commands)
    return parser


def parse(argv: list[str] | None = None) -> argparse.Namespace:
    """The command line. Options that are not ours are kept for the commands that start a server."""
    parser = make_parser()
    arguments, options = parser.parse_known_args(argv)
    if options and arguments.run not in (lab, explore):
        parser.error(f"unrecognised arguments: {' '.join(options)}")
    for option in options:  # in "--port 8890", the number would be taken for DIR
        if not option.startswith("-") or option in ("--port", "--ip", "--browser", "--config"):
            parser.error(f"cannot place {option}: write server options as --name=value")
    arguments.options = options
    return arguments


def install_command(extra: str) -> str:
    """The command that adds an extra's packages to this same Python."""
    requirements = metadata.requires("linreg-course") or []
    wanted = [line.split(";")[0] for line in requirements if line[:-1].endswith(extra)]
    return " ".join([f'"{sys.executable}" -m pip install', *(f'"{name}"' for name in wanted)])


def main(argv: list[str] | None = None) -> None:
    arguments = parse(argv)
    try:
        arguments.run(arguments)
    except ModuleNotFoundError as missing:
        extra = EXTRA_OF_MODULE.get((missing.name or "").split(".")[0])
        if extra is None:
            raise
        sys.exit(f"This command needs the {extra} extra. Install it:\n  {install_command(extra)}")
    except (ValueError, OSError) as problem:
        sys.exit(f"linreg-course: {problem}")
    except KeyboardInterrupt:
        sys.exit("Stopped. Run the same command to carry on.")


if __name__ == "__main__":
    main()
