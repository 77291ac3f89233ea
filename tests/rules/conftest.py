import pytest

from tests.support.game import Game


@pytest.fixture
def game():
    return Game()
