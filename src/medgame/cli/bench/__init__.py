"""`medgame bench`: a module for each command."""

from importlib import import_module

import typer

COMMANDS = ("build", "run", "judge", "agreement", "report")

app = typer.Typer(no_args_is_help=True, help="Measure models on a balanced set of cases.")

for _name in COMMANDS:
    app.command(_name)(import_module(f"medgame.cli.bench.{_name}").command)
