"""The odds of a test, before anyone rolls."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rules.checks.pools import SheetPool, sheet_pool
from rules.checks.rolling import declared_pool, threshold_for, tn_working
from rules.dice.distribution import Distribution, percent
from rules.dice.notation import RollRequest
from rules.dice.odds import ThrowTerms, chance_with_chaos, odds_of, plain_distribution
from rules.dice.plain import Handful, PlainThrow
from rules.dice.pool import Pool
from rules.dice.throw import Throw
from rules.model.checks import Check, Declaration
from rules.model.roll import Modifier
from rules.model.scene import Scene
from rules.modifiers.rolls import RollModifiers
from rules.names import tidy

TN_LADDER = {
    10: "Routine",
    15: "Moderate",
    20: "Challenging",
    25: "Difficult",
    30: "Very Hard",
    40: "Imposing",
    60: "Near Impossible",
}
"""The name of the difficulty at each of the usual TNs."""
_VERSUS = re.compile(
    r"(?i)(?:\s+|(?<=\d))(?:versus|vs\.?|v\.?|against)(?:\s+|(?=\d))(?!\s*(?:tn|dc)|\d+(?!\d|\s?[kd](?:eep)?\s?[\d%]))"
)


class Chances(NamedTuple):
    """The chance of success as it is, with Order, and with Chaos. One that cannot be Invoked has None."""

    plain: float
    order: float | None = None
    chaos: float | None = None


class Forecast(NamedTuple):
    """A roll that has yet to be made, with all that is needed to work out its odds and show their working."""

    terms: ThrowTerms
    title: str = ""
    basis: str = ""
    modifiers: Sequence[Modifier] = ()
    notes: Sequence[str] = ()
    invokes: bool = True
    """Order and Chaos can be Invoked on it."""
    threshold: tuple[str, int] | None = None
    """The name and value of the roller's Threshold. A TN below it needs no roll."""
    handfuls: Sequence[Handful] = ()
    """The plain dice, such as 2d6, that are rolled in place of the pool."""
    added: Sequence[ThrowTerms] = ()
    """Other tests whose totals are added to this roll's."""

    @property
    def notation(self) -> str:
        """The dice as a player would type them, such as "7k3" or "2d6+1"."""
        pool = self.terms.pool
        return PlainThrow([*self.handfuls], pool.flat, []).notation if self.handfuls else str(pool.as_rolled())

    def with_order(self) -> "Forecast":
        """Return this forecast with Order Invoked for certain, which rules Chaos out."""
        return self._replace(terms=self.terms._replace(order=True), invokes=False)

    def totals(self, *, order: bool = False) -> Distribution:
        """Return the distribution of the roll's total, with Order Invoked if `order` is true."""
        if self.handfuls:
            return plain_distribution(self.handfuls, self.terms.pool.flat)
        distribution = odds_of(self.terms._replace(order=order or self.terms.order))
        for terms in self.added:
            distribution = distribution.plus_roll(odds_of(terms))
        return distribution

    def against_tn(self, tn: int) -> Chances:
        """Return the chances of reaching a TN."""
        if self.threshold and self.threshold[1] > tn:
            return Chances(1)
        plain = self.totals().at_least(tn)
        if not self.invokes:
            return Chances(plain)
        chaos = None if self.added else odds_of(self.terms, tn).at_least(tn)
        return Chances(plain, self.totals(order=True).at_least(tn), chaos)

    def against(self, rival: "Forecast") -> Chances:
        """Return the chances of beating a rival's roll. The rival resists, and so wins a tie."""
        theirs = rival.totals()
        return Chances(self.totals().beats(theirs), self.totals(order=True).beats(theirs) if self.invokes else None)


def terms_of(pool: Pool, influence: RollModifiers) -> ThrowTerms:
    """Return a pool with the dice rules that its modifiers give it, in the form that odds are worked out from."""
    return ThrowTerms(
        pool,
        influence.explode,
        influence.rerolls,
        five=influence.one_five,
        keep_ones=influence.keep_ones,
        floor=influence.floor,
    )


def split_opposed(text: str) -> tuple[str, str | None]:
    """Split text such as “7k3 vs 6k3” into its two sides. The second is None if the roll is not opposed.

    A bare number after “vs” is a TN, and so is left in the first side.
    """
    first, *second = _VERSUS.split(tidy(text).partition("#")[0], maxsplit=1)
    is_label = second and re.search(r"(?i)(?:tn|dc)[ :=]*\d", first) and not second[0][:1].isdigit()
    return (text, None) if is_label or not second else (first, second[0])


def forecast_typed(request: RollRequest) -> Forecast:
    """Return the forecast for a pool or plain dice that were typed out."""
    terms = ThrowTerms(request.pool, request.explode, int(request.emphasis))
    return Forecast(terms, invokes=not request.handfuls, handfuls=request.handfuls)


def forecast_sheet_pool(plan: SheetPool, *, invokes: bool) -> Forecast:
    """Return the forecast for a pool built from a sheet. `invokes` says whether Order and Chaos can be Invoked."""
    influence = plan.influence
    return Forecast(
        terms_of(plan.pool, influence), plan.title, plan.basis, influence.modifiers, influence.notes, invokes
    )


def forecast_declared(scene: Scene, declaration: Declaration) -> Forecast:
    """Return the forecast for a character's declared test, with its Threshold and any tests that are added to it."""
    plan, character = declared_pool(scene, declaration), scene.character(declaration.character)
    tests = plan.influence.added_tests
    added = (sheet_pool(scene, character, Check(skill=skill, tags=[])) for skill in tests.values())
    notes = [*plan.influence.notes, *tn_working(scene, declaration), *(f"{name} adds a test" for name in tests)]
    notes += (f"Not counted, unless you say so as you roll: {fact}" for fact in plan.influence.facts)
    return forecast_sheet_pool(plan, invokes=True)._replace(
        notes=notes,
        threshold=threshold_for(scene, declaration),
        added=[terms_of(each.pool, each.influence) for each in added],
    )


def chance_of_surviving(scene: Scene, bonus: int) -> float:
    """Return the chance of surviving a death save to which `bonus` is added."""
    return plain_distribution([Handful(-1, 10)], -bonus).at_least(1 - scene.rulings.death_save)


def chaos_odds_label(thrown: Throw, needed: int | None) -> str:
    """Return the chance that Chaos lifts a throw to the needed total, as the end of a button's label: " · 40%".

    It is empty if no total is needed, or the throw has reached it.
    """
    if needed is None or thrown.total >= needed:
        return ""
    return f" · {percent(chance_with_chaos(thrown, needed))}".replace(".0%", "%")
