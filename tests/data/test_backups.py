"""Backups, restores and upgrades, and the files that are refused."""

import shutil
import sqlite3
import sys
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest
from typer.testing import CliRunner

from bot.cli import app
from data import schema, store
from data.backups import DAYS_KEPT, Backups
from data.records import Row
from data.schema import UnusableDatabase, beside
from data.store import Store
from rules.base.values import AT_HAND
from rules.characters.character import Character


def trollbones(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)))


def sql(path, script):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(script).fetchall()


def files_in(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir() if not file.name.endswith(("-shm", "-lock"))}


def add(opened, *ids):
    with opened.writing() as writer:
        body = Character(name="Fang").model_dump_json()
        writer.records.write([Row(id, 1, "character", AT_HAND, 1, body) for id in ids])


@pytest.fixture
async def database(tmp_path):
    opened = await Store.open(tmp_path / "live.db")
    add(opened, *range(1, 101))
    await opened.close()
    return tmp_path / "live.db"


def overwrite(path, at, data):
    with path.open("r+b") as file:
        file.seek(at)
        file.write(data)


def foreign(path, version=0):
    path.unlink()
    sql(path, "CREATE TABLE recipes (name)")
    sql(path, f"PRAGMA user_version = {version}")


def newer_and_killed(path):
    """Its last commit is still only in the write-ahead log, which an ordinary open would fold into the file."""
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        connection.execute("PRAGMA user_version = 999")
        held = {file: file.read_bytes() for file in (path, beside(path, "-wal"))}
    for file, content in held.items():
        file.write_bytes(content)


SPOILED = {
    "newer": (lambda path: sql(path, "PRAGMA user_version = 999"), "newer release"),
    "newer and killed": (newer_and_killed, "newer release"),
    "overwritten": (lambda path: overwrite(path, path.stat().st_size - 4096, b"\xff" * 4096), "damaged"),
    "cut short": (lambda path: path.write_bytes(path.read_bytes()[:-8192]), "damaged"),
    "no header": (lambda path: overwrite(path, 0, bytes(100)), "damaged"),
    "a table dropped": (lambda path: sql(path, "DROP TABLE cards"), "damaged"),
    "text": (lambda path: path.write_text("Dear diary\n" * 50), "not a database"),
    "foreign": (foreign, "other program"),
    "foreign with a version": (lambda path: foreign(path, 1), "other program"),
}


@pytest.mark.parametrize(("spoil", "reason"), SPOILED.values(), ids=SPOILED)
async def test_a_file_that_cannot_be_used_is_refused_untouched(database, spoil, reason):
    spoil(database)
    before = files_in(database.parent)
    with pytest.raises(UnusableDatabase, match=reason):
        await Store.open(database)
    for command in ("check", "backup"):
        result = trollbones(command)
        assert (result.exit_code, reason in result.stderr) == (1, True)
    assert files_in(database.parent) == before


@pytest.mark.parametrize(("spoil", "reason"), SPOILED.values(), ids=SPOILED)
def test_a_bad_backup_is_not_restored_and_a_bad_database_is_kept(database, tmp_path, spoil, reason):
    good, bad = (shutil.copy(database, tmp_path / name) for name in ("good.db", "bad.db"))
    spoil(bad)
    before = files_in(tmp_path)
    assert reason in trollbones("restore", bad).stderr
    assert files_in(tmp_path) == before

    spoil(database)
    spoiled = database.read_bytes()
    assert trollbones("restore", good).exit_code == 0
    assert "100 characters" in trollbones("check").output
    [kept] = Backups(database).all()
    assert kept.path.read_bytes() == spoiled


async def test_a_read_only_or_locked_database_is_refused_at_the_start(database):
    with closing(sqlite3.connect(database)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(UnusableDatabase, match="locked"):
            await Store.open(database)
    overwrite(database, 18, b"\x03")  # SQLite will then only read it, even for root.
    with pytest.raises(UnusableDatabase, match="read-only"):
        await Store.open(database)


async def test_a_database_without_write_permission_is_refused_before_sqlite_adds_files_to_it(database, monkeypatch):
    before = set(database.parent.iterdir())
    monkeypatch.setattr(store.os, "access", lambda path, mode: path != database)
    with pytest.raises(UnusableDatabase, match="read-only for this user"):
        await Store.open(database)
    assert set(database.parent.iterdir()) == before


async def test_a_backup_taken_while_running_is_restored_and_what_it_replaces_is_kept(database):
    running = await Store.open(database)
    add(running, 101)
    assert trollbones("backup").exit_code == 0
    add(running, 102)
    await running.close()
    [backup] = Backups(database).all()
    assert backup.path.name in trollbones("restore").stderr
    result = trollbones("restore", backup.path.name)
    [kept] = [each.path for each in Backups(database).all() if each.occasion == "before-restore"]
    assert str(kept) in result.output
    assert "101 characters" in trollbones("check").output
    assert "102 characters" in trollbones("check", kept).output
    await (await Store.open(database)).close()
    assert sql(database, "PRAGMA journal_mode") == [("wal",)]


def test_backup_goes_where_it_is_told_and_overwrites_nothing(database, tmp_path, monkeypatch):
    assert trollbones("backup", "odd name #1%20.db").exit_code == 0
    assert trollbones("check", "odd name #1%20.db").exit_code == 0
    assert "exists already" in trollbones("backup", database).stderr
    assert "database itself" in trollbones("restore", database).stderr
    monkeypatch.setenv("TROLLBONES_BACKUP_FOLDER", str(tmp_path / "far"))
    for arguments in ((), (), ("far",)):
        assert trollbones("backup", *arguments).exit_code == 0
    assert len(list((tmp_path / "far").iterdir())) == 3


def test_a_missing_or_empty_file_is_never_called_sound(tmp_path):
    for arguments in (["check"], ["backup"], ["restore", "nothing.db"]):
        assert "no such file" in trollbones(*arguments).stderr
    assert not list(tmp_path.iterdir())
    (tmp_path / "live.db").touch()
    assert "empty" in trollbones("check").stderr


def test_check_reads_every_record(database):
    sql(database, """UPDATE records SET body = '{"level": "high"}' WHERE id = 7""")
    assert "record 7 is damaged" in trollbones("check").stderr


def test_daily_backups_rotate_and_a_failed_one_costs_no_good_one(database):
    backups, start = Backups(database), datetime(2030, 1, 1, tzinfo=UTC)
    manual, upgrade = backups.make("manual", start), backups.make("before-upgrade", start)
    (stranger := backups.folder / "live-notes.db").touch()
    for hours in range(0, 24 * 17, 12):
        backups.make_daily(start + timedelta(hours=hours))
    assert [each.at.day for each in backups.all() if each.occasion == "daily"] == list(range(18 - DAYS_KEPT, 18))
    assert (manual.exists(), stranger.exists(), upgrade.exists()) == (True, True, False)
    before = files_in(backups.folder)
    overwrite(database, 0, bytes(100))
    with pytest.raises(UnusableDatabase):
        backups.make_daily(start + timedelta(days=99))
    assert files_in(backups.folder) == before


@pytest.fixture
def release_with(monkeypatch):
    def release(*scripts):
        later = [*schema.migrations(), *scripts]
        for module in (schema, store):
            monkeypatch.setattr(module, "migrations", lambda: later)

    return release


async def test_an_upgrade_is_backed_up_first_and_only_once(database, release_with):
    [(version,)] = sql(database, "PRAGMA user_version")
    assert Backups(database).all() == []
    release_with("ALTER TABLE records ADD COLUMN colour TEXT; DELETE FROM records WHERE id > 50 -- half")
    for _ in range(2):
        await (await Store.open(database)).close()
    [backup] = Backups(database).all()
    assert backup.occasion == "before-upgrade"
    state = "SELECT count(*), (SELECT * FROM pragma_user_version) FROM records"
    assert (sql(backup.path, state), sql(database, state)) == ([(100, version)], [(50, version + 1)])


async def test_an_upgrade_that_fails_or_cannot_be_backed_up_changes_nothing(database, release_with):
    release_with("DELETE FROM records", "SELECT * FROM nowhere")
    before = database.read_bytes()
    with pytest.raises(UnusableDatabase, match="No backup"):
        await Store.open(database, Backups(database, database / "not a folder"))
    with pytest.raises(UnusableDatabase, match="nowhere"):
        await Store.open(database)
    assert database.read_bytes() == before


async def test_a_backup_with_one_digit_changed_is_neither_sound_nor_restored(database):
    backup = Backups(database).make("manual")
    assert "is sound" in trollbones("check", backup).output
    before, sound = database.read_bytes(), backup.read_bytes()
    backup.write_bytes(sound.replace(b'"level":1', b'"level":7', 1))
    for command in ("check", "restore"):
        assert "no longer holds what it did" in trollbones(command, backup).stderr
    assert database.read_bytes() == before

    database.write_bytes(sound)
    running = await Store.open(database)
    add(running, 101)
    await running.close()
    assert "101 characters" in trollbones("check").output


def test_check_reads_every_earlier_state(database):
    sql(database, """INSERT INTO changes VALUES (1, 7, 0, '{"level": "high"}')""")
    assert "record 7 is damaged" in trollbones("check").stderr


async def test_an_old_sqlite_is_named_as_the_cause(database, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 36, 0))
    with pytest.raises(UnusableDatabase, match=r"SQLite 3\.36\.0, and Trollbones needs 3\.37"):
        await Store.open(database)
    assert "needs 3.37" in trollbones("check").stderr


def test_a_backup_on_macos_is_flushed_through_the_drives_cache(database, monkeypatch):
    fcntl, asked = pytest.importorskip("fcntl"), []
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "darwin")
        patch.setattr(fcntl, "F_FULLFSYNC", 51, raising=False)
        patch.setattr(fcntl, "fcntl", lambda _, command: asked.append(command))
        Backups(database).make("manual")
    assert asked == [51, 51]
