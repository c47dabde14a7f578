"""What every tab of Regression has: the controls, the fit on its data, the scores and the status."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.collinear import not_unique
from core.diagnosis import is_always_zero
from core.evaluation.cross_validation import shortfall
from core.expressions.typed_loss import CUSTOM
from core.losses import losses_for
from core.scaling import Scaling, whiten
from pages.regression.curve import curve_panel
from pages.regression.fit import Regression
from pages.regression.plane import PLANE, plane_panel
from playground.charts.live_run import NEW_COST, faded
from playground.experiments.shown import Shown
from playground.parts import readouts, toolbars, validation
from playground.parts.endings import ZERO_LOSS
from playground.parts.status import status
from playground.scene import Scene, counted
from playground.scene.kinds import Flag, Integer
from playground.scene.settings import (
    ALPHA,
    DATA,
    DEGREE,
    EPSILON,
    LOSS,
    PENALTY,
    STANDARDIZE,
    TAB,
    TEST,
    TYPED,
)
from playground.scene.viewing import CAMERA
from playground.stage import controls as c
from playground.stage.layout import Block, Blocks, Readout, View, row, text
from playground.stage.text import CLICK, Tagged, Toned, Words, number, say, tex
from playground.tabs import guards

USED = (TEST, LOSS, PENALTY, ALPHA, EPSILON, DEGREE, STANDARDIZE, PLANE, *CAMERA)
"""The settings that every tab uses."""
_FOR_OTHER_TABS = ("sine", "far_line")


def datasets_in(scene: Scene, *also: str) -> list[str]:
    """The datasets on offer. One that is there for another tab is offered only while it is on show."""
    left_out = set(_FOR_OTHER_TABS) - {scene[DATA], *also}
    return [name for name in toolbars.generators("values") if name not in left_out]


def screen(
    fit: Regression,
    beside: Blocks,
    hint: str,
    controls: Blocks,
    footer: Blocks = (),
    first: Sequence[str] = (),
    fits: Sequence[Shown] = (),
    is_validated: bool = False,
) -> View:
    """The data and a tab's panels `beside` it. A tab's own `controls` follow the data and the model.

    `is_validated` says whether one of those panels shows cross-validation.
    """
    scene = fit.scene
    data = curve_panel(fit) if scene.points.inputs == 1 else plane_panel(fit)
    models = [*losses_for("values")] if fit.exact else [*losses_for("values"), CUSTOM]
    datasets = toolbars.data(scene, datasets_in(scene))
    return View(
        controls=[row(*datasets, *toolbars.loss(scene, models), _epsilon(fit), *controls)],
        panels=[data, *beside],
        first=first,
        footer=footer or _solution(fit),
        status=_status(fit, is_validated),
        hint=[say("{} to add a point. ", CLICK) if data.draw else "", hint],
        experiment=None if fit.exact else fit.experiment,
        fits=fits
        or [
            replace(
                fit.shown(fit.name),
                validated=not shortfall(fit.experiment.training, fit.experiment.shaped_axes),
            )
        ],
        probes=fit.probes,
    )


def solvable(scene: Scene) -> View | None:
    """For a tab of exact fits: accept values, and any loss for them but a typed one."""
    if scene[LOSS] != CUSTOM or scene.points.classes:
        return guards.values(scene)
    return guards.refusal(
        "This tab shows exact fits, and a typed loss can only be trained.",
        c.Button("Train it", {TAB: None}, primary=True, help="Open the tab “Fit a line”."),
        c.Button("Use least squares", {LOSS: None}, help="Your text is kept for later."),
    )


def _epsilon(fit: Regression) -> Block | None:
    """The width of SVR's tube, or of the bend in Huber's loss."""
    if not fit.loss.with_epsilon:
        return None
    spread = float(fit.points.t.std()) if fit.points.has_units and len(fit.points) else 1.0
    slider = c.slider(fit.scene, EPSILON, (0, float(f"{2 * spread:.1g}") or 1))
    about = (
        "Errors up to ε are squared. Larger ones cost less than their square, so outliers pull less."
    )
    return replace(slider, label="Bend ε", help=about) if fit.tube is None else slider


def feature_fold(fit: Regression, *fields: Integer | Flag) -> Block | None:
    """The degree, standardising or both, folded away. Typed features come with the degree."""
    controls: list[Block] = [
        c.toggle(fit.scene, field) if isinstance(field, Flag) else c.slider(fit.scene, field)
        for field in fields
    ]
    if DEGREE in fields:
        controls.append(c.text_box(fit.scene, TYPED))
    about = "The numbers that the model weighs: powers of the input, such as x₁², let the fit bend."
    return c.fold(fit.scene, "features", "Features", controls, about)


def scores_of(fit: Regression) -> list[Readout]:
    """The RMS error and R² on both sets, each with its label."""
    (train_error, train_share), (test_error, test_share) = fit.score(False), fit.score(True)
    error = "The typical distance from the fit to a {} point: the root of the mean squared error."
    share = "The share of the {} targets' variation that the fit explains. 1 is perfect."
    return [
        Readout("train error", number(train_error), error.format("training")),
        Readout("test error", number(test_error), error.format("test")),
        Readout("train R²", number(train_share, 3, "fixed"), share.format("training")),
        Readout("test R²", number(test_share, 3, "fixed"), share.format("test")),
    ]


def _solution(fit: Regression) -> list[Block]:
    """The exact fit as a formula, with its scores."""
    if not fit.experiment.best:
        return []
    (b, *weights), digits = fit.experiment.best.theta, fit.digits
    terms: list[Words] = [
        [" ", number(w, digits, "signed"), " ", tex(feature.tex)]
        for w, feature in zip(weights, fit.experiment.features, strict=True)
    ]
    if fit.model.size > readouts.MOST_TYPED:
        terms = [" ", readouts.dot_product(fit)]
    if where := readouts.variable_words(fit):
        terms += [", ", where]
    scores = [
        text(
            [
                f"{each.label} ",
                Tagged(f"readout-{each.label.replace(' ', '-')}", Toned("strong", each.value)),
            ],
            "readouts",
            help=each.help,
        )
        for each in scores_of(fit)
        if validation.is_revealed(fit) or not each.label.startswith("test")
    ]
    about = "The best fit's prediction z, as a formula."
    model = text([tex("z ="), " ", number(b, digits), *terms], "formula", "solution", help=about)
    cost = text(readouts.cost_formula(fit), "formula", help="What the best fit makes smallest.")
    return [model, row(cost, *scores, validation.reveal_button(fit))]


def _status(fit: Regression, is_validated: bool) -> Words:
    """How the fit came about, and whether it is the only best one."""
    experiment = fit.experiment
    if not fit.exact:
        return [status(fit), faded(_ties(fit), NEW_COST)]
    if is_always_zero(fit.loss):
        return ZERO_LOSS
    if not experiment.best:
        return experiment.problem or experiment.no_optimum or _unsolved(fit)
    return [
        f"This is the exact best fit to {counted(len(experiment.training), 'training point')}.",
        _ties(fit),
        validation.advice(fit, is_validated),
    ]


def _unsolved(fit: Regression) -> str:
    if fit.loss.solvable:
        return f"{fit.loss.model} is too slow to solve on this much data."
    return f"{fit.loss.model} has no exact solution. Train it in the tab “Fit a line”."


def _ties(fit: Regression) -> str:
    experiment = fit.experiment
    if not experiment.objective:
        return ""
    if experiment.objective.alpha:
        shared = experiment.best and not_unique(experiment.objective, experiment.best)
        return " The best fit is not unique, because some features repeat each other." if shared else ""
    recipe, bias = experiment.recipe, experiment.recipe.bias
    x = experiment.objective.design[:, 1:] if recipe.powers else experiment.training.x
    if whiten(x, bias)[1].shape[1] == fit.model.inputs:
        return ""
    if len(x) < fit.model.inputs + bias:
        cause = "There are fewer training points than weights"
    elif np.any(Scaling.standard(x).constant):
        cause = "A feature is constant"
    else:
        cause = "The features are collinear (one follows from the others)"
    return f" {cause}, so other weights fit just as well."
