"""The command line: a module for each command. Modules import their work lazily, so `--help` is quick."""

import io
import sys
from importlib import import_module

import typer

from medgame.errors import MedGameError

COMMANDS = (
    "make",
    "examples",
    "play",
    "check",
    "render",
    "attach",
    "export",
    "batch",
    "schema",
    "serve",
    "account",
    "worker",
    "bench",
    "train",
)

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)


@app.callback()
def _root() -> None:
    """Turn a clinical case report into a story game that teaches clinical reasoning."""


for _name in COMMANDS:
    _module = import_module(f"medgame.cli.{_name}")
    if hasattr(_module, "app"):
        app.add_typer(_module.app, name=_name)
    else:
        app.command(_name)(_module.command)


def main() -> None:
    # A Windows pipe cannot encode every character of a story.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        app(prog_name="medgame")
    except MedGameError as error:
        sys.exit(f"Error: {error}")
    except OSError as error:
        sys.exit(f"Error: {error.filename}: {error.strerror}." if error.filename else f"Error: {error}")
