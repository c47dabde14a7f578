"""An evaluator whose work is counted, and which a figure's plots share as far as they can."""

from collections.abc import Mapping
from typing import Any

from numpy.typing import ArrayLike

from core.arrays import Array
from core.work import spend
from playground.formulas.evaluator import Evaluator
from playground.formulas.formula import Formula
from playground.formulas.operations import DEAR


class SharedEvaluator(Evaluator):
    """It leaves to `parent` each step that reads none of its own inputs.

    So a value that depends only on the points serves every plot, window and grid.
    """

    def __init__(
        self, inputs: Mapping[str, ArrayLike], parent: "SharedEvaluator | None" = None
    ) -> None:
        super().__init__(inputs)
        self._parent = parent
        self._is_own: dict[int, tuple[Formula, bool]] = {}
        self.work = 0.0
        """What its own steps have taken, in the units of `core.work`."""

    def _reads_own_input(self, formula: Formula) -> bool:
        if id(formula) not in self._is_own:
            steps = (each for each in formula.inputs if isinstance(each, Formula))
            is_own = formula.input_name in self._inputs or any(map(self._reads_own_input, steps))
            self._is_own[id(formula)] = formula, is_own
        return self._is_own[id(formula)][1]

    def _value(self, item: Any, uses: dict[int, int]) -> Array:
        if self._parent and isinstance(item, Formula) and not self._reads_own_input(item):
            return self._parent.value(item)
        return super()._value(item, uses)

    def _compute(self, formula: Formula, uses: dict[int, int]) -> Array:
        result = super()._compute(formula, uses)
        work = 5 + result.size * (0.02 if formula.operation in DEAR else 0.003)
        self.work += work
        spend(work)
        return result
