"""The step from version 1 of the stored format, which release 1.0.0 wrote, to version 2."""

import re
from collections import Counter, defaultdict
from functools import lru_cache

from rules.formats.versions.schema import Json
from rules.formats.versions.step import JOURNAL_ENTRY, UpgradeStep
from rules.formats.versions.version_1_names import NameHistory, mark_names
from rules.mentions import Mention

_SEATING = ("The list of GMs changed", "The GM's seat was taken")
_EFFECT_ADDED = re.compile(r".+? has (.+?)(?: \([^()]* to \w+\))? until .+")
_LONGEST_EFFECT_SUMMARY = 300
_UNKNOWN_PLACE = (0, 0, False)
_MINION_HEALTH = 10
_DOUBLE = "’s double"
_TREATING = "treating "


@lru_cache(maxsize=256)
def _place(channel: int, seen_from: int, *, by_gm: bool) -> tuple[int, int, bool]:
    """Version 1 did not store whether a channel was open to all. Once one was gone, everyone read its players' acts."""
    return channel, seen_from, bool(seen_from) and not by_gm


class ToVersion2(UpgradeStep):
    """Marks whom each stored name refers to, the secrets from before the first GM, and the effects that are a GM's.

    Each finished sentence in an attack's news becomes a `FreeText` event.
    """

    version = 2
    added = (
        "held-command",
        "refused-form",
        "Ask.cost",
        "Campaign.attendance",
        "Sign.seq",
        "Roll.audience",
        "JournalEntry.before_first_gm",
        "JournalEntry.open_to_all",
        "Timed.by_gm",
        "Aim.bodies",
        "Enemy.treated_day",
        "Spell.area",
        "Spell.overcomes",
        "Spread.overcomes",
        "Spread.touches",
        "Summon.treated_day",
        "Timed.hindrance",
        "Work.boost",
        "Ask.matchups",
        "Work.bodies",
        "Enemy.fallen",
        "Enemy.wounds",
        "Summon.fallen",
        "Summon.wounds",
        "Declaration.charged",
        "Draft.remembered",
        "Purchase.fell_to",
        "Listing.era",
        "Listing.last_era",
        "Listing.deleted",
        "Listing.set_aside",
    )
    changed = (
        "Attack.news",
        "Cue",
        "Apply.breaks",
        "Check.tags",
        "Check.unknown",
        "Special.does",
        "Timed.breaks",
        "When.given",
        "When.unless",
        "RuleEffect.rule",
    )
    removed = ("Character.former_names", "Seats.era", "SheetFile.format")

    def __init__(self) -> None:
        self._names = NameHistory()
        self._first_gm_act: int | None = None
        self._secret_rolls: dict[int, list[int]] = defaultdict(list)
        """The ids of each user's secret rolls, oldest first."""
        self._secret_rolls_before_gm = Counter[int]()
        """How many of them each user made before the first GM."""
        self._places: dict[int, tuple[int, int, bool]] = {}
        """Where each of the players' open tests was rolled. For other rolls that is not known."""
        self._added_by_gm: dict[tuple[str, str], bool] = {}
        """For a character's tag and an effect's name: whether a GM, and not its player, last added that effect."""

    def survey(self, kind: str, document: Json) -> None:
        if kind == "character":
            self._names.learn_from_character(document)
            self._added_by_gm |= {(f"@c{document['id']}", effect["name"]): False for effect in document["effects"]}
        elif kind == "roll":
            self._names.learn_from_roll(document)
            self._places[document["id"]] = _UNKNOWN_PLACE
            if document["secret"] and not document["enemy"]:
                self._secret_rolls[document["user"]].append(document["id"])
        elif kind == JOURNAL_ENTRY:
            self._names.learn_from_entry(document)
            self._survey_entry(document)

    def _survey_entry(self, entry: Json) -> None:
        summary = entry["summary"] or ""
        if self._first_gm_act is None and (entry["by_gm"] or summary in _SEATING):
            self._first_gm_act = entry["seq"]
        if self._first_gm_act is None and summary.endswith(" rolled in secret"):
            self._secret_rolls_before_gm[entry["user"]] += 1
        for roll in map(int, entry["totals"]):
            if self._places.get(roll) is _UNKNOWN_PLACE:
                self._places[roll] = _place(entry["channel"], entry["seen_from"], by_gm=entry["by_gm"])
        if effect := _EFFECT_ADDED.fullmatch(summary[:_LONGEST_EFFECT_SUMMARY]):
            for tag in entry["tags"]:
                if (tag, effect[1]) in self._added_by_gm:
                    self._added_by_gm[tag, effect[1]] = entry["by_gm"]

    def rewrite(self, kind: str, document: Json) -> None:
        if kind == JOURNAL_ENTRY:
            self._rewrite_entry(document)
        elif kind == "roll":
            self._rewrite_roll(document)
        elif kind == "attack":
            self._rewrite_attack(document)
        elif kind in ("enemy", "summon") and document["bodies"] > 1:
            fallen, wound = divmod(document["damage"], document["nature"]["health"] or _MINION_HEALTH)
            document["fallen"] = document["bodies"] if document["felled"] else min(fallen, document["bodies"])
            document["wounds"] = [wound]
        elif kind == "action":
            for step in document["steps"]:
                self._mark_patient(step)
        elif kind == "nudge" and document["what"] == "obstacle" and document["causes"]:
            document["text"] = self._names.mark_in_entry(document["text"], document["causes"][0][0], 0)
        elif kind == "character":
            for effect in document["effects"]:
                is_assets_flaw = (effect["source"], effect["until"], effect["days"]) == (document["id"], "removed", 7)
                effect["by_gm"] = is_assets_flaw or self._added_by_gm.get(
                    (f"@c{document['id']}", effect["name"]), False
                )

    def _rewrite_entry(self, entry: Json) -> None:
        seq, author = entry["seq"], entry["user"]
        entry["before_first_gm"] = self._first_gm_act is None or seq < self._first_gm_act
        *_, entry["open_to_all"] = _place(entry["channel"], entry["seen_from"], by_gm=entry["by_gm"])
        for field in ("summary", "secret"):
            entry[field] = entry[field] and self._names.mark_in_entry(entry[field], seq, author)
        for moment in entry["moments"]:
            moment[1] = self._names.mark_in_entry(moment[1], seq, author)

    def _rewrite_roll(self, roll: Json) -> None:
        user = roll["user"]
        early_secrets = self._secret_rolls[user][: self._secret_rolls_before_gm[user]]
        roll["audience"] = [*self._places.get(roll["id"], _UNKNOWN_PLACE), roll["id"] in early_secrets]
        mention = self._names.mention(roll["name"], roll["character"])
        if mention is None and roll["roller"] == user and not roll["enemy"]:
            mention = Mention(roll["name"], user)
        roll["name"] = str(mention or roll["name"])
        for mark in roll["marks"]:
            mark[0] = str(self._names.mention(mark[0], roll["character"]) or mark[0])
        self._mark_patient(roll)

    def _mark_patient(self, test: Json) -> None:
        """Mark the name in the label of a treatment's roll or declaration."""
        patient = (test.get("purpose") or {}).get("patient")
        if patient and patient != test["character"]:
            name = test["label"].removeprefix(_TREATING)
            test["label"] = test["label"] and f"{_TREATING}{self._names.mention(name, patient) or name}"

    def _rewrite_attack(self, attack: Json) -> None:
        involved: dict[str, Mention | None] = {}
        for strike in attack["strikes"]:
            for party, creature in ((strike, strike["attacker"]), *((aim, aim["target"]) for aim in strike["aims"])):
                name = party["name"].removesuffix(_DOUBLE)
                mention = self._names.mention(name, creature)
                if mention is None and not party["hidden"] and name in self._names.guests:
                    mention = Mention(name, self._names.guests[name])
                involved[name] = mention
                party["name"] = f"{mention or name}{party['name'].removeprefix(name)}"

        def who_is(name: str, _rest: str) -> Mention | None:
            return involved[name] if name in involved else self._names.last_holder(name, attack["id"])

        attack["notes"] = [mark_names(note, who_is) for note in attack["notes"]]
        for news in attack["news"]:
            news["kind"], news["text"] = "text", mark_names(news["text"], who_is)
