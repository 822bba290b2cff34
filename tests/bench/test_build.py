import csv
import hashlib
import json
import threading
from collections import Counter
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.benchmarking import lines_of, patient_row, patient_rows

from medgame.bench.building.build import build, require_room
from medgame.bench.building.drawing import Quotas, held_out, largest_size
from medgame.bench.cases import article_of, read_split
from medgame.clinical.specialty import SPECIALTIES
from medgame.errors import MedGameError

ROWS = patient_rows(8, patients=lambda number: 1 + number % 3)


def as_csv(rows, file):
    with file.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.DictWriter(stream, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return file


def as_json(rows, file):
    file.write_text(json.dumps(rows, indent=4), "utf-8")
    return file


def drawn(file, per_specialty=10, seed=0, allow_overlap=False):
    return build(file, per_specialty, seed, allow_overlap, lambda _built: None)


def articles(cases, split):
    return {article_of(case.id) for case in cases if case.split == split}


def test_the_set_is_balanced_and_no_article_is_on_both_sides(medgame, tmp_path):
    result = medgame(
        "bench", "build", as_csv(ROWS, tmp_path / "v1.csv"), "-o", tmp_path, "--per-specialty", 10
    )
    assert result.returncode == 0, result.stderr
    train, test = lines_of(tmp_path / "train.jsonl"), lines_of(tmp_path / "test.jsonl")
    assert Counter(case["specialty"] for case in train) == dict.fromkeys(SPECIALTIES, 8)
    assert Counter(case["specialty"] for case in test) == dict.fromkeys(SPECIALTIES, 2)
    assert not {article_of(case["id"]) for case in train} & {article_of(case["id"]) for case in test}
    assert all("°C.\n" in case["text"] and case["licence"] and not case["overlap"] for case in train + test)
    require_room(tmp_path)


def test_the_draw_depends_on_the_seed_and_not_on_the_files_form_or_order(tmp_path):
    first = drawn(as_csv(ROWS, tmp_path / "v1.csv")).cases
    shuffled = as_json([row | {"pub_date": "2020"} for row in reversed(ROWS)], tmp_path / "v2.json")
    assert drawn(shuffled).cases == first
    assert articles(drawn(shuffled, seed=1).cases, "test") != articles(first, "test")


def test_overlap_is_flagged_where_it_is_allowed(tmp_path):
    cases = drawn(as_json(ROWS, tmp_path / "v2.json"), allow_overlap=True).cases
    both = articles(cases, "train") & articles(cases, "test")
    assert both
    assert all(case.overlap == (article_of(case.id) in both) for case in cases)
    assert Counter(case.specialty for case in cases if case.split == "test") == dict.fromkeys(SPECIALTIES, 2)


def test_too_few_cases_gives_the_counts_and_a_size_that_works(tmp_path):
    dog = "A 4-year-old spayed Labrador dog presented with a heart murmur. The owners declined surgery. " * 2
    rows = [row for row in patient_rows(4) if row["patient_uid"] != "7000700-1"]
    rows += [
        rows[0],
        rows[1] | {"patient_uid": "9999999-1"},
        patient_row(7_100_000, 1, None) | {"patient": ""},
    ]
    rows += [patient_row(7_200_000, 1, "cardiology") | {"patient": dog}]
    with pytest.raises(MedGameError) as error:
        drawn(file := as_json(rows, tmp_path / "few.json"), 625)
    message = " ".join(str(error.value).split())
    for part in ("cardiology 4", "rheumatology 3", "2 repeated", "1 unreadable", "1 not of one human"):
        assert part in message
    assert message.endswith("--per-specialty 3.")
    assert len(drawn(file, 3).cases) == 24


@given(
    st.lists(st.lists(st.sampled_from(list(SPECIALTIES)), min_size=1, max_size=4), min_size=30, max_size=60)
)
def test_the_size_that_is_offered_can_be_drawn(found):
    if size := largest_size(found, 625, allow_overlap=False):
        quotas, taken = Quotas(size, allow_overlap=False), Counter()
        for article in found:
            sides = quotas.place(article)
            assert len(set(sides) - {None}) <= 1
            taken.update(zip(article, sides, strict=True))
        assert {(taken[key, "test"], taken[key, "train"]) for key in SPECIALTIES} == {
            (held_out(size), size - held_out(size))
        }


def test_the_default_size_is_split_as_the_papers_was():
    assert 8 * held_out(625) == 1000


@pytest.mark.parametrize(
    ("content", "told"),
    [(None, "no file"), ("Just some notes.", "not a table"), (json.dumps(ROWS)[:-50], "cut short")],
    ids=["missing", "prose", "half a download"],
)
def test_a_file_that_is_no_whole_table_is_named(tmp_path, content, told):
    if content:
        (tmp_path / "cases").write_text(content)
    with pytest.raises(MedGameError, match=told):
        drawn(tmp_path / "cases")


def test_another_programs_split_is_not_overwritten(tmp_path):
    (tmp_path / "train.jsonl").write_text('{"id": "a", "specialty": "cardiology", "text": "Mine."}\n')
    with pytest.raises(MedGameError, match="not written by"):
        require_room(tmp_path)
    assert [case.split for case in read_split(tmp_path, "train")] == ["train"]


@pytest.mark.parametrize(
    ("lines", "told"),
    [(["../up"], "names a folder"), (["a", "A"], "more than one case"), ([{"format": 2}], "Upgrade")],
)
def test_a_split_that_cannot_be_run_is_refused(tmp_path, lines, told):
    rows = [{"id": line, "specialty": "x", "text": "y"} if isinstance(line, str) else line for line in lines]
    (tmp_path / "test.jsonl").write_text("\n".join(map(json.dumps, rows)))
    with pytest.raises(MedGameError, match=told):
        read_split(tmp_path, "test")


class Hub(BaseHTTPRequestHandler):
    content = json.dumps(ROWS).encode()

    def do_HEAD(self):
        found = self.path == "/datasets/zhengyun21/PMC-Patients/resolve/main/PMC-Patients-V2.json"
        self.send_response(200 if found else 404)
        self.send_header("X-Repo-Commit", "a" * 40)
        self.send_header("ETag", hashlib.sha256(self.content).hexdigest())
        self.send_header("Content-Length", str(len(self.content)))
        self.end_headers()

    def do_GET(self):
        self.do_HEAD()
        self.wfile.write(self.content)

    def log_message(self, *_):
        pass


def test_download_from_a_stand_in_for_the_hub(medgame, tmp_path):
    def download(address, home):
        env = {"HF_ENDPOINT": address, "HF_HOME": str(tmp_path / home), "HF_HUB_OFFLINE": "0"}
        return medgame(
            "bench", "build", "--download", "-o", tmp_path / "bench", "--per-specialty", 5, env=env
        )

    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as hub:
        threading.Thread(target=hub.serve_forever, args=(0.01,), daemon=True).start()
        address = f"http://127.0.0.1:{hub.server_port}"
        missing, found = download(f"{address}/elsewhere", "first"), download(address, "second")
        hub.shutdown()
    assert "Cannot download PMC-Patients-V2.json" in missing.stderr
    assert found.returncode == 0, found.stderr
    assert len(read_split(tmp_path / "bench", "train")) == 32
