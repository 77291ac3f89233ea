"""Testing Resources to buy things."""

from rules.character.gear import receive_item
from rules.character.tracks import mark_track, set_track, track_in_words, with_boxes, with_ranks
from rules.dice.notation import TN_LIMIT
from rules.errors import within
from rules.hints import Hint
from rules.model.checks import Check, Declaration, Purchase
from rules.model.creatures import Character, Track
from rules.model.gear import Item, Lifestyle, Quality
from rules.model.roll import Roll
from rules.model.scene import Scene
from rules.model.traits import TrackName

PRICES = {Quality.LOW: 5, Quality.MUNDANE: 15, Quality.EXCEPTIONAL: 40}
"""The TN to buy an item of each quality."""


def goods_name(goods: Item | Lifestyle) -> str:
    if isinstance(goods, Lifestyle):
        return f"{goods.label} Lifestyle"
    return goods.label + (f" ×{goods.count}" if goods.count > 1 else "")


def declare_purchase(
    scene: Scene, user: int, character: Character, goods: Item | Lifestyle, tn: int | None
) -> Declaration:
    """Return the Resources test to buy an item or a Lifestyle. With no `tn`, the goods' usual price is used."""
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


def cost_in_words(character: Character, purchase: Purchase) -> list[str]:
    """Return the lines that tell a player what a purchase would cost, before they roll."""
    start = character.resources
    if_bought = track_in_words(_resources_after(start, purchase, bought=True))
    lines = [f"Buying takes Resources from {track_in_words(start)} to {if_bought}."]
    if _is_exceptional(purchase):
        if_failed = track_in_words(_resources_after(start, purchase, bought=False))
        lines.append(f"Exceptional gear costs a rank even if you fail: {if_failed}.")
    if isinstance(purchase.goods, Lifestyle):
        lines.append(
            "The TN is a house value. If you fail to keep up your Lifestyle, you are Broke until you pay for one."
        )
    return lines


def pay_for_attempt(character: Character, roll: Roll, purchase: Purchase) -> None:
    """Charge what a purchase costs as soon as the dice fall.

    Exceptional gear costs a rank of Resources, whatever the result. Failing to keep up a Lifestyle leaves the character
    Broke.
    """
    purchase.before = character.resources
    if _is_exceptional(purchase):
        roll.marks.append(mark_track(character, TrackName.RESOURCES, 0, ranks=-1))
    goods, tiers = purchase.goods, list(Lifestyle)
    keeping_up = isinstance(goods, Lifestyle) and tiers.index(goods) <= tiers.index(character.lifestyle or tiers[0])
    if keeping_up and not roll.succeeded:
        character.lifestyle = Lifestyle.BROKE
        roll.notes.append("Broke, until a Lifestyle is paid for")


def complete_purchase(character: Character, roll: Roll, purchase: Purchase) -> str:
    """Pay the box of Resources for a successful purchase, hand over the goods, and return a line that says so."""
    # The book takes the box first and the rank second, though here the rank has had to go first.
    untouched = character.resources == _resources_after(purchase.before, purchase, bought=False)
    paid = (
        _resources_after(purchase.before, purchase, bought=True) if untouched else with_boxes(character.resources, -1)
    )
    roll.marks.append(set_track(character, TrackName.RESOURCES, paid))
    if isinstance(purchase.goods, Lifestyle):
        character.lifestyle = purchase.goods
    else:
        receive_item(character, purchase.goods.model_copy())
    return f"Bought: {goods_name(purchase.goods)}"


def live_broke(character: Character) -> None:
    """Take up the Broke Lifestyle, the only one that needs no test."""
    character.lifestyle = Lifestyle.BROKE
