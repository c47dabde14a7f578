"""Support vectors: the training points that hold an SVM's or an SVR's fit in place."""

import numpy as np

from core.arrays import Array, LiveArray
from core.losses import sign_of
from playground.charts.live import LiveFit
from playground.charts.live_run import NEW_COST
from playground.stage.text import Words, either, number

NEAR = 0.02
"""Weights stand for the optimum while their cost is within this share of its cost."""
ROUNDING = 1e-6
"""The share of a margin's or a tube's width within which a point is on its edge."""


def circled(fit: LiveFit) -> LiveArray:
    """(n,): the training points on or past the margin, or on or outside the tube.

    Descent only hovers about the optimum, and so leaves points on either side of an edge that they
    are on. Near the optimum the optimum itself decides, which gives the true support vectors.
    """
    z, best = fit.z[:, 0], fit.experiment.best
    if best:
        z = np.where(_near_optimum(fit), fit.design @ best.theta, z)
    if fit.loss.margin is not None:
        past = sign_of(fit.t) * z <= (1 + ROUNDING) * fit.loss.margin
    else:
        past = np.abs(z - fit.t) >= (1 - ROUNDING) * (fit.loss.tube or 0.0)
    return past & fit.is_training


def circled_key(fit: LiveFit) -> Words:
    """What the rings mean, and how many there are."""
    count = number(np.sum(circled(fit)), style="whole")
    where = "on or outside the tube" if fit.loss.margin is None else "on or past their margin"
    return either(
        _near_optimum(fit),
        ["Rings mark the training points (", count, f") that are {where}."],
        ["Rings mark the support vectors (", count, f"), which are {where}."],
    )


def _near_optimum(fit: LiveFit) -> LiveArray | bool:
    best = fit.experiment.best
    if not best or best.cost <= ROUNDING**2:  # many weights cost nothing, and no point holds them
        return False
    near: Array = (fit.cost <= (1 + NEAR) * best.cost) & ~NEW_COST
    return near
