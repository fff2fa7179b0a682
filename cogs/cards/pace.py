"""A table's pace, what live cards say of it, and what its timers post."""

from collections.abc import Iterable, Iterator

from cogs.cards.card import Card, Live, draw
from cogs.cards.text import mention, plain, small
from play.engine.waiting import Wait
from play.pace.firing import Reminder, TimerNews
from play.pace.settings import AwaySet, PaceShown
from rules.base.names import names_of
from rules.characters.character import Character
from rules.pace.records import MOST_UNATTENDED, in_words


def wait_in_words(wait: Wait, silent: Iterable[Character], then: str) -> Iterator[str]:
    """`then` is what the bot does at the deadline, if it acts."""
    if away := [each for each in silent if each.id in wait.away]:
        yield small(f"Away: {plain(names_of(away, most=8))}")
    if wait.deadline:
        yield small(f"Deadline {_moment(wait.deadline)}" + (f", then {then}" if wait.auto else ""))


def _moment(at: int) -> str:
    """Discord shows it in each reader's own time."""
    return f"<t:{at}:f> (<t:{at}:R>)"


@draw.register
def pace_card(shown: PaceShown) -> Card:
    pace = shown.pace
    lines = [
        f"**Deadline:** {in_words(pace.deadline)} for each roll and round" if pace.deadline else "**Deadline:** off",
        f"**Reminder:** {in_words(pace.warning)} before the deadline" if pace.remind else "**Reminder:** off",
        f"**Auto:** {'on' if pace.auto else 'off'}",
    ]
    if pace.auto:
        lines.append(small("A round resolves once all have declared."))
    if pace.auto and pace.deadline:
        lines.append(
            small(
                "At the deadline the silent follow their standing orders, or roll on their best chance. "
                f"Never a Critical roll, nor more than {MOST_UNATTENDED} rounds in a row with nobody acting."
            )
        )
    lines += [f"{mention(user)} is away until {_moment(until)}" for user, until in shown.away.items()]
    return Card("The table's pace", lines, private=not shown.changed)


@draw.register
def away_card(away: AwaySet) -> Card:
    if away.until is None:
        return Card("", [f"**{plain(away.name)}** is back."])
    meaning = "Not pinged, not waited for, and on standing orders. To return sooner, use `/table away` with back."
    return Card("", [f"**{plain(away.name)}** is away until {_moment(away.until)}.", small(meaning)])


@draw.register
def reminder_card(reminder: Reminder) -> Card:
    timer = reminder.timer
    line = f"Reminder: {plain(reminder.what)} waits for **{plain(reminder.whom)}**."
    return Card(
        "",
        [line, f"The deadline is {_moment(timer.deadline or 0)}."],
        "waiting",
        pings=reminder.pings,
        link=Live(timer.subject, timer.channel),
    )


@draw.register
def timer_news_card(news: TimerNews) -> Card:
    link = Live(news.timer.subject, news.timer.channel) if news.timer else None
    return Card("", [plain(news.text)], pings=news.pings, link=link)
