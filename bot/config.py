"""Settings, from config.toml and the environment. The environment wins."""

import os
import tomllib
from pathlib import Path
from typing import Annotated

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    HttpUrl,
    NonNegativeInt,
    PositiveInt,
    PrivateAttr,
    SecretStr,
    ValidationError,
    ValidationInfo,
    WebsocketUrl,
    field_validator,
)

DEFAULT_FILE = Path("config.toml")
PER_SECOND = 10


class ConfigError(Exception):
    """A setting is wrong. The message is one sentence for the operator, and never holds a setting's value."""


def _token(secret: SecretStr) -> SecretStr:
    token = secret.get_secret_value().strip().strip("\"'").removeprefix("Bot ")
    if not (token.isascii() and token.isprintable()) or " " in token:
        raise ValueError("it has characters that no token has")
    return SecretStr(token)


def _listed(value: object) -> object:
    """Turn a list that the environment gave as text into a list."""
    return value.strip("[] ").replace(",", " ").split() if isinstance(value, str) else value


class Settings(BaseModel):
    model_config = ConfigDict(extra="forbid")

    discord_token: Annotated[SecretStr, AfterValidator(_token)] = SecretStr("")
    database_url: str = "sqlite:///battleaxe.db"
    backup_folder: Path | None = None
    backups_kept: Annotated[int, Field(ge=0)] = 7
    commands_per_second: PositiveInt = PER_SECOND
    health_host: str = "127.0.0.1"
    health_port: Annotated[int, Field(ge=1, le=65535)] | None = None
    shard_count: PositiveInt = 1
    shard_ids: Annotated[list[NonNegativeInt], BeforeValidator(_listed)] = []
    discord_api_url: HttpUrl | None = None
    discord_gateway_url: WebsocketUrl | None = None

    _config_file: Path | None = PrivateAttr(None)

    @property
    def config_file(self) -> Path | None:
        """The absolute path of the file that these were read from, if there was one."""
        return self._config_file

    @field_validator("shard_ids")
    @classmethod
    def _among_the_shards(cls, ids: list[int], given: ValidationInfo) -> list[int]:
        count = given.data.get("shard_count", 1)
        if any(each >= count for each in ids):
            raise ValueError("each must be less than shard_count")
        if 0 < len(set(ids)) < count and given.data.get("database_url", "").startswith("sqlite"):
            raise ValueError("several processes need PostgreSQL, and database_url names a SQLite file")
        return sorted(set(ids))


def _environment() -> dict[str, str]:
    names = {key: ("" if key == "discord_token" else "BATTLEAXE_") + key.upper() for key in Settings.model_fields}
    return {key: value for key, name in names.items() if (value := os.environ.get(name))}


def load_settings(path: Path | None, *, needs_token: bool = True) -> Settings:
    """Return the settings from the environment and the given file, which is config.toml by default."""
    file = path or DEFAULT_FILE
    try:
        values = (
            tomllib.loads(file.read_text(encoding="utf-8-sig").replace("\xa0", " ")) if path or file.exists() else {}
        )
    except OSError as error:
        raise ConfigError(f"{file} cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise ConfigError(f"{file} must be saved as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        raise ConfigError(f"{file} is not valid TOML: {error}.") from None
    try:
        settings = Settings.model_validate({key: each for key, each in values.items() if each != ""} | _environment())
    except ValidationError as error:
        problem = error.errors()[0]
        cause = (
            "there is no such setting"
            if problem["type"] == "extra_forbidden"
            else problem["msg"].removeprefix("Value error, ")
        )
        raise ConfigError(f"The setting {problem['loc'][0]} is wrong: {cause}.") from None
    if needs_token and not settings.discord_token.get_secret_value():
        raise ConfigError(f"There is no bot token: set DISCORD_TOKEN, or discord_token in {file}.")
    if file.exists():
        settings._config_file = file.absolute()
    return settings
