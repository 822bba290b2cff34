import csv
import io

import pytest

from medgame.reporting.spreadsheet import csv_bytes


def cells(data, delimiter=","):
    return [
        cell
        for row in csv.reader(io.StringIO(data.decode("utf-8-sig"), newline=""), delimiter=delimiter)
        for cell in row
    ]


@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
@pytest.mark.parametrize(
    "text",
    [
        "=1+1",
        "+1",
        "-1",
        "@A1",
        " =1",
        "\t=1",
        "\r=1",
        "\u200b=1",
        "＝1",
        "a;=1",
        'a;"=1',
        "a\n=1",
        '"=1',
        "\0=1",
    ],
)
def test_text_is_never_a_formula_whatever_the_list_separator(text, delimiter):
    for cell in cells(csv_bytes([[text, text]]), delimiter):
        assert not cell.lstrip(' \t\r\n"\u200b').startswith(("=", "+", "-", "@", "＝"))


def test_numbers_and_names_are_kept_and_marked_as_utf8():
    data = csv_bytes([["Zoë O'Neil-Øst, 李", -1.5, -2, True, None, float("nan")]])
    assert data == '\ufeff"Zoë O\'Neil-Øst, 李",-1.5,-2,1,,\r\n'.encode()
