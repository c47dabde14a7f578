"""Advice is tested by following it."""

import random
import re
from dataclasses import replace

import numpy as np
import pytest

from core import Dataset
from core.training import descend
from playground.experiments.account import forget
from playground.scene import Scene
from playground.scene.points import Points
from playground.stage.layout import Table
from tests.playground.evaluating import every_tab
from tests.playground.reading import Screen

LOSSES = {
    "home": ["squared", "cross_entropy", "hinge", "perceptron", "logistic_squared"],
    "features": ["squared", "cross_entropy", "hinge"],
    "multiclass": ["cross_entropy", "hinge"],
    "regression": ["squared", "epsilon_insensitive"],
    "numerics": ["squared", "cross_entropy"],
}


def random_scene(seed):
    """Few points, perhaps in odd units, and training settings that are often poor."""
    random = np.random.RandomState(seed)

    def pick(*options):
        return options[random.randint(len(options))]

    page = pick(*LOSSES)
    x = random.randn(n := pick(8, 30), 2)
    z = x @ random.randn(2) + pick(0, 1) * random.randn(n)
    x = x * pick(1, 1, 20, (0.1, 10)) + pick(0, 0, 15)
    ranks = z.argsort().argsort() * (3 if page == "multiclass" else 2) // n
    data = Dataset(x, z, None) if page == "regression" else Dataset.of_classes(x, ranks)
    scene = Scene(page).with_points(Points.of(data, own=True))
    return scene.but(
        tab={"numerics": "rate", "features": pick("choose", "learn")}.get(page),
        loss=pick(*LOSSES[page]),
        penalty=pick("none", "l2", "l1"),
        standardize=pick(False, False, True),
        descent=pick("batch", "batch", "mini", "stochastic"),
        rate=pick(None, None, 1e-4, 0.03, 3.0),
        steps=pick(5, 40, 200),
    )


def shown(screen, name):
    return screen.value(screen.view.probes[name])


def wrong(screen):
    if not screen.scene.points.classes:
        return 0
    return int(np.sum(shown(screen, "wrong") & ~shown(screen, "is_test")))


def shortfall(screen):
    """How far above the optimum the run ends; with no optimum, its last cost."""
    experiment = screen.view.experiment
    run, best = experiment.run, experiment.best
    if run.stop == "diverged" or not np.isfinite(run.costs[-1]):
        return np.inf
    return run.costs[-1] - (best.cost if best else 0)


def helps(words, before, after):
    """Whether a click did what its sentence led a person to expect, judged from the two screens."""
    experiment = after.view.experiment
    if before.scene.chosen.get("tab") == "optimizers":
        if words == "standardising":
            return narrowness(after) < narrowness(before)
        return arrivals(after).count("diverges") < arrivals(before).count("diverges")
    if experiment is None or before.scene.page == "geometry":  # the offer is not about a run
        return after.status != before.status
    if (
        more := wrong(after) - wrong(before)
    ) > 0 and f"{words}, though it gets {more} " not in before.status:
        return False
    if words == "Show the exact fit":
        return shown(after, "cost") <= experiment.best.cost * (1 + 1e-6) + 1e-12
    if words == "Train from here":  # the run is the same, and only the playhead moves
        return shown(after, "cost") < shown(before, "cost")
    if words == "Show weights that get all right":
        return not wrong(after)
    if words == "an L2 penalty":
        return not re.search("No optimum|no minimum|penalty keeps", after.status)
    if words.startswith("α = "):
        return more < 0 if after.scene.points.classes else experiment.run.final.weights.any()
    if words == "the usual ε":
        return "0 everywhere" not in after.status
    return more < 0 or shortfall(after) < shortfall(before)


def arrivals(screen):
    (table,) = (block for block in screen.blocks if isinstance(block, Table))
    return [screen.plain(cells[-1]) for cells in table.rows]


def narrowness(screen):
    said = re.search(r"is ([\d.,]+) times", screen.status)
    return float(said[1].replace(",", "")) if said else 1


def followed(screen, times=2):
    """Each offer in the status and whether it helped, and then those on the screens it leads to."""
    for words, offer in screen.offers(screen.view.status).items():
        after = screen.after(offer)
        controls = {block.name for block in screen.blocks + after.blocks} | {"start", "step"}
        changed = {field.name for field, value in offer.changes.items() if value is not None}
        is_advice = screen.view.experiment is not None and screen.scene.page != "geometry"
        yield words, helps(words, screen, after) and (changed <= controls or not is_advice)
        if times > 1:
            yield from followed(after, times - 1)


def test_every_offer_on_random_scenes_helps_twice_in_a_row():
    # On the later seeds, rules of thumb alone give advice that harms.
    seeds = [*range(16), 51, 65, 69, 95, 102, 157, 253, 427, 780]
    tried = [(seed, *each) for seed in seeds for each in followed(Screen(random_scene(seed)))]
    assert [(seed, words) for seed, words, helped in tried if not helped] == []
    assert len(tried) >= 20


@every_tab
def test_every_offer_of_every_tab_helps_twice_in_a_row(tab):
    pick = random.Random(f"{tab.page} {tab.chosen['tab']}").choice
    poor = tab.but(n=20, seed=pick(range(50)), rate=pick([1e-4, 300.0]), steps=pick([5, 40]))
    assert [words for words, helped in followed(Screen(poor)) if not helped] == []


@pytest.mark.parametrize(
    ("settings", "advice"),
    [
        ({"loss": "squared", "rate": 5.0}, "a rate of"),
        ({"loss": "squared", "rate": 1e-4}, "a rate of"),
        ({"loss": "squared", "steps": 2}, "100 steps"),
        (
            {"data": "overlapping", "loss": "hinge", "descent": "stochastic", "rate": 0.04},
            "a rate that shrinks",
        ),
        ({"loss": "perceptron", "steps": 1}, "Show weights that get all right"),
        ({"penalty": "none", "steps": 0}, "Show weights that get all right"),
        ({"penalty": "l1", "alpha": 50.0}, "α = "),
        ({"loss": "custom", "expr": "-s*z"}, "an L2 penalty"),
        ({"loss": "exponential", "start": (0, -900, -900)}, "the usual start"),
        ({"penalty": "none"}, "an L2 penalty"),
        ({"penalty": "l2", "alpha": 0.0}, "an L2 penalty"),
    ],
)
def test_each_kind_of_advice_is_given_and_helps(settings, advice):
    offers = list(followed(Screen(Scene().but(**settings))))
    assert any(words.startswith(advice) for words, _ in offers) and all(helped for _, helped in offers)


def test_a_weaker_penalty_whose_optimum_is_no_better_is_not_trained(monkeypatch):
    scene, trained = Scene().but(n=20), []
    scene = scene.with_points(replace(scene.points, x=np.r_[[(2.5, 0.5)], scene.points.x[1:]]))

    def noted(objective, *rest):
        trained.append(objective.alpha)
        return descend(objective, *rest)

    forget()
    monkeypatch.setattr("playground.experiments.experiment.descend", noted)
    screen = Screen(scene)
    assert trained == [0.01, 0.0001]
    assert wrong(Screen(scene.but(alpha=0.001))) == wrong(screen) > 0
    assert dict(followed(screen, 1))["α = 0.0001"]


def test_a_run_cut_short_offers_the_exact_fit_and_no_more_steps(monkeypatch):
    monkeypatch.setattr("playground.experiments.defaults.STEPS_WORK", 1000)
    scene = Scene().but(n=41, loss="squared", rate=1e-3, steps=7654)
    assert Screen(scene).status.startswith("Cut short")
    offers = dict(followed(Screen(scene)))
    assert offers["Show the exact fit"] and not any("steps" in words for words in offers)


def test_a_perceptron_whose_updates_are_lost_in_rounding_is_offered_a_start_that_converges():
    screen = Screen(
        Scene("geometry").but(tab="perceptron", start=(1e17, 1e17, 1e17), rate=0.01, step=-1)
    )
    assert "lost in rounding" in screen.status
    (offer,) = screen.offers(screen.view.status).values()
    assert "A whole pass then has no mistake" in screen.after(offer).status
