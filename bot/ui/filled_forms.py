"""Fills a form in again with what was sent from it. Discord sends back only the answers, and not the form."""

from collections import OrderedDict
from collections.abc import Sequence
from typing import NamedTuple

from bot.ui.parts import Args, Choice, Form, Input, Selection, Tap

_REMEMBERED = 1000
_LONGEST_INPUT = 4000


class Submission(NamedTuple):
    """What was sent from a form."""

    tap: Tap
    args: Args
    answers: Sequence[str | list[str]]
    """The text of each box, and the values that were chosen in each menu."""

    @property
    def has_text(self) -> bool:
        return any(isinstance(answer, str) and answer.strip() for answer in self.answers)

    def is_from(self, form: Form) -> bool:
        """Return whether the form has this submission's tap and arguments, and the same sorts of field."""
        same_fields = [isinstance(field, Input) for field in form.inputs] == [
            isinstance(answer, str) for answer in self.answers
        ]
        return same_fields and (form.tap, *map(str, form.args)) == (self.tap, *map(str, self.args))


class OpenedForms:
    """The form that each user opened last. It is only in memory, so opening a form stores nothing."""

    def __init__(self) -> None:
        self._forms: OrderedDict[int, Form] = OrderedDict()

    def remember(self, user: int, form: Form) -> None:
        blank = [field._replace(default=None) if isinstance(field, Input) else field for field in form.inputs]
        self._forms[user] = form._replace(inputs=blank)
        self._forms.move_to_end(user)
        if len(self._forms) > _REMEMBERED:
            self._forms.popitem(last=False)

    def filled(self, user: int, submission: Submission) -> Form:
        """Return the form that a submission came from, with its answers filled in.

        If the bot has restarted since that was opened, the same answers stand in a form with plain labels.
        """
        form = self._forms.get(user)
        if form is None or not submission.is_from(form):
            plain_fields = [_plain_field(number, answer) for number, answer in enumerate(submission.answers, 1)]
            form = Form("What you wrote", submission.tap, submission.args, plain_fields)
        return form._replace(inputs=[*map(_filled_field, form.inputs, submission.answers)])


def _plain_field(number: int, answer: str | list[str]) -> Input | Selection:
    if isinstance(answer, str) or not answer:
        return Input(f"Part {number}", "This was left empty", _LONGEST_INPUT, long=True)
    return Selection(f"Part {number}", "As you chose", [Choice(value, value) for value in answer], 1, len(answer))


def _filled_field(field: Input | Selection, answer: str | list[str]) -> Input | Selection:
    if isinstance(field, Input):
        return field._replace(default=str(answer) if answer else None)
    return field._replace(choices=[choice._replace(chosen=str(choice.value) in answer) for choice in field.choices])
