"""Momentum, Adam and Newton's method."""

from core.optimizers import OPTIMIZERS
from pages import numerics
from pages.numerics.optimizers import Runner, narrowness, valley_of
from playground.formulas.formula import Live, lift
from playground.scene import Scene
from playground.scene.settings import START
from playground.sequences.goals import LessonCheck
from playground.sequences.sequence import Lesson
from playground.sequences.step import Step, Task

RACE = numerics.PAGE.scene(tab="optimizers", data="far_line", loss="squared")
FEW_STEPS = 2


def _arrival(scene: Scene, optimizer: str) -> Live:
    return Runner(scene, valley_of(scene), OPTIMIZERS[optimizer]).arrival


def _descent_is_quick(scene: Scene) -> Live:
    return not scene.has(START) and lift(_arrival(scene, "descent")) <= FEW_STEPS


STEPS = [
    Step(
        "A narrow valley",
        RACE.but(hide="momentum,adam,newton"),
        "optimizers play",
        "This valley is {} times as long as it is wide. Gradient descent goes straight downhill, "
        "which is mostly across the valley. So it zigzags, and it creeps along the floor. Press Play, "
        "and drag the start.",
        lambda scene: [narrowness(valley_of(scene))],
        follows="start step",
        digits=2,
        prompt="Could a step use more than the slope where it stands?",
    ),
    Step(
        "Remember, or look at the curve",
        RACE.but(hide="none"),
        "optimizers costs play",
        "**Momentum** keeps most of its speed, so it gathers pace along the floor. It arrives at step "
        "{}. **Adam** also scales each weight's step by its usual slope. **Newton's method** uses the "
        "curvature too. Least squares is an exact bowl, so Newton arrives at step {}.",
        lambda scene: [_arrival(scene, name) for name in ("momentum", "newton")],
        follows="step",
    ),
    Step(
        "Or mend the valley",
        RACE.but(hide="momentum,adam,newton"),
        "optimizers race standardize descent_rate",
        "The valley is narrow because the input lies far from 0. **Standardising** moves it to 0 and "
        "gives it a spread of 1. The valley's length divided by its width is now {}.",
        lambda scene: [narrowness(valley_of(scene))],
        follows="standardize descent_rate start step",
        digits=2,
        task=Task(
            LessonCheck(_descent_is_quick, RACE),
            RACE.but(hide="momentum,adam,newton", standardize=True, descent_rate=1),
            "round",
            f"Make gradient descent arrive within {FEW_STEPS} steps, from its usual start.",
            "In a round bowl, straight downhill points at the bottom.",
        ),
    ),
]

LESSON = Lesson(
    STEPS,
    name="optimizers",
    title="Faster ways down",
    summary="Momentum, Adam and Newton's method.",
    picture="optimizers",
)
