"""Which triggers answer what has just happened."""

from collections.abc import Iterator

from rules.engine.deeds.dispatch import only_if
from rules.model.creatures import Creature, Enemy
from rules.model.deed_state import EVERY_BODY, DeedState, TriggerEvent
from rules.model.deeds import Deeds, Trigger
from rules.model.scene import Scene
from rules.model.steps import DeedStep, deed_steps
from rules.model.timed_effects import TimedEffect
from rules.modifiers.cache import read_only
from rules.modifiers.circumstances import Situation, judge_when
from rules.modifiers.held_entries import Source
from rules.modifiers.sources import company, effect_reaches, sources


@read_only
def triggered_steps(scene: Scene, cues: list[TriggerEvent], attack: int, strike: int) -> list[DeedStep]:
    """Return the deeds of every trigger that answers the cues.

    A trigger fires once for all of the cues, unless it does something to each target.
    """
    steps, fired = [], set()
    for cue in cues:
        for listener, heard in _listeners(scene, cue):
            for source, trigger, verdict in _triggers(scene, listener, heard):
                timed = source.entry if isinstance(source.entry, TimedEffect) else None
                if heard.on == "source-turn" and not (timed and timed.source == cue.holder):
                    continue
                aimed = any(getattr(deed, "to", "") == "target" and deed.kind != "another" for deed in trigger.do)
                firing = (source.holder.id, source.label, source.entry.effects.index(trigger), aimed and heard.other)
                if firing not in fired:
                    fired.add(firing)
                    deed_state = _deed_state(source, timed, heard)
                    deed_state.attack, deed_state.strike = attack, strike
                    deeds: Deeds = trigger.do if verdict is True else [only_if(str(verdict), trigger.do)]
                    steps += deed_steps(deeds, deed_state)
    return steps


def _listeners(scene: Scene, cue: TriggerEvent) -> Iterator[tuple[Creature, TriggerEvent]]:
    """Yield each creature whose triggers could answer a cue, with the cue as that creature hears it."""
    creature = scene.read_or_none(cue.holder)
    if creature is None:
        return
    yield creature, cue
    if cue.on == "hurt":
        for foe in company(scene, creature, allied=False):
            if not isinstance(foe, Enemy) or foe.effects or foe.nature.talents:
                yield foe, cue._replace(on="enemy-hurt", holder=foe.id, other=creature.id)
    elif cue.on == "turn":
        for each in scene.everyone():
            if any(timed.source == creature.id for timed in each.effects):
                yield each, TriggerEvent("source-turn", each.id)


def _triggers(scene: Scene, creature: Creature, cue: TriggerEvent) -> Iterator[tuple[Source, Trigger, bool | str]]:
    """Yield the creature's triggers that answer a cue, each with True or the fact that the table must confirm."""
    situation = Situation(test=cue.test, tags=cue.tags, versus=cue.other)
    for source in sources(scene, creature):
        for effect in source.entry.effects:
            if not (effect.kind == "trigger" and effect.on == cue.on and effect_reaches(source, effect, creature)):
                continue
            # A touch that is not rolled against Defense sets off only the wards against touch.
            if cue.on == "targeted" and "attack" not in cue.tags and "touch" not in effect.when.given:
                continue
            if verdict := judge_when(scene, creature, source, effect.when, situation):
                yield source, effect, verdict


def _deed_state(source: Source, timed: TimedEffect | None, cue: TriggerEvent) -> DeedState:
    values = {"item-power": source.power, "result": cue.amount, "damage-dealt": cue.amount}
    is_inside_an_aura = timed and timed.bond and timed.bond.aura and cue.other is None
    return DeedState(
        name=source.label,
        actor=source.holder.id,
        source=timed.source if timed and timed.source else source.holder.id,
        target=cue.other,
        subject=cue.holder,
        bond=cue.bond or (timed.bond if timed else None),
        chosen=[*source.chosen],
        values={name: value for name, value in values.items() if value} | (timed.values if timed else {}),
        timed=timed.name if timed else None,
        triggered=True,
        bodies=EVERY_BODY if is_inside_an_aura else cue.bodies,
    )
