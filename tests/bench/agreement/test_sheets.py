"""The raters here are rules, not people."""

import csv
import io
import re
import shutil

import openpyxl
import pytest
from scipy import stats
from support.browser import PHONE, chromium, violations
from support.judging import bench, example, put, rows, tale, verdict, write_run
from support.model_server import ModelServer
from support.samples import SAMPLE

from medgame.bench.agreement.key import read_key
from medgame.bench.agreement.ratings import read_ratings

CASES = 5
RATERS = ("--rater", "Rater A", "--rater", "Rater B")


def judges_score(case, author):
    return (7, 5, 3)[author] + case % 3


def raters_score(case, author):
    """They put the last two authors the other way round."""
    return (7.5, 3, 4)[author] + case % 2


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    folder = tmp_path_factory.mktemp("study")
    run, sheets = write_run(folder / "run", CASES), folder / "sheets"
    with ModelServer(lambda prompt: verdict(prompt, judges_score(*tale(prompt)))) as server:
        assert bench("judge", run, *server.options())[0] == 0
    assert bench("agreement", run, *RATERS, "-o", sheets)[0] == 0
    return run, sheets


def filled(folder, harsher=0):
    """A rater reads each page, and scores it by its title."""
    table = rows(folder / "ratings.csv")
    for row in table:
        page = (folder / "games" / f"{row['ID']}.html").read_text("utf-8")
        row["Score"] = f"{raters_score(*tale(page)) - harsher:g}"
    return [list(table[0]), *(list(row.values()) for row in table)]


def save(table, file, separator=",", encoding="utf-8"):
    if file.suffix == ".xlsx":
        workbook = openpyxl.Workbook()
        workbook.active.append(["My own notes", "on another sheet"])
        sheet = workbook.create_sheet("Ratings")
        for row in table:
            sheet.append([float(cell) if re.fullmatch(r"[\d.]+", cell) else cell or None for cell in row])
        workbook.save(file)
    else:
        text = io.StringIO()
        csv.writer(text, delimiter=separator).writerows(table)
        file.write_bytes(text.getvalue().encode(encoding))
    return file


def test_sheets_are_blind_seeded_and_differ_between_raters(study, tmp_path):
    run, sheets = study
    for file in sheets.rglob("*.*"):
        assert not re.search("heron|ibis|jay-|one-shot|chest-pain", f"{file}{file.read_text('utf-8')}")
    orders = [[row[-1] for row in filled(sheets / rater)] for rater in ("rater-a", "rater-b")]
    assert orders[0] != orders[1]
    assert sorted(orders[0]) == sorted(orders[1])
    bench("agreement", run, *RATERS[:2], "-o", tmp_path)
    assert (tmp_path / "rater-a/ratings.csv").read_bytes() == (sheets / "rater-a/ratings.csv").read_bytes()
    assert "may hold ratings" in bench("agreement", run, *RATERS, "-o", tmp_path)[1]
    assert "would hold the key" in bench("agreement", run, *RATERS, "-o", run.parent)[1]
    assert "a name of their own" in bench("agreement", run, *RATERS, "--rater", "rater a", "-o", run / "x")[1]
    assert "no scores yet" in bench("agreement", run, sheets)[1]


def test_ratings_are_set_against_each_other_and_the_judge(study, medgame, tmp_path):
    run, sheets = study
    save(filled(sheets / "rater-a"), tmp_path / "from-a.csv")
    second = filled(sheets / "rater-b", harsher=1)
    save([[*row[:-1], ""] if row[1] == "FQ" else row for row in second], tmp_path / "from-b.xlsx")
    (tmp_path / "~$from-b.xlsx").write_bytes(b"\0")
    result = medgame("bench", "agreement", run, tmp_path, sheets)
    assert result.returncode == 0, result.stderr
    assert re.search(r"Rater B +105 +15", result.stdout)

    games = [(case, author) for case in range(CASES) for author in range(3)]
    people, judge = ([score(*game) for game in games] for score in (raters_score, judges_score))
    expected = stats.pearsonr(people, judge)
    (row,) = rows(run / "verdicts/agreement-judges.csv", indicator="CDA")
    assert [float(row[name]) for name in ("n", "r", "r low", "r high", "offset")] == pytest.approx(
        [15, expected.statistic, *expected.confidence_interval(), (sum(judge) - sum(people)) / 15 + 0.5],
        abs=1e-4,
    )
    between = {row["indicator"]: row for row in rows(run / "verdicts/agreement-raters.csv")}
    everything = [*people, *(score - 1 for score in people)]
    assert float(between["CDA"]["alpha"]) == pytest.approx(1 - 0.5 / stats.tvar(everything), abs=1e-4)
    assert float(between["CDA"]["alpha low"]) <= float(between["CDA"]["alpha"])
    assert (between["FQ"]["n"], between["FQ"]["alpha"]) == ("0", "")
    (ranking,) = rows(run / "verdicts/agreement-ranking.csv")
    assert ranking["by people"] == "heron-7b (7.90), jay-1b (4.40), ibis-70b (3.40)"
    assert ranking["by the judge"] == "heron-7b (7.80), ibis-70b (5.80), jay-1b (3.80)"
    assert (ranking["n"], ranking["pairs alike"], ranking["tau"]) == ("5", "2 of 3", "0.3333")


def commas(table):
    return [[cell.replace(".", ",") for cell in row] for row in table]


REMARK = (
    "The key in scene 4 is wrong; I would give 5 µg, “not 50”, and then, only then,\nask a senior to look."
)
SAVED = {
    "semicolons and decimal commas": (commas, ".csv", ";", "cp1252"),
    "quoted decimal commas": (commas, ".csv", ",", "utf-8-sig"),
    "Unicode text": (commas, ".txt", "\t", "utf-16"),
    "a title and a remark": (lambda t: [["Ratings, May"], [], *t, [], ["Sorry it is late"]], ".csv", ";"),
    "a title in a workbook": (lambda t: [["Ratings"], [], *(["", *row] for row in t)], ".xlsx"),
    "lower case and spaces": (lambda t: [[f" {cell.lower()} " for cell in row] for row in t], ".csv"),
    "sorted, with columns moved": (lambda t: [row[::-1] for row in [t[0], *sorted(t[1:])]], ".csv"),
    "a total": (lambda t: [t[0], ["", "", "", "", "(points)"], *t[1:], ["Mean", "", "", "", "5.2"]], ".csv"),
    "full-width digits": (lambda t: [[cell.replace("3", "３") for cell in row] for row in t], ".csv"),
    "reasons": (lambda t: [t[0], *([*row[:3], REMARK, row[4]] for row in t[1:])], ".csv", ";"),
    "out of ten": (lambda t: [[*t[0][:4], "Score (1-10)"], *([*r[:4], f"{r[4]}/10"] for r in t[1:])], ".csv"),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_sheet_reads_the_same_however_it_was_saved(way, study, tmp_path):
    run, sheets = study
    table, (change, suffix, *form) = filled(sheets / "rater-a"), SAVED[way]
    key = read_key(run)
    found = read_ratings([save(change(table), tmp_path / f"sheet{suffix}", *form)], key)
    assert {(r.item.content, r.indicator): r.score for r in found} == {
        (key.items[row[0]].content, row[1]): float(row[4]) for row in table[1:]
    }


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("{id},CSU,,,0", "line 3: The score '0' is not a number from 1 to 10"),
        ("{id},CSU,,,7-8", "line 3: The score '7-8'"),
        ("{id},CSU,,,07.May", "line 3: The score '07.May'"),
        ("{id},CSU,,,7,5", "line 3: It has more cells than the header"),
        ("{id},CSU,,7,", "line 3: The score seems to be under Reasons"),
        ("{id},RA,,,7", "line 3: 'RA' is not one of this item's indicators"),
        ("{id},CCI,,,7", "line 2 gives it 6. Keep one."),
        ("BBBBBBB,CSU,,,7", "line 3: The ID 'BBBBBBB' is not in the key"),
        (",,,,7", "line 3: The ID '' is not in the key"),
        (",CSU,,,7", "line 3: The ID '' is not in the key"),
    ],
)
def test_a_fault_names_its_row(row, message, study, tmp_path):
    run, _ = study
    text = f"ID,Indicator,Name,Reasons,Score\n{{id}},CCI,,,6\n{row}\n"
    (tmp_path / "sheet.csv").write_text(text.format(id=next(iter(read_key(run).items))))
    code, said = bench("agreement", run, tmp_path / "sheet.csv")
    assert code == 1
    assert message in said


@pytest.mark.parametrize(
    ("heading", "message"),
    [("ID,Indicator,Mark", "It could be: mark"), ("Game,Indicator,Score", "is not a rating sheet")],
)
def test_a_lost_heading_is_named(heading, message, study, tmp_path):
    (tmp_path / "sheet.csv").write_text(f"{heading}\nBBBBBBB,CCI,6\n")
    assert message in bench("agreement", study[0], tmp_path)[1]


def test_pages_are_readable_and_a_games_text_stays_text(tmp_path):
    game = example(title='<img src=x onerror="alert(1)"> $style')
    bench("agreement", put(game, tmp_path / "game"), *RATERS[:2], "-o", tmp_path / "sheets")
    with chromium() as browser:
        page = browser.new_page(viewport=PHONE)
        page.goto((tmp_path / "sheets/rater-a/index.html").as_uri())
        assert violations(page) == []
        page.locator(".items a").first.click()
        assert page.get_by_text(game.storyline.title).is_visible()
        page.get_by_role("link", name="Next").first.click()
        assert page.get_by_role("heading", name="Tasks").is_visible()
        assert violations(page) == []


def test_a_format_1_key_and_sheet_still_open(tmp_path):
    copy = shutil.copytree(SAMPLE, tmp_path / "game")
    code, said = bench("agreement", copy, copy / "verdicts/ratings.csv")
    assert code == 0
    assert re.search(r"sample +narrative +CDA +1 +0 +– +\+1\.00", said)
