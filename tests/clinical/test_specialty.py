import pytest
from support.benchmarking import ILLNESSES, example_case, patient_row

from medgame.clinical.lexicon import listed, read_lexicon
from medgame.clinical.specialty import SPECIALTIES, specialty_of
from medgame.clinical.terms import is_term
from medgame.story.case import Case


@pytest.mark.parametrize("specialty", ILLNESSES)
def test_a_plain_case_of_each_specialty(specialty):
    row = patient_row(1, 1, specialty)
    assert specialty_of(Case(id="a", title=row["title"], text=row["patient"])) == specialty


@pytest.mark.parametrize(("name", "specialty"), [("chest-pain", "cardiology"), ("puffy-eyes", "nephrology")])
def test_a_case_needs_no_title(name, specialty):
    assert specialty_of(example_case(name, title="").as_case()) == specialty


def test_a_passing_word_is_not_enough():
    assert specialty_of(Case(id="a", text="She felt well, and her heart was in it. That is all.")) is None


def test_each_branch_is_a_known_disease_and_each_stem_has_one_field():
    lexicon = read_lexicon("specialties")
    fields = [*(lexicon[key] for key in SPECIALTIES), *lexicon["other"].values()]
    assert [name for field in fields for name in listed(field["diseases"]) if not is_term(name)] == []
    stems = [stem for field in fields for stem in listed(field["stems"])]
    assert [stem for stem in stems if stems.count(stem) > 1] == []
