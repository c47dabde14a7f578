"""What stands above and below the panels: the controls, the play bar, the formula and the status."""

import numpy as np

from core.scaling import whiten
from playground import controls as c
from playground.fields import model as m
from playground.fields.regression import BOTH
from playground.scene import Scene
from playground.stage.layout import Block, View, row, text
from playground.stage.text import Words, number, tagged, tex, toned
from playground.views import guards, toolbars, training
from playground.views.regression.fits import Regression, other_descent
from playground.views.regression.weights import OTHER_PATH

MODELS = ("squared", "epsilon_insensitive")


def unsuitable(scene: Scene) -> View | None:
    """Refuse anything but values and a loss for them."""
    if scene.points.classes is None and scene[m.LOSS] not in MODELS:
        return guards.wrong_model(scene, "a model for values")
    return guards.values(scene)


def controls(fit: Regression) -> list[Block]:
    """The data's row, and the model's."""
    scene = fit.scene
    size = float(fit.points.t.std()) if fit.points.own and len(fit.points) else 1.0
    tube = None if fit.tube is None else c.slider(scene, m.EPSILON, (0, float(f"{2 * size:.1g}") or 1))
    if fit.exact:
        rest = [c.toggle(scene, m.STANDARDIZE), text(training.cost_formula(fit), "formula")]
    else:
        rest = [*filter(None, toolbars.descent(fit)), c.toggle(scene, BOTH)]
    loss, penalty, strength = toolbars.model(fit, MODELS)
    if penalty and fit.tube is None:
        penalty["options"] = [("none", "None"), ("l2", "L2 (ridge)"), ("l1", "L1 (lasso)")]
    return [
        row(*toolbars.data(scene, toolbars.generators("values")), c.slider(scene, m.DEGREE)),
        row(loss, penalty, strength, tube, *rest),
    ]


def _scores(fit: Regression) -> list[tuple[str, Words]]:
    (train_error, train_share), (test_error, test_share) = fit.score(False), fit.score(True)
    return [
        ("train error", number(train_error)),
        ("test error", number(test_error)),
        ("train R²", number(train_share, 3, "fixed")),
        ("test R²", number(test_share, 3, "fixed")),
    ]


def play_bar(fit: Regression) -> Block:
    """The play bar, with the other descent's cost at the same steps under this one's."""
    bar = training.training_bar(fit, _scores(fit))
    if not (fit.scene[BOTH] and fit.fitted):
        return bar
    own, other = fit.lab.run, other_descent(fit).run
    rests = other.costs[-1] if other.stop == "converged" else np.nan
    costs = np.interp(own.steps, other.steps, other.costs, right=rests)
    under = {"values": np.where(costs <= 2 * own.costs.max(), costs, np.nan), "color": OTHER_PATH}
    return bar | {"curves": [under, *(curve | {"color": "accent"} for curve in bar["curves"])]}


def solution(fit: Regression) -> list[Block]:
    """The exact fit as a formula, with its scores."""
    if not fit.lab.best:
        return []
    b, *weights = fit.lab.best.theta
    terms: list[Words] = [
        [" ", number(w, style="signed"), " ", tex(feature.tex)]
        for w, feature in zip(weights, fit.lab.features, strict=True)
    ]
    if fit.model.size > training.MOST_TYPED:
        terms = [" ", tex(r"+\, w \cdot \phi(x)")]
    scores = [
        text(
            [f"{name} ", tagged(f"readout-{name.replace(' ', '-')}", toned("strong", value))],
            "readouts",
        )
        for name, value in _scores(fit)
    ]
    model = text([tex("z ="), " ", number(b), *terms], "formula", "solution")
    return [row(model, row(*scores))]


def status(fit: Regression) -> Words:
    """How the fit came about, and whether it is the only best one."""
    lab = fit.lab
    if not fit.exact:
        return [training.status(fit), _ties(fit)]
    if not lab.best:
        return lab.problem or lab.no_optimum or "SVR is too slow to solve on this much data."
    return [f"Solved exactly, on {len(lab.training):,} training points.", _ties(fit)]


def _ties(fit: Regression) -> str:
    lab = fit.lab
    if not lab.objective or lab.objective.alpha:
        return ""
    x, bias = lab.training.x, lab.recipe.bias
    if whiten(x, bias)[1].shape[1] == fit.model.inputs:
        return ""
    if len(x) < fit.model.inputs + bias:
        cause = "There are fewer training points than weights"
    elif (np.ptp(x, axis=0) == 0).any():
        cause = "A feature is constant"
    else:
        cause = "The features are collinear"
    return f" {cause}, so other weights fit just as well."
