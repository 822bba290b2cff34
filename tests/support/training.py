"""Commands run in this process, since loading torch takes seconds."""

from pathlib import Path

from typer.testing import CliRunner

from medgame.cli import app

SAMPLE = Path(__file__).parents[1] / "samples" / "format-1" / "training"


def succeeding(*arguments):
    result = CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result


def train(*arguments):
    return succeeding("train", *arguments)
