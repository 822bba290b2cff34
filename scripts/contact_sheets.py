"""Write contact sheets of all that the built-in illustrator draws, as PNG files to look over.

Usage: python scripts/contact_sheets.py FOLDER [SHEET...]

Chromium draws them, since only a browser shows a cue. Run scripts/install first.
"""

import sys
from base64 import b64encode
from itertools import product
from pathlib import Path
from typing import get_args

from medgame.media.illustrator import draw
from medgame.story import plan
from medgame.story.cast import NARRATOR, PATIENT, RELATIVE, curated_cast, curated_rooms
from medgame.story.storyline import Mood

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))
from support.browser import chromium

AGES = [0.02, 0.6, 2, 5, 10, 16, 30, 55, 70, 88]
STAFF = [each.id for each in curated_cast() if each.id not in (NARRATOR, PATIENT, RELATIVE)]


def portrait(character, age=None, sex=None, seed=0):
    return draw(plan.CharacterTask(id="a", character=character, age_years=age, sex=sex, seed=seed), [])


def changed(picture, pose="standing", clothing="own", condition="well", *props):
    state = {"pose": pose, "clothing": clothing, "condition": condition, "props": props}
    return draw(plan.ModificationTask(id="b", **state), [picture])


def scene(room, *people, cue=None):
    cues = [plan.Cue(character=cue[0], mood=cue[1])] if cue else []
    empty = draw(plan.LocationTask(id="c", room=room), [])
    return draw(plan.FusionTask(id="d", cues=cues), [empty, *people])


def rooms():
    return 2, [(room.name, scene(room.id), "") for room in curated_rooms()]


def roles():
    portraits = [(name, portrait(name), "") for name in [*STAFF, NARRATOR]]
    return 4, portraits + [(name, changed(portrait(name)), "") for name in STAFF]


def ages():
    people = product(enumerate(["female", "female", "male", "male", None]), enumerate(AGES))
    return 10, [
        (f"{sex}, {age}", portrait(PATIENT, age, sex, 10 * i + j), "") for (i, sex), (j, age) in people
    ]


def poses():
    states = [
        ("standing", "own"),
        ("standing", "gown"),
        ("sitting", "own"),
        ("sitting", "gown"),
        ("in_bed", "gown"),
    ]
    people = [(2, "male"), (8, "female"), (40, "female"), (85, "male")]
    return 5, [
        (f"{age}, {', '.join(state)}", changed(portrait(PATIENT, age, sex, age), *state), "")
        for (age, sex), state in product(people, states)
    ]


def props():
    people = [(0, "in_bed"), (6, "in_bed"), (60, "in_bed"), (35, "sitting")]
    states = zip(["recovering", "unwell", "critical", "well"], get_args(plan.Prop), strict=True)
    return 4, [
        (f"{age}, {', '.join(state)}", changed(portrait(PATIENT, age, "male", age), pose, "gown", *state), "")
        for (age, pose), state in product(people, states)
    ]


def moods():
    people = [("nurse",), ("pathologist",), (PATIENT, 6, "female", 1), (PATIENT, 80, "male", 2)]
    return 6, [(mood, portrait(*who), f"{who[0]}-{mood}") for who, mood in product(people, get_args(Mood))]


def scenes():
    staff = {name: portrait(name) for name in STAFF}
    man, woman = portrait(PATIENT, 55, "male", 3), portrait(PATIENT, 82, "female", 5)
    baby, child = portrait(PATIENT, 0.5, "male", 4), portrait(PATIENT, 4, "female", 4)
    parent = portrait(RELATIVE, 30, "female", 4)
    ill = changed(man, "in_bed", "own", "unwell", "nasal_oxygen")
    ventilated = changed(woman, "in_bed", "gown", "critical", "ventilator", "drip")
    in_cot = changed(portrait(PATIENT, 0, None, 4), "in_bed")
    shots = [
        ("emergency", [ill, staff["paramedic"], staff["nurse"]], (PATIENT, "pained")),
        ("consultation", [baby, changed(parent, "sitting"), staff["consultant"]], (RELATIVE, "worried")),
        ("intensive_care", [staff["consultant"], ventilated], ("consultant", "serious")),
        ("ward", [in_cot, parent, staff["nurse"]], ("nurse", "relieved")),
        ("family_room", [child, parent, staff["surgeon"]], None),
        ("radiology", [changed(woman, "sitting", "gown"), staff["radiologist"]], ("radiologist", "neutral")),
        ("laboratory", [staff["scientist"]], ("scientist", "surprised")),
        ("pathology", [staff["pathologist"], staff["consultant"]], ("pathologist", "neutral")),
        ("theatre", [changed(child, "in_bed", "gown", "unwell", "drip"), staff["surgeon"]], None),
        ("ward", [changed(man, "in_bed", "gown", "recovering", "drip")], None),
    ]
    return 2, [(room, scene(room, *people, cue=cue), "-".join(cue or ())) for room, people, cue in shots]


SHEETS = {sheet.__name__: sheet for sheet in (rooms, roles, ages, poses, props, moods, scenes)}


def page_of(columns, pictures):
    cells = "".join(
        f'<div><img width="100%" src="data:image/svg+xml;base64,{b64encode(svg).decode()}#{cue}">'
        f"{label} ({len(svg) / 1000:.0f} KB)</div>"
        for label, svg, cue in pictures
    )
    grid = f"display:grid;grid-template-columns:repeat({columns},1fr);gap:8px;font:14px sans-serif"
    return f'<body style="{grid}">{cells}</body>'


def main(folder, names):
    folder.mkdir(parents=True, exist_ok=True)
    with chromium() as browser:
        page = browser.new_page(viewport={"width": 1800, "height": 400})
        for name in names:
            page.set_content(page_of(*SHEETS[name]()))
            page.screenshot(path=folder / f"{name}.png", full_page=True)
            print(folder / f"{name}.png")


if __name__ == "__main__":
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= set(SHEETS):
        sys.exit(f"{__doc__}\nSheets: {', '.join(SHEETS)}")
    main(Path(sys.argv[1]), sys.argv[2:] or SHEETS)
