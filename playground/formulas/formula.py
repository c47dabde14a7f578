"""Arrays whose values are worked out later, in the browser or by `evaluator.Evaluator`.

A `Formula` records the NumPy operations applied to it instead of performing them. The browser replays
them whenever an input changes: the playhead, a dragged weight, a moved point. So `core`'s own functions
run live without being written a second time, and the browser knows no loss, gradient or optimiser.

What can be recorded gives NumPy's result; anything else raises TypeError at once. A signature says
`LiveArray` or `Live` where a formula may stand. It has no length, shape or truth value; for those there
are `count` and `np.where`. A constant must be `lift`ed before a formula can index it.
"""

import inspect
import operator
from collections.abc import Callable, Iterator
from functools import cache, lru_cache
from typing import Any, NoReturn, TypeAlias, cast

import numpy as np
from numpy.lib.mixins import NDArrayOperatorsMixin
from numpy.typing import ArrayLike

from core.arrays import Array, LiveArray
from playground.formulas.derived import DERIVED
from playground.formulas.operations import OPERATIONS, REDUCTIONS
from playground.scene.kinds import Field

Live: TypeAlias = LiveArray | np.generic | float
"""A number, a truth value or an array, whether constant or a formula."""

_SOURCES = ("same", "input", "setting")
"""The steps that compute nothing: a constant, and values from outside with an optional default."""


def _operator(ufunc: np.ufunc) -> Any:
    """It records the ufunc in half the time that the mixin's way through NumPy takes."""
    return lambda self, other: _recorded(ufunc, (self, _as_input(other)))


def _operators(ufunc: np.ufunc) -> tuple[Any, Any]:
    """An operator and its reflection."""
    return _operator(ufunc), lambda self, other: _recorded(ufunc, (_as_input(other), self))


class Formula(NDArrayOperatorsMixin):
    """`operation` applied to `inputs` (formulas or constants), with plain JSON `options`."""

    __slots__ = ("boolean", "inputs", "operation", "options")

    def __init__(self, operation: str, inputs: tuple[Any, ...], options: object = None) -> None:
        self.operation, self.inputs, self.options = operation, inputs, options
        booleans: tuple[bool, ...] = ()
        for each in inputs:
            booleans += (each.boolean if type(each) is Formula else holds_booleans(each),)
        self.boolean: bool = _gives_booleans(operation, booleans)
        """Whether the value holds booleans. The browser has them as 0 and 1."""

    __add__, __radd__ = _operators(np.add)
    __sub__, __rsub__ = _operators(np.subtract)
    __mul__, __rmul__ = _operators(np.multiply)
    __truediv__, __rtruediv__ = _operators(np.divide)
    __matmul__, __rmatmul__ = _operators(np.matmul)
    __and__, __rand__ = _operators(np.bitwise_and)
    __lt__, __le__, __eq__ = map(_operator, (np.less, np.less_equal, np.equal))
    __gt__, __ge__, __ne__ = map(_operator, (np.greater, np.greater_equal, np.not_equal))

    @property
    def input_name(self) -> str | None:
        """The name of the input that this step reads, if it reads one."""
        if self.operation == "setting":
            return f"setting:{self.options}"
        return str(self.options) if self.operation == "input" else None

    def __array_ufunc__(self, ufunc: np.ufunc, method: str, *inputs: Any, **options: Any) -> LiveArray:
        if method != "__call__" or options:
            raise TypeError(f"A formula takes only plain calls of {ufunc.__name__}; write a = a + b.")
        if ufunc is np.power and not self.boolean:
            power = _as_input(inputs[1])
            if isinstance(power, int) and 1 < power < 10:
                return apply("multiply", self, self if power == 2 else self ** (power - 1))
        return _recorded(ufunc, tuple(map(_as_input, inputs)))

    def __array_function__(self, function: Any, _: Any, args: Any, options: Any) -> LiveArray:
        name = function.__name__
        if name not in _FUNCTIONS:
            raise TypeError(f"A formula cannot use np.{name}. See formulas/formula.py for what it can.")
        if not _accepts(name, len(args), tuple(options)):
            allowed = ", ".join(inspect.signature(_FUNCTIONS[name]).parameters)
            raise TypeError(f"On a formula, np.{name} takes these arguments: {allowed}.")
        return _FUNCTIONS[name](*args, **options)

    def __getitem__(self, key: Any) -> LiveArray:
        """As for an array. The options are a plan, with one entry for each part of the key.

        "new" is None and "rest" is `...`. "take" uses the next input as indices, and "mask" as
        booleans. A number is a slice's step: its ends are the next two inputs, NaN where open.
        """
        inputs: list[Any] = [self]
        plan: list[object] = []
        for part in key if isinstance(key, tuple) else (key,):
            if part is None or part is Ellipsis:
                plan.append("new" if part is None else "rest")
            elif isinstance(part, slice):
                inputs += [np.nan if end is None else end for end in (part.start, part.stop)]
                plan.append(1 if part.step is None else _fixed(part.step, "A slice's step"))
            else:
                inputs.append(_as_input(part))
                plan.append("mask" if holds_booleans(inputs[-1]) else "take")
        if 0 in plan or plan.count("rest") > 1:
            raise TypeError("An index can have neither a step of 0 nor a second `...`.")
        return apply("index", *inputs, options=tuple(plan))

    def reshape(self, *shape: Any) -> LiveArray:
        """As for an array; one size may be -1."""
        sizes = shape[0] if isinstance(shape[0], tuple | list) else shape
        return apply("reshape", self, options=tuple(_fixed(size, "A size") for size in sizes))

    def dot(self, other: LiveArray) -> LiveArray:
        """`self @ other`. For small arrays, NumPy's method is quicker than its operator."""
        return cast(Array, self @ other)

    def ravel(self) -> LiveArray:
        """As for an array."""
        return self.reshape(-1)

    def sum(self, axis: int | None = None, *, keepdims: bool = False) -> LiveArray:
        """As for an array."""
        return _FUNCTIONS["sum"](self, axis, keepdims=keepdims)

    def mean(self, axis: int | None = None) -> LiveArray:
        """As for an array."""
        return _FUNCTIONS["mean"](self, axis)

    def max(self, axis: int | None = None) -> LiveArray:
        """As for an array."""
        return _FUNCTIONS["max"](self, axis)

    @property
    def T(self) -> LiveArray:
        """The axes in reverse order."""
        return apply("transpose", self)

    def __bool__(self) -> NoReturn:
        raise TypeError("Only the browser knows this value; use np.where or a mark's `show`.")

    def __iter__(self) -> Iterator[NoReturn]:
        raise TypeError("Only the browser knows this length; index it instead.")

    def __array__(self, dtype: Any = None, copy: Any = None) -> NoReturn:
        raise TypeError("Only the browser knows this value; `lift` the constants around it instead.")


@lru_cache(maxsize=4096)
def _gives_booleans(operation: str, booleans: tuple[bool, ...]) -> bool:
    if operation in _SOURCES:
        return any(booleans)
    if operation not in OPERATIONS:
        raise TypeError(
            f"A formula cannot use {operation}. See formulas/operations.py for what it can."
        )
    return OPERATIONS[operation].gives_booleans(booleans)


def _recorded(ufunc: np.ufunc, inputs: tuple[Any, ...]) -> LiveArray:
    formula = Formula(ufunc.__name__, inputs)
    # NumPy's sum of two booleans is "or", where the browser's would be 2.
    if formula.boolean and ufunc in (np.add, np.matmul):
        return apply(ufunc.__name__, 1.0 * lift(inputs[0]), inputs[1]) > 0
    return cast(Array, formula)


def apply(operation: str, *inputs: Any, options: object = None) -> LiveArray:
    """Record one of the `OPERATIONS`."""
    return cast(Array, Formula(operation, tuple(map(_as_input, inputs)), options))


def holds_booleans(item: Any) -> bool:
    """Whether a formula, or one of its inputs, holds booleans and not numbers."""
    if isinstance(item, (int, float)):
        return isinstance(item, bool)
    if isinstance(item, Formula):
        return item.boolean
    return isinstance(item, np.ndarray) and item.dtype.kind == "b"


def _as_input(item: Any) -> Any:
    """A formula, a number, or an array that cannot change later. A list of formulas is stacked."""
    if isinstance(item, (Formula, int, float)):
        return item
    if _holds_formula(item):
        return apply("stack", *item, options=0)
    array = np.asarray(item)
    if array.dtype.kind not in "biuf":
        raise TypeError(f"A formula works on numbers and booleans, not on {item!r}.")
    if not array.ndim:
        return array.item()
    if array.flags.writeable:
        array = array.copy()
        array.flags.writeable = False
    return array


def _holds_formula(item: Any) -> bool:
    if isinstance(item, (list, tuple)):
        return any(map(_holds_formula, item))
    return isinstance(item, Formula)


def _fixed(number: Any, what: str) -> int:
    try:
        return operator.index(number)
    except TypeError:
        raise TypeError(f"{what} in a formula must be one fixed whole number.") from None


def lift(values: Any) -> LiveArray:
    """A constant, or nested lists of numbers and formulas, as one formula."""
    item = _as_input(values)
    return cast(Array, item) if isinstance(item, Formula) else apply("same", item)


def setting(field: Field[Any], value: ArrayLike) -> LiveArray:
    """A numeric setting: `value`, until someone changes it in the browser."""
    return apply("setting", value, options=field.name)


def given(name: str, default: Any) -> LiveArray:
    """An input that has the value `default` until the browser gives it another."""
    return apply("input", default, options=name)


def with_input(formula: Live, name: str, value: Any) -> Array:
    """The formula with a fixed value in place of the input of this name."""
    made: dict[int, Any] = {}

    def rewritten(item: Any) -> Any:
        if isinstance(item, Formula) and id(item) not in made:
            inputs = tuple(map(rewritten, item.inputs))
            is_it = item.input_name == name
            made[id(item)] = lift(value) if is_it else Formula(item.operation, inputs, item.options)
        return made.get(id(item), item)

    return lift(rewritten(formula))


def _input(name: str) -> LiveArray:
    return apply("input", options=name)


X, T, IDS = _input("x"), _input("t"), _input("ids")
"""The points as they are this instant, edits that Python has not seen included."""
OWN_TEST = given("own_test", 0) > 0
"""Which of the points a person loaded or drew as test points."""
HOVERED = _input("hovered")
"""The index of the example under the pointer, or -1."""
POINTER, MOVED = _input("pointer"), _input("moved")
"""During a drag: where the held spot is, and how far it has come, in the panel's units.

All other inputs keep the values that they had when the drag began.
"""
GRID = _input("grid")
"""(k, 2): the positions at which a panel samples a shading, contours or a mosaic."""


def window(panel: str) -> LiveArray:
    """(left, right, bottom, top) of what a panel shows."""
    return _input(f"window:{panel}")


def pixel(panel: str) -> LiveArray:
    """The width and height of a pixel in a panel's units."""
    return _input(f"pixel:{panel}")


def cursor(panel: str) -> LiveArray:
    """Where the pointer hovers in a panel; NaN when it is elsewhere."""
    return given(f"cursor:{panel}", [np.nan, np.nan])


def kept(panel: str, size: int) -> LiveArray:
    """(size,): what a handle in this panel `keeps` of its last drag; NaN before the first."""
    return given(f"kept:{panel}", np.full(size, np.nan))


def projection(matrix: LiveArray) -> LiveArray:
    """The (3, 2) `matrix` that flattens a 3-D panel. A figure puts in the identity, to keep depth."""
    return apply("input", matrix, options="projection")


def count(values: LiveArray) -> LiveArray:
    """len(values)."""
    return apply("count", values)


def across(panel: str, samples: int = 400) -> LiveArray:
    """Evenly spaced positions from a panel's left edge to its right, to draw a curve through."""
    return np.linspace(window(panel)[0], window(panel)[1], samples)


def pairs(x: Any, y: Any) -> LiveArray:
    """Positions of shape (..., 2) from two coordinates, broadcast against each other."""
    return apply("stack", x, y, options=-1)


def region(planes: LiveArray, strict: Any, box: LiveArray) -> LiveArray:
    """The corners (k, 2) of the part of `box` where a·x + b·y + c >= 0 for all rows (a, b, c).

    Rows that are `strict` demand > 0. There are no corners if that part has no area.
    """
    return apply("region", planes, strict, box)


def shuffles(length: Live, times: Live, seed: int) -> LiveArray:
    """(times, length): what `RandomState(seed).permutation(length)` gives, call after call."""
    return apply("shuffles", length, times, seed)


def _reduction(name: str) -> Callable[..., Array]:
    def reduce(a: LiveArray, axis: int | None = None, *, keepdims: bool = False) -> LiveArray:
        return apply(name, a, options=(axis if axis is None else _fixed(axis, "An axis"), keepdims))

    return reduce


def _join(name: str) -> Callable[..., Array]:
    return lambda arrays, axis=0: apply(name, *arrays, options=_fixed(axis, "An axis"))


def _filled(value: bool) -> Callable[..., Array]:
    def fill(a: LiveArray, dtype: Any = None) -> LiveArray:
        boolean = holds_booleans(a) if dtype is None else np.dtype(dtype) == bool
        each = value if boolean else float(value)
        return apply("where", a, each, each)

    return fill


def _size(a: LiveArray, axis: int) -> LiveArray:
    if axis != 0:
        raise TypeError("On a formula, np.size takes only the axis 0.")
    return count(a)


# The NumPy functions that are not ufuncs, with the arguments that a formula can take.
_FUNCTIONS: dict[str, Callable[..., Array]] = {
    **DERIVED,
    **{name: _reduction(name) for name in REDUCTIONS},
    "where": lambda condition, x, y: apply("where", condition, x, y),
    "zeros_like": _filled(False),
    "ones_like": _filled(True),
    "stack": _join("stack"),
    "concatenate": _join("concatenate"),
    "linspace": lambda start, stop, num: apply("linspace", start, stop, options=_fixed(num, "A size")),
    "cumsum": lambda a: apply("cumsum", a),
    "argsort": lambda a, *, kind="stable": apply("argsort", a),
    "flatnonzero": lambda a: apply("flatnonzero", a),
    "size": _size,
    "searchsorted": lambda a, v, side="left": apply("searchsorted", a, v, options=side),
    "eigvalsh": lambda a: apply("eigvalsh", a),
}


@cache
def _accepts(name: str, positional: int, keywords: tuple[str, ...]) -> bool:
    try:
        inspect.signature(_FUNCTIONS[name]).bind(*[None] * positional, **dict.fromkeys(keywords))
    except TypeError:
        return False
    return True
