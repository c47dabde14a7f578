"""How many digits to print, so that working a printed formula out by hand gives the printed result.

Each function tries every count in `CHOICES`, along a new last axis, and takes the first that is enough.
Like the losses, they have no branches, so they also run on formulas and follow a drag.
"""

from collections.abc import Callable

import numpy as np

from core.arrays import Array, LiveArray

USUAL = 3
"""The significant digits of a number from which nothing is worked out."""
CHOICES = np.arange(USUAL, 16.0)
FEW_POINTS = 30
"""With no more points than this, a person may well check each one's score."""
WHOLE_BELOW = 1e6
"""A smaller number is printed with all of its whole part."""


def last_place(value: LiveArray, digits: LiveArray | int) -> LiveArray:
    """What a 1 in the last printed digit is worth: 0.01 for 3.14159 at three digits."""
    size = np.abs(value) + 1e-200
    place = 10.0 ** (np.floor(np.log10(size)) + 1 - digits)
    worth: Array = np.where(size < WHOLE_BELOW, np.minimum(place, 1.0), place)
    return worth


def printed(value: LiveArray, digits: LiveArray | int) -> LiveArray:
    """The number that a reader sees."""
    place = last_place(value, digits)
    return np.rint(value / place) * place


def slips(values: LiveArray) -> LiveArray:
    """(..., choices): how far each value is from what is printed of it."""
    each = values[..., None]
    slip = np.abs(printed(each, CHOICES) - each)
    return np.where(slip > 1e-15 * np.abs(each), slip, 0.0)


def digits_for(results: LiveArray, errors: LiveArray, shown: LiveArray | int = USUAL) -> LiveArray:
    """The fewest digits whose `errors` (..., choices) change no result that has `shown` digits."""
    # A result that comes out as a half by hand could go either way, so that counts as a change.
    exact, errors = results[..., None], errors * (1 + 1e-6)
    change = printed(exact + errors, shown) - printed(exact - errors, shown)
    allowed = np.where(exact == 0, 10.0**-shown, 0.05 * last_place(exact, shown))
    return _fewest(_any_of_each_choice(change > allowed))


def digits_for_products(
    a: LiveArray, b: LiveArray, results: LiveArray, shown: LiveArray | int = USUAL
) -> LiveArray:
    """The digits for `a` and `b`, where `results` are the sums of `a * b` along the last axis."""
    errors = slips(a) * np.abs(b)[..., None] + np.abs(a)[..., None] * slips(b)
    return digits_for(results, np.sum(errors, axis=-2), shown)


def digits_for_sum(
    a: LiveArray, b: LiveArray, results: LiveArray, shown: LiveArray | int = USUAL
) -> LiveArray:
    """The digits for `a` and `b`, where `results` are `a + b`."""
    return digits_for(results, slips(a) + slips(b), shown)


def digits_to_get(
    results: LiveArray, shown: LiveArray | int, work: Callable[..., Array], *givens: Array
) -> LiveArray:
    """The fewest digits for the `givens`, so that `work` on them as printed rounds to the `results`.

    `work` gets and returns arrays with a last axis of choices. By hand, a half is rounded up.
    """
    exact = results[..., None]
    by_hand = work(*(printed(each[..., None], CHOICES) for each in givens))
    miss = np.abs(printed(by_hand * (1 + 1e-11), shown) - printed(exact * (1 + 1e-11), shown))
    allowed = np.where(exact == 0, 10.0**-shown, last_place(exact, shown) / 20)
    is_too_few = _any_of_each_choice(~(miss < allowed))
    # A printed half could go either way.
    for each in givens:
        is_half = slips(each) > 0.499 * last_place(each[..., None], CHOICES)
        is_too_few = is_too_few | _any_of_each_choice(is_half)
    return _fewest(is_too_few)


def digits_that_agree(exact: LiveArray, by_hand: LiveArray) -> LiveArray:
    """The most digits, from four down to two, in whose last `by_hand` is off by 1 at most."""
    slip = np.abs(by_hand - exact)
    digits: Array = 2.0 + (slip <= last_place(exact, 3)) + (slip <= last_place(exact, 4))
    return digits


def digits_for_weights(
    theta: LiveArray, design: LiveArray, z: LiveArray, threshold: float | None
) -> LiveArray:
    """The digits for weights whose scores on the rows of `design` are `z` (n,).

    No point changes its side of the `threshold`. Each of a few points keeps four digits of its score,
    give or take 1 in the last. Many points keep three digits of their scores' range.
    """
    largest = np.max(np.concatenate([np.abs(z), [0.0]]))
    span = np.clip(4 * np.std(z), 1e-3 * largest, largest)
    allowed = np.minimum(last_place(span, USUAL), last_place(largest, USUAL)) / 2
    each = np.minimum(allowed, last_place(_smallest_size(z), USUAL + 1) / 2)
    allowed = np.where(np.size(z, 0) <= FEW_POINTS, each, allowed)
    if threshold is not None:
        allowed = np.minimum(allowed, _smallest_size(z - threshold) / 2)
    reach = np.max(np.concatenate([np.abs(design), np.zeros_like(theta)[None]]), axis=0)
    return _fewest(reach @ slips(theta) > allowed)


def _smallest_size(values: LiveArray) -> LiveArray:
    """The size of the value that is nearest to 0 without being 0."""
    smallest: Array = np.min(np.concatenate([np.where(values == 0, 1e300, np.abs(values)), [1e300]]))
    return smallest


def _any_of_each_choice(flags: LiveArray) -> LiveArray:
    """(choices,): whether any of the `flags` (..., choices) is set."""
    found: Array = np.any(flags.reshape(-1, len(CHOICES)), axis=0)
    return found


def _fewest(is_too_few: LiveArray) -> LiveArray:
    """The first of the `CHOICES` that is not too few, or else the last."""
    fewest: Array = np.min(np.where(is_too_few, CHOICES[-1], CHOICES))
    return fewest
