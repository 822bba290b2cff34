"""The numbers that a text gives, and whether its source gives them too."""

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_SPELLED = {word: value for value, word in enumerate(_SMALL.split())}
_SPELLED |= {word: 20 + 10 * step for step, word in enumerate(_TENS.split())}
_IMPLIED = {"once": 1, "a": 1, "an": 1, "single": 1, "twice": 2, "both": 2, "thrice": 3, "fortnight": 2}
_IMPLIED |= {word: 1 + step for step, word in enumerate(["first", "second", "third", "fourth", "fifth"])}

# A number may be repeated in another wording of its unit, but not in another unit of the same family.
_FAMILIES = {
    "time": {
        "minute": "min mins minute minutes",
        "hour": "h hr hrs hour hours",
        "day": "d day days",
        "week": "wk wks week weeks",
        "month": "mo month months",
        "year": "y yr yrs year years",
    },
    "mass": {
        "µg": "µg μg ug mcg microgram micrograms",
        "mg": "mg milligram milligrams",
        "g": "g gm gram grams",
        "kg": "kg kilo kilos kilogram kilograms",
    },
    "length": {
        "mm": "mm millimetre millimetres millimeter millimeters",
        "cm": "cm centimetre centimetres centimeter centimeters",
    },
    "volume": {"mL": "ml cc millilitres milliliters", "L": "l litre litres liter liters"},
    "amount": {"mmol": "mmol millimoles", "µmol": "µmol μmol umol micromoles"},
}
_UNITS = {
    form: (family, unit)
    for family, units in _FAMILIES.items()
    for unit, forms in units.items()
    for form in forms.split()
}

_DIGITS = r"\d{1,3}(?:[,\u2009\u202f]\d{3})+(?!\d)(?:\.\d+)?|\d+(?:[.,·]\d+)?"
_IN_WORDS = rf"(?:{'|'.join(_TENS.split())})[- ](?:{'|'.join(_SMALL.split()[1:10])})|{'|'.join(_SPELLED)}"
_QUANTITY = re.compile(
    rf"(?<![^\W_])(?<!\d\.)(?:(?P<digits>{_DIGITS})|(?P<spelled>{_IN_WORDS})\b)(?=[- ]?(?P<unit>[^\W\d_]*))",
    re.IGNORECASE,
)
_POWER = re.compile(r"10(?:[⁰¹²³⁴-⁹]{1,2}|\^\d{1,2})")
_FLAT_POWER = re.compile(r"[×x*]\s?(10\d{1,2})(?!\d)")


class _Quantity(NamedTuple):
    value: float
    spelled: bool
    unit: tuple[str, str] | None


def _value(digits: str) -> float:
    grouped = re.sub(r"(?<=\d)[,\u2009\u202f](?=\d{3}(?!\d))", "", digits)
    return float(re.sub("[,·]", ".", digits if digits.startswith("0,") else grouped))


def _flat(power: str) -> str:
    return unicodedata.normalize("NFKC", power).replace("^", "")


def _quantities(text: str) -> Iterator[_Quantity]:
    for match in _QUANTITY.finditer(text):
        unit = _UNITS.get(match["unit"].lower())
        if match["digits"]:
            yield _Quantity(_value(match["digits"]), False, unit)
        else:
            parts = re.split("[- ]", match["spelled"].casefold())
            yield _Quantity(sum(_SPELLED.get(part, 0) for part in parts), True, unit)


def numbers(text: str) -> list[float]:
    """Return the numbers in figures, and those in words that have a unit: "two days" but not "two ideas"."""
    return [found.value for found in _quantities(text) if found.unit or not found.spelled]


def unsourced(text: str, source: str) -> list[float]:
    """Return the numbers of `text` that `source` does not give."""
    given = {found.value for found in _quantities(source)}
    given |= {float(digits) for digits in re.findall(r"\d+(?:\.\d+)?", source)}
    given |= {_value(re.sub(" ", ",", digits)) for digits in re.findall(r"\b\d{1,3} \d{3}\b", source)}
    # Many reports have lost their superscripts, and give 10⁹ as 109.
    flattened = set(_FLAT_POWER.findall(source))
    text = _POWER.sub(lambda power: flat if (flat := _flat(power[0])) in flattened else power[0], text)
    implied = {_IMPLIED[word] for word in re.findall(r"[a-z]+", source.lower()) if word in _IMPLIED}
    return [
        found.value
        for found in _quantities(text)
        if found.value not in given and (not found.spelled or (found.unit and found.value not in implied))
    ]


def changed_units(text: str, source: str) -> list[str]:
    """Return the quantities, such as "3 day", whose number the source gives only in a rival unit."""
    given = {(found.value, *found.unit) for found in _quantities(source) if found.unit}
    families = {(value, family) for value, family, _ in given}
    return [
        f"{found.value:g} {found.unit[1]}"
        for found in _quantities(text)
        if found.unit and (found.value, found.unit[0]) in families and (found.value, *found.unit) not in given
    ]
