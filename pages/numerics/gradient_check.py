"""Gradient check: the analytic gradient against differences, and what a wrong one does to training."""

import numpy as np

from core.bugs import BUGS
from core.expressions.typed_loss import CUSTOM
from core.losses import LOGISTIC_SQUARED
from pages.numerics.differences import digits_card, errors_panel, slopes_panel
from pages.numerics.models import any_loss, one_of_the
from pages.numerics.nudges import NUDGE
from pages.numerics.secants import NUDGED, secants_panel
from playground.charts.loss_curve import heights
from playground.experiments.gradient_check import (
    TRAINING_STEPS,
    GradientCheck,
    experiment_to_check,
    gradient_check,
)
from playground.parts import toolbars
from playground.parts.advice import tries
from playground.scene import Scene
from playground.scene.kinds import Choice
from playground.scene.loss import loss_of
from playground.scene.notation import marked
from playground.scene.settings import EPSILON, FEATURE_MAP, LOSS, MODEL, RATE, SCHEME, STANDARDIZE
from playground.stage import controls as c
from playground.stage import marks
from playground.stage.layout import Axis, Block, Caption, Panel, View, column, row
from playground.stage.marks import Layer
from playground.stage.text import Offer, Tagged, Toned, Words, number, say
from playground.tabs import guards
from playground.tabs.extra_panels import first_with, is_open, panel_button
from playground.tabs.fits import SceneFit
from playground.tabs.tab import Tab
from playground.tabs.topic import Topic

BUG = Choice(
    "bug",
    "Plant a bug",
    "none",
    {name: marked(title) for name, (title, _) in BUGS.items()},
    help="Put a common mistake into the gradient formula, to see whether the check catches it.",
)
CHECK_AT = Choice(
    "checkat",
    "Check at",
    "random",
    {"random": "Random weights", "zero": "Zero", "kink": "A kink"},
    help="The weights at which the gradient is checked. A kink is a sharp corner of the cost, which "
    "only some models have.",
)
LAYER = Choice(
    "layer",
    "Hidden layer",
    "none",
    {"none": "None", "tanh": "tanh", "relu": "ReLU"},
    alters=("weights",),
    help="Check a small neural network, with three hidden units of this kind.",
)
DATASETS = ("moons", "blobs", "xor", "clusters", "iris", "line", "correlated")
RIGHT = Layer("right", "No bug", "line", "ink", "The cost when training uses the right gradient.")
BUGGY = Layer("buggy", "With the bug", "line", "bad", "The cost when training uses the wrong gradient.")
_TRAINING_HELP = (
    "The cost at each step of gradient descent. A wrong gradient can still lower the cost, so a "
    "falling cost does not show that the gradient is right."
)


def checked(scene: Scene) -> tuple[GradientCheck, float]:
    """The scene's check, and the rate at which it trains."""
    done = gradient_check(experiment_to_check(scene, scene[LAYER]), scene[BUG], scene[CHECK_AT])
    return done, scene.get(RATE, done.rate)


def _something_to_fit(scene: Scene) -> View | None:
    if scene.points.classes is None and (refusal := guards.values(scene)):
        return refusal
    if problem := experiment_to_check(scene, scene[LAYER]).problem:
        return guards.refusal(problem, guards.own_data())
    if (
        scene[LOSS] == CUSTOM
        and not np.isfinite([each.two_sided_error for each in checked(scene)[0].check.sweep]).all()
    ):
        why = (
            "Near the weights to check, this loss overflows or is undefined, so it has no slope there."
        )
        return guards.retype(scene, LOSS, why)
    return None


def view(scene: Scene) -> View:
    """Secants, and the error against h. On request the slopes one by one, and with a bug, training."""
    done, rate = checked(scene)
    now = done.check.at(scene[NUDGE])
    shows_slopes = is_open(scene, "slopes") or is_open(scene, "digits")
    shows_training = done.bug != "none" or is_open(scene, "training")
    slopes = column(slopes_panel(done, now), digits_card(done, now), grow=1.15, whole=True)
    about = "The gradient beside the measured slopes, for each weight."
    controls = row(
        *_controls(scene, done),
        _rate_fold(scene, done, rate) if shows_training else None,
        panel_button(scene, "slopes", "all slopes", about),
    )
    return View(
        controls=[controls],
        panels=[
            secants_panel(scene, done, now).but(grow=1.15),
            errors_panel(scene, done.check, now),
            slopes if shows_slopes else None,
            _training(done, rate) if shows_training else None,
        ],
        first=first_with(scene, "slopes", ["secants"]),
        status=_status(scene, done),
        hint="Drag ‹h› towards 0. Then plant a bug.",
        probes={"checked": done.check.theta},
    )


def _controls(scene: Scene, done: GradientCheck) -> list[Block | None]:
    schemes = [name for name in SCHEME.options if name != "softmax" or loss_of(scene).softmax_form]
    scheme, untrained = done.experiment.coding.scheme, SceneFit(scene, steps=0)
    places = [name for name in CHECK_AT.options if name != "kink" or done.has_kink]
    check = [
        c.segmented(scene, CHECK_AT, places, done.place),
        c.segmented(scene, LAYER),
        c.select(scene, SCHEME, schemes, scheme) if scheme in schemes else None,
    ]
    return [
        toolbars.data(scene, DATASETS)[0],
        *toolbars.loss(scene, any_loss(scene)),
        c.select(scene, BUG),
        c.slider(scene, NUDGE, log=True),
        c.fold(
            scene, "checking", "What to check", check, "Check at other weights, or check a network."
        ),
        toolbars.penalty_fold(untrained),
        toolbars.feature_fold(untrained),
    ]


def _rate_fold(scene: Scene, done: GradientCheck, rate: float) -> Block | None:
    pace = c.slider(scene, RATE, (done.rate / 100, done.rate * 100), log=True, value=rate)
    return c.fold(scene, "descending", "Training", [pace], "How long each step of training is.")


def _training(done: GradientCheck, rate: float) -> Block:
    right, run = done.run("none", rate), done.run(done.bug, rate)
    curve = np.column_stack([right.steps, right.costs])
    drawn = [marks.Path(curve, color="ink", width=2, layer=RIGHT)]
    start, end = (number(run.costs[i]) for i in (0, -1))
    words, question = (
        say("In training, the cost goes from {} to {}.", start, end),
        "Would a bug show here?",
    )
    low, high = heights(right.costs[:1] if right.stop == "diverged" else right.costs)
    bottom, top = low - 0.08 * (high - low), high + 0.3 * (high - low)
    if done.bug != "none":
        curve = np.column_stack([run.steps, run.costs])
        beyond = ", off the top of the plot" if run.costs[-1] > top else ""
        drawn.append(marks.Path(curve, color="bad", width=2, layer=BUGGY))
        words = say("With the bug, the cost goes from {} to {}{}.", start, end, beyond)
        question = "Would you notice the bug?"
    axes = Axis("step"), Axis("cost")
    box = (0, TRAINING_STEPS, bottom, top)
    return Panel(
        "training",
        "Training",
        drawn,
        box,
        *axes,
        subject=(done.experiment.points.axes, done.experiment.loss.name),
        pad=0,
        caption=Caption(words, question, _TRAINING_HELP),
        key=True,
        grow=0.8,
        width=18,
    )


def _offer(scene: Scene, words: str, field: Choice, value: str, outcome: str) -> Offer | None:
    """A change of one setting, if the check then has this outcome."""
    works = checked(scene.but(**{field.name: value}).resolved)[0].check.outcome == outcome
    return Offer(words, {field: value}) if works else None


def _status(scene: Scene, done: GradientCheck) -> Words:
    check = done.check
    error, h = number(check.best.two_sided_error, 2), number(check.best.h, 2)
    if check.outcome == "fail":
        return Toned(
            "bad",
            say("Caught: the gradient is wrong. No ‹h› brings the two-sided error below {}.", error),
        )
    if check.outcome == "kink":
        verdict = "pass" if done.bug == "none" else "fail"
        return [
            "At a kink or a jump, the cost has no single slope. So the check can fail even if the "
            "gradient is right.",
            tries(_offer(scene, "random weights", CHECK_AT, "random", verdict)),
        ]
    if check.outcome == "drowned":
        return "No verdict: the gradient here is so much smaller than the cost that rounding hides it."
    if done.bug != "none":
        way = _offer(scene, "random weights", CHECK_AT, "random", "fail") or _offer(
            scene, LOGISTIC_SQUARED.model.lower(), LOSS, LOGISTIC_SQUARED.name, "fail"
        )
        return ["Passes: this bug does not change this gradient here.", tries(way)]
    if not check.analytic.any():
        return "Passes, but that shows little: all the slopes are zero here."
    best = Tagged("best-error", error), Tagged("best-h", h)
    return Toned("good", say("Passes: the two-sided error falls to {} at ‹h› = {}.", *best))


TAB = Tab(
    "gradient",
    "Gradient check",
    view,
    help="Test a gradient formula: nudge each weight, and see how much the cost really changes.",
    accepts=_something_to_fit,
    uses=(*MODEL, SCHEME, *FEATURE_MAP, RATE, LAYER, BUG, CHECK_AT, NUDGE, NUDGED),
    defaults={STANDARDIZE: True},  # so that one h suits every weight
    limits={LOSS: one_of_the(any_loss)},
    from_links=[EPSILON],
    topics=[
        Topic(
            "gradient-check",
            "Checking a gradient",
            "Nudge a weight, and see whether the cost changes as the slope says.",
            group="descent",
            place=60,
            lesson="gradients",
            panel="secants",
            words="gradient check, finite differences, secant, numerical gradient, central difference",
        ),
    ],
)
