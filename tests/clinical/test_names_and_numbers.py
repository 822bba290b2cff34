import pytest
from hypothesis import given
from hypothesis import strategies as st

from medgame.clinical.names import mentions
from medgame.clinical.numbers import changed_units, unsourced


@pytest.mark.parametrize(
    ("text", "name", "expected"),
    [
        ("Burkitt's lymphomas", "burkitt lymphoma", True),
        ("an esophageal tumor", "Oesophageal tumour", True),
        ("Sjogren syndrome", "Sjögren's syndrome", True),
        ("two PEs", "PE", True),
        ("all is well", "ALL", False),
        ("pseudogout", "gout", False),
        ("诊断为急性心肌梗死。", "心肌梗死", True),
        ("anything", "--", False),
    ],
)
def test_mentions(text, name, expected):
    assert mentions(text, name) is expected


@pytest.mark.parametrize(
    ("text", "source", "missing"),
    [
        ("4200", "4,200 ng/L", []),
        ("37,5 °C", "37.5 °C", []),
        ("12000", "12 000 cells", []),
        ("15 years", "Fifteen-year-old", []),
        ("twenty-five days", "25 days", []),
        ("two weeks", "a fortnight", []),
        ("5 mg", "2.5 mg and 15 mg", [5]),
        ("SpO2 and CD20", "", []),
    ],
)
def test_unsourced(text, source, missing):
    assert unsourced(text, source) == missing


@given(st.lists(st.sampled_from([*"0123456789.,·- /٣²İ", "mg", "days", "two "])).map("".join) | st.text())
def test_a_text_is_always_its_own_source(text):
    assert unsourced(text, text) == changed_units(text, text) == []


def test_a_power_of_ten_may_get_its_superscript_back():
    source = "White cells were 4.44 × 109/L, and the pulse 106."
    assert unsourced("4.44 × 10⁹/L, or 4.44 x 10^9/L", source) == []
    assert unsourced("4.44 × 10⁶/L", source) == [10]
