"""Seeded random fights with random Careers, talents, spells and items.

Nobody acts twice or is skipped, every timed effect ends, and undo restores the start. The caches change nothing.
"""

from contextlib import suppress

import pytest

from rules.character import creation, roster
from rules.character.custom_effects import apply_effect_by_hand, custom_effect
from rules.character.magic_items import random_item, receive_under_free_name
from rules.character.usables import spell_usable, usables
from rules.combat import actions, attacks, battle, order, turns
from rules.combat.enemies import EnemyGroup, add_enemies
from rules.combat.maneuvers import targets_each
from rules.combat.view import view
from rules.combat.weapon_choice import weapon_named
from rules.engine import attack_steps, reaction_steps
from rules.engine.runner import aftermath, respond, start
from rules.engine.step_dispatch import question_of
from rules.errors import RuleError
from rules.magic.maintaining import all_maintained, castings_on, end_casting
from rules.model.attack import Attack
from rules.model.catalogue import BookEntry
from rules.model.creatures import Character, Nature, Summon
from rules.model.fight import Combatant, Fight
from rules.model.gear import Item
from rules.model.homebrew import Homebrew
from rules.model.scene import KINDS
from rules.model.steps import Action, CastStep
from rules.model.timed_effects import Casting, TimedEffect
from rules.model.traits import Role, Stance
from tests.support.game import CHANNEL, GM
from tests.support.journal import Journalled
from tests.support.uncached import derived_answers, without_caches
from tests.support.wounds import heal_typed_amount


class Brawl(Journalled):
    def act(self):
        scene = self.scene()
        self.now, self.fight = scene, scene[Fight].get_or_create(CHANNEL)
        deeds = [self.go_on] * 5 + [self.attack] * 4 + [self.answer] * 3 + [self.land] * 3 + [self.maneuver] * 2
        deeds += [self.cast] * 5 + [self.answer] * 3 + [self.stop]
        self.one_of([*deeds, self.enter, self.enter, self.reinforce, self.afflict, self.meddle])()
        aftermath(scene)
        self.commit(scene)

    def make_heroes(self):
        scene = self.scene()
        for user in range(3):
            hero = roster.create(scene, 9001 + user, f"Hero {user}", 1 + 2 * user)
            creation.make_at_random(scene, hero, None)
            hero.talents = list(dict.fromkeys(hero.talents + self.random.sample(list(scene.catalogue.talents), 5)))
            for _ in range(2):
                item = receive_under_free_name(hero, random_item(scene, self.random.randint(1, 5)).item)
                item.equipped = not item.consumable
        self.commit(scene)

    def anyone(self):
        return self.now.creature(self.one_of(self.now.combatants(self.fight)).id)

    def up(self):
        return [self.now.creature(each.id) for each in order.up_now(self.now, self.fight)] or [self.anyone()]

    def enter(self):
        place = battle.join(self.now, self.fight, self.one_of(self.now[Character]), Stance.FOCUSED)
        battle.roll_all(self.now, [place], self.one_of(Stance))
        place.standing = self.one_of([None, None, place.stance])

    def reinforce(self):
        nature = Nature(
            role=self.one_of([None, *Role]),
            talents=[self.one_of(("immortal", "dead-nerves", "disease-bearer", "thorns"))],
        )
        if len(self.now.combatants(self.fight)) < 8:
            band = EnemyGroup(
                "Foe",
                self.one_of((0, 1)),
                nature,
                self.one_of((1, 2)),
                self.one_of(Stance),
                battle=self.one_of(("group", "each", "fixed")),
            )
            add_enemies(self.now, self.fight, GM.id, band)

    def go_on(self):
        if self.fight.acting:
            turns.end_turn(self.now, self.fight)
        else:
            battle.roll_all(self.now, order.yet_to_roll(self.now, self.fight))
            turns.begin_round(self.now, self.fight)

    def attack(self):
        up = self.up()
        keys = self.random.sample(
            [key for key, each in self.now.catalogue.maneuvers.items() if each.tn], self.one_of((0, 0, 1))
        )
        targets = [self.anyone() for _ in range(targets_each(self.now, keys))]
        plan = attacks.AttackPlan(up, targets, weapon_named(self.now, up[0], None), keys)
        start(self.now, attack_steps.opening_steps(self.now, attacks.declare_attack(self.now, GM.id, plan, by_gm=True)))

    def land(self):
        attack = self.one_of([each for each in self.now[Attack] if each.rolls and not each.claimed][-2:])
        start(self.now, attack_steps.claim_damage(self.now, attack))

    def maneuver(self):
        key = self.one_of([key for key, each in self.now.catalogue.maneuvers.items() if not each.tn])
        actions.perform_maneuver(self.now, key, self.up(), self.anyone(), by_gm=True)
        start(self.now, reaction_steps.provoke(self.now, self.anyone(), [self.anyone()]))

    def cast(self):
        actor = self.up()[0]
        anything = spell_usable(self.now, self.one_of(self.now.catalogue.spells))
        usable = self.one_of([anything, self.one_of([anything, *usables(self.now, actor)])])
        aimed = None if usable.entry.target in ("self", "dead") else self.one_of([None, [self.anyone().id]])
        choice = "Torch" if usable.entry.choose == "item" else None
        start(
            self.now, [CastStep(user=GM.id, actor=actor.id, key=usable.key, targets=aimed, choice=choice, by_gm=True)]
        )

    def stop(self):
        end_casting(self.now, self.one_of(all_maintained(self.now).values()))

    def answer(self):
        action = self.one_of(self.now[Action])
        prompt = question_of(self.now, action.steps[-1])
        respond(
            self.now,
            GM,
            action,
            action.step_id,
            self.one_of([*prompt.choices, *(key for key, *_ in prompt.options)]) if prompt else "",
        )

    def afflict(self):
        holder, until = self.anyone(), self.one_of(("next-turn", "round", "fight"))
        apply_effect_by_hand(self.now, holder, custom_effect("Jinx", "-1k0", "tests", until), self.anyone(), by_gm=True)

    def meddle(self):
        place = self.now[Combatant].get_or_create(self.anyone().id)
        self.one_of([
            lambda: turns.leave(self.now, place),
            lambda: turns.set_away(self.now, place, away=not place.away),
            lambda: heal_typed_amount(self.now, self.now.creature(place.id), "20"),
        ])()  # fmt: skip


def lasting_state(game):
    scene = game.scene()
    kinds = (model for model in KINDS.values() if model.undoable and model is not Fight)
    return [record.model_dump() for model in kinds for record in scene[model]]


@pytest.mark.parametrize("seed", range(25))
def test_a_random_fight(seed):
    game = Brawl(seed)
    game.make_heroes()
    game.entries.clear()
    at_first, had_a_turn, born = lasting_state(game), set(), {}

    for _ in range(220):
        before = game.scene()
        old = before[Fight].get_or_create(CHANNEL)
        owed = {p.id for p in before.combatants(old) if p.battle and order.can_act(before, p)}
        with suppress(RuleError):
            game.act()
        scene = game.scene()
        fight = scene[Fight].get_or_create(CHANNEL)
        view(scene, fight)
        present = {place.id for place in scene.combatants(fight)}
        if fight.round_id != old.round_id:
            standing_by = {p.id for p in scene.combatants(fight) if order.can_act(scene, p)}
            assert owed & standing_by <= had_a_turn, "someone was skipped"
            had_a_turn = set()
        had_a_turn &= present
        acting = {place.id for place in order.up_now(scene, fight)}
        assert fight.turn_id == old.turn_id or not acting & had_a_turn, "someone acts twice"
        had_a_turn |= acting
        for creature in scene.creatures():
            assert all(scene.read_or_none(bond.caster) for bond in castings_on(creature).values()), (
                "a spell outlives its caster"
            )
            for effect in (each for each in creature.effects if each.last_round):
                assert creature.id in present
                age = fight.round - born.setdefault(
                    (creature.id, effect.name, effect.during, effect.until), fight.round
                )
                assert age <= {"round": 0, "next-turn": 1}.get(effect.until, age)

    scene = game.scene()
    order.end(scene, scene[Fight].get_or_create(CHANNEL))
    aftermath(scene)
    for bond in all_maintained(scene).values():
        end_casting(scene, bond)
    game.commit(scene)
    left = {effect.until for creature in game.scene().creatures() for effect in creature.effects if not effect.last_day}
    assert left <= {"removed", "next-battle", "used"}
    assert not list(game.scene()[Summon])
    while entries := game.undoable_acts():
        game.undo(entries[-1].seq)
    assert lasting_state(game) == at_first


class FickleBrawl(Brawl):
    """Also changes what creatures' numbers rest on, while their own records stay as they are."""

    def make_heroes(self):
        super().make_heroes()
        scene = self.scene()
        for hero in scene[Character]:
            hero.merits.append("own-fickle")
            hero.gear.append(Item(name="Plate", armor="heavy", weight=4, equipped=True))
        self.commit(scene)

    def meddle(self):
        self.one_of([super().meddle, self.rewrite_homebrew, self.rewrite_homebrew])()

    def rewrite_homebrew(self):
        amount = self.one_of([1, 3, {"value": "battle-result", "over": 5}])
        effects = [{"kind": "attribute", "attribute": "strength", "add": amount}]
        self.now[Homebrew].get_or_create(0).merits["own-fickle"] = BookEntry(name="Fickle", summary="", effects=effects)

    def afflict(self):
        """Put a ward on someone, or an aura on them and one other. A later ward makes the earlier one wait."""
        caster, is_aura = self.anyone(), self.one_of((True, False))
        casting = Casting(
            id=self.now.new_id(),
            caster=caster.id,
            key="spell.ward",
            name="Ward",
            type="warding",
            aura=is_aura,
            excused=True,
        )
        effects = [{"kind": "stat", "stat": "defense", "add": 5}]
        for holder in (caster, self.anyone()) if is_aura else (caster,):
            holder.effects.append(TimedEffect(name="Ward", benefit=True, bond=casting, effects=effects))


class UncachedBrawl(FickleBrawl):
    def scene(self):
        return without_caches(super().scene())


@pytest.mark.parametrize("seed", range(3))
def test_a_random_fight_goes_the_same_way_without_the_caches(seed):
    cached, uncached = games = FickleBrawl(seed), UncachedBrawl(seed)
    for game in games:
        game.make_heroes()
    for _ in range(150):
        for game in games:
            with suppress(RuleError):
                game.act()
        assert cached.stored == uncached.stored
        assert derived_answers(cached.scene()) == derived_answers(uncached.scene())
