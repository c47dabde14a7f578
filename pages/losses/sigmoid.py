"""The sigmoid, its slope, and the losses against its output, with one probe through all three."""

import numpy as np
from scipy.special import expit as sigmoid

from core.arrays import LiveArray
from core.chain import score_for, sigmoid_slope
from core.losses import CROSS_ENTROPY, LOGISTIC_SQUARED, ZERO_ONE
from pages.losses.probe import PROBE, TARGET
from playground.charts.loss_curve import LOSS_COLORS, loss_name
from playground.charts.sweep import sweep_panel
from playground.formulas.formula import POINTER, across, lift, pairs, window
from playground.scene import Scene
from playground.stage import controls as c
from playground.stage import marks
from playground.stage.layout import Axis, Caption, Panel, View, column, row
from playground.stage.marks import Mark
from playground.stage.text import Tagged, Words, either, number, say
from playground.tabs.tab import Tab
from playground.tabs.topic import Topic

REACH = 6.0
"""The scores on show run from minus to plus this, or to the probe if it is further out."""
ON_THE_OUTPUT = (ZERO_ONE, LOGISTIC_SQUARED, CROSS_ENTROPY)
"""The losses drawn against the output. The rest have no sigmoid, and judge the score itself."""
FLAT = 0.05
"""A slope under this is called nearly flat."""


class Reading:
    """One example's score z, its output y and its target t."""

    def __init__(self, scene: Scene) -> None:
        self.scene, self.z, self.t = scene, c.live(scene, PROBE), np.array(float(scene[TARGET]))
        self.y, self.slope = sigmoid(self.z), sigmoid_slope(self.z)
        self.reach = max(REACH, abs(scene[PROBE]))

    def against_z(
        self, name: str, title: str, drawn: list[Mark], top: float, up: str, caption: Caption
    ) -> Panel:
        """A plot along the score, in which a drag anywhere moves the probe."""
        return sweep_panel(
            name,
            drawn,
            (-self.reach, self.reach, -0.2 * top, 1.02 * top),
            (Axis("score z"), Axis(up, ticks=[(y, f"{y:g}") for y in np.arange(0, top + 0.1, 0.25)])),
            self.z,
            "Score",
            0.09,
            title=title,
            drag={PROBE: np.clip(POINTER[0], -self.reach, self.reach)},
            caption=caption,
            probe=True,
        )


def view(scene: Scene) -> View:
    """From the score to the output, and from the output to the loss."""
    at = Reading(scene)
    score = c.slider(scene, PROBE, (-at.reach, at.reach), step=0.01)
    return View(
        controls=[row(score, c.segmented(scene, TARGET))],
        panels=[column(_sigmoid(at), _slope(at), grow=1.2, whole=True), _outputs(at)],
        status=_status(at),
        hint="Drag in any plot to move the purple probe in all three.",
        probes={
            "z": at.z,
            "y": at.y,
            "slope": at.slope,
            "losses": lift([loss.value(at.z, at.t) for loss in ON_THE_OUTPUT]),
        },
        first=["sigmoid", "outputs"],
    )


def _curve_and_dot(
    name: str, along: LiveArray, heights: LiveArray, here: LiveArray, color: str
) -> list[Mark]:
    return [
        marks.Path(pairs(along, heights), color=color, width=3, legend=name),
        marks.Dots(here, 6, color=color, probe=True),
    ]


def _sigmoid(at: Reading) -> Panel:
    z, here = across("sigmoid"), pairs(at.z, at.y)
    drawn = [
        marks.Lines([[0, 1, 0], [0, 1, -1]], color="muted", width=1, opacity=0.6),
        marks.Segments(
            pairs(window("sigmoid")[0], at.y), here, color="accent", width=1, dashed=True, probe=True
        ),
        *_curve_and_dot("Sigmoid", z, sigmoid(z), here, "ink"),
    ]
    caption = Caption(
        say(
            r"The sigmoid $\sigma$ turns the score $z$ = {} into the output $y$ = {}, "
            "the probability of class 1.",
            number(at.z),
            Tagged("probe-y", number(at.y, 4)),
        ),
        "Which score gives a probability of exactly ½?",
        "The sigmoid, or logistic function, is σ(z) = 1 / (1 + e⁻ᶻ). It squeezes any score into the "
        "range from 0 to 1, so that its output can be read as a probability.",
    )
    return at.against_z("sigmoid", "The sigmoid", drawn, 1, "‹y› = σ(z)", caption)


def _slope(at: Reading) -> Panel:
    z = across("slope")
    drawn = _curve_and_dot("Slope", z, sigmoid_slope(z), pairs(at.z, at.slope), "ink")
    caption = Caption(
        say(
            "The slope of the sigmoid is $y(1 - y)$, which here is {}.",
            Tagged("probe-slope", number(at.slope, 4)),
        ),
        "Where is the sigmoid steepest?",
        "The height of this curve is the steepness of the sigmoid at the same score. Training needs "
        "it: where the sigmoid is flat, a change of the weights hardly changes the output.",
    )
    return at.against_z("slope", "Its slope", drawn, 0.25, "slope d‹y›/dz", caption)


def _outputs(at: Reading) -> Panel:
    t, reach = at.t, at.reach
    # Evenly spaced scores crowd towards y = 0 and y = 1, where cross-entropy is steep.
    z = np.linspace(-2 * REACH, 2 * REACH, 401)
    z = np.insert(z, 200, [-1e-9, np.nan])  # the 0–1 loss jumps here
    drawn: list[Mark] = []
    for loss, place in zip(ON_THE_OUTPUT, (0.06, 0.02, 0.27), strict=True):
        color, named = LOSS_COLORS[loss.name], np.array(place if t else 1 - place)
        drawn += _curve_and_dot(
            loss.title,
            sigmoid(z),
            loss.value(np.nan_to_num(z), t),
            pairs(at.y, loss.value(at.z, t)),
            color,
        )
        spot, side = pairs(named, loss.value(score_for(named), t)), 1 if t else -1
        offset = (8 * side * (loss is CROSS_ENTROPY), 12)
        drawn.append(marks.Label(spot, loss.title, offset, "left" if t else "right", 14, color=color))
    costs: list[Words] = [
        [loss_name(loss), " is ", Tagged(f"loss-{loss.name}", number(loss.value(at.z, t), 4))]
        for loss in (CROSS_ENTROPY, LOGISTIC_SQUARED)
    ]
    caption = Caption(
        say("The target is $t$ = {}. At this output, {} and {}.", at.scene[TARGET], *costs),
        "Which loss keeps growing as the output gets worse?",
        "Each curve says how bad an output ‹y› is for this target. Cross-entropy is "
        "−‹t› log ‹y› − (1 − ‹t›) log(1 − ‹y›), and one of its two terms is always 0. Logistic + "
        "squared is ½(‹y› − ‹t›)². The 0–1 loss is 1 for a wrong answer. The other losses use no "
        "sigmoid, so they are only on Loss curves.",
    )
    highest = float(CROSS_ENTROPY.value(np.array(at.scene[PROBE]), t))
    top = max(3.0, float(np.ceil(highest)))
    score = score_for(np.clip(POINTER[0], 1e-15, 1 - 1e-15))
    return sweep_panel(
        "outputs",
        drawn,
        (0, 1, -0.1 * top, top),
        (Axis("output ‹y›"), Axis("loss")),
        at.y,
        "Output",
        0.06,
        title="Loss vs output",
        drag={PROBE: np.clip(score, -reach, reach)},
        caption=caption,
        probe=True,
    )


def _status(at: Reading) -> Words:
    """What the model answers, and whether a change of the score would matter."""
    right = ZERO_ONE.value(at.z, at.t) == 0
    return say(
        "The model gives class 1 a probability of {}, so it answers class {}. That is {}.{}",
        number(at.y, style="percent"),
        either(at.z >= 0, "0", "1"),
        either(right, "wrong", "right"),
        either(at.slope < FLAT, "", " The sigmoid is nearly flat here."),
    )


TAB = Tab(
    "sigmoid",
    "Sigmoid",
    view,
    shows_points=False,
    help="How a score becomes a probability, and what each probability costs.",
    uses=(PROBE, TARGET),
    topics=[
        Topic(
            "sigmoid",
            "The sigmoid",
            "It turns any score into a probability, and is flat at both ends.",
            group="losses",
            place=30,
            lesson="entropy",
            panel="sigmoid",
            words="logistic function, logit, S-curve, activation function, log odds",
        ),
        Topic(
            "cross-entropy",
            "Cross-entropy",
            "The loss of logistic regression. A sure mistake costs without limit.",
            group="losses",
            place=40,
            lesson="entropy",
            panel="outputs",
            words="log loss, logistic loss, binary cross-entropy, BCE",
        ),
    ],
)
