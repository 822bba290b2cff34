import csv
import io
import re
import zipfile

from support.studying import Subject, page_of, students, study_of, text_of

RIGHT = ["An electrocardiogram", "Troponin"]
WRONG = ["A treadmill test", "Amylase"]


def read(client, study):
    page = page_of(client.get(f"/studies/{study.id}/report/"))
    return {part.get("id"): text_of(part) for part in page.xpath("//*[@id]")}


def download(client, study):
    archive = zipfile.ZipFile(io.BytesIO(client.get(f"/studies/{study.id}/data.zip").content))
    texts = {name: archive.read(name).decode("utf-8-sig") for name in archive.namelist()}
    return {name: list(csv.DictReader(io.StringIO(text))) for name, text in texts.items()}


def score(who, right):
    who.quiz(*RIGHT[:right], *WRONG[right:])


def test_eight_students_who_all_prefer_the_multimodal_game(teacher, as_teacher):
    members = students(9)
    study = study_of(teacher, members, quiz={})
    assert "There is no result yet" in read(as_teacher, study)["primary"]
    for number, student in enumerate(members):
        who = Subject(study, student).consent()
        # Only in cognitive load does the multimodal game beat the text game, by 1 for four and 2 for four.
        given = {
            "report": (2, 2, 2, 2, 4),
            "text": (4, 4, 3, 3, 4),
            "multimodal": (4, 4, 3, 3, 3 - number % 2),
        }
        for _ in range(3 if number < 8 else 2):
            who.rate(*given[who.meet()])
    shown = read(as_teacher, study)
    # The differences are 0.2 and 0.4: their deviation is 0.1069, t is 2.365, and Hedges' factor is 0.8882.
    assert "+0.30 95% interval: +0.21 to +0.39 Effect size (Hedges' g) +2.49" in shown["primary"]
    assert "One-sided p 0.0039 Paired Wilcoxon test Students 8" in shown["primary"]
    assert "Small sample" in shown["primary"]
    assert "Report (n=8) 2.00 Text game (n=8) 3.20 Multimodal game (n=8) 3.50" in shown["ratings"]
    assert "36 0.0039 exact 0.0078" in shown["ratings"]
    assert "Cognitive load Lower is better 4.00 – 4.00 – 2.50" in shown["ratings"]
    assert re.search(r"Case 1, part 3( 0)* 1( 0)* A student", shown["main"])
    assert sum(row["counted"] == "0" for row in download(as_teacher, study)["ratings.csv"]) == 2


def test_a_student_mean_is_over_cases_and_the_crossover_credits_no_condition(teacher, as_teacher):
    (student,) = students(1)
    study = study_of(teacher, [student], cases=2)
    who, order = Subject(study, student).consent(), []
    score(who, 0)
    for point in (2, 2, 2, 5, 5, 5):
        order.append(who.meet())
        who.rate(point, point, point, point, 6 - point)
    score(who, 1)
    assert order[3:] == [order[1], order[2], order[0]]
    shown = read(as_teacher, study)
    assert "Text game (n=1) 3.50" in shown["ratings"]
    assert "cannot be credited to any one of them" in shown["learning"]
    assert "All students (n=1) +50.0" in shown["learning"]


def test_one_condition_each_with_its_export(teacher, as_teacher):
    members = students(13)
    study = study_of(teacher, members, design="parallel")
    gains = {"report": [0, 0, 1], "text": [1, 1, 1], "multimodal": [1, 2, 2]}
    subjects = [Subject(study, student) for student in members]
    for who in subjects[:9]:
        score(who.consent(), 0)
        condition = who.meet()
        who.rate(3, 3, 3, 3, 3)
        score(who, gains[condition].pop())
    subjects[9].consent().withdraw()
    score(subjects[10].consent(), 2)
    subjects[11].consent("decline")
    assert study.seed not in str(download(as_teacher, study)) + read(as_teacher, study)["main"]
    as_teacher.post(f"/studies/{study.id}/state/", {"to": "closed"})

    shown = read(as_teacher, study)
    # Gains of 50, 100, 100 against 0, 0, 50: error 23.57, t 2.776, d 2.309, and Hedges' factor 0.7979.
    assert "+66.7 95% interval: +1.2 to +132.1 Effect size (Hedges' g) +1.84" in shown["primary"]
    assert "11 enrolled, 1 declined and 1 has not answered" in shown["main"]
    assert f"{study.arm(9)[0].label} 4 1 0 3" in shown["main"]
    assert f"{study.arm(10)[0].label} 4 0 1 3" in shown["main"]
    assert "Where students dropped out" in shown["main"]

    tables = download(as_teacher, study)
    explained = {(row["file"], row["column"]) for row in tables.pop("codebook.csv")}
    assert explained == {(name, column) for name, rows in tables.items() for row in rows for column in row}
    assert all(None not in row.values() for rows in tables.values() for row in rows)
    assert (tables["study.csv"][0]["format"], tables["study.csv"][0]["seed"]) == ("1", study.seed)
    people = tables["participants.csv"]
    codes = [row["participant"] for row in people]
    assert (len(codes), codes) == (10, sorted(set(codes)))
    assert sorted(float(row["quiz_after"]) for row in people if row["mean_multimodal"]) == [50, 100, 100]
    assert sum(int(row["right"]) for row in tables["answers.csv"] if row["quiz"] == "after") == 9
    assert not re.search(r"(?i)student\d|\d{4}-\d\d-\d\d|\d\d:\d\d", str(tables))

    again = study_of(teacher, members[:1])
    assert Subject(again, members[0]).consent().participant.pseudonym not in codes
