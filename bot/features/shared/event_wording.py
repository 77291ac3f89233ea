"""The words for each event. Every card, line and history entry that tells of an event takes them from here."""

from typing import NamedTuple, assert_never

from rules.character.tracks import track_in_words
from rules.dice.throw import Throw
from rules.model import events
from rules.model.deed_state import DeathSave
from rules.model.events import Event
from rules.model.traits import State

_UNTRACKED = "✋ The target"


class Wording(NamedTuple):
    """An event in words, with the numbers that its readers may know. Nothing in it is escaped yet."""

    sentence: str
    """People's names in it are marked as mentions, so it can be stored."""
    note: str = ""
    """Small print: a sentence, or a list of modifiers with no full stop."""
    dice: Throw | None = None
    state: State | None = None
    health: tuple[int, int] | None = None
    save: DeathSave | None = None


def wording(event: Event, *, for_gm: bool = False) -> Wording:  # noqa: C901
    """Return an event in words, leaving out what only the GMs may know unless it is `for_gm`."""
    match event:
        case events.FreeText():
            return Wording(event.text, event.note, event.dice, event.state, event.health, event.save)

        case events.AttackCalledOff():
            return Wording("Someone has fallen or left, so the attack is not made.")
        case events.AttackLeftToTable():
            if event.objection:
                return Wording(f"{event.objection} ✋ If the GM allows it, the table rolls it.")
            return Wording("✋ The bot has no attack to make here, so the table rolls it.")
        case events.AttackGranted():
            return Wording(
                f"{event.who} can /attack or /cast now.", f"It takes no action, and has {event.cause}’s dice."
            )
        case events.AttackFoiled():
            return Wording(f"{event.cause} stops the attack on {event.who}.")
        case events.AttackDiverted():
            return Wording(f"The attack goes for {event.double}.")
        case events.DoubleDestroyed():
            return Wording(f"The double of {event.who} is destroyed.")
        case events.SteppedIn():
            return Wording(f"{event.who} steps in front of {event.target}.")
        case events.LeftBeforeDamage():
            return Wording(f"{event.attacker or 'The target'} has left the fight.")
        case events.ExtraAttackEarned():
            cause = f"{event.cause}: " if event.cause else ""
            return Wording(f"{cause}{event.who} can attack again.")
        case events.Disarmed():
            if event.weapon is None:
                return Wording(f"{event.who} holds no weapon.")
            return Wording(f"{event.who} drops the {event.weapon}.")
        case events.DisarmLeftToTable():
            return Wording("✋ What that does to its attacks is the GM's to say.")

        case events.Rolled():
            return Wording(f"{event.who}: {_result(event.result)}.")
        case events.ResistanceTested():
            verdict = "passes" if event.passed else "fails"
            return Wording(f"{event.who} {verdict} against {event.cause}{_with_result(event.result)}.")
        case events.ContestDefended():
            return Wording(f"{event.who} {'holds' if event.held else 'loses'}{_with_result(event.result)}.")
        case events.DispelTested():
            return Wording(f"{event.who}: {_result(event.result)}. {_dispel_verdict(event)}.")
        case events.NothingToDispel():
            lack = "was not summoned" if event.summons_only else "has no spell on them to dispel"
            return Wording(f"{event.who} {lack}.")

        case events.EffectApplied():
            return _effect_applied(event)
        case events.ResistanceUnmet():
            return Wording(f"{event.who} shrugs off {event.cause}.", "The test is below their Resistance TN.")
        case events.MagicSensed():
            return Wording(f"On {event.who}: {', '.join(event.magic)}." if event.who else "Nobody here bears magic.")
        case events.EffectPrevented():
            thanks = f", thanks to {event.cause}" if for_gm or not event.cause_hidden else ""
            return Wording(f"{event.who} is not {event.effect}{thanks}.")
        case events.EffectLeftToTable():
            return Wording(f"✋ {event.who}: {event.effect}.", "Outside a fight, the table keeps track of it.")
        case events.EffectsEnded():
            return Wording(f"{', '.join(event.effects)} ends on {event.who}.")
        case events.ArmorSuperseded():
            return Wording(f"It counts in place of their {event.item}.")
        case events.BenefitsSuspended():
            return Wording(f"{', '.join(event.effects)} waits meanwhile.", "One spell of each type counts.")
        case events.AugmentShared():
            return Wording(f"{event.who} shares {event.casting}.")
        case events.CastingEnded():
            return Wording(f"The earlier {event.casting} ends." if event.replaced else f"{event.casting} ends.")
        case events.CastingLapsed():
            return Wording(f"{event.casting} ends: {_lapse_reason(event)}.")

        case events.Damaged():
            return _damaged(event, for_gm=for_gm)
        case events.FactNotCounted():
            return Wording(f"✋ Not counted, so adjust the damage if it is true: {event.fact}.")
        case events.Healed():
            return _healed(event, for_gm=for_gm)
        case events.HealingPrevented():
            return Wording(f"{event.who} cannot heal, because of {event.cause}.")
        case events.Fell():
            return Wording(f"{event.who} has no Health left, and is down.", save=event.save)
        case events.MinionsFell():
            return Wording(f"{event.who}: {minions_fallen(event.fell)}, {event.standing or 'none'} left standing.")
        case events.MinionsWeakened():
            return Wording(f"{event.who}: {event.cause}, for {event.bodies} of them.")
        case events.Resurrected():
            return Wording(f"{event.who or _UNTRACKED} lives again.")
        case events.ConditionsGained():
            return Wording(f"{event.who} is {', '.join(event.conditions)}.")
        case events.PriceLeftToTable():
            return Wording(f"{_UNTRACKED} must gain a new condition.")
        case events.PriceUnpaid():
            why = "goes without" if event.declined else "can gain no condition"
            return Wording(f"{event.who} {why}, so {event.cause} does nothing.")
        case events.DiseaseCaught():
            return Wording(f"{event.who} catches {event.disease}, and is {event.condition} until cured.")
        case events.DiseaseNotCaught():
            return Wording(f"{event.who} can catch no more disease.")

        case events.ItemCreated():
            if event.stored:
                return Wording(f"{event.who} has {event.item}.", "It keeps for this game day. /use consumes it.")
            return Wording(f"✋ {event.who} has {event.item}, and no pack to keep it in.")
        case events.ItemExpired():
            return Wording(f"{event.who}’s {event.item} is gone.")
        case events.SpellTranscribed():
            return Wording(f"{event.spell} is in the spellbook.")
        case events.Summoned():
            return _summoned(event)
        case events.BindingFailed():
            return Wording(f"The spirits here are held fast, so {event.cause} fails.")
        case events.SummoningFailed():
            why = f"is maintaining {event.maintaining}" if event.maintaining else "is down"
            return Wording(f"{event.who} {why}, so nothing comes.")
        case events.SummonDestroyed():
            return Wording(f"{event.who} is destroyed.")

        case events.OptionChosen():
            return Wording(f"{event.cause}: {event.option}.")
        case events.ChoiceLapsed():
            return Wording("Things have moved on since that was asked, so the choice was no longer open.")
        case events.DeedAbandoned():
            return Wording(f"Someone has left, so {event.cause} goes no further.")

        case events.DowntimeSpent():
            return _downtime_spent(event)
        case events.ChargeWaived():
            return Wording(f"The GM waived the charge for {event.who}’s Lifestyle.")
        case events.WentBroke():
            return Wording(f"{event.who} does not pay, and lives Broke.")
        case _:
            assert_never(event)


def minions_fallen(count: int) -> str:
    return "1 falls" if count == 1 else f"{count} fall"


def summon_stats_in_words(stats: events.SummonStats) -> str:
    """Return a summoned creature's numbers and talents, as a list with commas."""
    bodies = f" ×{stats.bodies}" if stats.bodies > 1 else ""
    talents = (f"{name} ✋" if left_to_gm else name for name, left_to_gm in stats.talents)
    return ", ".join([f"Health {stats.health}{bodies}", f"Defense {stats.defense}", f"tests {stats.tests}", *talents])


def _result(result: events.CheckResult) -> str:
    return f"{result.title} {result.total}"


def _with_result(result: events.CheckResult | None) -> str:
    return f", with {_result(result)}" if result else ""


def _dispel_verdict(event: events.DispelTested) -> str:
    if event.ended:
        return f"{event.ended} ends on {event.target}" if event.target else f"{event.ended} ends"
    return "It holds" if event.tn_known else "✋ It takes 5 + 5 × its maker’s Power"


def _effect_applied(event: events.EffectApplied) -> Wording:
    if event.who is None:
        return Wording(f"{_UNTRACKED}: {event.effect}.")
    toward = f", toward {event.toward}," if event.toward else ""
    ending = ""
    if event.until == "next-turn":
        whose = f"{event.whose_turn}’s" if event.whose_turn else "their"
        ending = f" through {whose} next turn"
    elif event.until == "next-battle":
        ending = " for their next Battle test"
    return Wording(f"{event.who}: {event.effect}{toward}{ending}.")


def _lapse_reason(event: events.CastingLapsed) -> str:
    match event.reason:
        case "caster-gone":
            return "its caster is gone"
        case "caster-dead":
            return f"{event.caster} is dead"
        case "caster-down":
            return f"{event.caster} is down"
        case "ran-out":
            return "it has run its course"
        case "not-ready":
            return f"{event.caster} no longer has it ready"
        case _:
            assert_never(event.reason)


def _damaged(event: events.Damaged, *, for_gm: bool) -> Wording:
    shows_source, shows_target = for_gm or not event.source_hidden, for_gm or not event.target_hidden
    working = []
    if shows_source:
        working += [event.basis, *(f"{modifier.label} {modifier.pool.signed()}" for modifier in event.modifiers)]
    if shows_source and event.half:
        working.append("halved")
    if shows_target and event.halved_by:
        working.append(f"halved by {event.halved_by}")
    if shows_target and event.reduction:
        working.append(f"less {event.reduction}")
    words = Wording(
        f"{event.who or _UNTRACKED} takes {event.amount} damage from {event.cause}.",
        ", ".join(filter(None, working)),
        event.dice if shows_source else None,
        save=event.save,
    )
    return _with_health(words, event.health, shows_numbers=shows_target)


def _healed(event: events.Healed, *, for_gm: bool) -> Wording:
    if event.health is None:
        return Wording(f"✋ {event.who or 'The target'} heals {event.amount} from {event.cause}.")
    shows_target = for_gm or not event.target_hidden
    if shows_target:
        heals = f"heals {event.healed}"
    elif event.source_hidden:
        heals = "heals"
    else:
        heals = f"heals up to {event.amount}"
    return _with_health(Wording(f"{event.who} {heals} from {event.cause}."), event.health, shows_numbers=shows_target)


def _with_health(words: Wording, health: events.HealthLeft | None, *, shows_numbers: bool) -> Wording:
    if health is None:
        return words
    return words._replace(state=health.state, health=(health.left, health.full) if shows_numbers else None)


def _summoned(event: events.Summoned) -> Wording:
    sentence = f"{event.who} summons {', '.join(event.creatures)}."
    if event.stats is None:
        return Wording(sentence)
    return Wording(sentence, f"{summon_stats_in_words(event.stats)}. It shares your Battle test; /spells changes that.")


def _downtime_spent(event: events.DowntimeSpent) -> Wording:
    parts = []
    if event.healed:
        parts.append(f"heals {event.healed}")
    if event.cleared:
        parts.append(f"is rid of {', '.join(event.cleared)}")
    for change in event.faded:
        before, after = track_in_words(change.before), track_in_words(change.after)
        parts.append(f"{change.standing.label} fades from {before} to {after}")
    return Wording(f"{event.who}: {'; '.join(parts)}.")
