"""The pictures as Chromium and resvg draw them."""

from base64 import b64encode
from itertools import combinations
from math import dist
from typing import get_args

import pytest
import resvg_py
from support.browser import chromium
from support.pictures import changed, portrait, scene

from medgame.story.cast import curated_rooms
from medgame.story.storyline import Mood

LEFT, RIGHT = ({"x": x, "y": 0, "width": 300, "height": 450} for x in (60, 500))

# The share of pixels that plainly differ between two pictures.
DIFFERENCE = """async (sources) => {
  const [a, b] = await Promise.all(sources.map(async (src) => {
    const image = Object.assign(new Image(), {src});
    await image.decode();
    const context = new OffscreenCanvas(800, 450).getContext("2d");
    context.drawImage(image, 0, 0, 800, 450);
    return context.getImageData(0, 0, 800, 450).data;
  }));
  let count = 0;
  for (let i = 0; i < a.length; i += 4) count += [0, 1, 2].some((c) => Math.abs(a[i + c] - b[i + c]) > 48);
  return count / (800 * 450);
}"""


@pytest.fixture(scope="module")
def tab():
    with chromium() as browser:
        yield browser.new_page(viewport={"width": 800, "height": 450})


def uri(data, kind="svg+xml"):
    return f"data:image/{kind};base64,{b64encode(data).decode()}"


@pytest.fixture(params=["file", "data"])
def shown(request, tab, tmp_path):
    """A screenshot of a picture in an <img>, on a page opened from disk."""

    def show(svg, fragment="", clip=None):
        (tmp_path / "scene.svg").write_bytes(svg)
        source = "scene.svg" if request.param == "file" else uri(svg)
        (tmp_path / "page.html").write_text(
            f'<body style="margin:0"><img height=450 src="{source}{fragment}">'
        )
        tab.goto((tmp_path / "page.html").as_uri())
        return tab.screenshot(clip=clip)

    return show


def test_each_cue_changes_the_speakers_face_and_only_dims_the_listener(shown):
    cues = [f"patient-{mood}" for mood in get_args(Mood)]
    picture = scene("ward", portrait(), portrait("nurse"), cues=[*cues, "narrator-neutral"])
    fragments = ["", *(f"#{cue}" for cue in cues)]
    assert len({shown(picture, fragment, LEFT) for fragment in fragments}) == len(fragments)
    resting, *listening = (shown(picture, fragment, RIGHT) for fragment in fragments[:3])
    assert listening[0] == listening[1] != resting
    assert shown(picture, "#narrator-neutral") == shown(picture, "#nurse-pained") == shown(picture)


def test_a_portrait_shows_a_mood(shown):
    assert shown(portrait("nurse"), "#nurse-worried") != shown(portrait("nurse"))


def test_a_ventilated_patient_never_opens_their_eyes(shown):
    patient = changed(portrait(), "in_bed", "gown", "critical", "ventilator")
    picture = scene("intensive_care", patient, cues=["patient-surprised", "patient-pained"])
    assert shown(picture, "#patient-surprised") == shown(picture, "#patient-pained")


@pytest.mark.parametrize("room", [room.id for room in curated_rooms()])
def test_resvg_draws_what_chromium_does(tab, room):
    patient = changed(portrait("patient", 60, "male"), "in_bed", "gown", "unwell", "drip", "oxygen_mask")
    picture = scene(room, patient, portrait("nurse"), cues=["nurse-surprised", "patient-pained"])
    png = uri(bytes(resvg_py.svg_to_bytes(picture.decode(), width=800, skip_system_fonts=True)), "png")
    assert tab.evaluate(DIFFERENCE, [uri(picture), png]) < 0.002
    assert tab.evaluate(DIFFERENCE, [uri(picture) + "#nurse-surprised", png]) > 0.002


@pytest.mark.parametrize("pose", ["standing", "sitting", "in_bed"])
@pytest.mark.parametrize("age", [0, 0.9, 2, 8, 40, 90])
def test_faces_are_apart_and_clear_of_the_crop_and_the_dialogue(tab, age, pose):
    for props in ([], ["drip", "oxygen_mask"]):
        patient = changed(portrait("patient", age, "female"), pose, "own", "critical", *props)
        company = [portrait("relative", 30, "female"), portrait("surgeon")]
        for count in range(3):
            tab.set_content(f'<body style="margin:0">{scene("ward", patient, *company[:count]).decode()}')
            faces = tab.eval_on_selector_all(
                ".head", "all => all.map(g => g.getScreenCTM()).map(m => [m.e, m.f])"
            )
            assert len(faces) == 1 + count
            assert all(150 < x < 1450 and 240 < y < 560 for x, y in faces), faces
            assert all(dist(a, b) > 150 for a, b in combinations(faces, 2))
