"""The exact solvers on awkward columns, held against rational arithmetic and optimality conditions."""

from fractions import Fraction
from types import SimpleNamespace

import clarabel
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy.optimize import linprog

from core import Dataset, NoOptimum, Recipe, solve
from core.generators import generate
from core.objective import Objective
from core.solving import solvers
from core.solving.exact import optima_at

SVR = "epsilon_insensitive"
RECIPES = [Recipe(loss, penalty, 0.05) for loss in ("squared", SVR) for penalty in ("none", "l2", "l1")]


def sample(n=40, d=3, seed=0):
    random = np.random.RandomState(seed)
    x = random.normal(size=(n, d))
    return x, 0.5 + x @ np.resize([1.5, 0, -1], d) + 0.3 * random.normal(size=n)


def rational_ridge(x, t, alpha=0.0):
    """θ and the cost from the normal equations, with no rounding at all."""
    exact = np.vectorize(Fraction, otypes=[object])
    design, t = exact(np.column_stack([np.ones(len(x)), x])), exact(t)
    tax = exact(alpha * (np.arange(design.shape[1]) > 0))
    rows = np.column_stack([design.T @ design + np.diag(2 * len(x) * tax), design.T @ t])
    for i in range(len(rows)):
        pivot = rows[i] / rows[i, i]
        rows = rows - np.outer(rows[:, i], pivot)
        rows[i] = pivot
    theta = rows[:, -1]
    cost = np.sum((design @ theta - t) ** 2) / (2 * len(x)) + tax @ theta**2
    return theta.astype(float), float(cost)


AWKWARD = {
    "ill-scaled": lambda x: x * [1e-8, 1, 1e8],
    "timestamps": lambda x: x + np.array([1.7e9, 0, 1e6]),
    "nearly collinear": lambda x: x[:, :1] + 1e-6 * x,
    "powers of a year": lambda x: np.round(2000 + 15 * x[:, :1]) ** [1, 2, 3],
    "raw sixth powers": lambda x: (130 + 40 * x[:, :1]) ** np.arange(1, 7),
}


@pytest.mark.parametrize("alpha", [0.0, 0.01])
@pytest.mark.parametrize("columns", AWKWARD)
def test_least_squares_and_ridge_on_awkward_columns(columns, alpha):
    x, t = sample()
    x = AWKWARD[columns](x)
    theta, cost = rational_ridge(x, t, alpha)
    fit = solve(Dataset.of_values(x, t), Recipe("squared", "l2", alpha))
    assert fit.theta == approx(theta, rel=1e-6, abs=0)
    assert fit.cost == approx(cost, rel=1e-6)


@pytest.mark.parametrize("columns", AWKWARD)
def test_a_faint_lasso_is_least_squares(columns):
    x, t = sample()
    x = AWKWARD[columns](x)
    fit = solve(Dataset.of_values(x, t), Recipe("squared", "l1", 1e-22))
    assert fit.theta == approx(rational_ridge(x, t)[0], rel=1e-5, abs=0)


def test_lasso_on_fourth_powers_of_a_year():
    x, t = sample()
    x = np.round(2000 + 15 * x[:, :1]) ** [1, 2, 3, 4]
    fit = solve(Dataset.of_values(x, t), Recipe("squared", "l1", 1e-16))
    assert fit.cost == approx(rational_ridge(x, t)[1], rel=1e-6)


shapes = st.sampled_from([1, 2, 3, 8, 40]), st.integers(1, 12), st.integers(0, 999), st.integers(-5, 1)


@given(*shapes, st.booleans())
def test_lasso_meets_its_optimality_conditions(n, d, seed, power, repeated):
    x, t = sample(n, d, seed)
    x[:, -1] = x[:, 0] if repeated else x[:, -1]
    x, alpha = x * 10.0 ** (np.arange(d) % 5 - 2), 10.0**power
    fit = solve(Dataset.of_values(x, t), Recipe("squared", "l1", alpha))
    residuals, w = fit.predict(x) - t, fit.weights[0]
    pull = -residuals @ x / n / alpha
    assert residuals.mean() == approx(0, abs=1e-10)
    assert pull[w != 0] == approx(np.sign(w[w != 0]), abs=1e-5)
    assert (np.abs(pull) <= 1 + 1e-5).all()


@given(*shapes, st.sampled_from([0.0, 0.2]))
def test_svr_with_l1_matches_a_linear_program(n, d, seed, power, epsilon):
    (x, t), alpha = sample(n, d, seed), 10.0**power
    z = np.column_stack([np.ones(n), x, -x])
    theirs = linprog(
        np.r_[0, np.full(2 * d, alpha), np.full(n, 1 / n)],
        np.block([[z, -np.eye(n)], [-z, -np.eye(n)]]),
        np.r_[t, -t] + epsilon,
        bounds=[(None, None)] + [(0, None)] * (2 * d + n),
    )
    fit = solve(Dataset.of_values(x, t), Recipe(SVR, "l1", alpha, epsilon))
    assert fit.cost == approx(theirs.fun, abs=1e-8)
    assert list(fit.weights[0] == 0) == list(theirs.x[1 : 1 + d] == theirs.x[1 + d : 1 + 2 * d])


@pytest.mark.parametrize("recipe", RECIPES)
@pytest.mark.parametrize("constant", [0.0, 0.1, 1e9])
def test_a_constant_feature_gets_no_weight(recipe, constant):
    x, t = sample()
    fit = solve(Dataset.of_values(np.column_stack([x, np.full(len(x), constant)]), t), recipe)
    assert fit.weights[0, -1] * max(constant, 1) == approx(0, abs=1e-6)
    assert fit.cost == approx(solve(Dataset.of_values(x, t), recipe).cost, rel=1e-7)


@pytest.mark.parametrize("recipe", RECIPES)
def test_offsets_move_only_the_bias(recipe):
    x, t = sample()
    plain, moved = (solve(Dataset.of_values(x + by, t - by), recipe) for by in (0, 1e7))
    assert moved.weights == approx(plain.weights, abs=1e-6)
    assert moved.cost == approx(plain.cost, abs=1e-6)


@pytest.mark.parametrize("recipe", [recipe for recipe in RECIPES if recipe.penalty != "l2"])
def test_a_repeated_column_changes_no_cost(recipe):
    x, t = sample()
    twice = solve(Dataset.of_values(x[:, [0, 1, 2, 0]], t), recipe)
    assert twice.cost == approx(solve(Dataset.of_values(x, t), recipe).cost, rel=1e-9)
    assert np.abs(twice.weights).max() < 2


@pytest.mark.parametrize("loss", ["squared", SVR])
@pytest.mark.parametrize("n", [1, 2, 5])
def test_fewer_points_than_weights_are_fitted_exactly(loss, n):
    x, t = sample(n, 8)
    assert solve(Dataset.of_values(x, t), Recipe(loss, epsilon=0)).predict(x) == approx(t, abs=1e-8)


@pytest.mark.parametrize("seed", range(12))
def test_a_faint_ridge_on_few_ill_scaled_points_settles(seed):
    x, t = sample(5, 12, seed)
    x *= 10.0 ** np.random.RandomState(seed).randint(-8, 9, 12)
    assert solve(Dataset.of_values(x, t), Recipe("squared", "l2", 1e-9)).predict(x) == approx(
        t, abs=1e-4
    )


@pytest.mark.parametrize("recipe", RECIPES)
def test_nothing_to_go_on(recipe):
    zeros = Dataset.of_values(np.zeros((3, 2)), [1, 2, 3])
    assert list(solve(zeros, Recipe(recipe.loss, recipe.penalty, 0.1, bias=False)).theta) == [0, 0, 0]
    assert solve(Dataset.of_values(sample()[0], np.full(40, 0.1)), recipe).theta == approx(
        (0.1, 0, 0, 0)
    )


@pytest.mark.parametrize("wild", [1e3, 999_999])
def test_svr_does_not_mind_how_far_an_outlier_is(wild):
    x, t = sample()
    near, far = (solve(Dataset.of_values(x, np.r_[far, t[1:]]), RECIPES[-1]) for far in (50, wild))
    assert far.theta == approx(near.theta, abs=1e-5)


def test_a_tube_wider_than_the_data_is_flat():
    fit = solve(Dataset.of_values(*sample()), Recipe(SVR, epsilon=1e12))
    assert fit.cost == 0 and not fit.weights.any()


def test_an_optimum_beyond_newtons_reach_gets_a_sentence():
    with pytest.raises(NoOptimum, match="could not be found"):
        solve(generate("blobs"), Recipe("cross_entropy", "l2", 1e-300))


@pytest.mark.parametrize("status", ["NumericalError", "Solved"])
def test_a_wrong_answer_to_the_quadratic_program_is_replaced_or_refused(monkeypatch, status):
    data, linear = Dataset.of_values(*sample()), [Recipe(SVR), Recipe(SVR, "l1", 0.05)]
    costs = [solve(data, recipe).cost for recipe in linear]
    wrong = SimpleNamespace(status=getattr(clarabel.SolverStatus, status), x=[0.0] * 99, obj_val_dual=1)
    monkeypatch.setattr(clarabel, "DefaultSolver", lambda *_: SimpleNamespace(solve=lambda: wrong))
    assert [solve(data, recipe).cost for recipe in linear] == approx(costs, rel=1e-9)
    with pytest.raises(NoOptimum, match="could not be found"):
        solve(data, Recipe(SVR, "l2", 0.05))


@pytest.mark.parametrize("penalty", ["none", "l2", "l1"])
@pytest.mark.parametrize("loss", ["squared", "cross_entropy"])
def test_newton_stopping_short_is_refused(monkeypatch, loss, penalty):
    steps = solvers._newton_steps
    monkeypatch.setattr(solvers, "_newton_steps", lambda *args: (0.999 * steps(*args)[0], True))
    with pytest.raises(NoOptimum, match="could not be found"):
        solve(generate("overlapping"), Recipe(loss, penalty, 0.01))


def misleading_sample(kind, classes):
    """Many points, of which every thirteenth, where Newton's method starts, is unlike the rest."""
    data = generate("pinwheel" if classes > 2 else "overlapping", 5200)
    x, t = data.x.copy(), data.t.copy()
    if kind == "one class":
        t[::13] = 0
    elif kind == "separable":
        t[::13] = x[::13, 0] > 0
    elif kind == "huddled":
        x[::13] *= 1e-6
    return Dataset.of_classes(x, t)


@pytest.mark.sweep
@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("alpha", [0.0, 1e-12, 0.01])
@pytest.mark.parametrize("kind", ["fair", "one class", "separable", "huddled"])
def test_a_large_logistic_fit_has_no_gradient_left(kind, alpha, classes):
    data = misleading_sample(kind, classes)
    fit = solve(data, Recipe("cross_entropy", "l2", alpha))
    z = data.x @ fit.weights.T + fit.bias
    odds = np.exp(np.column_stack([np.zeros(len(z)), z]) if classes == 2 else z)
    excess = (odds / odds.sum(axis=1, keepdims=True) - np.eye(classes)[data.t])[:, -len(fit.bias) :]
    assert excess.mean(axis=0) == approx(0, abs=1e-9)
    assert excess.T @ data.x / len(z) + 2 * alpha * fit.weights == approx(0, abs=1e-9)


@pytest.mark.parametrize("penalty", ["l1", "l2"])
@pytest.mark.parametrize("options", [{}, {"standardize": True}, {"bias": False}, {"multiclass": "ovo"}])
@pytest.mark.parametrize(
    ("family", "loss"),
    [("overlapping", "cross_entropy"), ("pinwheel", "cross_entropy"), ("correlated", "squared")],
)
def test_starting_near_another_optimum_ends_at_the_same_one(family, loss, options, penalty):
    data = generate(family, 80)
    recipes = [Recipe(loss, penalty, alpha, **options) for alpha in (0.1, 0.003)]
    path = optima_at(Objective(data, recipes[0]), [recipe.alpha for recipe in recipes])
    for warm, recipe in zip(path, recipes, strict=True):
        assert Objective(data, recipe).cost(warm) == approx(solve(data, recipe).cost, rel=1e-9)
