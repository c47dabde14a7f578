"""The table of operations that a formula may use, each with its meaning in NumPy.

web/math/ has the same operations under the same names. Every value is an array of floats or of
booleans; whole numbers, such as counts and indices, are held as floats.
"""

import itertools
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import expit

from core.arrays import Array
from core.geometry.convex_sets import corners_of, cut_polygon

Booleans = tuple[bool, ...]
"""For each input of an operation, whether it holds booleans."""


@dataclass(frozen=True)
class Operation:
    """One step that both the browser and the evaluator can take."""

    compute: Callable[[Sequence[Array], Any], ArrayLike]
    """The result, given the inputs and the options."""
    gives_booleans: Callable[[Booleans], bool] = lambda booleans: False
    """Whether the result holds booleans. Raises TypeError for inputs that the operation refuses."""


def _ufunc_gives_booleans(ufunc: np.ufunc, booleans: Booleans) -> bool:
    given = [np.dtype(bool if boolean else float) for boolean in booleans]
    try:
        result = ufunc.resolve_dtypes((*given, None))[-1]
    except TypeError:
        result = None
    # From booleans alone NumPy can also make float16 or int8, which round and overflow differently.
    if result is None or result.name not in ("bool", "float64"):
        raise TypeError(
            f"A formula cannot apply {ufunc.__name__} to booleans. Make them numbers first: 1.0 * a."
            if all(booleans)
            else f"A formula can apply {ufunc.__name__} only to booleans. Compare first: a != 0."
        )
    return result.name == "bool"


def _ufunc(ufunc: np.ufunc) -> Operation:
    return Operation(lambda inputs, _: ufunc(*inputs), partial(_ufunc_gives_booleans, ufunc))


def _reduction(function: Callable[..., Array]) -> Operation:
    def compute(inputs: Sequence[Array], options: tuple[int | None, bool]) -> Array:
        return function(inputs[0], axis=options[0], keepdims=options[1])

    return Operation(compute, lambda booleans: booleans[0] and function in (np.max, np.min))


def _mean(values: Array, axis: int | None, keepdims: bool) -> Array:
    """`np.mean`, without its warning that the mean of nothing is NaN."""
    count = values.size if axis is None else values.shape[axis]
    return np.asarray(np.sum(values, axis, keepdims=keepdims) / np.float64(count))


def _like_first(booleans: Booleans) -> bool:
    return booleans[0]


def _whole(values: Array) -> Array:
    if not np.all(np.isfinite(values) & (values == np.floor(values))):
        raise IndexError(f"An index must be a whole number, not {values}.")
    return values.astype(int)


def _index(inputs: Sequence[Array], plan: Sequence[str | int]) -> Array:
    """`Formula.__getitem__` describes the plan."""
    given = iter(inputs[1:])
    key: list[Any] = []
    for part in plan:
        if part in ("new", "rest"):
            key.append(None if part == "new" else ...)
        elif part in ("take", "mask"):
            key.append(_whole(next(given)) if part == "take" else next(given))
        else:
            start, stop = (None if np.isnan(end) else _whole(end) for end in (next(given), next(given)))
            key.append(slice(start, stop, part))
    picked: Array = inputs[0][tuple(key)]
    return picked


def _has_area(corners: Array) -> bool:
    """Whether a polygon is wider than the rounding of its own corners."""
    p, q = corners[1:-1] - corners[:1], corners[2:] - corners[:1]
    area = np.sum(p[:, 0] * q[:, 1] - p[:, 1] * q[:, 0])
    rounding = np.sum(np.prod(np.abs(p) + np.abs(q) + np.abs(corners[:1]), axis=1))
    return bool(abs(area) > 1e-14 * rounding)


def _region(inputs: Sequence[Array], _: None) -> Array:
    """See `formula.region`."""
    planes, strict, box = inputs
    planes, corners = planes.reshape(-1, 3), corners_of(box)
    for a, b, c in planes:
        if not np.all((scores := a * corners[:, 0] + b * corners[:, 1] + c) >= 0):
            corners = cut_polygon(corners, scores, scores > 0)
    impossible = np.any(np.logical_and(strict, ~planes.any(axis=1)))  # a row that says 0 > 0
    return corners if _has_area(corners) and not impossible else np.empty((0, 2))


def _shuffles(inputs: Sequence[Array], _: None) -> Array:
    """See `formula.shuffles`."""
    length, times, seed = (int(_whole(each)) for each in inputs)
    random = np.random.RandomState(seed)
    return np.reshape([random.permutation(length) for _ in range(times)], (times, length))


def _eigenvalues(inputs: Sequence[Array], _: None) -> Array:
    """Of one symmetric matrix. They are NaN if an entry is not finite."""
    matrix = inputs[0]
    if matrix.ndim != 2 or len(matrix) != matrix.shape[1]:
        raise ValueError(f"A matrix of shape {matrix.shape} has no eigenvalues.")
    return np.linalg.eigvalsh(matrix) if np.isfinite(matrix).all() else np.full(len(matrix), np.nan)


def _loop(inputs: Sequence[Array], options: Sequence[Any]) -> Array:
    """See `loop.repeat`, which also describes the options."""
    steps, following, going, keep, record = options
    slots: dict[int, Array] = dict(enumerate(inputs))

    def value(slot: int) -> Array:
        if slot not in slots:
            name, operands, own, boolean = steps[slot - len(inputs)]
            result = OPERATIONS[name].compute([value(each) for each in operands], own)
            slots[slot] = np.asarray(result, dtype=bool if boolean else float)
        return slots[slot]

    rows = []
    for rounds in itertools.count():
        is_last = not (rounds < inputs[0] and value(going))
        if is_last or value(keep):
            rows.append(value(record).ravel())
        if is_last:
            break
        state = [value(slot) for slot in following]
        if any(new.shape != old.shape for new, old in zip(state, inputs[1:], strict=False)):
            raise ValueError("A loop's state must keep its shapes.")
        slots = dict(enumerate([inputs[0], *state, *inputs[1 + len(state) :]]))
    return np.array(rows)


_DEAR_UFUNCS: tuple[np.ufunc, ...] = (
    *(np.power, np.hypot, np.sin, np.cos, np.arctan2, np.tanh, expit),
    *(np.exp, np.expm1, np.log, np.log2, np.log10, np.log1p, np.logaddexp),
)
_UFUNCS: tuple[np.ufunc, ...] = (
    *(np.add, np.subtract, np.multiply, np.divide, np.floor_divide, np.remainder, np.matmul),
    *(
        np.negative,
        np.absolute,
        np.sign,
        np.maximum,
        np.minimum,
        np.floor,
        np.ceil,
        np.rint,
        np.spacing,
    ),
    *(np.square, np.sqrt, *_DEAR_UFUNCS),
    *(np.less, np.less_equal, np.greater, np.greater_equal, np.equal, np.not_equal),
    *(np.isfinite, np.isnan, np.bitwise_and, np.bitwise_or, np.bitwise_xor, np.invert),
)
DEAR = {ufunc.__name__ for ufunc in _DEAR_UFUNCS}
"""The operations that take several times as long as a sum."""
REDUCTIONS = ("sum", "mean", "prod", "max", "min", "argmax", "argmin")

OPERATIONS: dict[str, Operation] = {
    **{ufunc.__name__: _ufunc(ufunc) for ufunc in _UFUNCS},
    **{name: _reduction(_mean if name == "mean" else getattr(np, name)) for name in REDUCTIONS},
    "where": Operation(lambda inputs, _: np.where(*inputs), lambda booleans: all(booleans[1:])),
    "index": Operation(_index, _like_first),
    "reshape": Operation(lambda inputs, sizes: inputs[0].reshape(sizes), _like_first),
    "transpose": Operation(lambda inputs, _: inputs[0].T, _like_first),
    "stack": Operation(lambda inputs, axis: np.stack(np.broadcast_arrays(*inputs), axis), all),
    "concatenate": Operation(lambda inputs, axis: np.concatenate(inputs, axis), all),
    "linspace": Operation(lambda inputs, num: np.linspace(inputs[0], inputs[1], num)),
    "cumsum": Operation(lambda inputs, _: np.cumsum(inputs[0])),
    "argsort": Operation(lambda inputs, _: np.argsort(inputs[0], kind="stable")),
    "flatnonzero": Operation(lambda inputs, _: np.flatnonzero(inputs[0])),
    "count": Operation(lambda inputs, _: inputs[0].shape[0]),
    "searchsorted": Operation(lambda inputs, side: np.searchsorted(inputs[0], inputs[1], side)),
    "eigvalsh": Operation(_eigenvalues),
    "shuffles": Operation(_shuffles),
    "region": Operation(_region),
    "loop": Operation(_loop),
}
REPEATABLE = {
    *(ufunc.__name__ for ufunc in _UFUNCS),
    *("sum", "mean", "prod", "max", "min"),
    *("where", "index", "reshape", "transpose", "stack", "concatenate"),
}
"""The operations that a loop may apply to its state. Their shapes cannot change from round to round."""
