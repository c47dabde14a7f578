"""The network as the Features page sets it up, and the page on awkward data."""

import re
from dataclasses import replace

import numpy as np
import pytest
from pytest import approx
from scipy.optimize import approx_fprime, minimize

from core import Dataset, NoOptimum
from core.generators import generate
from playground.experiments import sweeps
from playground.experiments.account import forget
from playground.scene import Scene
from playground.scene.points import Points
from playground.site import PAGES, compose
from playground.stage.marks import Shading
from playground.stage.wire import encode
from playground.tabs.fits import SceneFit
from tests.playground.evaluating import evaluator
from tests.playground.reading import Screen

PAGE = Scene("features")


def network(**settings):
    return compose(PAGE.but(tab="learn", **settings)).experiment


def mistakes(experiment):
    return int((experiment.run.final.predict(experiment.data.x).astype(int) != experiment.data.t).sum())


@pytest.mark.sweep
@pytest.mark.parametrize("activation", ["tanh", "relu"])
@pytest.mark.parametrize("data", ["xor", "xor_clouds", "moons", "circles"])
def test_the_networks_defaults_solve_it_from_several_seeds(data, activation):
    experiments = [network(data=data, activation=activation, netseed=seed) for seed in (None, 2, 3, 4)]
    assert [mistakes(experiment) for experiment in experiments] == [0, 0, 0, 0]


@pytest.mark.parametrize("activation", ["tanh", "relu"])
@pytest.mark.parametrize("units", [2, 16])
def test_the_network_passes_the_gradient_check(units, activation):
    objective = network(units=units, activation=activation, steps=1).objective
    theta, h = objective.start(), 1e-6
    nudges = h * np.eye(len(theta))
    differences = (objective.costs(theta + nudges) - objective.costs(theta - nudges)) / (2 * h)
    assert objective.gradient(theta) == approx(differences, abs=1e-8)


def test_the_local_minimum_is_one():
    good, stuck = (network(data="xor", units=2, netseed=seed) for seed in (1, 2))
    objective = stuck.objective
    end = objective.to_working(stuck.run.final.theta)
    bottom = minimize(objective.cost, end, jac=objective.gradient, tol=1e-12)
    hessian = approx_fprime(bottom.x, objective.gradient, 1e-7)
    assert np.abs(bottom.jac).max() < 1e-8 and np.linalg.eigvalsh(hessian).min() > 1e-4
    assert stuck.run.final.cost == approx(bottom.fun, rel=1e-4)
    assert bottom.fun > 5 * good.run.final.cost
    assert mistakes(good) == 0 < mistakes(stuck)


def test_the_two_seeds_are_independent():
    usual, other_data, other_start = (network(steps=1, **s) for s in ({}, {"seed": 2}, {"netseed": 2}))
    assert (usual.objective.start() == other_data.objective.start()).all()
    assert (usual.objective.start() != other_start.objective.start()).all()
    assert usual.points == other_start.points != other_data.points


def drawn(x, t, **details):
    return PAGE.with_points(Points.of(Dataset(np.array(x, float), np.array(t, int), (0, 1)), **details))


SCATTER = np.random.RandomState(0).rand(30, 2)
ALTERNATE = np.arange(30) % 2
AWKWARD = {
    "no points": drawn(np.zeros((0, 2)), []),
    "one class": drawn(SCATTER, np.ones(30)),
    "one feature": drawn(SCATTER[:, :1], ALTERNATE),
    "one spot": drawn(np.ones((30, 2)), ALTERNATE),
    "collinear": drawn(SCATTER[:, [0, 0]], ALTERNATE),
    "own units": drawn(SCATTER * [40, 1e5] + [2000, 2e4], ALTERNATE, own=True),
    "diverging": PAGE.but(loss="squared", rate=1e12, penalty="none", activation="relu", units=2),
    "no penalty": PAGE.but(alpha=0, test=0, bias=False),
}


@pytest.mark.sweep
@pytest.mark.parametrize("tab", [tab.name for tab in PAGES["features"].tabs])
@pytest.mark.parametrize("case", AWKWARD)
def test_awkward_data_keeps_a_panel_to_draw_in(case, tab):
    with np.errstate(all="ignore"):
        view = compose(AWKWARD[case].but(tab=tab))
    shows_new_samples = tab == "samples" and AWKWARD[case].drawn is None
    assert view.panels[0].draw in ([None] if shows_new_samples else ["classes", "labels"])
    assert encode({"panels": view.panels})
    for block in filter(None, view.panels):
        if block.kind == "panel":
            left, right, bottom, top = block.box
            assert 0 < right - left < np.inf and 0 < top - bottom < np.inf


def test_the_degree_that_is_named_has_the_lowest_cross_validation_error():
    def error_at(degree):
        status = Screen(PAGE.but(tab="overfit", degree=degree)).status
        return float(re.search(r"([\d.]+)% in cross-validation", status)[1])

    best = min(range(1, 7), key=error_at)
    assert f"at degree {best}." in Screen(PAGE.but(tab="overfit")).text("degrees")
    assert "Set a test share" in Screen(PAGE.but(tab="overfit", test=0)).status


@pytest.mark.parametrize("name", [tab.name for tab in PAGES["features"].tabs])
def test_a_tab_opens_with_its_folds_shut(name):
    folds = [block for block in Screen(PAGE.but(tab=name)).blocks if block.kind == "fold"]
    assert folds and not any(fold.changed for fold in folds)


def test_fits_that_cannot_be_found_leave_the_points_and_a_way_on():
    data = generate("overlapping", 60, 0.3, 3)
    prices = Points.of(replace(data, x=(5 + data.x) * [2e4, 1]), own=True)
    screen = Screen(PAGE.but(tab="overfit", standardize=False).with_points(prices))
    assert "could not be found" in screen.text("refusal") and screen.block("data")
    assert "in cross-validation" in screen.after(screen.block("way-on")).status


def test_a_fold_that_cannot_be_solved_leaves_the_training_error(monkeypatch):
    def fail(*_):
        raise NoOptimum("No luck.")

    monkeypatch.setattr(sweeps, "cross_validate", fail)
    screen = Screen(PAGE.but(tab="overfit", n=21, seed=9871))
    forget()
    assert "Cross-validation failed on one fold. No luck." in screen.text("degrees")
    assert "in training" in screen.status and "in cross-validation" not in screen.status


def test_the_shading_is_sampled_as_z_and_darkens_with_the_probability():
    screen = Screen(PAGE.but(tab="overfit", degree=1, n=20))
    panel, experiment = screen.block("data"), SceneFit(screen.scene.resolved, exact=True).experiment
    (shading,) = [mark for mark in panel.marks if isinstance(mark, Shading)]
    grid = experiment.points.x
    z = evaluator(screen.scene, screen.view, grid=grid).value(shading.values)
    assert z == approx(experiment.best.scores(experiment.data.x)[:, 0])
    stops, colors, opacities = zip(*shading.ramp, strict=True)
    assert all(color == f"class{int(at > 0)}" for at, color in zip(stops, colors, strict=True) if at)
    z = np.linspace(-9, 9, 91)
    sureness = np.abs(2 / (1 + np.exp(-z)) - 1)
    assert np.interp(z, stops, opacities) == approx(0.05 + 0.29 * sureness, abs=0.015)
