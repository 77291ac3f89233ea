"""Random play, with random undoing in among it."""

import pytest

from rules.campaign import challenges, portents
from rules.character import conditions, editing, roster
from rules.combat import battle, order, turns
from rules.combat.enemies import EnemyGroup, add_enemies
from rules.combat.view import view
from rules.dice.pool import Pool
from rules.errors import RuleError
from rules.model.campaign import Player
from rules.model.creatures import Character, Enemy, Guest
from rules.model.fight import Combatant, Fight
from rules.model.scene import KINDS, Caller
from rules.model.traits import Stance
from rules.names import fold
from tests.support.game import GM
from tests.support.journal import Journalled
from tests.support.wounds import heal_typed_amount, take_typed_damage

CHANNELS, USERS, NAMES = (7001, 7002), (9001, 9002), ("Ash", "Birch", "Cedar")


class Evening(Journalled):
    def act(self):
        scene, one_of = self.scene(), self.one_of
        fight, user = scene[Fight].get_or_create(one_of(CHANNELS)), one_of(USERS)

        def enter(creature):
            combatant = battle.join(scene, fight, creature, Stance.FOCUSED)
            if not combatant.battle:
                battle.roll_battle(scene, combatant, one_of(Stance))

        def advance():
            (order.next_turn if fight.acting else turns.begin_round)(scene, fight)

        acts = [
            lambda: roster.create(scene, user, one_of(NAMES)),
            lambda: roster.rename(scene, one_of(scene[Character]), one_of(NAMES)),
            lambda: roster.retire(scene, one_of(scene[Character])),
            lambda: roster.switch(scene, one_of(scene[Character])),
            lambda: editing.set_number(scene, one_of(scene[Character]), "Strength", one_of((1, 3))),
            lambda: take_typed_damage(scene, one_of(scene.creatures()), "15"),
            lambda: heal_typed_amount(scene, one_of(scene.creatures()), "15"),
            lambda: conditions.add_condition(scene, one_of(scene.creatures()), one_of(("Cold", "Dazed"))),
            lambda: enter(one_of(scene[Character])),
            lambda: enter(one_of(scene[Character])),
            lambda: enter(
                battle.guest_of(scene, fight, user)
                or battle.new_guest(scene, Caller(user, one_of(NAMES), False), Pool(3, 2))
            ),
            lambda: add_enemies(scene, fight, GM.id, EnemyGroup(one_of(NAMES))),
            lambda: battle.roll_the_rest(scene, fight),
            advance,
            advance,
            advance,
            lambda: turns.leave(scene, one_of(scene[Combatant])),
            lambda: order.end(scene, order.running_fight(scene, fight.id)),
            lambda: challenges.create_challenge(scene, one_of(NAMES), 6),
            lambda: portents.fulfil_sign(scene, one_of(challenges.active_challenges(scene)), None),
            lambda: challenges.end_challenge(scene, one_of(challenges.active_challenges(scene)), defeated=True),
        ]
        one_of(acts)()
        self.commit(scene)


def check_sound(scene):
    for named in (scene.creatures(), challenges.active_challenges(scene)):
        assert len({fold(each.name) for each in named}) == len(named)
    for player in scene[Player]:
        assert player.active is None or not scene[Character].get(player.active).retired
    for creature in (*scene[Enemy], *scene[Guest]):
        assert scene[Combatant].get(creature.id)
    for fight in map(scene[Fight].get_or_create, CHANNELS):
        shown = view(scene, fight)
        assert (shown.acting is None) == (fight.acting is None)
        assert shown.acting is None or (shown.acting.result is not None and not shown.acting.acted)
        assert shown.acting or not any(place.acted for place in shown.places)
        assert shown.places or fight.round == 1


@pytest.mark.parametrize("seed", range(40))
def test_any_undo_leaves_a_sound_game_and_undoing_everything_leaves_none(seed):
    game = Evening(seed)
    for _ in range(150):
        try:
            if game.random.random() < 0.12:
                game.undo(game.one_of(game.undoable_acts()[-8:]).seq)
            else:
                game.act()
        except RuleError:
            continue
        check_sound(game.scene())
    while entries := game.undoable_acts():
        game.undo(game.random.choice(entries).seq)
        check_sound(game.scene())
    scene = game.scene()
    for model in KINDS.values():
        assert not model.undoable or all(record == model(id=record.id) for record in scene[model])
