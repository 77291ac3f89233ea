"""Testing Resources to buy things."""

from rules.character.gear import receive_item
from rules.character.item_names import is_plain
from rules.character.tracks import mark_track, set_track, track_in_words, with_boxes, with_ranks
from rules.dice.notation import TN_LIMIT
from rules.errors import RuleError, within
from rules.hints import Hint
from rules.model.checks import Check, Declaration, Purchase
from rules.model.creatures import Character, Track
from rules.model.gear import Item, Lifestyle, Quality
from rules.model.roll import Roll
from rules.model.scene import Scene
from rules.model.traits import Attribute, Stat, TrackName
from rules.modifiers.amounts import rank
from rules.modifiers.load import load, protection, too_weak_for
from rules.modifiers.stats import stat
from rules.names import fold

PRICES = {Quality.LOW: 5, Quality.MUNDANE: 15, Quality.EXCEPTIONAL: 40}
"""The TN to buy an item of each quality."""
_TIERS = list(Lifestyle)


def goods_name(goods: Item | Lifestyle) -> str:
    if isinstance(goods, Lifestyle):
        return f"{goods.label} Lifestyle"
    return goods.label + (f" ×{goods.count}" if goods.count > 1 else "")


def declare_purchase(
    scene: Scene, user: int, character: Character, goods: Item | Lifestyle, tn: int | None
) -> Declaration:
    """Return the Resources test to buy an item or a Lifestyle. With no `tn`, the goods' usual price is used."""
    if isinstance(goods, Item):
        # What the sheet could not take is refused before anything is paid.
        receive_item(character.model_copy(deep=True), goods.model_copy())
    if tn is None:
        tn = getattr(scene.rulings, goods) if isinstance(goods, Lifestyle) else PRICES[goods.quality]
    return Declaration(
        user=user,
        character=character.id,
        check=Check(attribute=TrackName.RESOURCES),
        label=f"buying {goods_name(goods)}",
        tn=within(tn, 0, TN_LIMIT, "The TN", Hint.BUY_AT_PRICE),
        purpose=Purchase(goods=goods),
    )


def _is_exceptional(purchase: Purchase) -> bool:
    return isinstance(purchase.goods, Item) and purchase.goods.quality == Quality.EXCEPTIONAL


def _resources_after(start: Track, purchase: Purchase, *, bought: bool) -> Track:
    """Return Resources after an attempt to buy. Buying costs a box, and trying for Exceptional gear costs a rank."""
    paid = with_boxes(start, -1 if bought else 0)
    return with_ranks(paid, -1 if _is_exceptional(purchase) else 0)


def has_nothing_to_pay(character: Character, declaration: Declaration) -> bool:
    """Return whether a purchase has a price, and the buyer neither a box to erase nor anything else to spend on it."""
    is_priced = isinstance(declaration.purpose, Purchase) and bool(declaration.tn)
    return is_priced and not (character.resources.rank or declaration.treasure or declaration.reputation)


def cost_in_words(scene: Scene, character: Character, purchase: Purchase) -> list[str]:
    """Return the lines that tell a player what a purchase would cost and bring, before they roll."""
    start, lines = character.resources, []
    if start.rank:
        if_bought = track_in_words(_resources_after(start, purchase, bought=True))
        lines.append(f"Buying takes Resources from {track_in_words(start)} to {if_bought}.")
    if start.rank and _is_exceptional(purchase):
        if_failed = track_in_words(_resources_after(start, purchase, bought=False))
        lines.append(f"Exceptional gear costs a rank even if you fail: {if_failed}.")
    if isinstance(purchase.goods, Item):
        owner = character.model_copy(deep=True)
        owner.gear = [*owner.gear, purchase.goods]
        for pile in owner.gear:
            pile.carried |= purchase.goods.carried and fold(pile.label) == fold(purchase.goods.label)
        return [*lines, *_carrying_notes(scene, owner, purchase.goods)]
    if _is_keeping_up(character, purchase):
        return [*lines, "The TN is a house value. If you fail, you fall to a Lifestyle that you can afford."]
    return [*lines, "The TN is a house value."]


def _carrying_notes(scene: Scene, owner: Character, item: Item) -> list[str]:
    """Return what an item on a sheet is good for, and what it does to the load."""
    notes = []
    if is_plain(scene.catalogue, item):
        notes.append(f"{item.label} is plain gear, which changes no roll.")
    if (kind := protection(scene.catalogue, item)) and too_weak_for(scene, owner, item):
        strength = rank(scene, owner, Attribute.STRENGTH)
        notes.append(f"⚠️ No benefit below Strength {kind.strength}, and yours is {strength}.")
    elif kind:
        notes.append(f"When equipped: {kind.summary}")
    carried = load(scene, owner)
    if item.carried and item.weight is not None:
        warning = f" ⚠️ {carried.burden}" if carried.burden else ""
        notes.append(f"With it, load {carried.weight} of {carried.capacity}{warning}.")
    return notes


def _is_keeping_up(character: Character, purchase: Purchase) -> bool:
    """Return whether the purchase is of a Lifestyle that is no better than the character's own."""
    goods = purchase.goods
    return isinstance(goods, Lifestyle) and _TIERS.index(goods) <= _TIERS.index(character.lifestyle or Lifestyle.BROKE)


def pay_for_attempt(scene: Scene, roll: Roll, purchase: Purchase) -> None:
    """Charge what a purchase costs as soon as the dice fall.

    Exceptional gear costs a rank of Resources, whatever the result. Failing to keep up a Lifestyle loses it.
    """
    character = scene.character(roll.character)
    purchase.before = character.resources
    if _is_exceptional(purchase):
        roll.marks.append(mark_track(character, TrackName.RESOURCES, 0, ranks=-1))
    if _is_keeping_up(character, purchase) and not roll.succeeded:
        purchase.fell_to = Lifestyle.BROKE
        settle_lifestyle(scene, roll)


def settle_lifestyle(scene: Scene, roll: Roll) -> None:
    """If the roll has lost a Lifestyle, take up the best cheaper one that its total, or Wealth, is enough for."""
    purchase = roll.purpose
    if not (isinstance(purchase, Purchase) and isinstance(purchase.goods, Lifestyle) and purchase.fell_to):
        return
    character = scene.character(roll.character)
    means = max(roll.throws[0].total, stat(scene, character, Stat.WEALTH).value - 1)
    cheaper = _TIERS[1 : _TIERS.index(purchase.goods)]
    affordable = [tier for tier in cheaper if getattr(scene.rulings, tier) <= means]
    character.lifestyle = purchase.fell_to = affordable[-1] if affordable else Lifestyle.BROKE


def complete_purchase(scene: Scene, character: Character, roll: Roll, purchase: Purchase) -> str:
    """Pay the box of Resources for a successful purchase, hand over the goods, and return a line that says so."""
    # The book takes the box first and the rank second, though here the rank has had to go first.
    untouched = character.resources == _resources_after(purchase.before, purchase, bought=False)
    if roll.tn and not (untouched or character.resources.rank):
        raise RuleError(f"{character.name} has no Resources left to pay with.", Hint.SHOW_SHEET)
    paid = (
        _resources_after(purchase.before, purchase, bought=True) if untouched else with_boxes(character.resources, -1)
    )
    roll.marks.append(set_track(character, TrackName.RESOURCES, paid))
    if isinstance(purchase.goods, Lifestyle):
        character.lifestyle, purchase.fell_to = purchase.goods, None
    else:
        roll.notes += _carrying_notes(scene, character, receive_item(character, purchase.goods.model_copy()))
    return f"Bought: {goods_name(purchase.goods)}"


def live_broke(character: Character) -> None:
    """Take up the Broke Lifestyle, the only one that needs no test."""
    character.lifestyle = Lifestyle.BROKE
