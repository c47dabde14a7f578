"""Rounding and overflow: cross-entropy and softmax, naive against fused, in two precisions.

The browser has no float32 and its own `exp`, so every value here is one that NumPy really produced.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from core.arrays import Array, LiveArray
from core.stability import PRECISIONS, Breakdown, Form, cross_entropy_forms, softmax_forms
from pages.numerics.convex_losses import TRUTH
from playground.charts.sweep import sweep_panel
from playground.experiments.surveys import breakdowns
from playground.formulas.formula import POINTER
from playground.scene import Scene
from playground.scene.kinds import Choice, Number
from playground.stage import marks
from playground.stage.controls import Button, live, segmented, slider
from playground.stage.layout import Axis, Block, Caption, Table, View, card, column, row, text
from playground.stage.marks import Changes, Layer, Mark
from playground.stage.text import Toned, Words, number, say
from playground.tabs.tab import Tab
from playground.tabs.topic import Topic

LOGIT = Number(
    "logit", "Score z", 40, -2000, 2000, help="The score at which both ways are worked out in digits."
)
PRECISION = Choice(
    "precision",
    "Precision",
    "float64",
    {name: name for name in PRECISIONS},
    help="How the computer stores a number. float64 keeps about 16 digits, and float32 about 7.",
)
NAIVE = Layer("naive", "Naive", "line", "ink", "The formula worked out step by step, just as written.")
FUSED = Layer(
    "fused", "Fused", "line", "good", "The same formula, rearranged so that no step gets too large."
)
_FAILURES = (
    " Red marks the scores at which the naive way fails. NaN means “not a number”, and inf means "
    "infinity. The z axis is squeezed far from 0."
)
REACH = LOGIT.high
KNEE = 10.0
"""The z axis is even up to about here, and logarithmic beyond."""
TICKS = (-1000, -100, -10, 0, 10, 100, 1000)
EXAMPLES = {
    36.73: "the probability ‹y› is still just under 1 here",
    36.74: "the probability ‹y› rounds to exactly 1 here",
    709: "the naive softmax still works here",
    709.5: "the sum in the naive softmax is too large to store here",
    710: "e to the power z is too large to store here",
    -800: "e to the power z rounds to 0 here",
}


@dataclass(frozen=True, eq=False)
class TwoWays:
    """Something that can be computed in two ways, and how it is plotted."""

    name: str
    short: str
    title: Words
    forms: tuple[Form, Form]
    formulas: tuple[str, str]
    axis: Axis
    span: tuple[float, float]
    height: Callable[[Array], Array]
    question: str
    help: str


_CROSS_ENTROPY = [
    TwoWays(
        "entropy",
        "Cross-entropy",
        f"Cross-entropy for ‹t› = {t}",
        cross_entropy_forms(t),
        (r"-t \, \log \, y - (1 - t) \, \log(1 - y)", r"\mathrm{logaddexp}(0, -sz)"),
        Axis("loss", log=True),
        (-21, 7),
        lambda loss: np.log10(np.maximum(loss, 1e-99)),
        "Does it fail on right answers too?",
        "The loss of one example at each score z. The naive way first works out the probability ‹y›, "
        "which can round to exactly 0 or 1. The fused way works from z itself.",
    )
    for t in (0, 1)
]
_SOFTMAX = TwoWays(
    "softmax",
    "Softmax",
    "Softmax of (z, z − 1, z − 2)",
    softmax_forms(),
    (
        r"e^{z_1} / \Sigma_k e^{z_k}",
        r"e^{z_1 - m} / \Sigma_k e^{z_k - m}",
    ),
    Axis("first probability"),
    (-0.1, 1.2),
    np.asarray,
    "Should z matter at all?",
    "The probability of the first of three classes. The fused way first subtracts m, the largest "
    "score, from all the scores. That changes nothing in algebra, but keeps the powers of e small.",
)


def view(scene: Scene) -> View:
    """Each quantity over all scores, and its digits at one."""
    quantities = _CROSS_ENTROPY[int(scene[TRUTH])], _SOFTMAX
    examples = [
        Button(f"z = {z}".replace("-", "−"), {LOGIT: z}, name="examples", help=f"In float64, {what}.")
        for z, what in EXAMPLES.items()
    ]
    probe = slider(scene, LOGIT, (-100, 100), step=0.01)
    return View(
        controls=[row(segmented(scene, PRECISION), segmented(scene, TRUTH), probe, row(*examples))],
        panels=[column(_plot(scene, each), _values(scene, each), whole=True) for each in quantities],
        status="Both ways are equal in algebra. On a computer, only the fused way always works.",
        hint="Drag the purple line to change z.",
    )


def _place(z: LiveArray | float) -> LiveArray:
    """arcsinh(z / KNEE), in operations that a formula has."""
    size = np.abs(z) / KNEE
    return np.sign(z) * np.log(size + np.sqrt(size * size + 1))


def _score(place: LiveArray) -> LiveArray:
    z: Array = KNEE * (np.exp(place) - np.exp(-place)) / 2
    return z


def _survey(quantity: TwoWays, precision: str) -> tuple[list[Breakdown], list[Array]]:
    """Where the naive form fails, and both curves, sampled closely beside those places."""
    broken = breakdowns(quantity.forms[0], precision, REACH, quantity is _SOFTMAX)
    beside = [_edge(each) + np.linspace(-6, 6, 241) for each in broken]
    z = np.sort(np.concatenate([_score(np.linspace(-1, 1, 501) * _place(REACH)), *beside]))
    heights = [quantity.height(form(z, precision).astype(float)) for form in quantity.forms]
    return broken, [np.column_stack([_place(z), height]) for height in heights]


def _edge(broken: Breakdown) -> float:
    return min(broken.start, broken.end, key=abs)


def _plot(scene: Scene, quantity: TwoWays) -> Block:
    precision, (bottom, top) = scene[PRECISION], quantity.span
    broken, (naive, fused) = _survey(quantity, precision)
    drawn: list[Mark] = []
    limits = []
    for each in broken:
        left, right, edge = _place(each.start), _place(each.end), _edge(each)
        drawn.append(marks.Boxes([left, bottom], [right, top], color="bad", opacity=0.13))
        drawn.append(marks.Segments([_place(edge), bottom], [_place(edge), top], color="bad", width=1))
        if each.gives == "0":  # too narrow a stretch to hold its name
            drawn.append(marks.Label([left, 0.25], "a wrong 0", (-6, 0), "right", color="bad"))
            limits.append(f"a wrong 0 from z = {edge:.2f}")
            continue
        drawn.append(marks.Label([(left + right) / 2, top], each.gives, (0, -14), color="bad", size=15))
        side = "above" if edge > 0 else "below"
        limits.append(f"{each.gives} {side} z = {edge:.2f}".replace("-", "−"))

    failures = " and ".join(filter(None, [", ".join(limits[:-1]), limits[-1]]))

    here = _place(live(scene, LOGIT))
    drag: Changes = {LOGIT: np.clip(np.rint(100 * _score(POINTER[0])) / 100, -REACH, REACH)}
    drawn += [
        marks.Path(fused, color=FUSED.color, width=6, opacity=0.45, layer=FUSED),
        marks.Path(naive, color=NAIVE.color, width=1.6, layer=NAIVE),
    ]
    ticks = [(float(_place(z)), str(z).replace("-", "−")) for z in TICKS]
    return sweep_panel(
        quantity.name,
        drawn,
        (float(_place(-REACH)), float(_place(REACH)), bottom, top),
        (Axis("score z", ticks=ticks), quantity.axis),
        here,
        f"Score z for {quantity.name}",
        0.07,
        title=quantity.title,
        pad=0,
        follow="fixed",
        drag=drag,
        caption=Caption(
            f"In {precision}, the naive way gives {failures}.",
            quantity.question,
            quantity.help + _FAILURES,
        ),
        key=True,
        probe=True,
    )


def _values(scene: Scene, quantity: TwoWays) -> Block:
    def cell(form: Form, precision: str) -> Words:
        value = float(form(scene[LOGIT], precision)[0])
        words = number(value, 7, "exact")
        right = np.isclose(value, quantity.forms[1](scene[LOGIT], precision)[0], rtol=0.01, atol=0)
        return words if right else Toned("bad", Toned("strong", words))

    ways = NAIVE.title, FUSED.title
    rows = [
        [way, *(cell(form, precision) for precision in PRECISIONS)]
        for way, form in zip(ways, quantity.forms, strict=True)
    ]
    formulas = [
        text(say(f"{way}: ${formula}$")) for way, formula in zip(ways, quantity.formulas, strict=True)
    ]
    title: Words = [f"{quantity.short} at z = ", number(scene[LOGIT], 10)]
    about = "What the computer really gives, in both precisions. A red value is more than 1% off."
    table = Table(quantity.name, ["", *PRECISIONS], rows)
    return card(f"{quantity.name}-values", title, [table, *formulas], 0, about, width=24)


TAB = Tab(
    "stability",
    "Rounding and overflow",
    view,
    shows_points=False,
    help="A formula that is right in algebra can still fail on a computer.",
    uses=(LOGIT, PRECISION, TRUTH),
    topics=[
        Topic(
            "stability",
            "Numerical stability",
            "A formula that is right in algebra can overflow on a computer.",
            group="descent",
            place=50,
            lesson="gradients",
            panel="entropy",
            words="NaN, underflow, log-sum-exp, floating point, rounding, float32, logaddexp",
        ),
    ],
)
