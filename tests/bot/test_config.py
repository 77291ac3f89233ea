import os

import pytest

from bot.config import ConfigError, load_settings


@pytest.fixture(autouse=True)
def bare(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in os.environ:
        if name.startswith(("BATTLEAXE_", "DISCORD_")):
            monkeypatch.delenv(name)


def test_the_example_file_needs_only_a_token(request, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "abc")
    assert load_settings(request.config.rootpath / "config.example.toml").database_url == "sqlite:///battleaxe.db"


def test_the_environment_wins_over_the_file_unless_it_is_empty(tmp_path, monkeypatch):
    (tmp_path / "config.toml").write_bytes(b'\xef\xbb\xbfdiscord_token = "file"\r\ndatabase_url = "sqlite:///a.db"\r\n')
    monkeypatch.setenv("DISCORD_TOKEN", "")
    monkeypatch.setenv("BATTLEAXE_DATABASE_URL", "sqlite:///b.db")
    settings = load_settings(None)
    assert (settings.discord_token.get_secret_value(), settings.database_url) == ("file", "sqlite:///b.db")
    monkeypatch.setenv("DISCORD_TOKEN", ' "env"\n')
    assert load_settings(None).discord_token.get_secret_value() == "env"


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "no bot token"),
        (b"discord_token = hush", "not valid TOML"),
        (b'discord_tokn = "hush"', "discord_tokn is wrong: there is no such setting"),
        (b'discord_token = "hush hush"', "discord_token is wrong"),
        (b'discord_token = "hush"\ndiscord_api_url = "nowhere"', "discord_api_url is wrong"),
        ('discord_token = "hush"'.encode("utf-16"), "UTF-8"),
    ],
)
def test_a_bad_file_names_its_fault_and_never_the_token(tmp_path, content, cause):
    (tmp_path / "config.toml").write_bytes(content)
    with pytest.raises(ConfigError, match=cause) as error:
        load_settings(None)
    assert "hush" not in str(error.value)


def test_a_file_that_was_asked_for_must_exist(tmp_path):
    with pytest.raises(ConfigError, match="cannot be read"):
        load_settings(tmp_path / "missing.toml")


def test_a_pasted_file_and_an_empty_value_read_as_clean_ones(tmp_path):
    (tmp_path / "config.toml").write_text('discord_token\xa0=\xa0"abc"\nbackup_folder = ""\n', encoding="utf-8")
    assert load_settings(None).backup_folder is None
