"""Print docs/commands.md from the command line's own help. A test keeps the two alike."""

from typing import Literal, get_args, get_origin

import typer

from medgame.cli import app

HEAD = """# Commands

Made by `python scripts/command_reference.py > docs/commands.md`.

A command exits with 0 on success, 1 on an error, 2 when mistyped, and 3 while `exchange:` waits for replies.
`MEDGAME_MODEL` sets the default model.
`MEDGAME_HOME` moves the caches and the server's data from your user data folder.
"""


def section(name, command):
    if hasattr(command, "commands"):
        return [line for inner, sub in command.commands.items() for line in section(f"{name} {inner}", sub)]
    arguments = [p for p in command.params if p.param_type_name == "argument"]
    names = [(p.metavar or p.name.upper(), p.required) for p in arguments]
    usage = " ".join([name, *(text if required or "[" in text else f"[{text}]" for text, required in names)])
    lines = [f"## `{usage}`", "", " ".join(command.help.split()), ""]
    rows = [row(parameter) for parameter in command.params if parameter not in arguments]
    return [*lines, "| Option | Meaning | Default |", "| --- | --- | --- |", *rows, ""] if rows else lines


def row(option):
    annotation = option.type_descriptor.annotation
    if get_origin(annotation) is list:
        annotation = get_args(annotation)[0]
    choices = get_args(annotation) if get_origin(annotation) is Literal else ()
    meaning = " ".join(filter(None, [option.help, choices and f"One of {', '.join(map(str, choices))}."]))
    unset = option.default is False or option.default in (None, "")
    default = "required" if option.required else "" if unset else f"`{option.default}`"
    return f"| `{', '.join(option.opts)}` | {meaning} | {default} |"


print("\n".join([HEAD, *section("medgame", typer.main.get_command(app))]).strip())
