"""The tab of the support vector machine: its exact fit, its margin and its kernels."""

from dataclasses import replace

import numpy as np

from core.arrays import with_ones
from core.digits import digits_for_weights
from core.solving.multipliers import TOLERANCE
from core.support_vectors import MOST_POINTS
from pages.features.controls import data
from pages.features.svm_fit import GAMMA, KERNEL, C, LiveSvm, solved
from pages.features.svm_map import VALUES_OF_C, gammas, validation_map
from pages.features.svm_margins import hinge_curve, margins
from pages.features.svm_shares import shares, written_out
from playground.experiments.svm import SolvedSvm
from playground.scene import Scene, counted
from playground.scene.kinds import Flag
from playground.scene.settings import DATA, DEGREE, SIZE, STANDARDIZE, TEST
from playground.stage import controls as c
from playground.stage.layout import Block, View, column, row, text
from playground.stage.text import CLICK, Tagged, Words, number, say, tex
from playground.tabs import guards
from playground.tabs.extra_panels import is_open, panel_button
from playground.tabs.tab import Tab
from playground.tabs.topic import Topic

MAP = Flag(
    "validate",
    "Map of errors",
    False,
    omit_default=True,
    help="Show the cross-validation error for many values of C and γ. Each edit then takes longer.",
)
_KERNELS = {
    "linear": r"x_i \cdot x",
    "poly": r"(\gamma\, x_i \cdot x + 1)^{DEGREE}",
    "rbf": r"\exp(-\gamma \|x_i - x\|^2)",
}


def view(scene: Scene) -> View:
    """Data space beside the hinge loss. A kernel brings the shares of one score."""
    shown = solved(scene)
    controls = _controls(scene, shown)
    if isinstance(shown.result, str):
        return guards.canvas(scene, controls, shown.result)
    fit, extra = LiveSvm(scene, shown), None
    if scene[MAP]:
        extra = validation_map(shown)
    elif (shown.kernel.name, shown.kernel.degree) == ("poly", 2):
        extra = written_out(fit)
    has_shares = shown.kernel.name != "linear" or is_open(scene, "shares")
    return View(
        [controls],
        [margins(fit), column(hinge_curve(fit), shares(fit) if has_shares else None), extra],
        footer=[_formulas(fit)],
        status=_status(fit),
        hint=say("Drag a ringed point, and then another. {} to add a point.", CLICK),
        first=["data", extra.name if extra else "loss"],
        fits=[shown],
        probes=fit.probes,
    )


def _controls(scene: Scene, shown: SolvedSvm) -> Block:
    kernel, span = shown.kernel, gammas(shown)
    degree = replace(
        c.slider(scene, DEGREE),
        help="The highest power of the inputs. At degree 2, the kernel's features are written out.",
    )
    about = "Whether the inputs are rescaled before the kernel compares them."
    show_shares = panel_button(
        scene, "shares", "the shares", "Take one score apart, by support vector."
    )
    return row(
        *data(scene),
        c.segmented(scene, KERNEL),
        c.slider(scene, C, (VALUES_OF_C[0], VALUES_OF_C[-1]), log=True, label="C: soft to hard"),
        None
        if kernel.name == "linear"
        else c.slider(scene, GAMMA, (span[0], span[-1]), log=True, value=kernel.gamma),
        degree if kernel.name == "poly" else None,
        c.toggle(scene, MAP),
        show_shares if kernel.name == "linear" else None,
        c.fold(scene, "scaling", "Inputs", [c.toggle(scene, STANDARDIZE)], about),
    )


def _formulas(fit: LiveSvm) -> Block:
    kernel = fit.svm.kernel
    score: Words = say(r"score $z = b + \sum a_i s_i\, k(x_i, x)$")
    if kernel.name == "linear":
        theta, x = fit.shown.weights, with_ones(fit.points.x)
        digits = digits_for_weights(theta, x, x @ theta, 0.0)
        terms = [
            [" ", number(weight, digits, "signed"), " ", tex(f"x_{j}")]
            for j, weight in enumerate(theta[1:], 1)
        ]
        score = [score, " = ", Tagged("readout-weights", [number(theta[0], digits), terms])]
    formula = _KERNELS[kernel.name].replace("DEGREE", str(kernel.degree))
    units = " on standardised inputs" if fit.shown.standardize else ""
    parts: list[tuple[Words, str]] = [
        (score, "The sum is over the support vectors. Each has a multiplier a and a sign s."),
        (
            [say(f"kernel $k(x_i, x) = {formula}$"), units],
            "How alike a support vector and the spot x are.",
        ),
        (
            say(r"cost = $\tfrac{1}{2}\|w\|^2 + C \sum \xi_i$"),
            "What the fit makes as small as it can be. Small weights ‹w› give a wide margin, and each "
            "point's slack ξ costs C.",
        ),
    ]
    return row(*(text(words, "formula", help=about) for words, about in parts))


def _status(fit: LiveSvm) -> Words:
    svm, with_slack = fit.svm, int(np.sum(fit.svm.slacks > TOLERANCE))
    words: list[Words] = [
        "Exact fit: ",
        Tagged("readout-supports", counted(len(svm.support), "support vector")),
        f", {with_slack:,} with slack. " if with_slack else " and no slack, so the margin is hard. ",
    ]
    if not np.isfinite(svm.margin):
        words.append("The weights are all 0: no boundary of this kind helps. Try another kernel. ")
    elif svm.kernel.name == "linear":
        units = ", in standardised units" if fit.shown.standardize else ""
        words += [
            say(
                r"The margin $1 / \|w\|$ is {}{}. ", Tagged("readout-margin", number(svm.margin)), units
            )
        ]
    right = ~fit.wrong
    words += [
        "Right: ",
        Tagged("readout-train accuracy", number(fit.training_mean(right), style="percent")),
    ]
    words += [" in training"]
    if fit.shown.experiment.is_test.any():
        tested = Tagged("readout-test accuracy", number(fit.test_mean(right), style="percent"))
        words += [", ", tested, " of the test points"]
    return [words, "."]


def accepts(scene: Scene) -> View | None:
    """Refuse anything but two classes, and more points than an exact fit can take."""
    points = scene.points
    if (refused := guards.binary(scene)) or len(points) <= MOST_POINTS:
        return refused
    way_on = c.Button(f"Use {MOST_POINTS:,} points", {SIZE: MOST_POINTS}, primary=True)
    if scene.drawn is not None:
        rows = np.sort(np.random.default_rng(0).permutation(len(points))[:MOST_POINTS])
        label = f"Keep {MOST_POINTS:,} of them, picked at random"
        way_on = c.Button(label, scene=scene.with_points(points.rows(rows)), primary=True)
    sentence = f"The SVM takes up to {MOST_POINTS:,} points, and this data has {len(points):,}."
    return guards.refusal(sentence, way_on)


TAB = Tab(
    "svm",
    "SVM and kernels",
    view,
    help="The support vector machine keeps a margin around its boundary. A kernel lets it bend.",
    accepts=accepts,
    uses=(TEST, KERNEL, C, GAMMA, DEGREE, STANDARDIZE, MAP),
    defaults={
        DATA: "blobs",
        DEGREE: 2,
        STANDARDIZE: lambda scene: scene.points.is_badly_scaled(),
    },
    topics=[
        Topic(
            "svm",
            "The support vector machine",
            "A few points hold the margin, and some may fall short of it.",
            group="margins",
            place=30,
            lesson="kernels",
            words="SVM, soft margin, slack, support vectors, C",
            settings={"data": "overlapping", "n": 20},
        ),
        Topic(
            "kernels",
            "Kernels",
            "A kernel bends the boundary with features that are never written out.",
            group="margins",
            place=40,
            lesson="kernels",
            words="kernel trick, RBF, radial basis function, Gaussian, polynomial kernel, gamma, dual",
            settings={"data": "moons", "kernel": "rbf", "gamma": 0.5, "c": 10},
        ),
    ],
)
