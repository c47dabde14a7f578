"""Years, prices, coordinates and concentrations work as well as the built-in data, with no tuning."""

import numpy as np
import pytest
from pytest import approx

from core import Dataset
from core.solving import solvers
from pages.regression.fit import Regression
from playground.experiments.experiment import experiment_of
from playground.experiments.sweeps import alpha_sweep, degree_sweep
from playground.scene import Scene
from playground.scene.link import read_link, write_link
from playground.scene.points import Points
from playground.scene.settings import ALPHA, EPSILON, START
from playground.stage import marks
from playground.tabs.fits import SceneFit
from tests.playground.evaluating import evaluator, every_tab, probes
from tests.playground.measurements import LEVELS, UNITS, YEARS, in_units, table
from tests.playground.reading import Screen
from tests.playground.test_every_mark import check_view

REGRESSION = Scene("regression")
AREAS = np.linspace(50, 250, 21)
every_unit = pytest.mark.parametrize("unit", UNITS)


def test_a_polynomial_in_years_is_the_unique_least_squares_fit():
    screen = Screen(table(YEARS, LEVELS).but(tab="degree", degree=6, test=0))
    fitted = np.polynomial.Polynomial.fit(YEARS, LEVELS, 6)(YEARS)
    assert screen.value(screen.view.probes["z"])[:, 0] == approx(fitted, abs=1e-9)
    assert "train error 0.342" in [screen.plain(screen.words_of(block)) for block in screen.blocks]
    assert screen.status.split(" Set a test")[0] == "This is the exact best fit to 15 training points."
    assert screen.text("solution").endswith("where u₁ = x₁ − 2017")
    assert degree_sweep(screen.scene.resolved).rms_errors[5, 0] == approx(0.342, abs=5e-4)


@pytest.mark.parametrize("own", [False, True])
@pytest.mark.parametrize(
    "scene", [Scene().but(degree=2, standardize=True), Scene().but(degree=2), Scene("features")]
)
def test_rings_far_from_the_origin_are_parted(scene, own):
    angles, t = np.linspace(0, 4 * np.pi, 40, endpoint=False), np.repeat([1, 0], 20)
    x = 100 + (3 - 2 * t[:, None]) * np.column_stack([np.cos(angles), np.sin(angles)])
    assert not any(probes(scene.with_points(Points.of(Dataset.of_classes(x, t), own=own)))["wrong"])


@pytest.mark.sweep
@pytest.mark.parametrize("own", [False, True])
@pytest.mark.parametrize(("slope", "level"), [(3000, 0), (0.00005, 0), (1e-12, 0), (0.01, 101_325)])
def test_svr_fits_as_it_opens(slope, level, own):
    t = slope * AREAS + level
    scene = table(AREAS, t, own).but(loss="epsilon_insensitive")
    assert 1 - np.mean((probes(scene)["z"] - t) ** 2) / t.var() > 0.98
    low, high = Screen(scene).block("epsilon").span
    assert low < scene[EPSILON] < high / 5 < t.std()


@pytest.mark.sweep
@pytest.mark.parametrize("loss", ["squared", "epsilon_insensitive"])
@pytest.mark.parametrize("penalty", ["l1", "l2"])
@pytest.mark.parametrize("unit", ["prices", "concentrations"])
def test_the_strength_its_slider_and_the_ball_follow_the_targets(loss, penalty, unit):
    scene = in_units(
        REGRESSION.but(tab="alpha", loss=loss, penalty=penalty, weights_as="slice"), *UNITS[unit]
    )
    screen, swept = Screen(scene), alpha_sweep(scene.resolved, penalty).at
    assert screen.block("alpha").span == approx((swept[0], swept[-1]), rel=1e-9, abs=0)
    assert swept[0] < scene[ALPHA] < swept[-1]
    panel = screen.block("weights")
    ball = next(screen.value(mark.at) for mark in panel.marks if isinstance(mark, marks.Area))
    assert np.prod(np.ptp(ball, axis=0)) < 0.6 * np.prod(np.diff(panel.box)[::2])
    assert screen.value(Regression(scene.resolved, exact=True).score(False)[1]) > 0.2


@pytest.mark.sweep
@every_unit
@pytest.mark.parametrize("standardize", [False, True])
@pytest.mark.parametrize("scene", [Scene(), REGRESSION.but(loss="epsilon_insensitive")])
def test_the_rate_in_use_is_well_inside_its_slider(scene, standardize, unit):
    slider = Screen(in_units(scene, *UNITS[unit]).but(standardize=standardize, steps=1)).block("rate")
    assert 5 * slider.span[0] < slider.value < slider.span[1] / 5


def test_a_sweep_on_unscaled_points_takes_few_steps(monkeypatch):
    """Counted in Newton's steps, which is where its time goes."""
    calls, minimum = [], solvers.lasso_minimum
    monkeypatch.setattr(solvers, "lasso_minimum", lambda *given: calls.append(1) or minimum(*given))
    x, t = np.random.RandomState(3).normal(size=(5, 2)), np.arange(5.0) ** 2

    def work(points):
        calls.clear()
        Screen(table(points, t).but(tab="alpha", degree=4, standardize=False))
        return len(calls)

    assert work((5 + x) * [2e5, 2e-5]) < 2 * work(x)


@pytest.mark.parametrize("degree", [1, 3])
@pytest.mark.parametrize("tab", ["weights", "degree"])
def test_a_column_that_differs_only_by_rounding_gets_no_weight(tab, degree):
    x = np.column_stack([AREAS, np.resize([0.3, 0.1 + 0.2], 21)])
    scene = table(x, np.sin(AREAS)).but(tab=tab, degree=degree, standardize=True, test=0)
    features = experiment_of(scene).features
    weights = np.array(probes(scene)["theta"][1:])
    assert [bool(w) for w in weights] == [feature.powers[1] == 0 for feature in features]
    assert "A feature is constant" in Screen(scene).status


@pytest.mark.sweep
@pytest.mark.parametrize("seed", range(40))
def test_with_standardise_on_no_shift_or_scale_changes_a_prediction(seed):
    random = np.random.RandomState(seed)
    pick = lambda *options: options[random.randint(len(options))]  # noqa: E731
    scene = pick(
        Scene().but(data=pick("moons", "circles", "spirals"), loss=pick("cross_entropy", "squared")),
        Scene("features").but(tab=pick("choose", "overfit"), data="moons", n=60),
        REGRESSION.but(tab=pick("weights", "alpha", "degree"), data=pick("curve", "irrelevant"), n=120),
    ).but(degree=1 + seed % 6, standardize=True, seed=seed, test=pick(0.2, 0.4), steps=60)
    scene = scene.but(penalty=pick("l1", "l2", "none"), alpha=pick(0.001, 0.03), features=None)
    scale = 10 ** random.uniform(-8, 8, 2) * random.choice([-1, 1], 2)
    shift = scale * 10 ** random.uniform(-1, 5, 2) * random.choice([-1, 0, 1], 2)
    z = probes(scene, ["z"])["z"]
    assert probes(in_units(scene, shift, scale), ["z"])["z"] == approx(z, abs=1e-6 * np.abs(z).max())


@pytest.mark.parametrize("features", [("x1", "x2", "r2"), ("sin1", "x2"), ("x1x2",)])
def test_no_unit_changes_what_other_features_predict(features):
    scene = Scene("features").but(features=features, steps=40)
    first, *others = (probes(in_units(scene, *unit), ["z"])["z"] for unit in UNITS.values())
    assert others == [approx(first, abs=1e-6)] * len(others)


def test_weights_stay_in_the_data_units_while_they_keep_their_digits():
    scene = table(AREAS, 5 - 0.3 * AREAS + 0.002 * AREAS**2).but(tab="degree", degree=2)
    assert probes(scene)["theta"] == approx([5, -0.3, 0.002])


@pytest.mark.sweep
@every_tab
def test_every_tab_does_as_well_in_any_unit(tab):
    usual = probes(tab)
    for name, unit in UNITS.items():
        scene = in_units(tab, *unit)
        screen = Screen(scene)
        check_view(scene, screen.view)
        if tab.chosen["tab"] in ("cone", "perceptron"):  # the rule itself is at stake there
            screen = Screen(screen.block("rescale").scene)
        if "wrong" not in usual:
            continue
        shown = {key: screen.value(screen.view.probes[key]).ravel() for key in ("z", "t", "wrong")}
        if tab.points.classes:
            assert shown["wrong"].sum() <= sum(usual["wrong"]) + 1, name
        else:
            error = np.std(shown["z"] - shown["t"]) / unit[-1]
            assert error < 1.5 * np.std(np.subtract(usual["z"], usual["t"])), name


@every_unit
@pytest.mark.parametrize("scene", [Scene(), Scene("geometry").but(tab="region", data="blobs")])
def test_the_feasible_weights_are_no_sliver(scene, unit):
    screen = Screen(in_units(scene, *UNITS[unit]).but(pair=(1, 2)))
    box = np.diff(screen.block("weights").box)[::2]
    x, y = (screen.value(screen.view.probes["region"]) / box).T
    assert abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2 > 0.1


@pytest.mark.sweep
@every_unit
@pytest.mark.parametrize("page", ["home", "multiclass"])
def test_a_small_drag_in_weight_space_changes_the_scores_a_little(page, unit):
    scene = in_units(Scene(page), *UNITS[unit])
    screen = Screen(scene)
    panel = screen.block("weights")
    handle = next(mark for mark in panel.marks if isinstance(mark, marks.Handle))
    to = screen.value(handle.at) + 0.01 * np.diff(panel.box)[::2]
    theta = evaluator(scene, screen.view, panel, pointer=to).value(handle.drag[START])
    before, after = probes(scene)["z"], probes(scene.but(start=theta.tolist(), step=0))["z"]
    assert 0 < np.abs(np.subtract(after, before)).max() < 0.3 * np.std(before)


def test_weight_space_stays_near_targets_that_are_far_from_zero():
    scene = table(AREAS, 101_325 + 0.01 * AREAS)
    for tab in ("weights", "alpha"):
        panel = Screen(scene.but(tab=tab, degree=1)).block("weights")
        assert panel.x.label == "z at 150"
        assert 101_325 < panel.box[0] < 101_325 + 0.01 * 150 < panel.box[1] < 101_328


@every_unit
def test_the_plane_of_the_lift_is_where_the_score_is_zero(unit):
    scene = in_units(Scene("features").but(tab="lift"), *UNITS[unit])
    shown = probes(scene)
    corners, x = np.reshape(shown["plane"], (-1, 3)), scene.points.x
    features = np.column_stack([(corners[:, :2] - x.mean(axis=0)) / x.std(axis=0), corners[:, 2]])
    assert len(corners) > 2
    assert features @ shown["theta"][1:] == approx([-shown["theta"][0]] * len(corners))


def test_the_cost_on_show_is_the_one_that_is_trained():
    for unit in UNITS.values():
        scene = in_units(Scene().but(data="moons", degree=3, alpha=0.1, steps=30), *unit)
        assert probes(scene)["cost"] == approx([SceneFit(scene).experiment.run.costs[-1]])


def test_an_old_link_keeps_its_defaults_and_says_so():
    scene = table(AREAS, 3000 * AREAS).but(loss="epsilon_insensitive", degree=2)
    query = dict(part.split("=") for part in write_link(scene).query.split("&")) | {"v": "1"}
    old, _ = read_link("regression", query)
    assert old == scene.but(alpha=0.01, epsilon=0.3, centre=False, both_paths=True)
    assert Screen(old).block("linked") and experiment_of(old).recipe.powers is None
