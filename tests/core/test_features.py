"""Feature maps, the geometry of the lift, and train against test error."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from core import Dataset, Recipe, separability
from core.evaluation.overfitting import error_path
from core.features import FEATURES, expand, polynomial
from core.generators import generate, truth_table
from core.geometry.lifting import plane_frame, triangles, zero_crossings


@pytest.mark.parametrize("inputs", [1, 2])
@pytest.mark.parametrize("degree", range(1, 7))
def test_polynomials_match_sklearn(degree, inputs):
    x = np.random.RandomState(0).normal(size=(9, inputs))
    theirs = PolynomialFeatures(degree, include_bias=False).fit_transform(x)
    assert expand(x, polynomial(degree, inputs)) == approx(theirs)


def test_every_feature_at_one_point():
    values = expand(np.array([[2.0, -3.0]]), list(FEATURES.values()))[0]
    assert values == approx([2, -3, -6, 4, 9, 13, 0.9092974, -0.1411200])


@pytest.mark.parametrize(
    ("data", "third", "separable"),
    [
        (truth_table("xor"), "x1x2", True),
        (truth_table("xor"), "r2", False),  # on 0 and 1, a square is the input itself
        (generate("circles"), "r2", True),
        (generate("circles"), "x1x2", False),
    ],
)
def test_the_verdict_in_feature_space_comes_with_its_proof(data, third, separable):
    phi = expand(data.x, [FEATURES[name] for name in ("x1", "x2", third)])
    verdict = separability(Dataset(phi, data.t, data.classes))
    assert verdict.separable == separable
    if separable:
        assert ((verdict.theta[0] + phi @ verdict.theta[1:] >= 0) == data.t).all()
    else:
        for t in (0, 1):
            shares = verdict.shares * (data.t[verdict.support] == t)
            assert shares.min() >= 0 and shares.sum() == approx(1)
            assert shares @ phi[verdict.support] == approx(verdict.witness)


@given(st.integers(-9, 9), st.tuples(*[st.integers(-2, 2)] * 3).filter(any))
def test_a_planes_frame_lies_in_it_however_it_stands(offset, normal):
    normal = np.array(normal, float)
    foot, axes = plane_frame(np.array(float(offset)), normal)
    assert foot @ normal + offset == approx(0, abs=1e-12)
    assert axes @ axes.T == approx(np.eye(2))
    assert np.r_[axes @ normal, axes @ foot] == approx(0, abs=1e-12)


def test_the_cut_through_a_bowl_is_a_whole_circle():
    steps = np.linspace(-2, 2, 60)
    grid = np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2)
    start, end = zero_crossings(grid, np.sum(grid**2, axis=1) - 1.5**2, triangles(60))
    assert np.linalg.norm(np.vstack([start, end]), axis=1) == approx(1.5, abs=1e-3)
    assert np.linalg.norm(end - start, axis=1).sum() == approx(2 * np.pi * 1.5, rel=1e-3)


def error_rates(data, is_test, degree, recipe):
    return error_path(data, is_test, degree, recipe, [recipe.alpha])[recipe.alpha]


@pytest.mark.parametrize(("degree", "alpha"), [(1, 1e-2), (3, 1e-3), (6, 1e-6), (6, 1e-3)])
def test_error_rates_match_sklearn(degree, alpha):
    data, is_test = generate("circles", 200, 0.8, 12), np.arange(200) % 6 < 2
    logistic = LogisticRegression(
        C=1 / (2 * (~is_test).sum() * alpha), solver="newton-cholesky", tol=1e-12
    )
    theirs = make_pipeline(PolynomialFeatures(degree, include_bias=False), StandardScaler(), logistic)
    wrong = theirs.fit(data.x[~is_test], data.t[~is_test]).predict(data.x) != data.t
    ours = error_rates(data, is_test, degree, Recipe("cross_entropy", "l2", alpha, standardize=True))
    assert ours == approx((wrong[~is_test].mean(), wrong[is_test].mean()))


def test_microchips_give_their_published_accuracy(published):
    table = np.loadtxt(published("ex2data2.txt"), delimiter=",")
    data = Dataset.of_classes(table[:, :2], table[:, 2])
    train, test = error_rates(data, np.zeros(118, bool), 6, Recipe("cross_entropy", "l2", 1 / 236))
    assert 1 - train == approx(0.831, abs=5e-4) and np.isnan(test)


@pytest.mark.parametrize("penalty", ["l1", "l2"])
def test_a_path_of_errors_is_that_of_separate_solves(penalty):
    data, is_test = generate("circles", 200, 0.8, 12), np.arange(200) % 6 < 2
    recipes = [Recipe("cross_entropy", penalty, 10.0**-k, standardize=True) for k in range(8)]
    path = error_path(data, is_test, 6, recipes[0], [recipe.alpha for recipe in recipes])
    assert path == {recipe.alpha: error_rates(data, is_test, 6, recipe) for recipe in recipes}
    assert len(set(path.values())) > 4


@pytest.mark.parametrize("penalty", ["l1", "l2"])
def test_rounding_does_not_decide_the_errors_of_an_optimum_at_zero(penalty):
    """No line helps on XOR, so every score is 0, which is the positive class."""
    corners = np.array([[0.1, 0.3], [0.1, 0.7], [0.8, 0.3], [0.8, 0.7]])
    data = Dataset.of_classes(np.vstack([corners, corners, corners]), [0, 1, 1, 0] * 2 + [1] * 4)
    recipe = Recipe("cross_entropy", penalty, standardize=True)
    path = error_path(data, np.arange(12) >= 8, 1, recipe, [1.0, 1e-3, 1e-7])
    assert set(path.values()) == {(0.5, 0.0)}
