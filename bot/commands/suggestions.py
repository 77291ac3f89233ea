"""Autocomplete that several commands share."""

from bot.gate.entrances import suggests
from rules.campaign.challenges import active_challenges
from rules.model.creatures import Character
from rules.play.who import controls, nearby

WHO = "Who, if not your active character"

own_characters = suggests(
    lambda t: (c.name for c in t.scene[Character] if controls(t.scene, t.caller, c) and not c.retired)
)
own_creatures = suggests(lambda t: (c.name for c in nearby(t.scene, t.channel) if controls(t.scene, t.caller, c)))
challenges = suggests(lambda t: (challenge.name for challenge in active_challenges(t.scene) if t.caller.is_gm))
