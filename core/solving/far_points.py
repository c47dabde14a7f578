"""Separability where a few points lie very far from the rest, as a typing slip can put them.

In units of the whole data's spread, the rest are then one dot. Here the units are those of the rest.
"""

import numpy as np

from core.arrays import Array, with_ones
from core.losses import sign_of
from core.solving.nonnegative import nonnegative_least_squares

FAR = 1e4
"""A point is far if it is so many typical distances from the middle."""


def typical_distances(x: Array) -> Array:
    """For each centred input, the median of its sizes that are not 0."""
    sizes = [column[column > 0] for column in np.abs(x).T]
    return np.array([np.quantile(each, 0.5, method="lower") if len(each) else 1.0 for each in sizes])


def pulls(x: Array) -> Array:
    """For each centred example, the factor that brings it within `FAR`: 1 unless it is far."""
    factors: Array = FAR / np.maximum(np.abs(x / typical_distances(x)).max(axis=1), FAR)
    return factors


def nearest_mix(x: Array, positive: Array) -> tuple[Array, Array]:
    """Shares that bring the classes' hulls together, and a direction that parts them if they cannot.

    Each example demands s (1, x)·θ > 0. Scaling its row to length 1 changes no demand, and leaves no
    row far from the others.
    """
    units = typical_distances(x)
    rows = with_ones(x / units) * sign_of(positive)[:, None]
    lengths = np.linalg.norm(rows, axis=1)
    rows = rows / lengths[:, None]
    system = np.vstack([rows.T, np.ones(len(x))])
    mix = nonnegative_least_squares(system, np.eye(len(system))[-1])
    return class_shares(mix / lengths, positive), (mix @ rows)[1:] / units


def class_shares(amounts: Array, positive: Array) -> Array:
    """Each example's amount, as a share of its class's total."""
    totals = np.where(positive, amounts @ positive, amounts @ ~positive)
    return amounts / np.where(totals > 0, totals, 1.0)
