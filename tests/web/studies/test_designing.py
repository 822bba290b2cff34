from support.classes import assign, class_of
from support.furniture import entry_of, person, published
from support.studying import Subject, page_of, students, study_of, text_of, version_with_media

from medgame.web.classroom.models import Attempt

QUESTION = {"prompt": "Which?", "right": "Troponin", "wrong": "Amylase\r\n\r\n Ferritin \r\n"}


def test_a_study_from_draft_to_frozen(teacher, as_teacher):
    (student,) = students(1)
    classroom, version = class_of(teacher, student), version_with_media(teacher)
    design = {"title": "Three ways", "design": "parallel", "games": [version.id], "consent": "Voluntary."}

    def post(path, data=None):
        return text_of(page_of(as_teacher.post(path, data, follow=True)))

    new = f"/classes/{classroom.id}/studies/new/"
    assert "two games would be the same" in post(new, design | {"games": [published(entry_of(teacher)).id]})
    assert "Select a valid choice" in post(new, design | {"games": [version_with_media(person("other")).id]})
    assign(classroom, version)
    assert "gives away the answers" in post(new, design)
    study = classroom.studies.get()
    at, who = study.get_absolute_url(), Subject(study, student)
    assert "Two of the answers are the same" in post(f"{at}questions/new/", QUESTION | {"wrong": "troponin"})
    assert "Question 1 is saved" in post(f"{at}questions/new/", QUESTION | {"another": ""})
    assert "already has this question" in post(f"{at}questions/new/", QUESTION)
    question = study.questions.get()
    assert question.options == ["Troponin", "Amylase", "Ferritin"]
    assert who.client.get(who.url).status_code == 404

    post(f"{at}state/", {"to": "open"})
    read = who.page.xpath("//*[@name='edition']/@value")[0]
    post(f"{at}edit/", design | {"consent": "Voluntary, and longer."})
    assert "has changed since you opened" in text_of(who.consent(edition=read).page)
    assert not study.participants.exists()
    who.consent(edition=int(read) + 1).withdraw()

    changed = design | QUESTION | {"design": "crossover", "prompt": "Changed?"}
    for path in ("edit/", "questions/new/", f"questions/{question.id}/", f"questions/{question.id}/delete/"):
        assert "frozen" in post(at + path, changed)
    study.refresh_from_db()
    assert (study.design, study.questions.get().prompt) == ("parallel", "Which?")

    post(f"{at}copy/")
    copy = classroom.studies.last()
    assert (copy.state, copy.enrolled, copy.cases.get().version, copy.questions.count()) == (
        "draft",
        0,
        version,
        1,
    )
    assert copy.seed != study.seed


def test_deleting_a_study_or_its_class_deletes_its_games(teacher, as_teacher):
    for name in ("study", "class"):
        (student,) = students(1, name)
        study = study_of(teacher, [student], quiz={})
        who = Subject(study, student).consent()
        for _ in range(2):
            who.meet()
            who.rate(3, 3, 3, 3, 3)
        assert Attempt.objects.exists()
        doomed = study if name == "study" else study.classroom
        as_teacher.post(f"{doomed.get_absolute_url()}delete/", {"confirmation": str(doomed)})
        assert not Attempt.objects.exists()
