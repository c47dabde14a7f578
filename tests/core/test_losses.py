"""Every registered loss and every model, against finite differences and at extreme scores."""

import numpy as np
import pytest
from pytest import approx

from core import Recipe
from core.generators import generate
from core.losses import CROSS_ENTROPY, LOSSES
from core.objective import Objective

every_loss = pytest.mark.parametrize("loss", LOSSES.values(), ids=list(LOSSES))
ONE_HOT = np.eye(3)[np.arange(60) % 3]


def differences(f, at, h=1e-6):
    nudges = h * np.eye(at.size).reshape(-1, *at.shape)
    return np.reshape([(f(at + d) - f(at - d)) / (2 * h) for d in nudges], at.shape)


@every_loss
def test_slope_matches_differences(loss):
    z = np.random.RandomState(0).normal(0, 3, ONE_HOT.shape)
    numeric = differences(lambda at: loss.value(at, ONE_HOT).sum(), z)
    assert loss.slope(z, ONE_HOT) == approx(numeric, abs=1e-6)
    if loss.curvature:
        bend = differences(lambda at: loss.slope(at, ONE_HOT).sum(), z)
        assert loss.curvature(z, ONE_HOT) == approx(bend, abs=1e-6)
        assert bend.max() <= loss.stiffness + 1e-6
    if loss.pieces:
        lines = [a * z + c for a, c in loss.pieces(ONE_HOT)]
        assert np.max([0 * z, *lines], axis=0) == approx(loss.value(z, ONE_HOT))


@every_loss
@pytest.mark.filterwarnings("error")
def test_extreme_scores_stay_finite(loss):
    z = np.random.RandomState(0).choice([-1e9, -800, -40, 0, 40, 800, 1e9], ONE_HOT.shape)
    assert np.isfinite(loss.slope(z, ONE_HOT)).all()
    assert np.isfinite(loss.value(z, ONE_HOT)).all() and (loss.value(z, ONE_HOT) >= 0).all()


def test_cross_entropy_is_not_clipped():
    values = CROSS_ENTROPY.value(np.array([40.0, -800.0]), np.ones(2))
    assert values == approx([4.248354e-18, 800], rel=1e-6, abs=0)


@pytest.mark.parametrize("penalty", ["none", "l2", "l1"])
@pytest.mark.parametrize(
    ("name", "choices"),
    [
        ("moons", {"loss": "hinge", "standardize": True}),
        ("moons", {"loss": "cross_entropy", "hidden": 3}),
        ("moons", {"loss": "logistic_squared", "hidden": 3, "activation": "relu"}),
        ("clusters", {"loss": "cross_entropy"}),
        ("clusters", {"loss": "cross_entropy", "multiclass": "ovo"}),
        ("correlated", {"loss": "epsilon_insensitive", "bias": False}),
    ],
)
def test_gradient_matches_differences(name, choices, penalty):
    objective = Objective(generate(name), Recipe(penalty=penalty, alpha=0.1, **choices))
    theta = np.random.RandomState(1).normal(size=objective.model.size)
    assert objective.gradient(theta) == approx(differences(objective.cost, theta), abs=1e-7)
