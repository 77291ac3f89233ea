"""A small fight on the rules alone, in which everyone's Battle result is chosen."""

from bot.features.shared.event_wording import wording
from rules.combat import actions, attacks, turns
from rules.combat.battle import join, roll_battle
from rules.combat.enemies import EnemyGroup, add_enemies
from rules.combat.maneuvers import read_maneuvers
from rules.combat.weapon_choice import weapon_named
from rules.engine.attack_steps import claim_damage, opening_steps
from rules.engine.runner import aftermath, respond, start
from rules.magic import casting
from rules.mentions import unmarked
from rules.model.attack import Attack
from rules.model.creatures import Nature
from rules.model.events import BaseEvent
from rules.model.fight import Combatant
from rules.model.steps import CastStep
from rules.model.traits import Stance, Stat
from rules.modifiers.circumstances import Situation
from rules.modifiers.stats import stat
from tests.support.game import GM, Game


class Skirmish(Game):
    """Each act is finished as the gate would finish it. `news` gathers what is said, and `waiting` the prompts."""

    def __init__(self, seed=1):
        super().__init__(seed)
        self.news, self.waiting, self.attacks = [], [], []

    @property
    def prompt(self):
        return self.waiting[0].prompt if self.waiting else None

    @property
    def said(self):
        return unmarked(" ".join(f"{each.sentence} {each.note}".strip() for each in map(wording, self.news)))

    def finish(self, *progress):
        for each in (*progress, aftermath(self.scene)):
            self.waiting += each.waiting
            self.news += [event for event in each.reports if isinstance(event, BaseEvent)]
            self.attacks = list({e.id: e for e in (*self.attacks, *each.reports) if isinstance(e, Attack)}.values())
        for attack in self.attacks:
            self.news += [each for each in attack.news if not any(each is seen for seen in self.news)]

    def hero(self, name, stance, result, *things, **ranks):
        """Unless told otherwise: attributes 2, Defense 10, and a Longsword for 2k2 to hit and 5k2 damage."""
        character = self.add(self.adventurer(name, owner=9001 + len(self.scene.party()), **ranks), *things)
        self.equip(character, "Longsword")
        self.test_battle(character, stance, result)
        return character

    def test_battle(self, creature, stance, result=None):
        place = join(self.scene, self.fight, creature, Stance(stance))
        roll = roll_battle(self.scene, place, Stance(stance))
        if result is not None:
            place.battle = place.battle._replace(total=result)
        self.finish()
        return roll

    def foe(self, name, result, power=0, stance="focused", **nature):
        """At Power 0: Defense 15, Health 15, tests 4k2 and damage 5k2."""
        [enemy], _ = add_enemies(
            self.scene, self.fight, GM.id, EnemyGroup(name, power, Nature(**nature), None, Stance(stance))
        )
        place = self.scene[Combatant].get_or_create(enemy.id)
        place.battle = place.battle._replace(total=result)
        return enemy

    def begin(self):
        turns.begin_round(self.scene, self.fight)
        self.finish()

    def end_turns(self, number=1):
        for _ in range(number):
            turns.end_turn(self.scene, self.fight)
            self.finish()

    def attack(self, attacker, targets, maneuvers="", *faces, weapon=None, by_gm=False):
        self.dice.will_show(*faces)
        keys = read_maneuvers(self.scene.catalogue, maneuvers) if maneuvers else []
        targets = targets if isinstance(targets, list) else [targets]
        plan = attacks.AttackPlan([attacker], targets, weapon_named(self.scene, attacker, weapon), keys)
        attack = attacks.declare_attack(self.scene, attacker.owner, plan, by_gm=by_gm)
        self.run(opening_steps(self.scene, attack))
        return attack

    def hit(self, attack: Attack):
        return attacks.is_hit(self.scene, attack, attack.strikes[0])

    def damage(self, attack, *faces):
        self.dice.will_show(*faces)
        self.run(claim_damage(self.scene, attack))

    def run(self, steps):
        self.finish(start(self.scene, steps))

    def answer(self, key, *faces):
        self.dice.will_show(*faces)
        action, prompt = self.waiting.pop(0)
        offered = {**prompt.choices, **{value: label for value, label, _ in prompt.options}}
        [value, *_] = [value for value, label in offered.items() if key in (value, label)]
        self.finish(respond(self.scene, GM, action, action.step_id, value))

    def cast(self, caster, name, *targets, faces=(), choice=None, maneuvers=(), order=False, by_gm=False):
        self._use(
            caster, casting.spell_named(self.scene, caster, name), targets, faces, choice, maneuvers, order, by_gm
        )

    def use(self, user, name, *targets, faces=(), choice=None):
        self._use(user, casting.talent_named(self.scene, user, name), targets, faces, choice, (), False, False)

    def _use(self, actor, usable, targets, faces, choice, maneuvers, order, by_gm):
        self.dice.will_show(*faces)
        keys = [each.id for each in targets] or [actor.id] * (usable.entry.target == "anyone")
        choice = choice and casting.read_choice(self.scene, actor, usable.entry, choice)
        step = CastStep(user=actor.owner, actor=actor.id, key=usable.key, targets=keys, choice=choice)
        self.run([step.model_copy(update={"maneuvers": [*maneuvers], "order": order, "by_gm": by_gm})])

    def maneuver(self, actor, key, target=None):
        actions.perform_maneuver(self.scene, key, [actor], target, by_gm=False)
        self.finish()

    def defense(self, creature, versus=None):
        return stat(self.scene, creature, Stat.DEFENSE, Situation(versus=versus and versus.id)).value


def totalling(total):
    """Faces on which a 2k2 comes to that total, through one die's explosions."""
    second = 1 if (total - 1) % 10 else 2
    tens, rest = divmod(total - second, 10)
    return [10, second, *[10] * (tens - 1), rest] if tens else [rest, second]
