"""Accuracy, precision and recall on unbalanced classes."""

from pages import losses
from pages.losses.decision import Decision
from playground.formulas.formula import Live
from playground.scene import Scene
from playground.sequences.goals import LessonCheck
from playground.sequences.sequence import Lesson
from playground.sequences.step import Step, Task
from playground.stage.text import number

RARE = losses.PAGE.scene(tab="threshold", data="unbalanced", n=200, noise=0.45)
MOST_MISSED, MOST_ALARMS = 1, 25


def _accuracy_and_misses(scene: Scene) -> list[object]:
    now = Decision(scene).now
    return [number(now.accuracy, style="percent"), now.missed, now.positives]


def _shares(scene: Scene) -> list[object]:
    now = Decision(scene).now
    return [number(share, style="percent") for share in (now.recall, now.precision)]


def _finds_nearly_all(scene: Scene) -> Live:
    now = Decision(scene).now
    return (now.missed <= MOST_MISSED) & (now.false_alarms <= MOST_ALARMS)


def _weight_and_mistakes(scene: Scene) -> list[Live]:
    decision = Decision(scene)
    now, weights = decision.now, decision.fit.class_weights
    return [weights[1][0] / weights[0][0] if weights else 1, now.missed, now.false_alarms]


STEPS = [
    Step(
        "Accuracy can hide a lot",
        RARE,
        "confusion data",
        "The ▲ class is rare here, as an illness is. This model gets {} of the points right, which "
        "sounds good. Yet it misses {} of the {} ▲ points. The **confusion matrix** counts each kind "
        "of right and wrong answer.",
        _accuracy_and_misses,
        follows="points threshold cell",
        prompt="Can it find more of them, with the same weights?",
    ),
    Step(
        "Move the threshold",
        RARE,
        "threshold confusion",
        "Yes: answer ▲ from a lower score. **Recall** is the share of the ▲ points that are found, "
        "now {}. **Precision** is the share of the ▲ answers that are right, now {}.",
        _shares,
        follows="threshold cell",
        holds=lambda scene: Decision(scene).now.found > 0,
        paired=True,
        task=Task(
            LessonCheck(_finds_nearly_all, RARE),
            RARE.but(threshold=-1.9),
            "recall",
            f"Drag the line to miss at most {MOST_MISSED}, with at most {MOST_ALARMS} false alarms.",
            "Fewer misses cost more false alarms. Which is worse depends on the job.",
        ),
    ),
    Step(
        "Or weigh the classes",
        RARE.but(class_weight="balanced"),
        "data roc class_weight",
        "With **balanced** class weights, both classes count the same in the cost. Each ▲ now counts "
        "{} times as much as a ●. The model misses {}, and gives {} false alarms. The **ROC curve** "
        "shows every threshold at once. Switch the weights, and see how little it changes.",
        _weight_and_mistakes,
        follows="class_weight threshold",
    ),
]

LESSON = Lesson(
    STEPS,
    name="threshold",
    title="Rare classes",
    summary="Precision, recall and the threshold.",
    picture="threshold",
)
