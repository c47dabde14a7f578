"""A run that comes with a request saves Python's training, and never changes what is shown."""

import json
from dataclasses import replace

import numpy as np
import pytest

from benchmarks.load import packed_run
from playground.experiments.account import forget, own_account
from playground.experiments.browser_runs import read_runs
from playground.experiments.experiment import experiment_of
from playground.experiments.shown import Trained
from playground.scene import Scene
from playground.server.response import encoded_view, rendered
from playground.site import compose
from playground.stage import WEB
from tests.playground.reading import Screen
from tests.playground.replay import needs_node, replay, run_node
from tests.playground.test_following import SCENES
from tests.playground.test_retraining import program_and_inputs

HOME = Scene().but(data="overlapping", n=80, steps=60)


def is_used(scene, text):
    with own_account() as account:
        account.browser_runs = read_runs([text])
        return any(experiment_of(scene).run.costs is each.costs for each in account.browser_runs)


@needs_node
@pytest.mark.parametrize(
    "scene",
    [
        HOME,
        HOME.but(steps=3000, rate=1.0, standardize=True),
        Scene("regression"),
        Scene("multiclass").but(loss="softmax"),
    ],
    ids=["unfinished", "long", "values", "classes"],
)
def test_the_run_that_the_browser_makes_and_packs_is_used(scene):
    made, inputs = program_and_inputs(scene)
    parts = zip(made.trained, replay([(inputs, list(made.trained.values()))]), strict=True)
    given = {
        name: {"data": value.ravel().tolist()} for name, (value, _) in parts if name != "rate_limit"
    }
    text = run_node(
        f'import {{ packRun }} from "{(WEB / "session/wire.js").as_uri()}";'
        'import { readFileSync } from "node:fs";'
        'const parts = JSON.parse(readFileSync(0, "utf8"));'
        "console.log(JSON.stringify(packRun((part) => parts[part])));",
        json.dumps(given).encode(),
    )
    assert is_used(scene, text)


def test_the_view_is_the_one_that_python_would_make():
    text = packed_run(experiment_of(HOME).run)
    assert is_used(HOME, text) and encoded_view(HOME, [text]) == encoded_view(HOME)


@pytest.mark.parametrize("scene", SCENES, ids=lambda scene: f"{scene.page}-{scene.chosen.get('tab')}")
def test_a_tab_that_retrains_shows_the_same_with_the_runs_of_a_browser(scene):
    runs = [packed_run(fit.experiment.run) for fit in compose(scene).fits if isinstance(fit, Trained)]
    assert runs and encoded_view(scene, runs) == encoded_view(scene)


@pytest.mark.parametrize(
    ("place", "said"),
    [
        ((-2.4, -2.4), "Converged"),
        ((1.8, 0.3), "Try α = 0.0001"),
        ((1.1, 0.5), "Show weights that get all right"),
        ((2.9, 2.9), "Converged"),
    ],
)
def test_the_answer_to_a_moved_point_is_what_a_fresh_load_shows(place, said):
    scene = Scene().but(n=20)
    scene = scene.with_points(replace(scene.points, x=np.r_[[place], scene.points.x[1:]]))
    text, fresh = packed_run(experiment_of(scene).run), encoded_view(scene)
    assert said in Screen(scene).status and is_used(scene, text)
    assert experiment_of(scene).is_separable == (place != (2.9, 2.9))
    forget()
    assert encoded_view(scene, [text]) == fresh


@pytest.mark.parametrize(
    "change",
    [
        {"alpha": 0.011},
        {"rate": 0.1},
        {"decay": True},
        {"steps": 61},
        {"steps": 59},
        {"seed": 77},
        {"start": (0, 1e-6, 0)},
        {"standardize": True},
        {"test": 0.2},
        {"degree": 2},
    ],
    ids=str,
)
def test_the_run_of_another_scene_is_not_used(change):
    assert not is_used(HOME.but(**change), packed_run(experiment_of(HOME).run))


@pytest.mark.parametrize(
    "change", [{"rate": 300}, {"loss": "hinge"}, {"descent": "stochastic"}], ids=str
)
def test_python_repeats_a_run_in_which_rounding_could_grow(change):
    scene = HOME.but(**change)
    assert not is_used(scene, packed_run(experiment_of(scene).run))


@pytest.mark.parametrize(
    "runs", ["text", [None], ["%"], [""], ["AAAA"], ["A" * 32], ["/" * 64], {"a": 1}]
)
def test_damaged_runs_are_passed_over(runs):
    assert encoded_view(HOME, runs) == encoded_view(HOME)


def test_a_false_run_reaches_no_other_visitor():
    scene = HOME.but(seed=913)
    run, true = experiment_of(scene).run, encoded_view(scene)
    thetas = run.thetas + (run.steps == 30)[:, None] * np.ones(3)
    forget()
    assert rendered(scene, [packed_run(replace(run, thetas=thetas))]) != true
    assert rendered(scene) == true
