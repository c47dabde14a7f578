"""Convex sets: hulls in data space, and the cone of feasible weights in weight space."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product

import numpy as np

from core.arrays import Array, LiveArray, with_ones
from core.dataset import Dataset
from core.losses import sign_of
from core.rounding import ROUNDING, tidy
from core.scaling import Scaling, whiten
from core.solving.separation import separability, tidy_separator
from core.work import spend

HAIR = 1e-6
"""A constraint is ignored if it would cut off less than this fraction of the box."""


def corners_of(box: Iterable[float]) -> Array:
    """(4, 2): the corners of a box (left, right, bottom, top), in order round it."""
    left, right, bottom, top = box
    return np.array([(left, bottom), (right, bottom), (right, top), (left, top)])


def blend(a: LiveArray, b: LiveArray, share: LiveArray | float) -> LiveArray:
    """The point that lies `share` of the way from `a` to `b`."""
    sizes = (share != 1) * np.abs(a) + np.abs(share * b)  # 1 - share has the rounding error of 1
    return tidy((1 - share) * a + share * b, ROUNDING * sizes)


def constraints(data: Dataset) -> Array:
    """Rows s·(1, x). Example i is right when row i · θ > 0, or = 0 if it is positive."""
    return with_ones(data.x) * sign_of(data.t)[:, None]


def hull(at: Array) -> Array:
    """The corners of the convex hull of (n, 2), anticlockwise: two for a segment, one for a spot."""
    spend(100 + 3 * len(at))
    ordered = np.unique(at, axis=0).tolist()

    def chain(points: list[list[float]]) -> list[list[float]]:
        kept: list[list[float]] = []
        for x, y in points:
            while len(kept) > 1:
                (ax, ay), (bx, by) = kept[-2:]
                if (bx - ax) * (y - ay) > (by - ay) * (x - ax):
                    break
                kept.pop()
            kept.append([x, y])
        return kept[:-1]

    return np.array(chain(ordered) + chain(ordered[::-1]) or ordered).reshape(-1, 2)


def feasible_weights(data: Dataset) -> Array | None:
    """Weights with s·z >= 1 on every example, or None. Two classes get the widest margin."""
    if data.t.min() != data.t.max():
        return separability(data).theta
    w = 2 / Scaling.standard(data.x).spread
    sign = sign_of(data.t[0])
    theta = np.concatenate([[sign * (1 - (sign * data.x @ w).min())], w])
    return tidy_separator(theta, constraints(data))


def feasible_prefix(data: Dataset) -> tuple[int, Array]:
    """How many examples, taken in order, leave some weights feasible, and such weights."""
    count = len(data)
    if (theta := feasible_weights(data)) is None:
        count = bisect_left(
            range(1, count), True, key=lambda k: feasible_weights(data.rows(slice(k))) is None
        )
        theta = feasible_weights(data.rows(slice(count)))
    assert theta is not None  # one example can always be satisfied
    return count, theta


def rounded(theta: Array, data: Dataset) -> Array:
    """Feasible weights, rounded to few digits while the smallest s·z keeps 80% of its value."""
    rows = constraints(data)
    shorter = (np.array([float(f"{w:.{digits}g}") for w in theta]) for digits in range(2, 17))
    return next((each for each in shorter if (rows @ each).min() > 0.8 * (rows @ theta).min()), theta)


def has_corner(data: Dataset) -> bool:
    """Whether the cone comes to a point. If not, some change of the weights changes no score."""
    return bool(whiten(data.x)[1].shape[1] == data.x.shape[1])


def cut_polygon(corners: Array, scores: Array, kept: Array) -> Array:
    """Cut a flat convex polygon (k, d) where a linear score is 0, and return the side that is kept.

    `scores` (k,) are the scores of the corners, and `kept` (k,) says which corners stay.
    """
    following = np.arange(1 - len(corners), 1)  # each corner's next one; np.roll is far slower
    fall = scores - scores[following]
    share = np.divide(scores, fall, out=np.zeros_like(scores), where=fall != 0).clip(0, 1)
    crossings = corners + share[:, None] * (corners[following] - corners)
    stays = np.array([kept, kept != kept[following]]).T
    side: Array = np.array([corners, crossings]).swapaxes(0, 1)[stays]
    return side


def clip(polygon: Array, rows: Array, slack: float) -> Array:
    """The part of a flat convex polygon (k, d) where `rows` · θ >= -slack, with corners in order."""
    passed = 0
    while passed < len(polygon):
        scores = rows @ polygon[passed]
        if scores.min() >= -slack:
            passed += 1
            continue
        here = polygon @ rows[scores.argmin()]
        kept = here >= -slack
        kept[: passed + 1] = np.arange(passed + 1) < passed  # corners already checked stay as they were
        polygon = cut_polygon(polygon, here, kept)
    return polygon


@dataclass(frozen=True, eq=False)
class Cone:
    """The feasible weights within a box: all that lies between the origin and the `lids`.

    Triangles are (k, 3, 3), and run anticlockwise when seen from outside.
    """

    lids: Array
    """Triangles that cover where the cone leaves the box."""
    walls: Array
    """Triangles whose first corner is the origin."""
    owners: Array
    """For each wall, the example that scores 0 on it."""
    edges: Array
    """(k, 3): the far ends of the rays along which two walls meet."""
    rims: Array
    """(k, 2, 3): the sides of the lids, each from one end to the other."""


def cone(data: Dataset, low: Array, high: Array) -> Cone:
    """The cone of separable data with two features, in a box that has the origin inside it."""
    size = high - low
    rows = constraints(data) * size
    rows /= np.linalg.norm(rows, axis=1, keepdims=True)
    lids, rims = [], []
    for axis, (outward, end) in product(range(3), ((-1, low), (1, high))):
        square = np.array([(0, 0, 0), (0, 1, 0), (0, 1, 1), (0, 0, 1)])[::outward]
        face = low / size + np.roll(square, axis, axis=1)
        face[:, axis] = end[axis] / size[axis]
        lid = clip(face, rows, HAIR)
        lid = lid[np.abs(lid - np.roll(lid, 1, axis=0)).max(axis=1) > HAIR]
        if len(lid) > 2:
            lids += [lid[[0, i, i + 1]] for i in range(1, len(lid) - 1)]
            rims += list(np.stack([lid, np.roll(lid, -1, axis=0)], axis=1))
    sides = np.reshape(rims, (-1, 2, 3))
    owners = np.array([np.argmin(rows @ side.mean(axis=0)) for side in sides], dtype=int)
    walled = np.einsum("kd,kd->k", rows[owners], sides.mean(axis=1)) < HAIR
    ends, owners = sides[walled], owners[walled]
    walls = np.stack([np.zeros_like(ends[:, 0]), ends[:, 1], ends[:, 0]], axis=1)
    # The box's own edges may cut one wall in pieces. A ray between two pieces is not an edge.
    following = [np.abs(ends[:, 0] - end).sum(axis=1).argmin() for end in ends[:, 1]]
    bends = np.abs(rows[owners] - rows[owners[following]]).max(axis=1) > HAIR
    triangles = np.reshape(lids, (-1, 3, 3))
    return Cone(triangles * size, walls * size, owners, ends[bends, 1] * size, sides * size)
