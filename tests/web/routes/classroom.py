from support.classes import assign, class_of
from support.furniture import entry_of, person, published

from medgame.examples import example_folders
from medgame.story.chart import Figure
from medgame.story.game_file import load_game
from medgame.web.classroom.attempts import start_assigned
from medgame.web.playing.seal import Seal

_TEACHING = """class students code gradebook gradebook-csv settings delete-class assign assignment
edit-assignment move delete-assignment extension member reset-password remove-member"""
OPEN_TO = {f"classroom:{name}": "owner" for name in _TEACHING.split()} | {
    "classroom:remove-teacher": "owner",
    "classroom:classes": "teachers",
    "classroom:join": "anyone",
    "classroom:join-by-link": "anyone",
    "classroom:home": "students",
    "classroom:start": "student classmate",
    "classroom:attempt": "student",
    "classroom:session": "student",
    "classroom:asset": "student",
}


def furnish(world):
    classroom = class_of(world.owner, world.student, world.classmate)
    classroom.teachers.add(co_teacher := person("co-teacher"))
    class_of(world.other_teacher, world.other_student)
    game = load_game(example_folders()["hot-knee"])
    game.chart.facts[0].figures = [Figure(file="assets/knee.png", alt="A knee")]
    entry = entry_of(world.owner, game)
    (entry.folder / "assets").mkdir(parents=True)
    (entry.folder / "assets/knee.png").write_bytes(b"picture")
    assignment, member = assign(classroom, published(entry)), classroom.members.get(student=world.student)
    attempt = start_assigned(assignment, member, "0")
    return {
        "classroom": classroom.id,
        "colleague": co_teacher.id,
        "assignment": assignment.id,
        "member": member.id,
        "code": classroom.code,
        "attempt": attempt.id,
        "token": Seal(attempt.secret).asset_token("assets/knee.png"),
    }
