import pytest

from medgame.designer.offline.chart import extract_chart
from medgame.errors import CaseError
from medgame.story.case import Case

OPENING = (
    "A 58-year-old man presented with three weeks of fever and tiredness. On examination he was pale and "
    "thin. "
)


def extract(text, title="", diagnosis=None):
    return extract_chart(Case(id="c", title=title, text=OPENING + text), diagnosis)


@pytest.mark.parametrize(
    ("title", "text", "name"),
    [
        ("", "Biopsy confirmed angiosarcoma of the left breast.", "Angiosarcoma of the breast"),
        ("", "A diagnosis of zorbatinib-induced colitis was made.", "Zorbatinib-induced colitis"),
        ("", "Lymphoma was ruled out. The findings were consistent with sarcoidosis.", "Sarcoidosis"),
        (
            "",
            "He had a history of psoriasis. His psoriasis was quiet. CT showed a splenic abscess.",
            "Splenic abscess",
        ),
        ("", "His sister was diagnosed with melanoma. Biopsy showed sarcoidosis.", "Sarcoidosis"),
        ("", "Blood cultures grew Brucella melitensis.", "Brucellosis"),
        ("", "The marrow held 60% blasts. He was diagnosed with AML.", "Acute myeloid leukemia"),
        ("", "CT showed a renal mass with fat. He was diagnosed with AML.", "Angiomyolipoma"),
        ("A Rare Case of Whipple's Disease: A Case Report", "He was admitted.", "Whipple's disease"),
        ("Splenic Tuberculosis Mimicking Lymphoma", "Lymphoma was suspected.", "Splenic tuberculosis"),
        ("Liver Abscess in a Patient with Crohn's Disease", "He had known Crohn's disease.", "Liver abscess"),
        (
            "Pancytopenia as the First Sign of Hairy Cell Leukemia",
            "He had pancytopenia.",
            "Hairy cell leukemia",
        ),
    ],
)
def test_the_name(title, text, name):
    assert extract(text, title)[0].diagnosis.name == name


@pytest.mark.parametrize(
    ("title", "text", "aliases"),
    [
        ("", "Acute myocardial infarction (AMI) was diagnosed.", {"AMI", "myocardial infarction"}),
        ("", "Takotsubo cardiomyopathy was diagnosed.", {"broken heart syndrome"}),
        ("Kikuchi-Fujimoto disease in a diver", "Biopsy was diagnostic of KFD.", {"KFD", "Kikuchi-Fujimoto"}),
        ("Liver abscess after a fishbone", "CT suggested an intrahepatic abscess.", {"intrahepatic abscess"}),
        ("", "Culture grew Nocardia. Cerebral nocardiosis was diagnosed.", {"Nocardia", "nocardiosis"}),
    ],
)
def test_aliases_hold_what_would_give_it_away(title, text, aliases):
    assert aliases <= set(extract(text, title)[0].diagnosis.aliases)


def test_an_overturned_diagnosis_is_a_working_one_and_no_alias():
    chart, findings = extract(
        "He had a history of gout. He was initially diagnosed with gastroenteritis. "
        "Histology confirmed the final diagnosis of acute appendicitis."
    )
    assert chart.diagnosis.name == "Acute appendicitis"
    assert [working.name for working in chart.working_diagnoses] == ["Gastroenteritis"]
    assert "gastroenteritis" not in map(str.lower, chart.diagnosis.aliases)
    assert findings == []


def test_a_close_call_is_a_warning_that_lists_the_candidates():
    _, (finding,) = extract("CT showed sarcoidosis. MRI showed a meningioma.")
    assert finding.severity == "warning"
    assert all(words in finding.message for words in ("Sarcoidosis", "Meningioma", "--diagnosis"))


def test_a_symptom_is_never_a_sure_diagnosis():
    chart, findings = extract("He was diagnosed with chronic diarrhea.", title="Chronic diarrhea in a man")
    assert chart.diagnosis.name == "Chronic diarrhea"
    assert [finding.code for finding in findings] == ["uncertain-diagnosis"]


def test_a_guess_at_an_abbreviation_is_always_a_warning():
    _, findings = extract("Biopsy of the marrow confirmed the final diagnosis of AML.")
    assert [finding.code for finding in findings] == ["uncertain-diagnosis"]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("He had anaemia. Tuberculosis was excluded.", "does not state"),
        ("He was diagnosed with QZX.", 'only as "QZX"'),
    ],
)
def test_no_credible_diagnosis_is_refused(text, reason):
    with pytest.raises(CaseError, match=f"{reason}.*--diagnosis"):
        extract(text)


def test_the_teachers_diagnosis_wins_and_is_spelled_out():
    chart, findings = extract(
        "Giant cell arteritis (GCA) was considered. Lymphoma was diagnosed.", diagnosis="GCA"
    )
    assert (chart.diagnosis.name, findings) == ("Giant cell arteritis", [])
    assert {"GCA", "temporal arteritis"} <= set(chart.diagnosis.aliases)
