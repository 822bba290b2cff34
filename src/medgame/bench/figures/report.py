"""Writing a run's report."""

from pathlib import Path

from medgame.bench.figures.estimates import figures_of
from medgame.bench.figures.page import MARK, page
from medgame.bench.figures.samples import read_samples
from medgame.bench.figures.sheets import sheets
from medgame.bench.stored import BenchError
from medgame.story.game_file import replace_file

PAGE = "index.html"


def write_report(run: Path, folder: Path) -> list[str]:
    """Return the names of the files."""
    samples = read_samples(run)
    figures = figures_of(samples)
    written = {PAGE: page(run.resolve().name, samples, figures).encode(errors="replace")}
    written |= sheets(samples, figures)
    if folder.exists() and not folder.is_dir():
        raise BenchError(f"{folder} is a file, and a report needs a folder. Give -o another name.")
    ours = (folder / PAGE).exists() and MARK.encode() in (folder / PAGE).read_bytes()
    if not ours and (taken := next((name for name in written if (folder / name).exists()), None)):
        raise BenchError(f"{folder / taken} is not a report's. Give -o another folder.")
    folder.mkdir(parents=True, exist_ok=True)
    for name, content in written.items():
        replace_file(folder / name, content)
    return list(written)
