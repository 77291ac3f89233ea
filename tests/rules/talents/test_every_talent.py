from pathlib import Path

from tests.rules.talents.probes import named_in_tests


def test_each_of_the_eighty_talents_is_named_by_a_test(game):
    names = {talent.name for talent in game.scene.catalogue.talents.values()}
    assert len(names) == 80
    assert names - named_in_tests(*Path(__file__).parent.glob("test_*.py")) == set()
