"""Floating point, and checking a gradient."""

from core.stability import Form, cross_entropy_forms, softmax_forms
from pages import numerics
from pages.numerics.gradient_check import BUG, checked
from pages.numerics.nudges import NUDGE
from pages.numerics.stability import LOGIT
from playground.scene import Scene
from playground.sequences.goals import LessonCheck
from playground.sequences.sequence import Lesson
from playground.sequences.step import ANYTHING, Step, Task
from playground.stage.text import Numeral, number

STABILITY = numerics.PAGE.scene(tab="stability")
CHECK = numerics.PAGE.scene(tab="gradient", loss="logistic_squared", h=1e-5)
GOAL = 1e-9


def _breakdown(scene: Scene, naive: Form, fused: Form) -> list[float]:
    return [naive.breakdowns()[-1].start, scene[LOGIT], fused(scene[LOGIT])[0]]


def _softmax_breakdown(scene: Scene) -> list[float]:
    naive, fused = softmax_forms()
    return [naive.breakdowns(zero_is_wrong=True)[-2].start, *_breakdown(scene, naive, fused)]


def _slopes_of_bias(scene: Scene) -> list[float]:
    now = checked(scene)[0].check.at(scene[NUDGE])
    return [now.analytic[0], now.two_sided[0], now.forward[0]]


def _error(scene: Scene) -> Numeral:
    """The two-sided error, as its panel writes it."""
    return number(checked(scene)[0].check.at(scene[NUDGE]).two_sided_error, 2)


def _is_precise(scene: Scene) -> bool:
    return float(f"{_error(scene).number:.2g}") < GOAL


def _buggy_run(scene: Scene) -> list[float | Numeral]:
    done, rate = checked(scene)
    return [*done.run(scene[BUG], rate).costs[[0, -1]], _error(scene)]


STEPS = [
    Step(
        "Is the gradient right?",
        CHECK.but(h=1),
        "secants",
        "The **gradient** lists the slope of the cost for each weight. We work it out by hand, so it "
        "can have a bug. To check it, nudge one weight by a small amount $h$, and see how much the "
        "cost changes. A line through two such points is a **secant**. Drag $h$ towards 0. If the "
        "gradient is right, the secants turn to match its tangent.",
        follows=ANYTHING,
    ),
    Step(
        "Nudge to both sides",
        CHECK.but(panels=["slopes"]),
        "slopes digits gradient",
        "Our formula says that the slope for the bias is {}. The **two-sided** check nudges it up and "
        "down by $h$, and divides the change in cost by $2h$. That gives {}. A nudge to one side only "
        "is less exact, and gives {}.",
        _slopes_of_bias,
        paired=True,
        digits=7,
        prompt="Would a far smaller $h$ give a better check?",
    ),
    Step(
        "Too small a nudge",
        CHECK.but(h=1e-10),
        "errors",
        "No. A computer keeps about 16 digits, and a tiny nudge changes only the last few. At $h$ = {} "
        "the two-sided check has an error of {}.",
        lambda scene: [scene[NUDGE], _error(scene)],
        follows="h",
        digits=2,
        task=Task(
            LessonCheck(_is_precise, CHECK),
            CHECK.but(h=1e-5),
            "nudge-size",
            "Drag $h$ until that error is below $10^{-9}$.",
            "The best nudge is near $10^{-5}$. Below that, rounding spoils the check.",
        ),
    ),
    Step(
        "A bug that still trains",
        CHECK.but(bug="sigmoid", panels=["training"]),
        "training errors bug",
        "A wrong gradient can still lower the cost, so a falling cost proves nothing. With this bug, "
        "the cost goes from {} to {}. But the check finds the bug: its error is {}. Try other bugs.",
        _buggy_run,
        follows="h bug",
        holds=lambda scene: scene[BUG] != "none",
    ),
    Step(
        "A false alarm at a kink",
        CHECK.but(loss="hinge", checkat="kink"),
        "errors secants checkat",
        "The hinge loss has a **kink**, a corner where its slope jumps. Exactly there, even a right "
        "gradient fails the check. At random weights it passes. The error is now {}.",
        lambda scene: [_error(scene)],
        follows="h checkat",
    ),
    Step(
        "A right formula can fail too",
        STABILITY.but(logit=40),
        "entropy entropy-values",
        "Rounding can also break the loss itself. From $z$ = {}, the output $y$ rounds to exactly 1. "
        r"Cross-entropy then holds $0 \cdot \log\,0$, which is **NaN**, “not a number”, although the "
        "answer is right. The **fused** form works straight from $z$. At {} it gives {}.",
        lambda scene: _breakdown(scene, *cross_entropy_forms(1)),
        follows="logit",
        paired=True,
        digits=4,
    ),
    Step(
        "Softmax can overflow",
        STABILITY.but(logit=710),
        "softmax softmax-values",
        "Softmax adds up $e^z$. From a logit of {}, that sum is too large to store, and the answer is "
        "a wrong 0. From {}, the answer is NaN. The cure is to subtract the largest logit from all of "
        "them, which changes no probability. At {}, the answer is then {}.",
        _softmax_breakdown,
        follows="logit",
        paired=True,
        digits=5,
    ),
]

LESSON = Lesson(
    STEPS,
    name="gradients",
    title="Checking a gradient",
    summary="How to find a wrong slope, and where rounding does harm.",
    picture="gradient-check",
)
