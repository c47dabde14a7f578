"""The step of Newton's method under L1."""

import numpy as np
import pytest
from pytest import approx
from sklearn.linear_model import LassoLars

from core.solving.lasso import Bowl, RootBowl, lasso_minimum


@pytest.mark.parametrize("alpha", [1e-3, 0.03, 0.5])
@pytest.mark.parametrize("seed", range(5))
def test_from_any_signs_both_forms_reach_sklearns_lasso(seed, alpha):
    random = np.random.RandomState(seed)
    x = random.normal(size=(30, 12)) + 2 * random.normal(size=(30, 1))
    t, start = random.normal(size=30), random.normal(size=12) * random.randint(2, size=12)
    fit = LassoLars(alpha).fit(x[:, 1:], t)
    x[:, 0], theirs = 1, np.r_[fit.intercept_, fit.coef_]
    for bowl in Bowl(x.T @ x / 30), RootBowl(x / np.sqrt(30)):
        ours = lasso_minimum(bowl, (x @ start - t) @ x / 30, alpha * np.sign(np.arange(12)), start)
        assert ours == approx(theirs, abs=1e-9)
        assert np.array_equal(ours == 0, np.abs(theirs) < 1e-12)


def test_the_quick_form_gives_up_on_features_that_are_almost_copies():
    x = np.column_stack([np.ones(3), 1 + 1e-7 * np.arange(3)])
    assert lasso_minimum(Bowl(x.T @ x), np.ones(2), np.array([0, 0.1]), np.ones(2)) is None
