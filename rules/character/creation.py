"""Guided character creation.

A draft holds only answers, which are replayed onto a copy of the sheet until it is finished. Whatever the player
does not choose is chosen by a build of their Career.
"""

from collections.abc import Iterable
from contextlib import suppress
from copy import copy
from functools import partial
from random import Random
from typing import NamedTuple, Self

from rules.character.advancement import purchases_on_offer
from rules.character.building import Builder, items_offered
from rules.character.gear import equip_if_free, make_item, receive_item
from rules.character.grants import grant_questions, take_automatic_grants
from rules.character.magic_items import TOP_ITEM_POWER
from rules.character.outfitting import equip_best_gear, give_random_item
from rules.character.questions import Pick, Question, entry_picks, picks_by_tradition
from rules.character.tracks import mark_track
from rules.errors import RuleError
from rules.hints import Hint
from rules.model.builds import Build
from rules.model.creatures import Answer, Character, Draft
from rules.model.scene import Scene
from rules.model.traits import TrackName
from rules.modifiers.prepared import spell_slots

BUILD = "build"
"""The key of the question of which build to follow."""
_PREPARED = "prepared"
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
        question = self._open_question(key)
        if question is None:
            raise RuleError(f"Your choice of {', '.join(values)} is no longer open.")
        return question.answer(values)

    def _open_question(self, key: str) -> Question | None:
        return next((each for each in self.required() if each.key == key), None) or next(
            (each for each in self.optional() if each.key == key), None
        )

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
        self._prepared_from: tuple[int, int] | None = None
        """How many spells and slots the character had when they last chose what to prepare."""
        self._remembered = draft.remembered if draft else {}
        self._seed = f"{character.id} {character.name}" if draft else str(scene.dice.toss())
        """Settles what a build leaves open. A draft's never changes, so a suggestion is the same each time."""
        self.build_key: str | None = None
        """The key of the build that is followed, once there is a Career."""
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

    def _open_question(self, key: str) -> Question | None:
        return self.build_question() if key == BUILD else super()._open_question(key)

    @property
    def build(self) -> Build | None:
        career = self.character.career
        return self.scene.catalogue.builds[career][self.build_key] if career and self.build_key else None

    def build_question(self) -> Question | None:
        """Return the choice of a build, which stays open from when there is a Career."""
        if not self.character.career:
            return None
        builds = self.scene.catalogue.builds[self.character.career]
        picks = [Pick(key, build.name, build.summary) for key, build in builds.items()]
        return Question(BUILD, "Build", picks, 1, 1, self._take_build)

    def _take_build(self, values: list[str]) -> None:
        self.build_key = values[0]

    def required(self) -> list[Question]:
        if origins := [question for question in self._origin_questions() if question.key not in self._answered]:
            return origins
        questions, character = super().required(), self.character
        # A talent decides what armor can be worn, and a weapon which emphasis is of use.
        questions.sort(key=lambda each: (each.key != "talent", not items_offered(self.scene.catalogue, each)))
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
        return questions or self._preparing_questions()

    def _preparing_questions(self) -> list[Question]:
        """Return the question of which spells to prepare, if there are new spells or slots and it is a choice."""
        character = self.character
        known, slots = len(character.spells), spell_slots(self.scene, character)
        if not 0 < slots < known or self._prepared_from == (known, slots):
            return []
        picks = picks_by_tradition(self.scene.catalogue, character.spells)
        return [Question(_PREPARED, "Spells to prepare", picks, slots, slots, self._prepare)]

    def _prepare(self, values: list[str]) -> None:
        """Put the chosen spells first. The first known are prepared, so a later slot fills itself with the next."""
        character = self.character
        character.spells, character.prepared = list(dict.fromkeys([*values, *character.spells])), None
        self._prepared_from = len(character.spells), spell_slots(self.scene, character)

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
        self.build_key = Random(self._seed).choice(list(catalogue.builds[values[0]]))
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

    def outfit(self) -> None:
        """Equip the character's best gear, and roll the random magic items that they chose to keep.

        This is left until the end of creation, so that going back a page gives no second try.
        """
        equip_best_gear(self.scene, self.character)
        for _ in range(self._items_kept):
            give_random_item(self.scene, self.character, min(self._bonus_ranks + 1, TOP_ITEM_POWER))

    def _merit_or_flaw_question(self, key: str, title: str, least: int, most: int) -> Question:
        """Return a question that offers all Merits or all Flaws. `key` is "merits" or "flaws"."""
        names = getattr(self.scene.catalogue, key)
        picks = []
        for number, (value, entry) in enumerate(names.items()):
            start = number - number % _NAMES_IN_A_GROUP
            picks.append(Pick(value, entry.name, entry.summary, f"{start + 1} to {start + _NAMES_IN_A_GROUP}"))
        return Question(key, title, picks, least, most, partial(list.extend, getattr(self.character, key)))

    def fork(self) -> Self:
        """Return a copy on which answers can be tried."""
        fork = copy(self)
        fork.character, fork._answered = self.character.model_copy(deep=True), set(self._answered)
        return fork

    def reroll(self) -> None:
        """Leave to fresh dice what the build leaves open, in place of what was suggested or remembered."""
        self._seed, self._remembered = str(self.scene.dice.toss()), {}

    def remembered(self, question: Question) -> list[str]:
        """Return what is still on offer of the answer that the player last gave to a question and did not keep."""
        offered = {pick.value for pick in question.picks}
        return [value for value in self._remembered.get(question.key, ()) if value in offered]

    def follow_build(self, keys: Iterable[str]) -> list[Answer]:
        """Answer by the build the required questions that have these keys, and return the answers."""
        answers = []
        for key in keys:
            answers += [self._answer_by_build(question) for question in self.required() if question.key == key]
        return answers

    def _builder(self, occasion: object) -> Builder:
        return Builder(self.scene, self.character, self.build, Random(f"{self._seed} {occasion}"))

    def _answer_by_build(self, question: Question) -> Answer:
        first = self.remembered(question)
        if question.key == _PREPARED and self._prepared_from:
            _, slots_filled = self._prepared_from
            first += self.character.spells[:slots_filled]
        values = self._builder(question.key).answer(question, first)
        question.answer(values)
        self._answered.add(question.key)
        return question.key, values

    def complete(self, *, spend: bool) -> list[Answer]:
        """Answer every required question by the build, and return the answers.

        If `spend` is true, also take a Merit and use up the XP.
        """
        answers = []
        while answer := self._take_next_step(spend=spend):
            answers.append(answer)
        return answers

    def _take_next_step(self, *, spend: bool) -> Answer | None:
        """Answer one question by the build and return the answer, or None if nothing is left to do."""
        required = self.required()
        if urgent := [question for question in required if not self._depends_on_purchases(question)]:
            return self._answer_by_build(urgent[0])
        offers = {offer.key: offer for offer in self.optional()} if spend else {}
        if "merits" in offers:
            return self._answer_by_build(offers["merits"])
        if purchase := self._builder(self.character.unspent).purchase(list(offers.values())):
            key, values = purchase
            offers[key].answer(values)
            return purchase
        return self._answer_by_build(required[0]) if required else None

    def _depends_on_purchases(self, question: Question) -> bool:
        """Return whether a question is best answered once the XP is spent, as armor is, which takes Strength."""
        wanted = self.build.gear if self.build else []
        items = (item for item in items_offered(self.scene.catalogue, question) if item.name in wanted)
        return question.key == _PREPARED or any(item.armor or item.shield for item in items)


def preview_draft(scene: Scene, character: Character, draft: Draft) -> Creation:
    """Return the creation as the draft leaves it, on a copy of the sheet."""
    return Creation(scene, character.model_copy(deep=True), draft)


def values_by_question(answers: Iterable[Answer]) -> dict[str, list[str]]:
    """Return all the values that were chosen for each question, which may have been answered several times."""
    values: dict[str, list[str]] = {}
    for key, chosen in answers:
        values.setdefault(key, []).extend(chosen)
    return values


def turn_page(scene: Scene, draft: Draft, answers: list[Answer], refused: Iterable[Answer] = ()) -> None:
    """Add a page of answers to the draft, and remember those that were refused. A new build starts afresh."""
    answered = dict(answers)
    still_open = {key: values for key, values in draft.remembered.items() if key not in answered}
    draft.remembered = {} if BUILD in answered else still_open | dict(refused)
    if answers:
        draft.pages = [*draft.pages, answers]
    draft.step_id = scene.new_id()


def turn_back(scene: Scene, draft: Draft) -> None:
    """Take the last page off the draft, and remember its answers for when its questions are asked again."""
    taken_back = values_by_question(draft.pages[-1] if draft.pages else ())
    draft.remembered = draft.remembered | {key: list(dict.fromkeys(values)) for key, values in taken_back.items()}
    draft.pages, draft.step_id = draft.pages[:-1], scene.new_id()


def finish_creation(scene: Scene, character: Character, draft: Draft, shown: Iterable[str], *, spend: bool) -> None:
    """Write the draft onto the sheet, and choose the rest by the build. If `spend` is true, that uses up the XP.

    The questions whose keys are `shown` are answered first, and so just as was suggested. The draft is kept, so that
    undoing this reopens it.
    """
    creation = Creation(scene, character, draft)
    creation.follow_build(shown)
    creation.complete(spend=spend)
    creation.outfit()


def make_at_random(scene: Scene, character: Character, career: str | None, build: str | None = None) -> None:
    """Take a new sheet through all of creation. Origins are random, as are the Career and build unless given."""
    creation = Creation(scene, character)
    if career:
        creation.answer("career", [career])
    if build:
        creation.answer(BUILD, [build])
    creation.complete(spend=True)
    creation.outfit()


def drop_lost_answers(scene: Scene, draft: Draft, preview: Creation) -> None:
    """Take the answers that no longer fit the sheet out of a draft, so that they are asked again."""
    draft.pages, draft.step_id = preview.pages, scene.new_id()


def start_draft(scene: Scene, character: Character, power: int) -> Draft:
    """Begin guided creation for a new character, who starts at that Power."""
    return scene[Draft].add(Draft(id=character.id, power=power))
