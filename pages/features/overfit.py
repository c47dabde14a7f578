"""The tab on which a polynomial learns the noise, and a penalty cures it.

Every fit here is the exact optimum of logistic regression: descent that stops early is itself a cure
for overfitting, and would hide it.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from core import NoOptimum
from core.arrays import Array, LiveArray
from core.evaluation.cross_validation import shortfall
from core.features import MAX_DEGREE
from pages.features.controls import data
from playground.charts.bars import penalised_weight_bars
from playground.charts.data_space import data_space, level_line
from playground.charts.sweep import degree_axis, sweep_panel
from playground.experiments.sweeps import (
    STRENGTHS,
    Validated,
    error_rates_by_degree,
    error_rates_by_strength,
    validated_classifiers,
)
from playground.formulas.formula import POINTER, Live, lift
from playground.parts import toolbars, validation
from playground.parts.validation import REVEAL, ErrorCurves
from playground.scene import Scene
from playground.scene.kinds import Field
from playground.scene.settings import ALPHA, DATA, DEGREE, NOISE, PENALTY, SEED, SIZE, STANDARDIZE, TEST
from playground.scene.split import FEWEST_TO_SPLIT
from playground.stage import controls as c
from playground.stage.layout import Axis, Block, Caption, Panel, View, card, column, row, text
from playground.stage.marks import Changes
from playground.stage.text import CLICK, Tagged, Words, number, say
from playground.tabs import guards
from playground.tabs.extra_panels import is_open, panel_button
from playground.tabs.fits import SceneFit
from playground.tabs.page import whole_scene
from playground.tabs.tab import Tab
from playground.tabs.topic import Topic

NOISY: dict[Field[Any], object] = {SIZE: 200, NOISE: 0.8, SEED: 41}
"""Circles on which a polynomial overfits."""
_OVERFITTING = "A model overfits when it does well on its training points, but badly on new points."


def view(scene: Scene) -> View:
    """The best polynomial boundary, its errors against degree and penalty, and its weights."""
    fit = SceneFit(scene, exact=True)
    unfit = fit.experiment.problem or len(fit.points) < FEWEST_TO_SPLIT
    penalty = [c.segmented(scene, PENALTY, ["l2", "l1"]), c.toggle(scene, STANDARDIZE)]
    controls = [
        row(
            *data(scene),
            c.slider(scene, DEGREE),
            toolbars.strength(fit, (STRENGTHS[0], STRENGTHS[-1])),
            c.fold(scene, "penalising", "Penalty", penalty, "How the size of the weights is measured."),
            None if unfit else _noisy_data(scene),
        )
    ]
    points = data_space(
        "data",
        fit,
        ringed=None if scene[REVEAL] else fit.is_training,
        line=level_line(fit, 0, color="ink", width=2, legend="Boundary"),
        grow=1.2,
        width=19,
    )
    if unfit:
        few = f"Some points must be kept for testing, so this tab needs {FEWEST_TO_SPLIT} or more."
        words = text(fit.experiment.problem or few, testid="refusal")
        children = [words, row(_noisy_data(scene, "Use noisy circles", primary=True))]
        way_on = card("errors", "More data is needed", children, 0.4, _OVERFITTING)
        hint = say("{} to add a point.", CLICK)
        return View(controls, [points, way_on], hint=hint, fits=[fit.shown()], probes=fit.probes)
    # The tab needs these curves, so they come before cross-validation, which it can do without.
    try:
        by_degree = error_rates_by_degree(fit.experiment)
        by_strength = error_rates_by_strength(fit.experiment, scene[DEGREE])
    except NoOptimum:
        return View(controls, [points, _unsolved(scene)], fits=[fit.shown()], probes=fit.probes)
    weights = penalised_weight_bars("weights", fit, "Which weights does a strong L1 penalty leave?")
    show_weights = panel_button(
        scene, "weights", "the weights", "See how large overfitting makes them."
    )
    reveal = validation.reveal_button(fit) if fit.experiment.is_test.any() else None
    return View(
        controls,
        [
            points,
            column(_by_degree(fit, by_degree), _by_strength(fit, *by_strength), whole=True),
            weights.but(width=20) if weights and is_open(scene, "weights") else None,
        ],
        footer=[row(reveal, show_weights if weights else None)] if reveal or show_weights else [],
        status=_status(fit),
        hint=say("Drag in an error plot to change the model. {} in data space to add a point.", CLICK),
        fits=[
            replace(
                fit.shown(),
                validated=not shortfall(fit.experiment.training, fit.experiment.shaped_axes),
            )
        ],
        probes=fit.probes,
    )


def _noisy_data(scene: Scene, label: str = "Noisy example", primary: bool = False) -> Block:
    changes = whole_scene(scene, {DATA: "circles"})
    about = "Open noisy circles, on which a high degree overfits."
    return c.Button(label, changes, name="noisy", primary=primary, help=about)


def _unsolved(scene: Scene) -> Block:
    """In place of the curves, when one of their fits cannot be found."""
    words = text("On these numbers, some of the fits could not be found.", testid="refusal")
    way_on = c.Button(
        "Standardise the features",
        {STANDARDIZE: True},
        name="way-on",
        primary=True,
        help="Put all the features on one scale.",
    )
    children = [words, None if scene[STANDARDIZE] else row(way_on)]
    return card("errors", "No error curves", children, 0.4, _OVERFITTING)


def validated(fit: SceneFit, degrees: Sequence[int], alphas: Sequence[float]) -> Validated | str:
    """Cross-validation at several degrees, or else at several strengths."""
    errors = validated_classifiers(fit.experiment, degrees, alphas)
    at = np.array(degrees if len(degrees) > 1 else alphas)
    return errors if isinstance(errors, str) else Validated(at, errors)


def _by_degree(fit: SceneFit, errors: Array) -> Block:
    degrees = range(1, MAX_DEGREE + 1)
    folds = validated(fit, degrees, [fit.scene[ALPHA]])
    curves = ErrorCurves(fit, DEGREE, np.array(degrees), errors, folds, 100)
    drag: Changes = {DEGREE: np.clip(np.rint(POINTER[0]), 1, MAX_DEGREE)}
    about = f"Each dot is the best fit of one degree. {_OVERFITTING} {validation.HELP}"
    panel = _errors(
        "degrees",
        "Error against degree",
        fit,
        curves,
        degree_axis(MAX_DEGREE),
        c.live(fit.scene, DEGREE),
        drag,
    )
    return panel.but(caption=Caption(curves.words(), help=about))


def _by_strength(fit: SceneFit, strengths: Array, errors: Array) -> Block:
    degree = fit.scene[DEGREE]
    curves = ErrorCurves(fit, ALPHA, strengths, errors, validated(fit, [degree], STRENGTHS), 100)
    drag: Changes = {ALPHA: lift(STRENGTHS)[np.argmin(np.abs(np.log10(STRENGTHS) - POINTER[0]))]}
    now = np.log10(np.maximum(c.live(fit.scene, ALPHA), STRENGTHS[0]))
    about = f"Each dot is the best fit for one strength ‹α› of the penalty. {validation.HELP}"
    panel = _errors(
        "strengths", "Error against penalty", fit, curves, Axis("strength ‹α›", log=True), now, drag
    )
    return panel.but(caption=Caption(curves.words(), help=about))


def _errors(
    name: str, title: str, fit: SceneFit, curves: ErrorCurves, x: Axis, now: LiveArray, drag: Changes
) -> Panel:
    top = 10 * np.ceil(max(curve.max() for curve in curves.curves) / 10 + 0.5)
    along, drawn = curves.along(curves.at), curves.marks(dotted=True)
    box, axes = (along[0], along[-1], -0.04 * top, top), (x, Axis("% wrong"))
    return sweep_panel(
        name,
        drawn,
        box,
        axes,
        now,
        title,
        title=title,
        subject=fit.subject,
        drag=drag,
        key=True,
        width=20,
    )


def _status(fit: SceneFit) -> Words:
    def share(name: str, value: Live) -> Words:
        return Tagged(f"{name}-error", number(value, style="percent"))

    words: list[Words] = ["Wrong: ", share("train", fit.training_mean(fit.wrong)), " in training"]
    folds = validated_classifiers(fit.experiment, [fit.scene[DEGREE]], [fit.scene[ALPHA]])
    if not isinstance(folds, str):
        words += [", ", share("validation", folds.pooled[0]), " in cross-validation"]
    if validation.is_revealed(fit):
        words += [", ", share("test", fit.test_mean(fit.wrong)), " of the test points"]
    return [words, ".", validation.advice(fit, not isinstance(folds, str))]


def _of_noisy_circles(field: Field[Any]) -> Callable[[Scene], object]:
    return lambda scene: NOISY[field] if scene[DATA] == "circles" else field.default


TAB = Tab(
    "overfit",
    "Overfitting and validation",
    view,
    help="With too many features, a model learns the noise. A penalty on large weights helps.",
    accepts=guards.binary,
    fit=lambda scene: SceneFit(scene, exact=True),
    uses=(TEST, DEGREE, PENALTY, ALPHA, STANDARDIZE, REVEAL),
    defaults={
        TEST: 0.5,
        PENALTY: "l2",
        DEGREE: MAX_DEGREE,
        ALPHA: 1e-6,
        **{f: _of_noisy_circles(f) for f in NOISY},
    },
    limits={
        PENALTY: lambda scene: "l1" if scene[PENALTY] == "l1" else "l2",
        ALPHA: lambda scene: max(scene[ALPHA], STRENGTHS[0]),
    },
    topics=[
        Topic(
            "overfitting",
            "Overfitting",
            "With too many features, the boundary follows the noise.",
            group="judging",
            place=40,
            lesson="features",
            words="training error, test error, generalisation, model complexity, capacity, "
            "train test split, test set",
        ),
        Topic(
            "cross-validation",
            "Cross-validation",
            "Choose a model by its errors on points that were left out of the fit.",
            group="judging",
            place=60,
            lesson="validation",
            panel="degrees",
            words="k-fold, validation set, hold-out, model selection, hyperparameter tuning, CV",
        ),
    ],
)
