"""Guided creation. A draft holds only answers, which are replayed onto a copy of the sheet until it is finished."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial

from rules.character.advancement import purchases_on_offer
from rules.character.gear import equip_if_free, make_item, receive_item
from rules.character.grants import grant_questions, take_automatic_grants
from rules.character.magic_items import TOP_ITEM_POWER, random_item, receive_under_free_name
from rules.character.questions import Pick, Question, entry_picks
from rules.character.tracks import mark_track
from rules.errors import RuleError
from rules.hints import Hint
from rules.model.creatures import Answer, Character, Draft
from rules.model.scene import Scene
from rules.model.traits import Attribute, TrackName

_NAMES_IN_A_GROUP = 20


def can_be_guided(character: Character) -> bool:
    return not (character.career or character.experiences)


class Interview:
    """The questions that a sheet has open, in or after creation."""

    def __init__(self, scene: Scene, character: Character) -> None:
        self.scene, self.character = scene, character

    def required(self) -> list[Question]:
        return grant_questions(self.scene, self.character)

    def optional(self) -> list[Question]:
        return purchases_on_offer(self.scene.catalogue, self.character)

    def answer(self, key: str, values: list[str]) -> str:
        question = next((each for each in self.required() if each.key == key), None) or next(
            (each for each in self.optional() if each.key == key), None
        )
        if question is None:
            raise RuleError(f"Your choice of {', '.join(values)} is no longer open.")
        return question.answer(values)

    def submit(self, answers: Iterable[Answer]) -> tuple[list[Answer], list[str], list[str]]:
        """Keep every answer that stands. Return those, what they chose, and why the others failed."""
        kept, chosen, problems = [], [], []
        for key, values in answers:
            try:
                chosen.append(self.answer(key, values))
                kept.append((key, values))
            except RuleError as error:
                problems.append(str(error))
        return kept, chosen, problems


class Creation(Interview):
    """Works on the sheet that it is given, which for a preview is a copy."""

    def __init__(self, scene: Scene, character: Character, draft: Draft | None = None) -> None:
        if not can_be_guided(character):
            raise RuleError(f"{character.name} has had a Career or Experiences, so creation is over.", Hint.ADVANCE)
        super().__init__(scene, character)
        self._answered: set[str] = set()
        self._items = 0
        self._bonus = (draft.power if draft else character.power) - 1
        character.unspent += scene.rulings.free_advance
        replayed = [self.submit(page) for page in (draft.pages if draft else ())]
        self.pages = [kept for kept, _, _ in replayed if kept]
        self.lost = [f"Since the sheet changed: {problem}" for _, _, problems in replayed for problem in problems]

    def answer(self, key: str, values: list[str]) -> str:
        chosen = super().answer(key, values)
        self._answered.add(key)
        return chosen

    def required(self) -> list[Question]:
        if origins := [question for question in self._origins() if question.key not in self._answered]:
            return origins
        questions, character = super().required(), self.character
        if (bonus := self._bonus) and "standing" not in self._answered:
            picks = [Pick(str(n), f"Resources +{n}, Reputation +{bonus - n}") for n in range(bonus, -1, -1)]
            questions.append(
                Question("standing", "Ranks for starting at a higher Power", picks, 1, 1, self._raise_standing)
            )
        if bonus and "items" not in self._answered:
            picks = [Pick(f"keep {n}", f"Magic items: {n}. Resources +{bonus - n}") for n in range(bonus, -1, -1)]
            questions.append(
                Question("items", "Random magic items, or Resources for them", picks, 1, 1, self._keep_items)
            )
        if len(character.merits) > 1 and not character.flaws:
            questions.append(self._named("flaws", "A Flaw, for the second Merit", 1, 1))
        return questions

    def optional(self) -> list[Question]:
        if not self.character.career:
            return []
        merits = [] if self.character.merits else [self._named("merits", "One Merit, or two with a Flaw", 0, 2)]
        return merits + super().optional()

    def _origins(self) -> list[Question]:
        catalogue, character = self.scene.catalogue, self.character
        backgrounds = [
            Pick(key, each.name, f"{catalogue.experiences[each.experience].summary} {each.summary}")
            for key, each in catalogue.backgrounds.items()
        ]
        careers = []
        for key, career in catalogue.careers.items():
            skills = (catalogue.skills[grant.skills[0]].name for grant in career.grants if grant.what == "rank")
            careers.append(Pick(key, career.name, f"+1 {', '.join(skills)}. {career.summary}"))
        return [
            Question(
                "family",
                "Family",
                entry_picks(catalogue.families.items()),
                1,
                1,
                lambda v: setattr(character, "family", v[0]),
            ),
            Question(
                "history",
                "Family history",
                entry_picks(catalogue.histories.items()),
                1,
                1,
                lambda v: setattr(character, "history", v[0]),
            ),
            Question("background", "Background, with its Experience", backgrounds, 1, 1, self._take_background),
            Question(
                "experience",
                "A second Experience",
                entry_picks(catalogue.experiences.items()),
                1,
                1,
                character.experiences.extend,
            ),
            Question("career", "Career", careers, 1, 1, self._take_career),
        ]

    def _take_background(self, values: list[str]) -> None:
        self.character.background = values[0]
        self.character.experiences.append(self.scene.catalogue.backgrounds[values[0]].experience)

    def _take_career(self, values: list[str]) -> None:
        catalogue, character = self.scene.catalogue, self.character
        character.career = values[0]
        take_automatic_grants(self.scene, character)
        kit = (make_item(catalogue, name) for name in catalogue.careers[values[0]].kit)
        for item in sorted(kit, key=lambda item: item.weapon == "small"):
            # What a player has entered by hand under the same name stands.
            with suppress(RuleError):
                equip_if_free(character, receive_item(character, item))

    def _raise_standing(self, values: list[str]) -> None:
        mark_track(self.character, TrackName.RESOURCES, 0, ranks=int(values[0]))
        mark_track(self.character, TrackName.REPUTATION, 0, ranks=self._bonus - int(values[0]))

    def _keep_items(self, values: list[str]) -> None:
        self._items = int(values[0].removeprefix("keep "))
        mark_track(self.character, TrackName.RESOURCES, 0, ranks=self._bonus - self._items)

    def roll_items(self) -> None:
        """Left until the end, so that going back a page is no second try."""
        for _ in range(self._items):
            receive_under_free_name(self.character, random_item(self.scene, min(self._bonus + 1, TOP_ITEM_POWER)).item)

    def _named(self, key: str, title: str, least: int, most: int) -> Question:
        names = getattr(self.scene.catalogue, key)
        picks = []
        for number, (value, entry) in enumerate(names.items()):
            start = number - number % _NAMES_IN_A_GROUP
            picks.append(Pick(value, entry.name, entry.summary, f"{start + 1} to {start + _NAMES_IN_A_GROUP}"))
        return Question(key, title, picks, least, most, partial(list.extend, getattr(self.character, key)))

    def at_random(self, keys: Iterable[str]) -> list[Answer]:
        """Answer those required questions by chance."""
        answers = []
        for key in keys:
            answers += [self._answer_by_chance(question) for question in self.required() if question.key == key]
        return answers

    def _answer_by_chance(self, question: Question) -> Answer:
        values = question.at_random(self.scene.dice.random)
        question.answer(values)
        self._answered.add(question.key)
        return question.key, values

    def complete(self, *, spend: bool) -> list[Answer]:
        """Answer all that is required by chance. With `spend`, also take a Merit and use up the XP."""
        answers = []
        while True:
            if required := self.required():
                answers.append(self._answer_by_chance(required[0]))
            elif spend and (optional := self.optional()):
                answers.append(self._sensible(optional))
                self.answer(*answers[-1])
            else:
                return answers

    def _sensible(self, optional: list[Question]) -> Answer:
        """A random purchase that leans toward what the character already does."""
        character, catalogue = self.character, self.scene.catalogue
        useful = {*character.skills, *Attribute}
        weighted = []
        for question in optional:
            for pick in question.picks:
                if question.key == "ranks":
                    weight = 40.0 if pick.value in useful else 2.0
                elif question.key == "emphases":
                    weight = 1.0 if catalogue.skill_ids[pick.value] in useful else 0.001
                else:
                    weight = 1000.0 if question.key == "merits" else 0.3 if "spellcraft" in useful else 0.001
                weighted.append(((question.key, [pick.value]), weight))
        answers, weights = zip(*weighted, strict=True)
        chosen: Answer = self.scene.dice.random.choices(answers, weights)[0]
        return chosen


def preview_draft(scene: Scene, character: Character, draft: Draft) -> Creation:
    return Creation(scene, character.model_copy(deep=True), draft)


def turn_page(scene: Scene, draft: Draft, answers: list[Answer] | None) -> None:
    """Add a page of answers or, given None, go back one."""
    draft.pages = draft.pages[:-1] if answers is None else [*draft.pages, answers]
    draft.step_id = scene.new_id()


def finish_creation(scene: Scene, character: Character, draft: Draft) -> None:
    """Write the draft onto the sheet. The draft is kept, so that undoing this reopens it."""
    creation = Creation(scene, character, draft)
    creation.complete(spend=False)
    creation.roll_items()


def make_at_random(scene: Scene, character: Character, career: str | None) -> None:
    creation = Creation(scene, character)
    if career:
        creation.answer("career", [career])
    creation.complete(spend=True)
    creation.roll_items()
