"""Small cases whose answers are known, each standing for a kind of fault."""

import math

import numpy as np
import pytest
from pytest import approx

from core import Dataset, NoOptimum, Recipe, separability, solve, train
from core.features import expand, polynomial
from core.generators import truth_table

D4 = Dataset.of_classes([1, 2, 3, 4], [0, 0, 1, 1])
D6 = Dataset.of_classes([1, 2, 3, 4, 5, 6], [0, 0, 1, 0, 1, 1])
SQ = Dataset.of_values([(-1, -1), (-1, 1), (1, -1), (1, 1)], [-2.1, -1.9, 1.9, 2.1])
SVM = Recipe("hinge", "l2", 0.01)


@pytest.mark.parametrize(
    ("data", "recipe", "theta"),
    [
        (Dataset.of_classes([(0, 0), (0, 1), (2, 0), (2, 1)], [0, 0, 1, 1]), SVM, (-1, 1, 0)),
        (Dataset.of_classes([(0, 0), (1, 2)], [0, 1]), SVM, (-1, 0.4, 0.8)),
        (D4, Recipe("squared"), (-0.5, 0.4)),
        (D6, Recipe("cross_entropy"), (-4.249097, 1.214028)),
        (D4, Recipe("cross_entropy", "l2", 0.01), (-7.206045, 2.882418)),
        (SQ, Recipe("squared", "l1", 0.25), (0, 1.75, 0)),
        (SQ, Recipe("squared", "l2", 0.5), (0, 1, 0.05)),
    ],
)
def test_optimum(data, recipe, theta):
    assert solve(data, recipe).theta == approx(theta, abs=1e-6)


def test_boundaries_lie_at_the_right_level():
    assert list(solve(D4, Recipe("squared")).predict([2.49, 2.51])) == [0, 1]
    assert list(solve(D6, Recipe("cross_entropy")).predict([3.49, 3.51])) == [0, 1]


@pytest.mark.parametrize("x", [[1, 2, 3, 4], [1, 2, 2, 3], [1e6, 2e6, 2e6, 3e6]])
def test_separation_is_no_optimum(x):
    data = Dataset.of_classes(x, [0, 0, 1, 1])
    with pytest.raises(NoOptimum, match="No optimum exists"):
        solve(data, Recipe("cross_entropy"))
    assert train(data, Recipe("cross_entropy", standardize=True, rate=3)).stop == "budget"


def test_a_saturated_sigmoid_is_not_convergence():
    assert train(D4, Recipe("cross_entropy", start=(-250, 100))).stop == "budget"
    assert train(D6, Recipe("logistic_squared", start=(350, -100))).stop == "budget"


def test_divergence_is_named_with_its_limit():
    run = train(Dataset.of_values([100, 200, 300], [1, 2, 3]), Recipe("squared", rate=0.01))
    assert run.stop == "diverged"
    assert np.isfinite(run.thetas).all() and np.isfinite(run.costs).all()
    assert "4.2856e-05" in run.message


@pytest.mark.parametrize("penalty", ["none", "l2"])
def test_the_stable_limit_is_sharp(penalty):
    limit = train(D6, Recipe("squared", penalty, 0.5)).rate_limit
    below, above = (
        train(D6, Recipe("squared", penalty, 0.5, rate=limit * k, steps=5000)) for k in (0.99, 1.001)
    )
    assert (below.stop, above.stop) == ("converged", "diverged")


def test_the_penalty_alone_does_not_blow_up():
    run = train(Dataset.of_classes(D4.x - 2.5, D4.t), Recipe("cross_entropy", "l2", 10, rate=0.3))
    assert run.final.theta == approx((0, 0.024615), abs=1e-6)


@pytest.mark.parametrize("names", [(0, 1), (-1, 1), (1, 2), ("no", "yes")])
def test_label_coding(names):
    fit = solve(Dataset.of_classes(D6.x, [names[t] for t in D6.t]), Recipe("cross_entropy"))
    assert fit.cost == approx(0.412998, abs=1e-6)
    assert tuple(fit.predict([[1], [6]])) == names


@pytest.mark.parametrize("call", [solve, train, lambda data, _: separability(data)])
def test_too_little_data_says_what_to_add(call):
    with pytest.raises(ValueError, match="another class"):
        call(Dataset.of_classes([1, 2, 3, 4], [1, 1, 1, 1]), SVM)
    with pytest.raises(ValueError, match="no points"):
        call(Dataset.of_classes(np.empty((0, 2)), []), SVM)


def test_one_spot_with_both_labels():
    data = Dataset.of_classes([(1, 1), (1, 1)], [0, 1])
    for fit in (solve(data, Recipe("cross_entropy")), train(data, Recipe("cross_entropy")).final):
        assert fit.theta == approx((0, 0, 0))
        assert fit.cost == approx(math.log(2))
    assert train(data, Recipe("perceptron")).stop == "budget"
    assert separability(data).witness == approx((1, 1))


@pytest.mark.parametrize("fit", [solve, lambda *given: train(*given).final])
def test_l1_reaches_zero_exactly(fit):
    weights = fit(SQ, Recipe("squared", "l1", 0.25)).weights[0]
    assert weights[0] == approx(1.75) and weights[1] == 0


def test_a_tied_vote_is_reported():
    data = Dataset.of_classes([(0, 4), (1, 6), (1, 2), (1, 1), (2, 5), (0, 1)], [0, 0, 1, 1, 2, 2])
    fit = solve(data, Recipe("hinge", "l2", 1 / 8000, multiclass="ovo"))
    assert fit.coding.votes(fit.scores([[2, 4]])).tolist() == [[1, 1, 1]]
    assert fit.ambiguous([[2, 4], [0, 6]]).tolist() == [True, False]


def test_svm_on_unscaled_data():
    x = [(20, 2e4), (30, 9e4), (45, 4e4), (25, 6e4), (40, 3e4), (50, 8e4), (35, 5e4), (55, 25e3)]
    fit = solve(Dataset.of_classes(x, [0] * 4 + [1] * 4), Recipe("hinge", "l2", 1 / 16))
    assert fit.theta == approx((-2.846154, 0.107692, -1.53846e-5), rel=1e-5)
    assert fit.cost == approx(0.404571, abs=1e-6)


def test_the_perceptron_learns_and():
    run = train(truth_table("and"), Recipe("perceptron", rate=1))
    assert (run.stop, run.updates, run.final.theta.tolist()) == ("converged", 18, [-4, 3, 2])


def test_a_frame_holds_the_state_after_its_step():
    data = Dataset.of_classes([1, -9], [1, 0])
    run = train(data, Recipe("perceptron", rate=1, start=(-5, 0), steps=1))
    assert (run.thetas @ [1, 1]).tolist() == [-5, -3]


def test_least_squares_errs_on_separable_data():
    data = Dataset.of_classes([-2, -1, 1, 2, 3, 4, 100], [0, 0, 1, 1, 1, 1, 1])
    assert separability(data).separable
    assert (solve(data, Recipe("squared")).predict(data.x) != data.t).sum() == 2


def test_descent_on_zero_one_goes_nowhere():
    run = train(D6, Recipe("zero_one", start=(1, -1)))
    assert (run.thetas == (1, -1)).all() and run.stop == "budget"


def test_long_runs_are_thinned():
    run = train(D4, Recipe("cross_entropy", steps=5000), frames=50)
    assert len(run.steps) == 50 and list(run.steps[[0, 1, -1]]) == [0, 1, 5000]


@pytest.mark.parametrize(
    "wrong", [{"loss": "cubic"}, {"rate": 0}, {"alpha": -1}, {"steps": 1.5}, {"start": (1, 2, 3)}]
)
def test_a_bad_recipe_names_its_field(wrong):
    with pytest.raises(ValueError, match=next(iter(wrong))):
        train(D4, Recipe(**{"loss": "hinge"} | wrong))


class TestPublishedFits:
    @pytest.fixture
    def classes(self, published):
        def load(name, delimiter=","):
            table = np.loadtxt(published(name), delimiter=delimiter)
            return Dataset.of_classes(table[:, :-1], table[:, -1])

        return load

    def test_profits(self, published):
        x, y = np.loadtxt(published("ex1data1.txt"), delimiter=",").T
        run = train(Dataset.of_values(x, y), Recipe("squared", rate=0.01, steps=1500))
        assert run.final.theta == approx((-3.6303, 1.1664), abs=5e-5)
        assert run.rate_limit == approx(0.024324, abs=5e-7)

    def test_admissions(self, classes):
        data = classes("ex2data1.txt")
        fit = solve(data, Recipe("cross_entropy"))
        assert (*fit.theta, fit.cost) == approx((-25.161, 0.206, 0.201, 0.203), abs=5e-4)
        assert (fit.predict(data.x) == data.t).sum() == 89

    def test_microchips(self, classes):
        raw = classes("ex2data2.txt")
        data = Dataset.of_classes(expand(raw.x, polynomial(6)), raw.t)
        fit = solve(data, Recipe("cross_entropy", "l2", 1 / 236))
        assert (fit.predict(data.x) == data.t).mean() == approx(0.831, abs=5e-4)

    def test_descent_from_ones(self, classes):
        run = train(classes("testSet.txt", None), Recipe("cross_entropy", start=(1, 1, 1)))
        assert run.final.theta == approx((4.12414349, 0.48007329, -0.6168482), abs=1e-7)

    @pytest.mark.parametrize(("name", "separable"), [("ds1_a.csv", False), ("ds1_b.csv", True)])
    def test_a_thin_margin(self, published, name, separable):
        table = np.loadtxt(published(name), delimiter=",", skiprows=1)
        assert separability(Dataset.of_classes(table[:, 1:], table[:, 0])).separable == separable
