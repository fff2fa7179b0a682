import json

import pytest
from typer.testing import CliRunner

from bot.cli import app
from tests.support.books import MILL, book, played
from tests.support.harness import FANG

WIZARD = "Mira, human wizard, ST 14 IQ 15 LK 10 CON 10 DEX 12 CHR 9 POW 3"
RUNS = 1_500
# With LK 14, level 1 takes a 6. It is missed by 1+2, 1+3, 1+4 and 2+3 either way round, and by 1+1 then 1+2.
LUCKY = 1 - 8 / 36 - 2 / 36**2


@pytest.mark.parametrize(
    ("text", "chance"),
    [
        (book("- [A](#2)\n- [B](#3)\n- [C](#3)\n- [D](#3) `if has key`", "end won", "die"), 1 / 3),
        (book("roll 2d6\n  2-6, 12: die\n  7-11: end won"), 20 / 36),
        (book("sr lk 1\n  made: end won\n  missed: die"), LUCKY),
        (book("sr lk 1\n  fumbled: end won\ndie"), 2 / 36),
        (book("lk 1 or die\nend won"), LUCKY),
        (book("3d6 damage less armour\nif con >= 9: end won\ndie"), 81 / 216),
        (book("count tries\nroll 1d6\n  6: end won\n  else: nothing\nif tries < 3: go to 1\ndie"), 1 - (5 / 6) ** 3),
        (book("choose: die or 1 gp\nend won"), 1 / 2),
    ],
)
def test_it_agrees_with_exact_chances(text, chance):
    error = (chance * (1 - chance) / RUNS) ** 0.5
    assert played(text, RUNS).endings["won"] / RUNS == pytest.approx(chance, abs=3.5 * error)


@pytest.mark.parametrize(
    "places",
    [
        ("set alarm; clear alarm\nif not alarm: end won",),
        ("gain rope, set alarm and go to 2", "if alarm and has rope and (came from 1 or con < 2): end won"),
        ("if has rope: end no\nelse if visited 2: end won\nelse: go to 2", "go back"),
        ("if visited 1: end no\nif has rope: end no else end won",),
        ("if has sabre:\n  5 gp\n  count n +2\nelse:\n  end no\nif n = 2 and gp >= 5: end won",),
        ("once: count n\ncount laps\nif laps < 4: go to 1\nif n = 1: end won",),
        ("visit 2\nif seen: end won", "- [On](#3)", "set seen\nreturn"),
        ("visit 2\nend no", "go to 3", "end won"),
        ("fight rat MR 1, carries 7 gp\n  won: if gp >= 7 and ap >= 1: end won",),
        ("fight dragon MR 900\n  lost: go to 2", "if con = 1: end won"),
        ("max con +900\nfight troll MR 90\n  after 2 rounds: end won",),
        ("sr lk level 40\n  missed: if con > 0: count n +miss\nif n > 100: end won",),
        ("max con +900\nfall 30 ft\njump 3 ft\n  made: end won",),
        ("con -1 each turn for 3 turns\npass 5 turns\nif con = 9: end won",),
        ("10 gp\n- [A](#2) `pay 10 gp`\n- [B](#3) `pay 11 gp`", "if gp = 0: end won", "end no"),
        ("- [Look](#1) `once` `count n`\n- [Go](#2) `if n >= 1`", "if n = 1: end won"),
    ],
)
def test_steps_mean_what_they_say(places):
    assert played(book(*places), 5).endings == {"won": 5}


def test_the_books_own_rules():
    head = "gain torch\neach place: pass 2 turns\nevery 3 turns: count checks"
    assert played(book("go to 2", "go to 3", "if checks = 2 and has torch: end won", head=head)).endings == {"won": 1}
    door = ("- [Open](#2) `cast knock knock`", "if pow = 1: end won")
    assert played(book(*door), sheet=WIZARD).endings == {"won": 1}
    assert played(book(*door, head="no knock knock"), sheet=WIZARD).stuck == played(book(*door)).stuck == {"1": 1}


def test_deaths_go_by_place_and_what_never_ends_is_stuck():
    summary = played(book("go to 2", "fight dragon MR 900", "end won"), 3)
    assert (summary.endings, summary.deaths, summary.never_reached) == ({"dead": 3}, {"2": 3}, ["3"])
    for endless in ("- [Again](#1)", "if con > 0: go to 1\nend", "visit 1\nend"):
        assert played(book(endless)).endings == {"stuck": 1}


def test_the_command(tmp_path):
    def run(text, *options):
        (tmp_path / "book.md").write_text(text)
        return CliRunner().invoke(app, ["playtest", str(tmp_path / "book.md"), "--sheet", FANG, *options])

    first, again = (run(MILL, "--runs", "20", "--seed", "3", "--json") for _ in range(2))
    report = json.loads(first.stdout)
    assert (first.exit_code, first.stdout) == (0, again.stdout)
    assert (report["errors"], report["runs"], sum(report["endings"].values())) == ([], 20, 20)
    assert "100.0%  won" in run(book("end won"), "--runs", "2").stdout
    broken = run(book("go to 7"), "--json")
    assert (broken.exit_code, json.loads(broken.stdout)["errors"][0]["line"]) == (1, 12)
