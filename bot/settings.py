"""Settings, from the environment or a `.env` file in the working directory."""

from pathlib import Path
from typing import Any

import platformdirs
from pydantic import Field, SecretStr, field_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from data.backups import Backups
from grammar.text.files import best_decoding

ENV_FILE = Path(".env")


def data_folder() -> Path:
    return platformdirs.user_data_path("trollbones", appauthor=False)


def _env_file_encoding() -> str:
    """Windows PowerShell's `>` saves UTF-16, and Notepad may begin UTF-8 with a mark."""
    decoded = best_decoding(ENV_FILE.read_bytes()) if ENV_FILE.is_file() else None
    return "utf-8-sig" if decoded is None or decoded.encoding == "utf_8" else decoded.encoding


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="TROLLBONES_", env_file=ENV_FILE, env_ignore_empty=True, extra="ignore"
    )

    token: SecretStr | None = Field(default=None, validation_alias="DISCORD_TOKEN")
    database: Path = Field(default_factory=lambda: data_folder() / "trollbones.db")
    rate_limit: int = Field(default=30, ge=0)
    """The most commands from one user in ten seconds; 0 is no limit."""
    backup_folder: Path | None = None
    """By default, `backups` beside the database."""
    contact: str = Field(default="", max_length=200)
    """How to reach the host, for `/privacy`."""

    def __init__(self, **values: Any) -> None:
        super().__init__(_env_file_encoding=_env_file_encoding(), **values)

    @field_validator("database", "backup_folder")
    @classmethod
    def _from_home(cls, path: Path | None) -> Path | None:
        """No shell reads a `.env` file, so nothing else would expand its `~`."""
        return path and path.expanduser()

    @property
    def backups(self) -> Backups:
        return Backups(self.database, self.backup_folder)
