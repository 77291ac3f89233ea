import pytest

from tests.support.game import Game
from tests.support.skirmish import Skirmish


@pytest.fixture
def game():
    return Game()


@pytest.fixture
def fight():
    skirmish = Skirmish()
    yield skirmish
    assert not skirmish.dice.queued
