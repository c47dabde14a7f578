"""A step: a scene, words about it, and perhaps a question or a task."""

import re
from collections.abc import Callable, Iterable
from dataclasses import KW_ONLY, dataclass, replace
from typing import Any, cast

import numpy as np

from core.once import once
from playground.formulas.evaluator import evaluator_for
from playground.formulas.formula import Formula, Live
from playground.scene import Scene
from playground.scene.kinds import FIELDS, Field, Integer, Number
from playground.scene.notation import DEFAULT, Notation
from playground.scene.settings import TEST
from playground.scene.viewing import VIEWING
from playground.sequences.goals import Goal, LessonCheck, fit_of
from playground.stage.controls import live
from playground.stage.reading import plain
from playground.stage.text import (
    CLICK,
    Maths,
    Numeral,
    Steady,
    Tagged,
    Toned,
    Words,
    either,
    in_letters,
    number,
    say,
)
from playground.tabs.page import tab_of

ANYTHING = "*"
"""What a step `follows` if its text is true of every scene."""
CHANGED = "You have changed the scene that the grey text is about."


@dataclass(frozen=True)
class Numeric:
    """A number or a vector to work out from a step's scene."""

    quantity: str
    """A key of `quantities.QUANTITIES`."""
    tolerance: float = 0.01
    """How far each number of an answer may be off."""
    example: int = 1
    """For a quantity of one example: its number, from 1."""
    personal: bool = False
    """Whether each student's name gets its own generated points."""


@dataclass(frozen=True)
class Question:
    """A question whose answer is one of the `choices`, or is `numeric`, or else is a sentence."""

    text: str
    choices: tuple[str, ...] = ()
    key: int | None = None
    """The index of the right choice, if one is."""
    reveal: str = ""
    """An explanation, shown with the answer."""
    numeric: Numeric | None = None


@dataclass(frozen=True)
class Task:
    """A goal to reach from a step's scene."""

    goal: Goal
    solution: Scene | None = None
    name: str = ""
    """Browsers and copies know a lesson's task by it, so it never changes."""
    text: str = ""
    """What to do, in place of the goal's own sentence. A `{}` in it stands for "Click" or "Tap"."""
    moral: str = ""
    """Shown once it is done."""
    personal: bool = False
    """Whether each student's name gets its own generated points."""
    seed_only: bool = False
    """Whether those points are not turned and moved. Homework of version 2 keeps its points so."""

    @property
    def goal_name(self) -> str:
        """What files and links call its goal."""
        return f"lesson:{self.name}" if isinstance(self.goal, LessonCheck) else self.goal.name

    def request(self, opening: Scene) -> Words:
        """What there is to do, in a scene that suits the goal."""
        fit = None if self.text else fit_of(opening.resolved)
        return self.goal.request(fit) if fit else prose(self.text, CLICK)


@dataclass(frozen=True)
class Step:
    """A scene and a few sentences, with at most one of a `question` and a `task`.

    `text` is a template of `say`. In a lesson, its inserts are the `numbers` of the scene on show. Each
    is a number or a list, written to so many `digits`, or a `Numeral`; formulas follow a drag with no
    server. The text stays true, with new numbers, through changes to what it `follows` and while it
    `holds`. After any other change it keeps its first numbers, and a note says so.
    """

    title: str
    scene: Scene
    keep: str = ""
    """The panels and controls that a lesson shows. A small screen takes the pictures in this order."""
    text: str = ""
    numbers: Callable[[Scene], Iterable[Any]] = lambda scene: ()
    _: KW_ONLY
    follows: str = ""
    """Names of settings, and "points"; or `ANYTHING`."""
    holds: Callable[[Scene], Live] = lambda scene: True
    paired: bool = False
    """Whether a phone shows two pictures, without their captions, and not one."""
    digits: int = 3
    prompt: str = ""
    """Something to think about, which the next step answers."""
    locked: bool = False
    """Whether its points cannot be edited."""
    question: Question | None = None
    task: Task | None = None

    @property
    def asks(self) -> bool:
        """Whether it takes an answer."""
        return bool(self.question or self.task)

    @property
    def numeric(self) -> Numeric | None:
        """What its question asks to be worked out, if it does."""
        return self.question.numeric if self.question else None

    @property
    def scenes(self) -> list[Scene]:
        """The step's scene, and any solution."""
        return [self.scene, *([self.task.solution] if self.task and self.task.solution else [])]

    def copied(self, notation: Notation = DEFAULT) -> "Step":
        """A lesson's step as a file can hold it: one caption, with the numbers that it opens with."""
        evaluator, numbers = evaluator_for(self.scene), map(self._written, self.first_numbers)
        words = re.sub(  # braces in maths are no places for numbers
            r"\$[^$]+\$|\{\}",
            lambda found: plain(next(numbers), evaluator) if found[0] == "{}" else found[0],
            self.text,
        )
        title = f"**{self.title}.**" if self.title[-1].isalnum() else f"**{self.title}**"
        scene, task = self.scene.but(show=",".join([*self.keep.split(), "pins"])), self.task
        if task and task.solution:
            task = replace(task, solution=task.goal.prepared(task.solution))
        caption = in_letters(f"{title} {words} {self.prompt}".strip(), notation)
        if question := self.question:
            texts = (question.text, question.reveal, *question.choices)
            asked, reveal, *choices = (in_letters(each, notation) for each in texts)
            question = replace(question, text=asked, reveal=reveal, choices=tuple(choices))
        return Step("", scene, text=caption, locked=self.locked, question=question, task=task)

    @once
    def first_numbers(self) -> list[Any]:
        """The `numbers` of the step as it opens, with their formulas worked out."""
        evaluator = evaluator_for(self.scene)

        def worked_out(each: Any) -> Any:
            if isinstance(each, Numeral):
                return replace(each, number=worked_out(each.number))
            return evaluator.value(each).astype(float).tolist()

        return [worked_out(each) for each in self.numbers(self.scene.resolved)]

    def words(self, scene: Scene | None) -> tuple[Words, Words]:
        """The text for a resolved scene, and the note. None stands for a scene that cannot be shown."""
        first = Toned("muted", prose(self.text, *map(self._written, self.first_numbers)))
        true = False if scene is None else self._is_true_of(scene)
        now: Words = ""
        if scene is not None and (isinstance(true, Formula) or true):
            now = prose(self.text, *map(self._written, self.numbers(scene)))
        note = "" if self.follows == ANYTHING and scene is not None else either(true, CHANGED, "")
        return Steady(either(true, first, now)), Steady(note)

    def _is_true_of(self, scene: Scene) -> Live:
        if self.follows == ANYTHING:
            return True
        opening, free = self.scene.resolved, self.follows.split()
        fixed = [each for name, each in FIELDS.items() if name not in free and each not in VIEWING]
        # Python hears of these only once a drag is over, so the browser compares them itself.
        used = tab_of(opening).uses
        dragged: list[Field[Any]] = [
            f for f in fixed if f in used and f.role == "look" and isinstance(f, Number | Integer)
        ]
        if any(scene[each] != opening[each] for each in fixed if each not in dragged):
            return False
        if scene.points != opening.points and not ("points" in free and _alike(scene, opening)):
            return False
        true: Any = self.holds(scene)
        if isinstance(true, Formula) or true:
            for each in dragged:
                true = true & (live(scene, each) == opening[each])
        return cast(Live, true)

    def _written(self, value: Any) -> Words:
        if isinstance(value, Numeral):
            return value
        if isinstance(value, Formula) or not (isinstance(value, list | tuple) or np.ndim(value)):
            return number(cast(Live, value), self.digits)
        return [
            "(",
            *([",\xa0" if i else "", self._written(each)] for i, each in enumerate(value)),
            ")",
        ]


def _alike(scene: Scene, opening: Scene) -> bool:
    """Whether the scene's points are of the same kind as the opening's, and enough to fit."""
    now, first = scene.points, opening.points
    training = now.data.rows(~now.is_test(scene[TEST]))
    every_class = not now.classes or len(np.unique(training.t)) == len(now.classes)
    same_kind = (now.inputs, now.classes) == (first.inputs, first.classes)
    return same_kind and every_class and not training.shortfall()


def prose(template: str, *inserts: Words) -> list[Words]:
    """`say`, with no line break between maths and the punctuation or the number that follows it."""
    parts = say(template.replace("= {}", "=\xa0{}"), *inserts)
    for i in range(1, len(parts), 2):
        maths, rest = parts[i : i + 2]
        if isinstance(maths, Maths) and (tail := re.match(r"[,.:;?]| =", str(rest))):
            parts[i : i + 2] = Tagged("unbroken", [maths, tail[0]]), str(rest)[tail.end() :]
    return parts
