import csv
import shutil

import pytest
from support.benchmarking import write_run
from support.browser import PHONE, browser, open_page, violations  # noqa: F401
from support.samples import SAMPLE, sample

from medgame.bench.cases import BenchCase
from medgame.bench.figures.estimates import estimate, paired, unpaired
from medgame.bench.figures.metrics import Metric
from medgame.bench.figures.report import write_report
from medgame.bench.judging import rubrics
from medgame.bench.judging.subjects import content_of
from medgame.bench.judging.verdicts import StoredVerdict, VerdictFolder
from medgame.bench.runs import Cost, Measures, Result, Validity
from medgame.errors import MedGameError
from medgame.story.game_file import save_game

HOSTILE = "=1+1<img src=x onerror=alert(1)>"
CASES = [
    BenchCase(id=f"c{n}", specialty=HOSTILE if n % 2 else "cardiology", text="Text.", overlap=n < 4)
    for n in range(10)
]
YES_OR_NO, SHARE, AMOUNT = (Metric("", "", kind) for kind in ("yes or no", "share", "amount"))


def made(number, strict, spoilers=0):
    return Result(
        case=f"c{number}",
        outcome="made",
        first=Validity(json_valid=True, schema_valid=True, strict_valid=strict),
        repaired=Validity(json_valid=True, schema_valid=True, strict_valid=True),
        game=Measures(facts=20, decisions=8, findings={"spoiler": spoilers, "echo": 1, "weak-outline": 5}),
        cost=Cost(replies=2, output_tokens=1000 + number),
    )


@pytest.fixture(scope="module")
def report(tmp_path_factory, medgame):
    """Author a is Strict in cases 0 to 7 of ten. Author b is in 0 and 1, of its eight scored."""
    unscored = [
        Result(case="c8", outcome="refused", reason=HOSTILE),
        Result(case="c9", outcome="unanswered", learned="article"),
    ]
    results = {
        "a": [made(n, n < 8) for n in range(10)],
        "b": [made(n, n < 2, n) for n in range(8)] + unscored,
    }
    run = write_run(tmp_path_factory.mktemp("run"), CASES, results)
    judge = VerdictFolder.of(run, "strict-judge")
    judge.seat("openai:judge", ["narrative"])
    for author, own in results.items():
        for number, result in enumerate(own[: 10 if author == "a" else 8]):
            game = sample()
            game.storyline.title = f"{author} {number}"
            save_game(game, run / "narrative" / author / result.case)
            if author == "a" and number < 3:
                scores = {i.code: 6 + number for i in rubrics.indicators("narrative")}
                scores["FQ"] = scores["FQ"] if number else None
                marks = {"rubric": rubrics.version("narrative"), "content": content_of(game, "narrative")}
                judge.put(
                    StoredVerdict(judge="j", track="narrative", case=result.case, scores=scores, **marks)
                )
    result = medgame("bench", "report", run)
    assert result.returncode == 0, result.stderr
    return run / "report"


def row(file, **wanted):
    with file.open(encoding="utf-8-sig", newline="") as stream:
        [found] = [each for each in csv.DictReader(stream) if wanted.items() <= each.items()]
    return found


def numbers(found, *columns):
    return pytest.approx([float(found[column]) for column in columns], abs=1e-3)


def test_each_figure_has_its_n_and_interval_over_the_cases_that_count(report):
    def figure(author, metric, specialty="all", **more):
        return row(report / "figures.csv", author=author, metric=metric, specialty=specialty, **more)

    strict = figure("a", "Strict", group="First attempt")
    assert numbers(strict, "n", "value", "low", "high") == [10, 0.8, 0.490, 0.943]
    assert numbers(figure("b", "Strict", group="First attempt"), "n", "value") == [8, 0.25]
    assert numbers(figure("b", "Refused"), "n", "value") == [9, 1 / 9]
    assert numbers(figure("b", "Leaks", "cardiology"), "n", "value", "low") == [4, 3, 0]
    assert numbers(figure("b", "Question flaws", f"'{HOSTILE}"), "value") == [1]
    assert numbers(figure("a", "Adaptation"), "n", "value") == [3, 7]
    assert numbers(figure("a", "Education"), "n", "value") == [2, 7.5]


def test_authors_are_compared_on_the_same_cases(report):
    found = row(report / "comparisons.csv", metric="Strict", group="First attempt")
    assert (found["first_author"], found["second_author"]) == ("b", "a")
    assert numbers(found, "n", "first", "second", "difference", "p") == [8, 0.25, 1, -0.75, 2 / 2**6]


def test_flagged_cases_are_tested_against_the_rest(report):
    found = row(report / "overlap.csv", author="b", metric="Leaks")
    assert numbers(found, "first_n", "second_n", "difference", "low", "p") == [4, 4, -4, -6.234, 0.0047]


def test_the_papers_rows_stand_apart(report):
    found = row(report / "published.csv", model="Qwen3-32B", metric="Strict")
    assert (found["value_as_published"], found["n"]) == ("79.4", "1000")
    assert "different schema and judge" in found["note"]
    assert "Qwen" not in (report / "figures.csv").read_text("utf-8")


def test_the_page_is_accessible_on_a_phone_and_text_stays_text(report, open_page):  # noqa: F811
    page = open_page(report / "index.html", viewport=PHONE).page
    assert violations(page) == []
    assert page.locator("img, script, link").count() == 0
    text = page.locator("body").inner_text()
    for part in (f"c8, refused. {HOSTILE}", "b (narrative) was trained on 1", "Judged by strict-judge"):
        assert part in text
    assert "different schema and judge" in page.locator("#published").inner_text()


def test_the_interval_of_a_difference_in_shares():
    apart = unpaired(YES_OR_NO, [1] * 56 + [0] * 14, [1] * 48 + [0] * 32).difference
    assert (apart.low, apart.high) == pytest.approx((0.0524, 0.3339), abs=1e-4)


def test_a_sample_that_never_varies_is_not_shown_as_certain():
    assert estimate(SHARE, [1.0] * 8).low == pytest.approx(0.676, abs=1e-3)
    assert estimate(AMOUNT, [0.0] * 8).low is None
    alike = paired(YES_OR_NO, [1] * 8, [1] * 8)
    assert (alike.difference.high, alike.p) == (pytest.approx(0.277, abs=1e-3), None)


def test_a_report_replaces_only_a_report(tmp_path):
    run = shutil.copytree(SAMPLE / "bench" / "run", tmp_path / "run")
    assert write_report(run, tmp_path / "out") == write_report(run, tmp_path / "out")
    (tmp_path / "figures.csv").write_text("mine")
    with pytest.raises(MedGameError, match="not a report's"):
        write_report(run, tmp_path)
    with pytest.raises(MedGameError, match="no result yet"):
        write_report(write_run(tmp_path / "new", CASES, {"a": []}), tmp_path / "out")
