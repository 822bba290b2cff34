from support.studying import study_of

_TEACHING = "new study edit new-question question delete-question state copy delete report data"
OPEN_TO = {f"studies:{name}": "owner" for name in _TEACHING.split()} | {
    f"studies:{name}": "student classmate" for name in ("take-part", "consent", "withdraw")
}


def furnish(world):
    study = study_of(world.owner, [world.student, world.classmate])
    return {"classroom": study.classroom_id, "study": study.id, "question": study.questions.first().id}
