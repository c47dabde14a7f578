"""A linear model on a real job: reading handwritten digits."""

from core.handwriting.pictures import TESTING
from pages import multiclass
from pages.multiclass.digits.reader import Reader
from playground.formulas.formula import Live
from playground.scene import Scene
from playground.sequences.goals import LessonCheck
from playground.sequences.sequence import Lesson
from playground.sequences.step import ANYTHING, Step, Task

DIGITS = multiclass.PAGE.scene(tab="digits")
SEVEN = (25, 88, 72, 90, 45, 10, -1, -1, 36, 50, 78, 50)


def _is_a_sure_seven(scene: Scene) -> Live:
    reader = Reader(scene)
    sure: Live = reader.is_drawn & (reader.y[7] >= 0.8)
    return sure


def _right(scene: Scene) -> list[Live]:
    return [Reader(scene).right]


STEPS = [
    Step(
        "Weights that are pictures",
        DIGITS,
        "templates play",
        "A small picture of a digit has 64 pixels, and each pixel is one input. So each of the ten "
        "classes has 64 weights, which we can draw as a picture too. Press Play to watch them form. "
        f"The weights on show read {{}} of {TESTING} new digits rightly.",
        _right,
        follows=ANYTHING,
    ),
    Step(
        "Your own digit",
        DIGITS,
        "pad scores evidence wipe",
        "The model multiplies each pixel's ink by its weight for a class. It adds up "
        "these products and the bias, and the class with the highest score wins.",
        follows=ANYTHING,
        task=Task(
            LessonCheck(_is_a_sure_seven, DIGITS),
            DIGITS.but(strokes=SEVEN),
            "sure-seven",
            "Draw a 7 that gets a probability of at least 0.8. Does a bar across it help?",
            "Your ink lies where the weights of class 7 are positive.",
        ),
    ),
    Step(
        "Few pixels are enough",
        DIGITS.but(penalty="l1", panels=["confusion"]),
        "templates confusion penalty",
        "The L1 penalty makes weights exactly 0, so that a class ignores those pixels. Now {} of the "
        f"640 weights are 0, and {{}} of the {TESTING} test digits are right. Compare it with L2.",
        lambda scene: [Reader(scene).zeros, *_right(scene)],
        follows=ANYTHING,
    ),
    Step(
        "What it cannot do",
        DIGITS.but(shift=1, panels=["confusion"]),
        "confusion evidence shift",
        "You can still read a digit that has moved sideways. But each weight belongs to one place, and "
        "the model knows nothing of shapes. With the digits where they are now, it gets {} of "
        f"{TESTING} right. Move them back to 0, and compare.",
        _right,
        follows=ANYTHING,
    ),
]

LESSON = Lesson(
    STEPS,
    name="digits",
    title="Reading handwriting",
    summary="A linear model reads digits, and yours too.",
    picture="digits",
)
