"""`medgame bench`: a module for each command."""

from importlib import import_module
from importlib.util import find_spec

import typer

COMMANDS = ("build", "run", "judge", "agreement", "report")

app = typer.Typer(no_args_is_help=True, help="Measure models on a balanced set of cases.")

for _name in COMMANDS:
    if find_spec(f"medgame.cli.bench.{_name}"):
        app.command(_name)(import_module(f"medgame.cli.bench.{_name}").command)
