"""A skirmish with a spellcaster in it, in which every die that an act rolls is accounted for."""

from contextlib import contextmanager

from rules.combat import order
from rules.combat.creature_checks import pool_for
from rules.magic import maintaining
from rules.magic.summons import summons_of
from rules.mentions import unmarked
from rules.model.checks import Check
from rules.model.fight import Combatant
from rules.model.roll import Roll
from rules.model.traits import Stat
from rules.modifiers.held_entries import effects_in_force
from rules.modifiers.stats import stat
from rules.names import slug
from tests.support.skirmish import Skirmish

RESULTS = {"Mara": 30, "Ogre": 20, "Bram": 10}


def dice(rolled, *best):
    """A pool of that many dice: these faces, and ones."""
    return [*best, *[1] * (rolled - len(best))]


class Coven(Skirmish):
    """The acts that take faces fail unless exactly those dice are rolled, and take each prompt's first answer."""

    def gather(self, *spells, kin=0, fighting=True, ogre=None, **ranks):
        """Mara, the Ogre and Bram, who act in that order.

        Mara has Power 1, attributes 2 and Spellcraft 3, so Health 40, Defense 10, Spellcraft tests of 5k2 and a
        Resistance TN of 10. She has prepared `spells`, and `kin` idle ones of the first one's tradition.
        Bram is the same with no magic. The Ogre has Health 100, Defense 15, tests 4k2 and damage 5k2.
        """
        self.mara = self.adventurer("Mara", **{"spellcraft": 3} | ranks)
        self.bram = self.adventurer("Bram", owner=9002)
        self.mara.spells = [*map(slug, spells)]
        self.mara.spells += self._idle_kin(self.mara.spells)[:kin] if kin else []
        for each in (self.mara, self.bram):
            self.equip(each, "Longsword")
        if not fighting:
            return self.mara, None, self.bram
        self.ogre = self.foe("Ogre", RESULTS["Ogre"], **{"health": 100} | (ogre or {}))
        for each in (self.mara, self.bram):
            self.test_battle(each, "focused", RESULTS[each.name])
        self.begin()
        return self.mara, self.ogre, self.bram

    def _idle_kin(self, keys):
        spells = self.scene.catalogue.spells
        kin = (key for key, spell in spells.items() if spell.tradition == spells[keys[0]].tradition)
        return [key for key in kin if key not in keys and not spells[key].effects and spells[key].counts == 1]

    @contextmanager
    def showing(self, *faces):
        drawn = self.scene.dice.drawn.setdefault(10, [])
        before = len(drawn)
        self.dice.will_show(*faces)
        scripted, self.dice.will_show = self.dice.will_show, lambda *_: None
        try:
            yield
        finally:
            self.dice.will_show = scripted
        assert drawn[before:] == [*faces], f"rolled {drawn[before:]}. {self.said}"

    def settle(self, *answers):
        """Give these answers as they are offered, and the first one to any other prompt."""
        answers = [*answers]
        while self.waiting:
            offered = {**self.prompt.choices, **{key: label for key, label, _ in self.prompt.options}}
            wanted = answers and answers[0] in (*offered, *offered.values())
            self.answer(answers.pop(0) if wanted else next(iter(offered)))
        assert not answers, f"never asked for {answers}"

    def follow_through(self, first=0, answers=()):
        """Answer the prompts, and roll damage for the attacks from `first` on that have hit."""
        self.settle(*answers)
        for attack in self.attacks[first:]:
            if not attack.claimed and self.hit(attack):
                self.damage(attack)
                self.settle()

    def work(self, caster, spell, *targets, faces=(), answers=(), **how):
        """Cast a spell and see it through, damage and all."""
        with self.showing(*faces):
            first = len(self.attacks)
            self.cast(caster, spell, *targets, **how)
            self.follow_through(first, answers)

    def strike(self, attacker, target, *faces, answers=(), **how):
        """Attack with a weapon and see it through."""
        with self.showing(*faces):
            first = len(self.attacks)
            attack = self.attack(attacker, target, **how)
            self.follow_through(first, answers)
        return attack

    def attempt(self, user, name, *targets, faces=(), answers=()):
        with self.showing(*faces):
            self.use(user, name, *targets)
            self.settle(*answers)

    def new_round(self, *faces, stance="focused"):
        """Play on to Mara's next turn, at whose start `faces` are rolled. Return each one's Battle pool."""
        pools = self.finish_round(stance)
        with self.showing(*faces):
            self.begin()
            self.settle()
        return pools

    def finish_round(self, stance="focused"):
        """End the turns that are left, and test Battle for the next round. `stance` is Mara's."""
        while self.fight.acting:
            self.end_turns()
            self.settle()
        pools = {}
        for place in order.yet_to_roll(self.scene, self.fight):
            creature = self.scene.creature(place.id)
            if not self.place(creature).battle:
                chosen = stance if creature is self.mara else "focused"
                pools[creature.name] = str(self.test_battle(creature, chosen, RESULTS.get(creature.name, 0)).pool)
        return pools

    def pass_days(self, days):
        self.scene.campaign.day += days
        self.finish()

    def stop(self, caster, spell, by_gm=False):
        [bond, *_] = maintaining.maintained(self.scene, caster.id, f"spell.{slug(spell)}")
        maintaining.stop_maintaining(self.scene, caster, bond.id, by_gm=by_gm)
        self.finish()

    def maintains(self, caster):
        return [bond.name for bond in maintaining.maintained(self.scene, caster.id)]

    def summons(self, caster):
        return [self.scene.creature(each.id) for each in summons_of(self.scene, caster.id)]

    def place(self, creature):
        return self.scene[Combatant].read_or_none(creature.id)

    def on(self, creature):
        """The names of the effects that count."""
        return [effect.name for effect in effects_in_force(self.scene, creature)]

    def health(self, creature):
        return stat(self.scene, creature, Stat.HEALTH).value

    def armor(self, creature):
        """Defense and Damage Reduction."""
        return self.defense(creature), stat(self.scene, creature, Stat.REDUCTION).value

    def would_roll(self, creature, **check):
        return str(pool_for(self.scene, creature, Check(**check)).pool)

    def last_roll(self, creature):
        return max(
            (roll for roll in self.scene[Roll] if unmarked(roll.name) == creature.name), key=lambda roll: roll.id
        )
