_PAGES = "outline scene chart fact new_fact diagnosis old_names story history compare restore"
_NOTES = "leave_note note progress settle"
OPEN_TO = {f"editor:{page}": "owner colleague" for page in f"{_PAGES} {_NOTES}".split()}


def furnish(world):
    entry = world.entry
    note = entry.notes.create(
        revision=entry.latest(), scene="s1", author=world.owner, text="Shorter, please."
    )
    return {"scene": "s1", "fact": "f1", "number": 1, "note": note.id}
