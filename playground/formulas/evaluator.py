"""Works out formulas with NumPy, so that a view can be checked or exported with no browser."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Array
from playground.formulas.formula import Formula, holds_booleans, lift
from playground.formulas.operations import OPERATIONS
from playground.scene import Scene

_MOST_KEPT = 50_000
"""A step with more numbers than this is forgotten after its last use, unless it was asked for."""


class MissingInput(LookupError):
    """A formula reads an input that the evaluator was not given."""


class Evaluator:
    """The values of formulas for one set of inputs. They share the steps that they have in common.

    The inputs are "x", "t", "ids", "hovered", "pointer", "moved", "grid", "window:<panel>",
    "pixel:<panel>", "cursor:<panel>", "projection", "setting:<name>", "run:<name>:<part>" and
    "edited:<name>". One of the last five that is left out has the value that it was recorded with.
    """

    def __init__(self, inputs: Mapping[str, ArrayLike]) -> None:
        self._inputs = {name: np.array(value, dtype=float) for name, value in inputs.items()}
        # Each formula is kept with its value, so that Python cannot give its id to another.
        self._known: dict[int, tuple[Formula, Array]] = {}

    def value(self, item: Any) -> Array:
        """A formula, a constant or a list of them, as a read-only array of floats or booleans.

        Raises `MissingInput`, or NumPy's ValueError or IndexError if shapes do not fit.
        """
        whole, uses = lift(item), dict[int, int]()
        if isinstance(whole, Formula) and id(whole) not in self._known:
            self._count_uses(whole, uses)
        with np.errstate(all="ignore"):  # as in the browser, 1/0 is infinite and 0/0 is NaN
            return self._value(whole, uses)

    def _count_uses(self, formula: Formula, uses: dict[int, int]) -> None:
        """Counts, by its id, how often each new step inside the formula is read."""
        for each in () if formula.input_name in self._inputs else formula.inputs:
            if isinstance(each, Formula) and id(each) not in self._known:
                uses[id(each)] = count = uses.get(id(each), 0) + 1
                if count == 1:
                    self._count_uses(each, uses)

    def _value(self, item: Any, uses: dict[int, int]) -> Array:
        if not isinstance(item, Formula):
            return np.asarray(item, dtype=bool if holds_booleans(item) else float)
        if id(item) not in self._known:
            result = np.asarray(self._compute(item, uses), dtype=bool if item.boolean else float).view()
            result.flags.writeable = False
            self._known[id(item)] = (item, result)
        value = self._known[id(item)][1]
        if value.size > _MOST_KEPT and id(item) in uses:
            uses[id(item)] -= 1
            if not uses[id(item)]:
                del self._known[id(item)]
        return value

    def _compute(self, formula: Formula, uses: dict[int, int]) -> Array:
        if formula.operation in OPERATIONS:
            inputs = [self._value(each, uses) for each in formula.inputs]
            return np.asarray(OPERATIONS[formula.operation].compute(inputs, formula.options))
        if formula.input_name in self._inputs:
            return self._inputs[formula.input_name]
        if not formula.inputs:
            given = ", ".join(self._inputs) or "none"
            raise MissingInput(f'A formula needs the input "{formula.input_name}". Given: {given}.')
        return self._value(formula.inputs[0], uses)


def inputs_of(scene: Scene) -> dict[str, Any]:
    """The scene's points as an evaluator's inputs, with no example pointed at."""
    points = scene.points
    return {"x": points.x, "t": points.t, "ids": points.ids, "own_test": points.own_test, "hovered": -1}


def evaluator_for(scene: Scene) -> Evaluator:
    """Works out formulas on the scene's points."""
    return Evaluator(inputs_of(scene))
