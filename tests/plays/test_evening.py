import re

from tests.support.evening import Evening


async def test_strangers_play_from_session_zero_to_a_second_campaign(server):
    evening = Evening(server)
    assert len([scene async for scene in evening.scenes()]) == 6
    name = (await evening.gm.suggestions("sign", "challenge"))[0]
    for player in evening.players:
        assert not [each.words for each in player.sees() if re.search(f"{name}|Portents|went wrong", each.words)]
