import pytest

from data.lists.locations import standard_file
from grammar.shots.locations import read_locations, written
from grammar.text.files import text_of
from rules.base.errors import Refusal

STANDARD = standard_file()
HEADINGS = STANDARD.splitlines()[0]


def test_the_standard_file_is_written_as_it_is_read():
    assert written(read_locations(STANDARD)) == STANDARD


def semicolons(text):
    return "\n".join(
        '"'.join(part if index % 2 else part.replace(",", ";") for index, part in enumerate(line.split('"')))
        for line in text.splitlines()
    )


@pytest.mark.parametrize(
    "saved",
    [
        semicolons(STANDARD).encode(),
        ("sep=;\n" + semicolons(STANDARD).replace('"', "")).encode(),
        semicolons(STANDARD).replace(";", "\t").encode("utf-16"),
        f"My locations,,\n\n{STANDARD}\n,,,\n".replace("\n", "\r\n").encode("utf-8-sig"),
        STANDARD.upper().encode(),
        f"```csv\n{STANDARD}Total,-54,37,,,,,,\n```\n".encode(),
        STANDARD.replace("-", "–").replace(" x ", " × ").encode("cp1252"),
        STANDARD.replace("Str -2", "-2 ST").replace("3/4", "0.75").replace("yes", "TRUE").encode(),
        STANDARD.replace("\n", ",a note\n").encode(),
    ],
)
def test_it_reads_the_same_however_it_was_saved(saved):
    assert read_locations(text_of(saved)) == read_locations(STANDARD)


@pytest.mark.parametrize(
    ("row", "fault"),
    [
        ("tail,-4,hard,no,no,yes,,,", "Line 3, level: “hard” is not a whole number"),
        ("tail,-4,0,no,no,yes,,,", "Line 3, level"),
        ("tail,4,3,no,no,yes,,,", "Line 3, d20"),
        ("tail,-4,3,maybe,no,yes,,,", "Line 3, paired: “maybe” is neither"),
        ("tail,-4,3,no,no,yes,Dex +2,,", "Line 3, injured"),
        ("tail,-4,3,no,no,yes,,cannot wag,", "Line 3, crippled: “cannot wag” is not an effect"),
        ("tail,-4,3,no,no,yes,,,speed x 3/2", "Line 3, maimed adds"),
        ("tail,-4,3,no,no,yes,,Dex -2,cannot run,bleed 1", "Line 3, maimed adds: there are more cells"),
        ("tail,-4", "Line 3, level: the row ends"),
        (",-4,3,no,no,yes,,,", "Line 3, location: an empty cell"),
        ("left wing,-4,3,no,no,yes,,,", "Line 3, location: leave the side out"),
        ("Wing,-4,3,no,no,yes,,,", "Line 3, location: “wing” is listed twice"),
    ],
)
def test_a_fault_is_given_by_line_and_field(row, fault):
    with pytest.raises(Refusal, match=fault):
        read_locations(f"{HEADINGS}\nwing,-4,3,yes,no,yes,Dex -2,Dex -4,bleed 1\n{row}\n")


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("Fang, ST 13", "no row of headings"),
        (HEADINGS, "no locations"),
        (STANDARD.replace("level,", ""), "Line 1, level: that column is missing"),
        (HEADINGS + "".join(f"\npart {n},-4,3,no,no,yes,,," for n in range(41)), "Line 42.*at most 40"),
    ],
)
def test_a_file_that_is_no_table(text, fault):
    with pytest.raises(Refusal, match=fault):
        read_locations(text)
