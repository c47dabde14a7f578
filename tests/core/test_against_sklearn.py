import numpy as np
import pytest
from pytest import approx
from sklearn import linear_model, svm
from sklearn.multiclass import OneVsOneClassifier, OneVsRestClassifier

from core import Dataset, Recipe, solve, train
from core.generators import generate

N, ALPHA = 120, 0.02
C = 1 / (2 * N * ALPHA)


def logistic(**options):
    return linear_model.LogisticRegression(tol=1e-12, max_iter=100_000, **options)


def sample(kind, seed):
    random = np.random.RandomState(seed)
    x = random.normal(size=(N, 4))
    x = (x - x.mean(axis=0)) / x.std(axis=0)
    y = x @ [1.5, -1, 0, 0.05] + 0.3 + random.normal(size=N)
    if kind == "values":
        return Dataset.of_values(x, y)
    return Dataset.of_classes(x, np.digitize(y, [0] if kind == "binary" else [-1, 1]))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("kind", "loss", "penalty", "reference"),
    [
        ("binary", "cross_entropy", "none", logistic(C=np.inf)),
        ("binary", "cross_entropy", "l2", logistic(C=C)),
        ("binary", "cross_entropy", "l1", logistic(C=2 * C, l1_ratio=1, solver="saga")),
        ("binary", "hinge", "l2", svm.SVC(kernel="linear", C=C, tol=1e-10)),
        ("three", "cross_entropy", "none", logistic(C=np.inf)),
        ("three", "cross_entropy", "l2", logistic(C=C)),
        ("three", "cross_entropy", "l1", logistic(C=2 * C, l1_ratio=1, solver="saga")),
        ("values", "squared", "none", linear_model.LinearRegression()),
        ("values", "squared", "l2", linear_model.Ridge(2 * N * ALPHA)),
        ("values", "squared", "l1", linear_model.Lasso(ALPHA, tol=1e-12)),
        ("values", "epsilon_insensitive", "l2", svm.SVR(kernel="linear", C=C, tol=1e-10)),
    ],
)
def test_optima(kind, loss, penalty, reference, seed):
    data = sample(kind, seed)
    fit = solve(data, Recipe(loss, penalty, ALPHA))
    reference.fit(data.x, data.t)
    bias = np.ravel(reference.intercept_)
    assert fit.weights == approx(np.atleast_2d(reference.coef_), abs=1e-5)
    assert fit.bias == approx(bias - bias.mean() if kind == "three" else bias, abs=1e-5)


@pytest.mark.parametrize(
    ("scheme", "wrapper"), [("ovr", OneVsRestClassifier), ("ovo", OneVsOneClassifier)]
)
def test_schemes_decide_alike(scheme, wrapper):
    data = generate("clusters", 160, noise=0.9, classes=4)
    grid = np.random.RandomState(0).uniform(-3, 3, (2000, 2))
    theirs = wrapper(logistic(C=np.inf)).fit(data.x, data.t).predict(grid)
    assert (solve(data, Recipe("cross_entropy", multiclass=scheme)).predict(grid) == theirs).all()


def test_perceptron_epoch_by_epoch():
    data = sample("binary", 0)
    theirs = linear_model.Perceptron(eta0=0.5, shuffle=False, tol=None)
    for epoch in range(1, 6):
        theirs.partial_fit(data.x, data.t, classes=[0, 1])
        ours = train(data, Recipe("perceptron", rate=0.5, steps=epoch * N)).final
        assert ours.theta == approx([*theirs.intercept_, *theirs.coef_[0]])


@pytest.mark.parametrize("penalty", ["none", "l2", "l1"])
@pytest.mark.parametrize(("kind", "loss"), [("values", "squared"), ("three", "cross_entropy")])
def test_descent_reaches_the_optimum_in_raw_units(kind, loss, penalty):
    plain = sample(kind, 1)
    data = Dataset(plain.x * [1, 1000, 0.01, 5] + 50, plain.t, plain.classes)
    recipe = Recipe(loss, penalty, ALPHA, standardize=True, rate=1, steps=20_000)
    run, best = train(data, recipe), solve(data, recipe)
    assert run.stop == "converged"
    assert run.final.cost == approx(best.cost, abs=1e-12)
    assert run.final.weights == approx(best.weights, rel=1e-4, abs=1e-9)


@pytest.mark.parametrize("batch", [1, 16])
def test_stochastic_descent_comes_close(batch):
    data, recipe = sample("binary", 2), Recipe("hinge", "l2", ALPHA, rate=0.01, steps=6000, batch=batch)
    assert train(data, recipe).final.cost == approx(solve(data, recipe).cost, rel=0.02)
