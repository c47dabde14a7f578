"""NumPy functions that a formula can use though the browser lacks them: each is made of others."""

from collections.abc import Callable
from typing import Any

import numpy as np

from core.arrays import Array, LiveArray


def _clip(a: LiveArray, a_min: Any, a_max: Any) -> LiveArray:
    raised = a if a_min is None else np.maximum(a, a_min)
    return raised if a_max is None else np.minimum(raised, a_max)


def _sorted(a: LiveArray) -> LiveArray:
    flat = a.ravel()
    return flat[np.argsort(flat)]


def _median(a: LiveArray) -> LiveArray:
    ordered = _sorted(a)
    middle = (np.size(ordered, 0) - 1) / 2
    median = (1.0 * ordered[np.floor(middle)] + ordered[np.ceil(middle)]) / 2
    return np.where(np.isnan(1.0 * ordered[-1]), np.nan, median)


def _unique(a: LiveArray) -> LiveArray:
    ordered = _sorted(a)
    is_new = (ordered[1:] != ordered[:-1]) & (ordered[:-1] == ordered[:-1])  # NaN counts once
    return np.concatenate([ordered[:1], ordered[1:][is_new]])


DERIVED: dict[str, Callable[..., Array]] = {
    "any": lambda a, axis=None, *, keepdims=False: np.sum(a != 0, axis, keepdims=keepdims) > 0,
    "all": lambda a, axis=None, *, keepdims=False: np.sum(a == 0, axis, keepdims=keepdims) == 0,
    "clip": _clip,
    "count_nonzero": lambda a: np.sum(a != 0),
    "ptp": lambda a, axis=None: np.max(a, axis) - np.min(a, axis),
    "std": lambda a: np.sqrt(np.mean((a - np.mean(a)) ** 2)),
    "median": _median,
    "unique": _unique,
}
"""By NumPy's name, with the arguments that a formula can take."""
