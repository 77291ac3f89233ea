import pytest

from tests.support.coven import Coven


@pytest.fixture
def fight():
    return Coven()
