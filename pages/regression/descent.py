"""Descent on a regression: the run in weight space, and every example on the loss curve."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.arrays import with_ones
from pages.regression.fit import Regression
from pages.regression.one_update import Update, update_card
from pages.regression.optimum import HELP, Optimum
from pages.regression.plane import ghost_surface
from pages.regression.residuals import support_rings
from pages.regression.screen import USED, feature_fold, scores_of, screen
from playground.charts.ghosts import in_data_space
from playground.charts.live import frame_at, held_at
from playground.charts.live_run import LiveRun
from playground.charts.loss_curve import focus_numbers, heights, loss_panel
from playground.charts.progress import Entrant
from playground.charts.sweep import at_height
from playground.charts.trail import trail
from playground.experiments.experiment import Experiment, experiment_of
from playground.experiments.shown import Trained
from playground.formulas.formula import POINTER, across, pairs, window
from playground.parts import readouts, toolbars
from playground.parts.pins import with_pins
from playground.parts.progress import with_progress
from playground.parts.status import live_count
from playground.parts.weights import bars_or_slice, pinned_weights
from playground.scene import Scene
from playground.scene.kinds import Flag
from playground.scene.pins import PINS
from playground.scene.settings import (
    BIAS,
    DEGREE,
    DESCENT,
    EPSILON,
    EXPR,
    PHI,
    PLAYBACK,
    STEP,
    TRAINING,
    TYPED,
)
from playground.scene.viewing import PAIR, WEIGHTS_AS
from playground.stage import marks
from playground.stage.controls import live, toggle
from playground.stage.layout import Block, Box, Caption, Curve, Panel, View, bounds
from playground.stage.marks import Layer, Mark
from playground.stage.text import Toned, Words, either, number
from playground.tabs import guards
from playground.tabs.retraining import retraining
from playground.tabs.tab import Tab
from playground.tabs.topic import Topic

BOTH = Flag(
    "both_paths",
    "Both paths",
    False,
    role="look",
    help="Show batch descent and stochastic descent together, from the same start.",
)
OTHER_PATH = "class0"
KINDS = {
    "Batch": "Each step of batch descent uses all the training points.",
    "Stochastic": "Each step of stochastic descent uses one training point, so its path jitters.",
    "Mini-batch": "Each step of mini-batch descent uses a few training points.",
}
_LOSS_HELP = (
    "A residual is the prediction z minus the target ‹t›. The curve gives the loss of each residual, "
    "and training moves the weights so that the dots slide down it."
)


def view(scene: Scene) -> View:
    """The run, and beside it the same recipe by the other kind of descent."""
    fit, other = Regression(scene), None
    if scene[BOTH] and fit.fitted:
        batch = 1 if scene[DESCENT] == "batch" else None
        other = LiveRun(experiment_of(scene, batch=batch, steps=fit.experiment.steps_asked), "other")
    folds = [
        toolbars.penalty_fold(fit),
        toolbars.training_fold(fit, toggle(scene, BOTH)),
        feature_fold(fit, DEGREE),
    ]
    footer = [readouts.formula(fit), _play_bar(fit, other)]
    runs = [run.experiment for run in (fit.run, other) if run]
    fits = [
        Trained(each, scene[STEP], title=f"{fit.name}, {_kind(each).lower()} descent") for each in runs
    ]
    optimum = Optimum(fit)
    is_stochastic = scene[DESCENT] == "stochastic" and fit.fitted and fit.experiment.recipe.steps > 0
    update = Update(fit) if is_stochastic else None
    panels = [bars_or_slice(fit, lambda: _weights(fit, optimum, other, update)), _loss(fit)]
    shown = screen(fit, panels, "Drag anything purple.", folds, footer, fits=fits)
    shown = _with_update(shown, update) if update else shown
    shown = with_progress(shown, scene, Entrant(fit))
    beside = retraining(scene, other, as_long_as=fit.experiment) if other else None
    in_data = in_data_space(fit) if scene.points.inputs == 1 else ghost_surface(fit)
    drawings = {"data": in_data, "weights": pinned_weights(fit, optimum.cut)}
    return with_pins(replace(shown, retrained=[fit.retraining, beside]), fit, drawings)


def _with_update(view: View, update: Update) -> View:
    """The view with the example of one step marked, and with that step's numbers."""
    panels = [update.marked(each) if isinstance(each, Panel) else each for each in view.panels]
    probes = {**view.probes, "row": update.row, "after": update.after}
    first = ["data", "weights", "update"]
    return replace(view, panels=[*panels, update_card(update)], first=first, probes=probes)


def _play_bar(fit: Regression, other: LiveRun | None) -> Block:
    """A play bar that runs until both descents have ended, and shows the costs of both."""
    has_test = fit.experiment.is_test.any()
    scores = [each for each in scores_of(fit) if has_test or not each.label.startswith("test")]
    bar, own = readouts.training_bar(fit, scores), fit.run
    if other is None:
        return bar
    steps = np.concatenate([own.steps, other.steps[other.steps > own.steps[-1]]])
    curves = []
    for run, color in ((other, OTHER_PATH), (own, "accent")):
        costs = held_at(run, run.costs, steps)
        known = (steps <= run.steps[-1]) | run.has("converged")
        curves.append(Curve(np.where(known & (costs <= 2 * np.max(own.costs)), costs, np.nan), color))
    ends_last = other.experiment.run.steps[-1] <= fit.experiment.run.steps[-1]
    return replace(bar, steps=steps, curves=curves, even=bar.even and bool(ends_last))


def _weights(fit: Regression, optimum: Optimum, other: LiveRun | None, update: Update | None) -> Panel:
    cut, run = optimum.cut, fit.run
    box = bounds(np.reshape(cut.run_box(), (2, 2)).T, *([] if optimum.ball is None else [optimum.ball]))
    drawn = [*optimum.penalty(), *optimum.contours(box)]
    words = optimum.key()
    if other:
        path, frame = cut.place(other.thetas), frame_at(other.steps, live(fit.scene, STEP))
        walk = [*trail(path, frame, OTHER_PATH, 1.3), marks.Dots(path[frame], 5, color=OTHER_PATH)]
        drawn += _keyed(walk, other.experiment, OTHER_PATH)
        runs = [_run(run, "accent"), _run(other, OTHER_PATH)]
        words = runs if optimum.ball is None else [words, runs]
    drawn += _keyed(trail(cut.place(run.thetas), fit.frame), fit.experiment, "accent")
    caption = Caption(words, help=HELP)
    step = update.arrow(cut) if update else None
    return cut.panel([*drawn, *cut.star(), step, cut.handle()], box, caption=caption, width=18)


def _kind(experiment: Experiment) -> str:
    return {None: "Batch", 1: "Stochastic"}.get(experiment.recipe.batch, "Mini-batch")


def _keyed(path: Sequence[Mark], experiment: Experiment, color: str) -> list[Mark]:
    """A path's marks, under the name of its kind of descent in the key."""
    kind = _kind(experiment)
    layer = Layer(kind.lower(), kind, "line", color, KINDS[kind])
    return [replace(mark, layer=layer) for mark in path]


def _run(run: LiveRun, color: str) -> Words:
    verb = either(run.has("diverged"), " takes ", " diverges in ")
    steps = live_count(run.steps[-1], "step")
    return [Toned(color, _kind(run.experiment)), verb, steps, " at rate ", number(run.rate), ". "]


def _loss(fit: Regression) -> Block:
    r, view, at = across("loss"), window("loss"), pairs(fit.residuals, fit.losses[:, 0])
    drawn = [
        marks.Path(pairs(r, fit.loss.value(r, np.array(0.0))), color="ink", width=2.5, legend="Loss"),
        support_rings(fit, at),
    ]
    words = "Each dot is one example. A large residual costs far more than a small one."
    question = "What does one far point do to the fit?"
    if not fit.loss.quadratic:
        words = "Each dot is one example. The lower it is, the better."
    if fit.loss.has_straight_tails:
        words = "Each dot is one example. The loss is a parabola within ε of 0, and straight beyond."
    if fit.tube is not None:
        grip = at_height("loss", fit.live_tube, 0.7)
        drawn += [
            marks.Boxes(
                pairs(-fit.live_tube, view[2]),
                pairs(fit.live_tube, view[3]),
                color="accent",
                opacity=0.1,
                legend="Tube",
            ),
            marks.Label(grip, "ε", (16, 0), "left", 15, color="accent"),
            marks.Handle(grip, "Tube", "tube-handle", drag={EPSILON: np.maximum(POINTER[0], 0)}),
        ]
        words, question = (
            "Each dot is one example. Inside the purple tube, an example costs nothing.",
            "Does the fit change if you move one of those?",
        )
    numbers = focus_numbers(fit, "residual", fit.residuals)
    caption = Caption(
        either(fit.has_focus, words, numbers), either(fit.has_focus, question, ""), _LOSS_HELP
    )
    axes = "residual z − ‹t›", "loss"
    return loss_panel(
        "loss", fit, drawn, at, _box(fit), axes, title="Loss vs residual", caption=caption
    )


def _box(fit: Regression) -> Box:
    """Room for the dots at the start and at the end, so that playing moves no axis."""
    experiment = fit.experiment
    residuals = fit.ends @ with_ones(experiment.data.x).T - experiment.data.t
    reach = max(np.abs(residuals).max(initial=0), 1.5 * (fit.tube or 0)) or 1.0
    return -reach, reach, *heights(fit.loss.value(np.linspace(-reach, reach, 21), np.array(0.0)))


TAB = Tab(
    "weights",
    "Fit a line",
    view,
    help="Gradient descent fits a line to values, step by step.",
    accepts=guards.values,
    fit=Regression,
    uses=(*USED, TYPED, EXPR, *TRAINING, *PLAYBACK, PAIR, WEIGHTS_AS, BOTH, PINS),
    from_links=[PHI, BIAS],
    topics=[
        Topic(
            "least-squares",
            "Linear regression",
            "Fit the line whose squared errors are the smallest.",
            group="regression",
            place=10,
            lesson="regression",
            words="least squares, OLS, residual, MSE, RMSE, R squared, normal equations, best fit, "
            "mean squared error, closed form, pseudoinverse",
        ),
        Topic(
            "sgd",
            "Stochastic gradient descent",
            "Each step uses one example, so the path shakes on its way down.",
            group="regression",
            place=20,
            lesson="regression",
            panel="weights",
            words="SGD, mini-batch, batch, epoch, one update, online learning, LMS, delta rule",
            settings={"descent": "stochastic", "both_paths": True},
        ),
        Topic(
            "svr",
            "Support vector regression",
            "Errors inside a tube cost nothing, and far points pull less.",
            group="regression",
            place=50,
            lesson="regression",
            words="SVR, epsilon-insensitive, robust regression, outliers, Huber",
            settings={"data": "outliers", "loss": "epsilon_insensitive"},
        ),
    ],
)
