"""Noticing what an act has brought about: offers for the GM's inbox, and moments for the recap."""

from collections import Counter
from typing import Any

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
    for before, now in list(scene[Character].as_it_was()):
        _notice_changes(scene, before, now)
    sightings, scene.sightings = scene.sightings, set()
    for challenge in scene[Challenge].read_all() if sightings else ():
        seen = sightings if _has_special_asset(scene, challenge, "rivals") else sightings - {"opposed-one"}
        for sign in () if challenge.ended else challenge.signs:
            if sign.session != scene.campaign.session and seen.intersection(sightings_that_fulfil(scene, sign.text)):
                _add_offer(scene, challenge, "sign", sign.text)


def _has_special_asset(scene: Scene, challenge: Challenge, special: str) -> bool:
    return any(scene.catalogue.assets[key].special == special for key in challenge.active_assets)


def sightings_that_fulfil(scene: Scene, text: str) -> list[Watch]:
    """What would fulfil the Sign, where the bot can see that."""
    catalogue = scene.catalogue
    found = [watch for watch, known in catalogue.watched_signs.items() if fold(known) == fold(text)]
    for asset in catalogue.assets.values():
        found += (watch for n, each in asset.watches.items() if fold(asset.signs[n]) == fold(text) for watch in each)
    return found


def _ranks(character: Character) -> dict[str, int]:
    tracks = {standing: track(character, standing).rank for standing in TrackName}
    return {"power": character.power, **character.attributes, **character.skills, **tracks}  # type: ignore[dict-item]


def _notice_changes(scene: Scene, before: Character, now: Character) -> None:
    if now.dead and not before.dead:
        scene.sightings.add("death")
        _remember(scene, RecapMoment("event", f"{now.mention} died"))
    if now.career != before.career:
        # The sheet is being made or imported, not played.
        return
    old = _ranks(before)
    for trait, rank in () if scene.correcting else _ranks(now).items():
        if rank != old.get(trait, 0):
            name = scene.catalogue.skills[trait].name if trait in scene.catalogue.skills else trait.capitalize()
            _remember(scene, RecapMoment("rank", f"{now.mention}: {name}", old.get(trait, 0), rank))
        # Reputation rises through Signs, so it is no Sign itself.
        if rank > old.get(trait, 0) and trait != TrackName.REPUTATION:
            scene.sightings |= _SIGHTINGS_OF_A_RISE.get(trait, {"rank"})
    for challenge in scene[Challenge].read_all():
        if before.reputation.rank and not now.reputation.rank and challenge.obstacles and not challenge.ended:
            _add_offer(scene, challenge, "obstacle", f"{now.mention}’s Reputation fell to 0")
        if _has_special_asset(scene, challenge, "cut"):
            for rank in (
                (Counter(now.treasure) - Counter(before.treasure)).elements()
                if sum(now.treasure) > sum(before.treasure)
                else ()
            ):
                _add_offer(scene, challenge, "cut", "The Thieves Guild wants its cut", now.id, rank)


def _remember(scene: Scene, moment: RecapMoment) -> None:
    if moment not in scene.moments:
        scene.moments.append(moment)


def _add_offer(scene: Scene, challenge: Challenge, what: Any, text: str, holder: int = 0, rank: int = 0) -> None:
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
    """Take back the offers that only those acts brought."""
    for nudge in scene[InboxOffer]:
        nudge.forget(undone)
        if not nudge.causes:
            scene[InboxOffer].remove(nudge.id)


def open_offers(scene: Scene) -> list[InboxOffer]:
    """Oldest first, without those whose Challenge or Sign has gone."""
    return [
        each
        for each in scene[InboxOffer]
        if (challenge := scene[Challenge].read_or_none(each.challenge))
        and not challenge.ended
        and (each.what != "sign" or sign_named(challenge, each.text))
    ]


def take_offer(scene: Scene, key: int) -> InboxOffer:
    nudge = scene[InboxOffer].get(key)
    if nudge is None or nudge not in open_offers(scene):
        raise RuleError("That offer has been answered.", Hint.OPEN_INBOX)
    scene[InboxOffer].remove(key)
    return nudge


def settle_cut(scene: Scene, challenge: Challenge, nudge: InboxOffer, *, paid: bool) -> list[str]:
    for key, holding in challenge.assets.items():
        holding.refused = not paid if scene.catalogue.assets[key].special == "cut" else holding.refused
    owed = ((scene[Character].get(key), rank) for _, key, rank in nudge.causes if paid)
    return [steal_a_box(holder, rank) for holder, rank in owed if holder]
