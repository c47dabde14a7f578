import math

import numpy as np
import pytest
from pytest import approx
from scipy.special import log_expit, softmax

from core.stability import PRECISIONS, cross_entropy_forms, softmax_forms


def stretches(form, precision):
    return [(each.gives, each.start, each.end) for each in form.breakdowns(precision, 1000)]


def test_the_naive_forms_fail_at_the_known_scores():
    naive, fused = cross_entropy_forms(1)
    assert np.isnan(naive([36.73, 36.74])).tolist() == [False, True]
    assert fused([40, -800]) == approx([4.248354e-18, 800], rel=1e-6, abs=0)
    assert np.isnan(softmax_forms()[0]([709, 710])).tolist() == [False, True]


@pytest.mark.parametrize("precision", PRECISIONS)
def test_the_breakdowns_follow_from_the_number_format(precision):
    info = np.finfo(precision)
    rounds_to_one = approx(-math.log(info.eps / 2), abs=1e-3)
    overflow, underflow = math.log(info.max), math.log(info.smallest_subnormal) - math.log(2)
    for t, (low, high) in ((1, ("inf", "NaN")), (0, ("NaN", "inf"))):
        assert stretches(cross_entropy_forms(t)[0], precision) == [
            (low, -1000, approx(-overflow, abs=1e-3)),
            (high, rounds_to_one, 1000),
        ]
    assert stretches(softmax_forms()[0], precision) == [
        ("NaN", -1000, approx(underflow, abs=1e-3)),
        ("NaN", approx(overflow, abs=1e-3), 1000),
    ]


@pytest.mark.parametrize("precision", PRECISIONS)
def test_the_fused_forms_are_right_everywhere_and_the_naive_ones_near_zero(precision):
    z, near = np.arange(-2000.0, 2001), np.arange(-4.0, 5)
    for (naive, fused), truth in (
        (cross_entropy_forms(1), lambda z: -log_expit(z)),
        (cross_entropy_forms(0), lambda z: -log_expit(-z)),
        (softmax_forms(), lambda z: np.full_like(z, softmax([2, 1, 0])[0])),
    ):
        assert fused(z, precision).dtype == naive(z, precision).dtype == precision
        assert fused(z, precision) == approx(truth(z), rel=1e-6, abs=1e-37)
        assert naive(near, precision) == approx(truth(near), rel=1e-4)
        assert fused.breakdowns(precision) == []
