"""The circumstances in which an effect applies."""

from typing import Annotated, Any, Literal, Self

from pydantic import Field, SerializerFunctionWrapHandler, model_serializer

from rules.model.frozen import freeze
from rules.model.record import StrictModel
from rules.model.traits import Contest, Stance

Label = Annotated[str, Field(min_length=1, max_length=60)]
ReachTag = Literal["reach", "within", "refused"]
"""The tags that are about the Asset that an effect comes from."""
TargetTag = Literal[
    "same-stance", "target-bloodied", "target-frightened", "target-surprised", "target-slower", "target-foe",
    "target-animal", "target-demon", "target-lifeless", "target-summoned",
]  # fmt: skip
"""The tags that are about the target, which is whoever is on the other side."""
Tag = Literal[
    ReachTag, "expelling",
    "attack", "parry", "skill", "touch", "magic", "metal-weapon", "metal-gear", "in-fight", "bloodied",
    "outnumbered", "same-armor",
    TargetTag,
]  # fmt: skip
"""A circumstance that the bot can tell for itself. `magic` means that magic is used against the effect's holder."""


class When(StrictModel):
    """What must be true for an effect to apply.

    A field that is left out asks nothing, and a list asks for any one of its items. Any one of `given`, `marked` and
    `fact` is enough.
    """

    test: list[str] = []
    """The skill, or the attribute of an attribute test. For damage and Defense it is the attack's."""
    emphasis: str | None = None
    trained: bool = False
    """The roller has the emphasis that applies."""
    stance: list[Stance] = []
    contest: Contest | None = None
    armor: list[Literal["none", "light", "medium", "heavy"]] = []
    prepared: str | None = None
    """A spell of this tradition is prepared."""
    chosen: bool = False
    """The skill, emphasis or stance is the one that was chosen for the entry."""
    versus: Literal["them", "others"] | None = None
    """Whether the other side is the creature that a timed effect is about."""
    unless: list[Tag] = []
    given: list[Tag] = []
    marked: Label | None = None
    """The other side has an effect of this name from the holder."""
    fact: Label | None = None
    """Something that only the table knows, which is offered as a toggle."""

    @model_serializer(mode="wrap")
    def _only_what_is_asked(self, dump: SerializerFunctionWrapHandler) -> dict[str, Any]:
        return {name: value for name, value in dump(self).items() if value}

    def __deepcopy__(self, memo: dict[int, Any] | None = None) -> Self:
        """Share `ALWAYS`, which is frozen. pydantic would copy it for every effect that has it as a default."""
        return self if self is ALWAYS else super().__deepcopy__(memo)


ALWAYS = freeze(When())
