"""Guided character creation.

A draft holds only answers, which are replayed onto a copy of the sheet until it is finished.
"""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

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
    """Return whether guided creation is still open to the character: they have no Career or Experience yet."""
    return not (character.career or character.experiences)


class Submission(NamedTuple):
    """What came of a page of answers."""

    kept: list[Answer]
    chosen: list[str]
    """The labels of what each kept answer chose."""
    problems: list[str]
    """Why each of the other answers failed."""


class Interview:
    """The questions that a sheet has open, during creation or after it, and the means to answer them."""

    def __init__(self, scene: Scene, character: Character) -> None:
        self.scene, self.character = scene, character

    def required(self) -> list[Question]:
        """Return the questions that must be answered, such as a talent that the character is owed."""
        return grant_questions(self.scene, self.character)

    def optional(self) -> list[Question]:
        """Return the questions that may be left unanswered: what the character can buy with XP."""
        return purchases_on_offer(self.scene.catalogue, self.character)

    def answer(self, key: str, values: list[str]) -> str:
        """Apply an answer to the open question with that key, and return the labels of what was chosen."""
        question = next((each for each in self.required() if each.key == key), None) or next(
            (each for each in self.optional() if each.key == key), None
        )
        if question is None:
            raise RuleError(f"Your choice of {', '.join(values)} is no longer open.")
        return question.answer(values)

    def submit(self, answers: Iterable[Answer]) -> Submission:
        """Apply each answer that is valid, and report on all of them. One that fails does not stop the others."""
        submission = Submission(kept=[], chosen=[], problems=[])
        for key, values in answers:
            try:
                submission.chosen.append(self.answer(key, values))
                submission.kept.append((key, values))
            except RuleError as error:
                submission.problems.append(str(error))
        return submission


class Creation(Interview):
    """An interview that also asks the questions of character creation, such as Family and Career.

    It replays the draft's answers, and changes the sheet that it is given. For a preview that is a copy.
    """

    def __init__(self, scene: Scene, character: Character, draft: Draft | None = None) -> None:
        if not can_be_guided(character):
            raise RuleError(f"{character.name} has had a Career or Experiences, so creation is over.", Hint.ADVANCE)
        super().__init__(scene, character)
        self._answered: set[str] = set()
        self._items_kept = 0
        self._bonus_ranks = (draft.power if draft else character.power) - 1
        character.unspent += scene.rulings.free_advance
        replayed = [self.submit(page) for page in (draft.pages if draft else ())]
        self.pages = [page.kept for page in replayed if page.kept]
        """The draft's pages, with only the answers that are still valid."""
        self.lost = [f"Since the sheet changed: {problem}" for page in replayed for problem in page.problems]
        """Why each of the draft's other answers is no longer valid."""

    def answer(self, key: str, values: list[str]) -> str:
        chosen = super().answer(key, values)
        self._answered.add(key)
        return chosen

    def required(self) -> list[Question]:
        if origins := [question for question in self._origin_questions() if question.key not in self._answered]:
            return origins
        questions, character = super().required(), self.character
        if (bonus := self._bonus_ranks) and "standing" not in self._answered:
            picks = [Pick(str(n), f"Resources +{n}, Reputation +{bonus - n}") for n in range(bonus, -1, -1)]
            questions.append(
                Question("standing", "Ranks for starting at a higher Power", picks, 1, 1, self._share_bonus_ranks)
            )
        if bonus and "items" not in self._answered:
            picks = [Pick(f"keep {n}", f"Magic items: {n}. Resources +{bonus - n}") for n in range(bonus, -1, -1)]
            questions.append(
                Question("items", "Random magic items, or Resources for them", picks, 1, 1, self._keep_items)
            )
        if len(character.merits) > 1 and not character.flaws:
            questions.append(self._merit_or_flaw_question("flaws", "A Flaw, for the second Merit", 1, 1))
        return questions

    def optional(self) -> list[Question]:
        if not self.character.career:
            return []
        if self.character.merits:
            return super().optional()
        return [self._merit_or_flaw_question("merits", "One Merit, or two with a Flaw", 0, 2), *super().optional()]

    def _origin_questions(self) -> list[Question]:
        """Return the questions that come first: Family, history, Background, a second Experience and Career."""
        catalogue, character = self.scene.catalogue, self.character
        backgrounds = [
            Pick(key, background.name, f"{catalogue.experiences[background.experience].summary} {background.summary}")
            for key, background in catalogue.backgrounds.items()
        ]
        careers = []
        for key, career in catalogue.careers.items():
            skills = (catalogue.skills[grant.skills[0]].name for grant in career.grants if grant.what == "rank")
            careers.append(Pick(key, career.name, f"+1 {', '.join(skills)}. {career.summary}"))
        families, histories = entry_picks(catalogue.families.items()), entry_picks(catalogue.histories.items())
        experiences = entry_picks(catalogue.experiences.items())
        return [
            Question("family", "Family", families, 1, 1, self._take_family),
            Question("history", "Family history", histories, 1, 1, self._take_history),
            Question("background", "Background, with its Experience", backgrounds, 1, 1, self._take_background),
            Question("experience", "A second Experience", experiences, 1, 1, character.experiences.extend),
            Question("career", "Career", careers, 1, 1, self._take_career),
        ]

    def _take_family(self, values: list[str]) -> None:
        self.character.family = values[0]

    def _take_history(self, values: list[str]) -> None:
        self.character.history = values[0]

    def _take_background(self, values: list[str]) -> None:
        self.character.background = values[0]
        self.character.experiences.append(self.scene.catalogue.backgrounds[values[0]].experience)

    def _take_career(self, values: list[str]) -> None:
        """Set the Career, and give the character its fixed skill ranks and its kit."""
        catalogue, character = self.scene.catalogue, self.character
        character.career = values[0]
        take_automatic_grants(self.scene, character)
        kit = (make_item(catalogue, name) for name in catalogue.careers[values[0]].kit)
        for item in sorted(kit, key=lambda item: item.weapon == "small"):
            # What a player has entered by hand under the same name stands.
            with suppress(RuleError):
                equip_if_free(character, receive_item(character, item))

    def _share_bonus_ranks(self, values: list[str]) -> None:
        """Share the bonus ranks between Resources, which gets the chosen number, and Reputation."""
        mark_track(self.character, TrackName.RESOURCES, 0, ranks=int(values[0]))
        mark_track(self.character, TrackName.REPUTATION, 0, ranks=self._bonus_ranks - int(values[0]))

    def _keep_items(self, values: list[str]) -> None:
        """Note how many random magic items the character keeps. Each that they decline is a rank of Resources."""
        self._items_kept = int(values[0].removeprefix("keep "))
        mark_track(self.character, TrackName.RESOURCES, 0, ranks=self._bonus_ranks - self._items_kept)

    def roll_items(self) -> None:
        """Roll the random magic items that the character chose to keep.

        This is left until the end of creation, so that going back a page gives no second try.
        """
        for _ in range(self._items_kept):
            receive_under_free_name(
                self.character, random_item(self.scene, min(self._bonus_ranks + 1, TOP_ITEM_POWER)).item
            )

    def _merit_or_flaw_question(self, key: str, title: str, least: int, most: int) -> Question:
        """Return a question that offers all Merits or all Flaws. `key` is "merits" or "flaws"."""
        names = getattr(self.scene.catalogue, key)
        picks = []
        for number, (value, entry) in enumerate(names.items()):
            start = number - number % _NAMES_IN_A_GROUP
            picks.append(Pick(value, entry.name, entry.summary, f"{start + 1} to {start + _NAMES_IN_A_GROUP}"))
        return Question(key, title, picks, least, most, partial(list.extend, getattr(self.character, key)))

    def at_random(self, keys: Iterable[str]) -> list[Answer]:
        """Answer at random the required questions that have these keys, and return the answers."""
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
        """Answer every required question at random, and return the answers.

        If `spend` is true, also take a Merit and use up the XP.
        """
        answers = []
        while True:
            if required := self.required():
                answers.append(self._answer_by_chance(required[0]))
            elif spend and (optional := self.optional()):
                answers.append(self._random_purchase(optional))
                self.answer(*answers[-1])
            else:
                return answers

    def _random_purchase(self, optional: list[Question]) -> Answer:
        """Return a random answer to one optional question, leaning toward what the character already does."""
        useful = {*self.character.skills, *Attribute}
        offered = [(question.key, pick.value) for question in optional for pick in question.picks]
        weights = [self._purchase_weight(key, value, useful) for key, value in offered]
        [(key, value)] = self.scene.dice.random.choices(offered, weights)
        return key, [value]

    def _purchase_weight(self, question_key: str, value: str, useful: set[str]) -> float:
        """Return how strongly a random character favors a pick, given the attributes and skills that it uses."""
        match question_key:
            case "merits":
                return 1000.0
            case "ranks":
                return 40.0 if value in useful else 2.0
            case "emphases":
                return 1.0 if self.scene.catalogue.skill_ids[value] in useful else 0.001
            case "spells":
                return 0.3 if "spellcraft" in useful else 0.001
            case _:
                raise AssertionError(f"The question {question_key!r} has no weight.")


def preview_draft(scene: Scene, character: Character, draft: Draft) -> Creation:
    """Return the creation as the draft leaves it, on a copy of the sheet."""
    return Creation(scene, character.model_copy(deep=True), draft)


def turn_page(scene: Scene, draft: Draft, answers: list[Answer] | None) -> None:
    """Add a page of answers to the draft or, if `answers` is None, take its last page off."""
    draft.pages = draft.pages[:-1] if answers is None else [*draft.pages, answers]
    draft.step_id = scene.new_id()


def finish_creation(scene: Scene, character: Character, draft: Draft) -> None:
    """Write the draft onto the sheet, answering at random whatever is still required.

    The draft is kept, so that undoing this reopens it.
    """
    creation = Creation(scene, character, draft)
    creation.complete(spend=False)
    creation.roll_items()


def make_at_random(scene: Scene, character: Character, career: str | None) -> None:
    """Take a new sheet through all of creation at random, with the given Career if there is one."""
    creation = Creation(scene, character)
    if career:
        creation.answer("career", [career])
    creation.complete(spend=True)
    creation.roll_items()


def drop_lost_answers(scene: Scene, draft: Draft, preview: Creation) -> None:
    """Take the answers that no longer fit the sheet out of a draft, so that they are asked again."""
    draft.pages, draft.step_id = preview.pages, scene.new_id()


def start_draft(scene: Scene, character: Character, power: int) -> Draft:
    """Begin guided creation for a new character, who starts at that Power."""
    return scene[Draft].add(Draft(id=character.id, power=power))
