"""Finds where one character ends and the next begins, and which line is each one's name."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from grammar.sheets.facts import ONE_A_SHEET, SheetFact, Statement, quoted
from grammar.sheets.items.figures import has_figures
from grammar.sheets.lines.identity import could_be_a_name
from rules.base import limits
from rules.base.attributes import ATTRIBUTES

_LOOK_BACK = 12
_LONGEST_BANNER = 80
_REVISED = re.compile(
    r"\b(?:(?:new|final|adjusted|modified|updated) (?:stats|attributes|scores)"
    r"|after (?:\w+ ){0,3}(?:modifiers|multipliers|adjustments?|mods))\b|^(?:final|adjusted|modified):",
    re.IGNORECASE,
)


def each_character(statements: Iterable[Statement]) -> list[list[Statement]]:
    """A new sheet starts at a roster's row, or at the name above something that the last sheet has already said."""
    statements = [part for statement in _as_revised(statements) for part in _parted(statement)]
    sheets: list[list[Statement]] = [[]]
    said: set[str] = set()
    for place, statement in enumerate(statements):
        sheet, keys = sheets[-1], statement.keys
        start = None
        if said and (statement.opens_sheet or _is_a_sheet_in_a_line(statement, said)):
            start = len(sheet)
        elif repeated := keys & said:
            ahead = set().union(*(each.keys for each in statements[place : place + 6])) & said
            start = _start_of_next(sheet, statement, repeated, surely=len(ahead) > 2)
        if start is not None:
            sheets[-1:] = [sheet[:start], sheet[start:]]
            limits.CHARACTERS.check(len(sheets))
            said = set().union(*(each.keys for each in sheets[-1]))
        sheets[-1].append(statement)
        said |= (
            keys | ({"name"} if statement.opens_sheet else set()) | ({"title"} if statement.title and keys else set())
        )
    return list(_without_false_starts(sheets))


def _without_false_starts(sheets: list[list[Statement]]) -> Iterator[list[Statement]]:
    """Sheets in one text say much the same things. What says little of that may be a stray line of the sheet above."""
    last, *others = sheets
    for sheet in others:
        before, keys = (set().union(*(each.keys for each in statements)) for statements in (last, sheet))
        opening = next((each.facts[0] for each in sheet if each.facts), None)
        is_whole = keys & {"name", "mr"} or ("type" in keys and keys & {*ATTRIBUTES})
        is_alike = 2 * len(keys & before) >= len(before) and "type" not in before - keys
        is_sure = is_whole or is_alike or any(each.opens_sheet for each in sheet)
        is_stray = not keys & before & {*ATTRIBUTES} and bool(before & {*ATTRIBUTES}) and len(sheet[0].keys) < 2
        if opening and not is_sure:
            took = "more of the same sheet" if is_stray else "another character"
            sheet.append(
                Statement([SheetFact("", "", question=f"I took {quoted(opening.line)} as {took}. Is that right?")])
            )
        if is_stray and not is_sure:
            last += sheet
        else:
            yield last
            last = sheet
    yield last


def _as_revised(statements: Iterable[Statement]) -> list[Statement]:
    """A post may show attributes as rolled, and then again as they end up. Those it replaces are only listed."""
    statements = list(statements)
    latest: dict[str, SheetFact] = {}
    replaced: dict[str, SheetFact] = {}
    for statement in statements:
        if statement.facts and _REVISED.search(statement.facts[0].line):
            replaced, latest, statement.title = replaced | latest, {}, ""
        elif statement.opens_sheet or "name" in statement.keys or (statement.title and statement.after_gap):
            latest, replaced = {}, {}
        for fact in (each for each in statement.facts if each.kind in ATTRIBUTES):
            if earlier := replaced.pop(fact.kind, None):
                earlier.kind, earlier.number = "remark", None
            latest[fact.kind] = fact
    return statements


def with_name(sheet: list[Statement]) -> list[SheetFact]:
    """A sheet's facts, with the likeliest title made its name if none was labelled."""
    labelled = [at for at, each in enumerate(sheet) if any(fact.kind in ("name", "nameless") for fact in each.facts)]
    titles = [] if labelled else _name_lines(sheet)
    start = next(iter(labelled or titles), 0)
    facts = []
    for place, statement in enumerate(sheet):
        if titles and place == start:
            name = replace(statement.facts[0], kind="name", text=statement.title, question=_doubt(sheet, titles))
            facts += [name, *statement.facts[1:]]
        elif place < start and _is_a_banner(statement, over_a_roster=sheet[start].opens_sheet):
            facts.append(SheetFact("stray", statement.facts[0].line))
        else:
            facts += [fact for fact in statement.facts if fact.kind != "hint" or not statement.title or statement.keys]
    return facts


def _is_a_banner(statement: Statement, over_a_roster: bool) -> bool:
    """Whether a line above the name is the page's own heading. A longer one is the character's story."""
    facts = statement.facts
    if not facts or (len(facts[0].line) > _LONGEST_BANNER and not over_a_roster):
        return False
    return all(
        each.kind in ("loose", "unread", "hint", "remark") and not (each.question or has_figures(each.text))
        for each in facts
    )


def _doubt(sheet: list[Statement], titles: list[int]) -> str:
    chosen, *others = (sheet[place] for place in titles)
    if re.search(r"[:=/|]|\d\d|(?:\S+ ){5}", chosen.title) and not chosen.facts[0].line.startswith('"'):
        return f"I took {quoted(chosen.title)} as the name. Is it?"
    may_be_a_label = chosen.facts[0].line.startswith(f"{chosen.title}:") and any(
        each.keys for each in sheet[: titles[0]]
    )
    if (
        (chosen.keys and not may_be_a_label)
        or not others
        or not _is_plain_name(others[0].title)
        or (others[0].after_gap and chosen.after_gap)
    ):
        return ""
    return f"I took {quoted(chosen.title)} as the name. Is it {quoted(others[0].title)}?"


def _parted(statement: Statement) -> Iterator[Statement]:
    """A line that holds several characters, cut at the name before each one."""
    facts = statement.facts
    keys = [fact.kind + fact.part for fact in facts if fact.kind in ONE_A_SHEET]
    if len(keys) - len(set(keys)) < 2:
        yield statement
        return
    start, said = 0, set[str]()
    for place, fact in enumerate(facts):
        if fact.kind in ONE_A_SHEET and fact.kind + fact.part in said:
            cut = place
            while facts[cut - 1].kind in {"kindred", "type", "level"} - {each.kind for each in facts[cut : place + 1]}:
                cut -= 1
            name = facts[cut - 1].text
            named = facts[cut - 1].kind == "loose" and could_be_a_name(name) and not has_figures(name)
            yield replace(statement, facts=facts[start : cut - named])
            statement = Statement(title=name if named else "", opens_sheet=True)
            start, said = cut - named, {each.kind for each in facts[cut:place]}
        said.add(fact.kind + fact.part)
    yield replace(statement, facts=facts[start:])


def _is_a_sheet_in_a_line(statement: Statement, said: set[str]) -> bool:
    keys = statement.keys
    is_another = bool(keys & said - {"st", "dex"}) or (len(statement.facts) > 1 and _commas(statement))
    return bool(statement.title and keys) and ("mr" in keys or ("title" in said and is_another))


def _commas(statement: Statement) -> bool:
    return bool(statement.keys & {"type", "kindred", "level"}) or len(statement.keys) > 1


def _start_of_next(sheet: list[Statement], statement: Statement, repeated: set[str], surely: bool) -> int | None:
    """Where the next character's lines begin, or None if this is only the same sheet contradicting itself."""
    if "name" in repeated or (statement.title and (len(statement.keys) > 1 or statement.after_gap)):
        return len(sheet)
    floor = max(0, len(sheet) - _LOOK_BACK)
    for place in range(floor, len(sheet)):
        if sheet[place].keys & {*repeated, *ATTRIBUTES}:
            floor = place + 1
    only_requirements = repeated <= {"st", "dex"} and not surely
    titles = [at for at in range(floor, len(sheet)) if sheet[at].title or "name" in sheet[at].keys]
    if titles and not only_requirements:
        start = max(titles, key=lambda at: (_prominence(sheet[at]), sheet[at].after_gap, at))
        labelled = [at for at, each in enumerate(sheet) if "name" in each.keys]
        named_last = labelled == [start] and not sheet[start].after_gap
        return len(sheet) if named_last and statement.after_gap else start or None
    return len(sheet) if surely else None


def _prominence(statement: Statement) -> tuple[bool, ...]:
    labelled, is_epithet = "name" in statement.keys, statement.title.casefold().startswith("the ")
    listed = statement.facts[0].kind not in ("loose", "name")
    return labelled, bool(statement.keys), not listed, not is_epithet, statement.emphasised


def _is_plain_name(title: str) -> bool:
    return len(title.split()) <= 3 and not re.search(r"^the |\bof\b", title, re.IGNORECASE)


def _name_lines(sheet: list[Statement]) -> list[int]:
    """The titles above the first attribute, the likeliest name first: the most prominent, plainest and nearest."""
    end = next((at for at, each in enumerate(sheet) if each.keys & {*ATTRIBUTES, "mr"}), len(sheet))
    titles = [
        at for at, each in enumerate(sheet[: end + 1]) if each.title and (not at or each.facts[0].kind == "loose")
    ]
    first_said = next((at for at, each in enumerate(sheet) if each.keys), 0)
    titles = [at for at in titles if at <= first_said or sheet[at].keys] or titles[:1]

    def likelihood(at: int) -> tuple[object, ...]:
        is_plain = _is_plain_name(sheet[at].title)
        paragraph = sum(each.after_gap for each in sheet[: at + 1])
        return _prominence(sheet[at]), paragraph, is_plain, is_plain or sheet[at].after_gap, at

    return sorted(titles[-_LOOK_BACK:], key=likelihood, reverse=True)
