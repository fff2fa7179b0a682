"""The `trollbones` command. Each subcommand imports what it needs, so that `roll` starts at once."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

if TYPE_CHECKING:
    from bot.settings import Settings

app = typer.Typer(
    help="A Discord bot for playing Tunnels & Trolls.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)


def stop(message: object) -> NoReturn:
    typer.echo(str(message), err=True)
    raise typer.Exit(1)


def settings() -> "Settings":
    from pydantic import ValidationError

    from bot.settings import Settings

    try:
        return Settings()
    except ValidationError as error:
        stop("\n".join(f"TROLLBONES_{str(each['loc'][0]).upper()}: {each['msg']}." for each in error.errors()))


@contextmanager
def database_trouble() -> Iterator[None]:
    from data.schema import UnusableDatabase

    try:
        yield
    except UnusableDatabase as error:
        stop(error)


@app.command()
def run() -> None:
    """Connect to Discord with DISCORD_TOKEN, and print the invite link."""
    from bot.live import service

    with database_trouble():
        try:
            service.run(settings())
        except service.CannotRun as error:
            stop(error)


@app.command()
def demo(
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="By default, any free one.")] = None,
    browser: Annotated[bool, typer.Option(help="Open the page.")] = True,
) -> None:
    """Play at a ready table in your browser. Needs no token, and never touches the live database."""
    from data.schema import UnusableDatabase

    try:
        import simcord

        from bot import demo
    except ImportError:
        stop('The demo needs an extra. In the Trollbones folder, run: pip install ".[demo]"')
    live: Path = settings().database
    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(demo.run(live.with_name(f"{live.stem}-demo.db"), port=port, browser=browser))
    except (OSError, UnusableDatabase, simcord.SetupError) as error:
        stop(f"The demo could not start: {error}")


@app.command(context_settings={"ignore_unknown_options": True})
def roll(text: Annotated[list[str], typer.Argument(help="3d6+4, 2d6daro, mr 80, lk 14 level 2")]) -> None:
    """Roll dice, and show the working."""
    import trollbones

    try:
        typer.echo(str(trollbones.roll(" ".join(text))))
    except trollbones.Refusal as error:
        stop(error)


@app.command()
def read(file: Annotated[Path, typer.Argument(help="A sheet, roster, monster block or export.")]) -> None:
    """Show what a sheet or foe file holds, as JSON."""
    import json

    from bot.reading import read_file
    from rules.base.errors import Refusal

    try:
        document, faults = read_file(file)
    except Refusal as error:
        stop(error)
    typer.echo(json.dumps(document, indent=1, ensure_ascii=False).encode())
    if faults:
        stop("\n".join(faults))


@app.command()
def playtest(
    file: Annotated[Path, typer.Argument(help="An adventure.")],
    sheet: Annotated[str, typer.Option(help="The character's sheet. By default, a new warrior's.")] = "",
    runs: Annotated[int, typer.Option(min=0, help="How many times to play it.")] = 1000,
    seed: Annotated[int, typer.Option(help="The same seed gives the same result.")] = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Check an adventure, and play it at random to see how it ends. The exit status is 1 if it has errors."""
    import json

    from bot.playtest import in_words, playtest_file
    from rules.base.errors import Refusal

    try:
        report = playtest_file(file, sheet, runs, seed)
    except Refusal as error:
        stop(error)
    typer.echo((json.dumps(report, ensure_ascii=False) if as_json else "\n".join(in_words(report))).encode())
    if report["errors"]:
        raise typer.Exit(1)


@app.command()
def backup(
    to: Annotated[Path | None, typer.Argument(help="A new file, or a folder. By default, the backup folder.")] = None,
) -> None:
    """Copy the database. Safe while the bot runs."""
    backups = settings().backups
    if to and (to.is_dir() or not (to.suffix or to.exists())):
        backups, to = replace(backups, elsewhere=to), None
    with database_trouble():
        typer.echo(f"Backed up to {backups.make('manual', to=to)}")


@app.command()
def restore(file: Annotated[Path | None, typer.Argument(help="The backup. Leave it out to list them.")] = None) -> None:
    """Put a backup in the database's place, and keep what it replaces. Stop the bot first."""
    from bot import checkup
    from bot.live import chores
    from data.backups import sole_use

    backups = settings().backups
    if file is None:
        names = "".join(f"\n  {each.path.name}" for each in backups.all()) or " none"
        stop(f"Say which backup to restore. Those in {backups.folder}, oldest first:{names}")
    if not file.exists() and (backups.folder / file).exists():
        file = backups.folder / file
    with database_trouble():
        typer.echo(checkup.check(file))
        kept = backups.restore(file)
        if backups.erasures():
            with sole_use(backups.database):
                asyncio.run(chores.erase_again(backups))
            typer.echo("Whatever had been erased since the backup was made is erased again.")
    replaced = f" What it replaced is kept as {kept}" if kept else ""
    typer.echo(f"Restored to {backups.database}.{replaced}")


@app.command()
def check(file: Annotated[Path | None, typer.Argument(help="A backup. By default, the database.")] = None) -> None:
    """Check the database or a backup for damage, changing nothing. Safe while the bot runs."""
    from bot import checkup

    with database_trouble():
        typer.echo(checkup.check(file or settings().database))


@app.command()
def health() -> None:
    """Say whether the bot is running, connected and saving. The exit status is 0 only if it is."""
    from bot.live.health import WELL, latest

    if (word := latest(settings().database)) != WELL:
        stop(word)
    typer.echo(word)
