"""The threshold: where scores turn into answers, and which mistakes that choice makes."""

from dataclasses import replace

import numpy as np

from core.arrays import with_ones
from core.evaluation.thresholds import (
    Outcomes,
    average_precision,
    roc_area,
)
from pages.losses.datasets import both_classes
from pages.losses.decision import THRESHOLD, Decision
from pages.losses.tradeoff import precision_panel, roc_panel
from playground.charts.data_space import (
    ANSWERS,
    class_key,
    data_panel,
    examples,
    hollow_key,
    level_line,
    two_sides,
    wrong_key,
)
from playground.charts.output_curve import output_curve
from playground.charts.sweep import sweep_panel
from playground.formulas.formula import GRID, IDS, POINTER, pairs, window
from playground.parts import readouts, toolbars
from playground.parts.class_names import class_names
from playground.parts.confusion import CELL, COUNTED
from playground.parts.one_run import with_fit
from playground.parts.status import status, unless_problem
from playground.scene import Scene
from playground.scene.settings import (
    CLASS_WEIGHT,
    DATA,
    MODEL,
    NOISE,
    PLAYBACK,
    SIZE,
    STANDARDIZE,
    TEST,
    TRAINING,
)
from playground.scene.split import key_of
from playground.scene.units import needs_standardising
from playground.stage import controls as c
from playground.stage import marks
from playground.stage.layout import Axis, Block, Caption, Readout, View, column, row
from playground.stage.marks import Changes
from playground.stage.text import POINT_AT, Toned, Words, either, number, say
from playground.tabs.extra_panels import is_open, panel_button
from playground.tabs.fits import SceneFit
from playground.tabs.tab import Tab
from playground.tabs.topic import Topic

DATASETS = ("unbalanced", "overlapping", "blobs", "outlier", "moons")
_SCORES_HELP = (
    "Each symbol is one example, placed by its score z, in the row of its true class. Its height in "
    "the row means nothing. The model answers ▲ for all that lie on the threshold or right of it."
)


def view(scene: Scene) -> View:
    """The boundary, the scores, the confusion matrix and two curves, which share one threshold."""
    decision = Decision(scene)
    fit, reach = decision.fit, _reach(decision.fit)
    level = fit.loss.threshold
    controls = row(
        *toolbars.data(scene, DATASETS),
        c.slider(
            scene, THRESHOLD, (level - reach, level + reach), step=reach / 200, value=decision.value
        ),
        toolbars.class_weight(fit),
        toolbars.model_fold(fit),
        toolbars.training_fold(fit),
        panel_button(scene, "precision", "the precision curve", "Precision against recall."),
    )
    precision = precision_panel(decision) if is_open(scene, "precision") else None
    shown = View(
        controls=[controls],
        panels=[
            _data(decision),
            column(_scores(decision, reach), decision.matrix.panel(_CELL_NAMES), grow=1.1),
            column(roc_panel(decision), precision, grow=0.9 if precision else 1.25),
        ],
        footer=[readouts.run_bar(fit, _readouts(decision.now), even=fit.loss.one_at_a_time)],
        status=_status(decision),
        hint=say("Drag the threshold. {} a cell of the matrix to see its points.", POINT_AT),
        first=["threshold", "roc", "confusion", "data"],
        retrained=[fit.retraining],
        fits=[replace(fit.shown(), threshold=decision.value)],
        probes={
            "wrong": decision.wrong,
            "confusion": decision.matrix.counts,
            "lit": decision.matrix.lit,
            "roc_area": roc_area(decision.curve),
            "average_precision": average_precision(decision.curve),
        },
    )
    return with_fit(shown, fit)


_CELL_NAMES = ("right", "false alarms", "missed", "found")


def _reach(fit: SceneFit) -> float:
    """A round distance from the usual threshold that takes in the scores at both ends of the run."""
    z = fit.ends @ with_ones(fit.experiment.data.x).T
    reach = np.abs(z - fit.loss.threshold).max() or 1.0
    unit = 10 ** np.floor(np.log10(reach))
    return float(np.ceil(reach / unit) * unit)


def _data(decision: Decision) -> Block:
    fit, threshold = decision.fit, decision.threshold
    drag: Changes = {THRESHOLD: fit.scores_at(POINTER[None])[0, 0]}
    beyond, shown = fit.scores_at(GRID)[:, 0] - threshold, fit.still_fitted
    drawn = [
        marks.Shading(beyond, two_sides(0.17), 48, show=shown, legend=ANSWERS),
        level_line(
            fit, fit.loss.threshold, color="muted", dashed=True, show=shown, legend="Usual boundary"
        ),
        output_curve("data", fit, color="ink", show=shown, legend="Output")
        if fit.shows_output
        else None,
        *examples(fit, wrong=decision.wrong),
        *decision.matrix.spotlight(),
        level_line(fit, threshold, color="accent", width=2.5, drag=drag, show=shown, legend="Boundary"),
    ]
    usual = either(threshold != fit.loss.threshold, "", " The dashed line is the usual boundary.")
    caption = Caption([class_key(fit), wrong_key(), hollow_key(fit), usual])
    return data_panel("data", fit, drawn, caption=caption, grow=1.2)


def _scores(decision: Decision, reach: float) -> Block:
    fit, threshold, view = decision.fit, decision.threshold, window("threshold")
    at = pairs(decision.z, fit.t + 0.7 * (key_of(7 * IDS) - 0.5))
    sides = ((view[0], threshold), (threshold, view[1]))
    drawn = [
        *(
            marks.Boxes(pairs(left, view[2]), pairs(right, view[3]), color=f"class{k}", opacity=0.12)
            for k, (left, right) in enumerate(sides)
        ),
        *examples(fit, at, decision.wrong),
        *decision.matrix.spotlight("threshold", at),
    ]
    chance = fit.loss.probability
    as_probability: Words = [", a probability of ", number(chance(threshold), 2)] if chance else ""
    words = say("The model answers ▲ from $z$ = {} up{}.", number(threshold), as_probability)
    level = fit.loss.threshold
    return sweep_panel(
        "threshold",
        drawn,
        (level - reach, level + reach, -0.5, 1.75),
        (
            Axis("score z"),
            Axis("true class", ticks=[(k, f"{n} ") for k, n in enumerate(class_names(fit.scene))]),
        ),
        threshold,
        "Threshold",
        title="Scores",
        subject=(fit.subject, fit.loss.name),
        pad=0.02,
        drag={THRESHOLD: POINTER[0]},
        caption=Caption(words, help=_SCORES_HELP),
        width=18,
    )


def _readouts(now: Outcomes) -> list[Readout]:
    shares = {
        "accuracy": (now.accuracy, "The share of all answers that are right."),
        "precision": (now.precision, "The share of the ▲ answers that are right."),
        "recall": (now.recall, "The share of the ▲ points that the model finds."),
    }
    return [
        Readout(name, number(share, style="percent"), about) for name, (share, about) in shares.items()
    ]


def _status(decision: Decision) -> Words:
    """The two kinds of mistake, unless training itself has gone wrong."""
    fit, now = decision.fit, decision.now
    if not fit.loss.has_slope:
        return status(fit)
    missed, positives, alarms, negatives = (
        Toned("strong", number(each, style="whole"))
        for each in (now.missed, now.positives, now.false_alarms, now.negatives)
    )
    words = say(
        "Missed: {} of {} ▲. False alarms: {} of {} ●. Always answering ● would be {} right.",
        *(missed, positives, alarms, negatives),
        number(now.negatives / (now.positives + now.negatives), style="percent"),
    )
    failed = fit.run.has("diverged") | ~np.isfinite(fit.run.costs[-1])
    return either(failed, unless_problem(fit, words), status(fit))


TAB = Tab(
    "threshold",
    "ROC curve",
    view,
    help="Move the threshold, and trade missed points against false alarms: precision and recall.",
    accepts=both_classes,
    uses=(TEST, *MODEL, CLASS_WEIGHT, *TRAINING, *PLAYBACK, THRESHOLD, CELL, COUNTED),
    defaults={DATA: "unbalanced", SIZE: 200, NOISE: 0.9, STANDARDIZE: needs_standardising},
    topics=[
        Topic(
            "threshold",
            "Precision and recall",
            "A lower threshold finds more, and raises more false alarms.",
            group="judging",
            place=10,
            lesson="threshold",
            panel="threshold",
            words="decision threshold, F1, false positive, false negative, sensitivity, specificity, "
            "F1 score, PR curve, type I error",
            settings={"panels": ("precision",)},
        ),
        Topic(
            "class-weight",
            "Rare classes",
            "Class weights make the rare class count as much as the common one.",
            group="judging",
            place=20,
            lesson="threshold",
            words="class imbalance, unbalanced, balanced, cost-sensitive, minority class",
            settings={"class_weight": "balanced"},
        ),
        Topic(
            "roc",
            "The ROC curve",
            "Each threshold is one point on the curve.",
            group="judging",
            place=30,
            lesson="threshold",
            panel="roc",
            words="AUC, area under the curve, true positive rate, false positive rate, TPR, FPR",
        ),
    ],
)
