"""Classes for a database, and a student who plays over the session's protocol. Django must be loaded."""

from medgame.web.classroom.models import Assignment, Attempt, Classroom
from support.furniture import client_of

NEXT, SKIP, FINISH = {"type": "next"}, {"type": "skip"}, {"type": "finish"}
QUESTIONS = ("single", "multiple", "ranking")
_GRADES = ["best", "acceptable", "poor", "harmful"]


def class_of(owner, *students, name="Year 4 medicine"):
    classroom = Classroom.objects.create(name=name, owner=owner)
    classroom.teachers.add(owner)
    for student in students:
        classroom.members.create(student=student)
    return classroom


def assign(classroom, version, **terms):
    terms.setdefault("title", version.game.storyline.title)
    return Assignment.objects.create(classroom=classroom, version=version, **terms)


def start(student, assignment, after=None):
    """Press Start, and return the attempt that it leads to, if any."""
    after = assignment.attempts.filter(member__student=student).count() if after is None else after
    response = client_of(student).post(f"/assignments/{assignment.id}/start/", {"after": after})
    return Attempt.objects.get(id=response.url.split("/")[2]) if "/attempts/" in response.url else None


class Sitter:
    """One browser tab on an attempt."""

    def __init__(self, attempt):
        self.client, self.url = client_of(attempt.member.student), f"{attempt.get_absolute_url()}session/"
        scenes = attempt.version.game.storyline.all_scenes()
        self._decisions = {(s.title, s.decision.prompt): s.decision for s in scenes if s.decision}
        self.response = self.client.get(self.url)
        self.view = self.response.json()["view"]

    @property
    def screen(self):
        return self.view["screen"]

    @property
    def decision(self):
        return self._decisions[self.view["stage"]["title"], self.screen["prompt"]]

    def send(self, action, step=None):
        move = {"step": self.view["step"] if step is None else step, "action": action}
        self.response = self.client.post(self.url, move, content_type="application/json")
        reply = self.response.json()
        self.view = reply.get("view", self.view)
        return reply

    def read_on(self, step=SKIP):
        while self.screen["kind"] not in (*QUESTIONS, "enquiry", "debrief"):
            assert "error" not in self.send(step)
        return self.screen["kind"]

    def choice(self, *texts):
        ids = {option["text"]: option["id"] for option in self.screen["options"]}
        return {"type": "choose", "options": [ids[text] for text in texts]}

    def answer(self, well=True):
        decision = self.decision
        ranked = sorted(decision.options, key=lambda o: (_GRADES.index(o.grade), not o.critical))
        if decision.kind == "enquiry":
            for option in sorted(ranked, key=lambda option: bool(option.facts)):
                if well and option.grade == "best" and self.screen["open"]:
                    self.send({"type": "ask", "text": option.text})
            return self.send(FINISH)
        if decision.kind == "multiple":
            ranked = [option for option in ranked if option.grade in _GRADES[:2]] if well else ranked[-1:]
        return self.send(self.choice(*[o.text for o in ranked[:: 1 if well else -1]][: self.screen["limit"]]))

    def play_out(self, well=True):
        while self.read_on() != "debrief":
            assert "error" not in self.answer(well)
        return self.view["percent"]
