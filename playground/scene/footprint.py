"""How much memory a value keeps alive, and a cache of scenes and results that is limited by that."""

import gc
import sys
from collections.abc import Callable
from functools import wraps
from threading import Condition
from types import FunctionType, ModuleType
from typing import ParamSpec, TypeVar

import numpy as np
from cachetools import LRUCache, cached

from playground.scene.kinds import Field

P = ParamSpec("P")
T = TypeVar("T")

_SHARED = (type, FunctionType, ModuleType, np.ufunc, Field)
"""Kinds of object that live as long as the process does, whatever a cache holds."""


def footprint(value: object) -> int:
    """The bytes of a value and of all that it refers to. What it refers to twice counts once."""
    seen: set[int] = set()
    total, waiting = 0, [value]
    while waiting:
        fresh = {id(each): each for each in waiting if id(each) not in seen}
        seen.update(fresh)
        found = [each for each in fresh.values() if not isinstance(each, _SHARED)]
        total += sum(map(sys.getsizeof, found))
        # An array that is a view keeps its whole base alive.
        waiting = gc.get_referents(*found) + [a.base for a in found if type(a) is np.ndarray]
    return total


def cached_within(megabytes: float) -> Callable[[Callable[P, T]], Callable[P, T]]:
    """Keep as many of a function's latest results as fit in so much memory, with their arguments."""

    def decorate(function: Callable[P, T]) -> Callable[P, T]:
        @cached(LRUCache(1e6 * megabytes, lambda entry: entry[1]), condition=Condition())
        def with_size(*args: P.args, **kwargs: P.kwargs) -> tuple[T, int]:
            result = function(*args, **kwargs)
            return result, footprint((args, kwargs, result))

        return wraps(function)(lambda *args, **kwargs: with_size(*args, **kwargs)[0])

    return decorate
