"""Noticing what an act has brought about: offers for the GM's inbox, and moments for the recap."""

from collections import Counter
from typing import Literal

from rules.campaign.assets import steal_a_box
from rules.campaign.challenges import sign_named
from rules.errors import RuleError
from rules.hints import Hint
from rules.model.challenge import Challenge, InboxOffer, Watch
from rules.model.creatures import Character
from rules.model.journal import RecapMoment
from rules.model.scene import Scene
from rules.model.traits import TrackName
from rules.modifiers.amounts import track
from rules.names import fold

INBOX_LIMIT = 50
_SIGHTINGS_OF_A_RISE: dict[str, set[Watch]] = {"order": {"rank", "order-rises"}, "chaos": {"rank", "chaos-rises"}}


def notice_consequences(scene: Scene) -> None:
    """After an act, note its moments for the recap, and offer the GM any Sign, Obstacle or cut that it brings."""
    for before, now in list(scene[Character].as_it_was()):
        _notice_changes(scene, before, now)
    sightings, scene.sightings = scene.sightings, set()
    if not sightings:
        return
    for challenge in scene[Challenge].read_all():
        if challenge.ended:
            continue
        seen = sightings if _has_special_asset(scene, challenge, "rivals") else sightings - {"opposed-one"}
        for sign in challenge.signs:
            if sign.session != scene.campaign.session and seen.intersection(sightings_that_fulfil(scene, sign.text)):
                _add_offer(scene, challenge, "sign", sign.text)


def _has_special_asset(scene: Scene, challenge: Challenge, special: str) -> bool:
    return any(scene.catalogue.assets[key].special == special for key in challenge.active_assets)


def sightings_that_fulfil(scene: Scene, text: str) -> list[Watch]:
    """Return the happenings, among those that the bot can see, that fulfil the Sign with this text."""
    catalogue = scene.catalogue
    sightings = [watch for watch, sign in catalogue.watched_signs.items() if fold(sign) == fold(text)]
    for asset in catalogue.assets.values():
        for index, watches in asset.watches.items():
            if fold(asset.signs[index]) == fold(text):
                sightings += watches
    return sightings


def _ranks(character: Character) -> dict[str, int]:
    """Return the character's Power and the rank of each attribute, skill and track, by its key."""
    tracks = {track_name: track(character, track_name).rank for track_name in TrackName}
    return {"power": character.power, **character.attributes, **character.skills, **tracks}  # type: ignore[dict-item]


def _notice_changes(scene: Scene, before: Character, now: Character) -> None:
    """Compare a character before and after an act, for a death, changed ranks, lost Reputation and new Treasure."""
    if now.dead and not before.dead:
        scene.sightings.add("death")
        _remember(scene, RecapMoment("event", f"{now.mention} died"))
    if now.career != before.career:
        # The sheet is being made or imported, not played.
        return
    if not scene.correcting:
        _notice_ranks(scene, before, now)
    for challenge in scene[Challenge].read_all():
        if before.reputation.rank and not now.reputation.rank and challenge.obstacles and not challenge.ended:
            _add_offer(scene, challenge, "obstacle", f"{now.mention}’s Reputation fell to 0")
        if _has_special_asset(scene, challenge, "cut") and sum(now.treasure) > sum(before.treasure):
            for rank in (Counter(now.treasure) - Counter(before.treasure)).elements():
                _add_offer(scene, challenge, "cut", "The Thieves Guild wants its cut", now.id, rank)


def _notice_ranks(scene: Scene, before: Character, now: Character) -> None:
    ranks_before = _ranks(before)
    for trait, rank in _ranks(now).items():
        old_rank = ranks_before.get(trait, 0)
        if rank != old_rank:
            name = scene.catalogue.skills[trait].name if trait in scene.catalogue.skills else trait.capitalize()
            _remember(scene, RecapMoment("rank", f"{now.mention}: {name}", old_rank, rank))
        # Reputation rises through Signs, so it is no Sign itself.
        if rank > old_rank and trait != TrackName.REPUTATION:
            scene.sightings |= _SIGHTINGS_OF_A_RISE.get(trait, {"rank"})


def _remember(scene: Scene, moment: RecapMoment) -> None:
    if moment not in scene.moments:
        scene.moments.append(moment)


def _add_offer(
    scene: Scene,
    challenge: Challenge,
    what: Literal["sign", "obstacle", "cut"],
    text: str,
    holder: int = 0,
    rank: int = 0,
) -> None:
    """Put an offer in the GM's inbox, or add this act to the causes of the same offer if it is waiting already.

    For a cut, `holder` and `rank` say whose Treasure it is and of what rank.
    """
    waiting = open_offers(scene)
    same = next(
        (each for each in waiting if (each.challenge, each.what, each.text) == (challenge.id, what, text)), None
    )
    cause = scene.seq, holder, rank
    if same:
        same.causes = [*same.causes, cause][-100:]
    elif len(waiting) < INBOX_LIMIT:
        scene[InboxOffer].add(
            InboxOffer(id=scene.new_id(), challenge=challenge.id, what=what, text=text, causes=[cause])
        )


def withdraw_offers(scene: Scene, undone: set[int]) -> None:
    """Remove the offers whose causes are all among these undone journal entries."""
    for offer in scene[InboxOffer]:
        offer.forget(undone)
        if not offer.causes:
            scene[InboxOffer].remove(offer.id)


def open_offers(scene: Scene) -> list[InboxOffer]:
    """Return the offers in the GM's inbox, oldest first, without those whose Challenge or Sign is gone."""
    return [
        offer
        for offer in scene[InboxOffer]
        if (challenge := scene[Challenge].read_or_none(offer.challenge))
        and not challenge.ended
        and (offer.what != "sign" or sign_named(challenge, offer.text))
    ]


def take_offer(scene: Scene, offer_id: int) -> InboxOffer:
    """Remove an offer from the inbox and return it, or refuse if it is no longer open."""
    offer = scene[InboxOffer].get(offer_id)
    if offer is None or offer not in open_offers(scene):
        raise RuleError("That offer has been answered.", Hint.OPEN_INBOX)
    scene[InboxOffer].remove(offer_id)
    return offer


def settle_cut(scene: Scene, challenge: Challenge, offer: InboxOffer, *, paid: bool) -> list[str]:
    """Pay or refuse the Thieves Guild's cut of new Treasure, and return a line for each loss."""
    for key, held in challenge.assets.items():
        if scene.catalogue.assets[key].special == "cut":
            held.refused = not paid
    if not paid:
        return []
    owed = ((scene[Character].get(holder_id), rank) for _, holder_id, rank in offer.causes)
    return [steal_a_box(holder, rank) for holder, rank in owed if holder]
