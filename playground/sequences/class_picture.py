"""A whole class's answers to one step, in one picture."""

import json
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from core.arrays import Array
from core.geometry.convex_sets import corners_of
from playground.charts.data_space import class_key, data_panel, examples, prediction
from playground.charts.live import LiveFit
from playground.formulas.evaluator import Evaluator
from playground.formulas.formula import lift, pairs
from playground.scene import Scene, counted
from playground.scene.settings import STEPS
from playground.sequences.answers import LETTERS, scene_with
from playground.sequences.bars import class_bar
from playground.sequences.class_weights import OUTCOMES, weights_panel
from playground.sequences.exercise import Exercise, exercise_in
from playground.sequences.exercise_view import request_of, worked_answer
from playground.sequences.goals import fit_of
from playground.sequences.playing import Playing
from playground.sequences.settings import CLASS, NAMES, POINTED
from playground.sequences.step import Question, Task
from playground.stage import marks
from playground.stage.controls import Button
from playground.stage.layout import Axis, Block, Blocks, Caption, Panel, View, bounds, card, text
from playground.stage.marks import Mark, Stroke
from playground.stage.text import Toned, Words, say
from playground.tabs.fits import SceneFit
from playground.tabs.page import tab_of

MOST_CURVES = 24
"""Boundaries that are not one straight line take long to trace, so no more different ones are drawn."""
MOST_LISTED = 30
_OTHER = "Something else"


@dataclass(frozen=True)
class Student:
    """One row of the marks, at one step. `sequences.answers.marked` gave the last three."""

    name: str
    answer: Any
    version: int
    mark: int | None
    weights: list[float] | None = None
    straight: bool = False


def class_picture(now: Playing) -> View:
    """The step's words and counts, beside the tally or the boundaries."""
    scene, step = now.scene, now.step
    students = [Student(**each) for each in json.loads(scene[CLASS])]
    if step.question and step.numeric:
        words, panels = _numbers(now, step.question, exercise_in(step.scene, step.numeric), students)
    elif step.question:
        words, panels = _tally(now, step.question, students)
    else:
        assert step.task
        words, panels = _solutions(now, step.task, students)
    toggle = Button(
        "Hide names" if scene[NAMES] else "Show names",
        {NAMES: not scene[NAMES]},
        name="names",
        help="Names stay hidden until you ask, so that you can project this.",
    )
    summary = card("lesson", "The class's answers", [*words, toggle], width=15)
    return View([class_bar(now)], [summary, *panels], first=["lesson"], on_phone=3)


def _if_any(template: str, count: int) -> str:
    return template.format(count) if count else ""


def _listed(scene: Scene, title: Words, students: Sequence[Student]) -> Block | None:
    if not (scene[NAMES] and students):
        return None
    more = _if_any(", and {:,} more", max(len(students) - MOST_LISTED, 0))
    names = ", ".join(each.name for each in students[:MOST_LISTED])
    return text([title, ": ", names, more], "names", "class-names")


def _tally(now: Playing, question: Question, students: Sequence[Student]) -> tuple[Blocks, Blocks]:
    groups = [[each for each in students if each.answer == i] for i in range(len(question.choices))]
    counts, at = np.array([len(group) for group in groups]), np.arange(len(groups))
    is_key = (at == question.key) & now.shows_answer
    drawn: list[Mark] = [
        marks.Boxes(pairs(at - 0.35, 0.0), pairs(at + 0.35, counts), color=color, where=lift(which))
        for color, which in (("muted", ~is_key), ("good", is_key))
    ]
    drawn += [marks.Label((i, count), f"{count:,}", (0, 14), size=18) for i, count in enumerate(counts)]
    top = max(counts.max(), 1)
    ticks = [(float(n), f"{n:,}") for n in range(0, top + 1, -(-top // 5))]
    silent = _if_any(", and {:,} did not", len(students) - counts.sum())
    panel = Panel(
        "tally",
        "Answers",
        drawn,
        (-0.6, len(groups) - 0.4, 0, 1.15 * top),
        Axis(ticks=list(enumerate(LETTERS[: len(groups)]))),
        Axis("students", ticks=ticks),
        pad=0,
        follow="fixed",
        caption=Caption(
            f"{counted(counts.sum(), 'student')} answered{silent}.",
            help="Each bar counts the students who gave that answer.",
        ),
    )
    words: list[Block | None] = [
        text(now.written(question.text), testid="lesson-question") if question.text else None
    ]
    for i, choice in enumerate(question.choices):
        letter = Toned("good" if is_key[i] else "ink", Toned("strong", f"{LETTERS[i]}. "))
        words += [text([letter, now.written(choice), " ✓" if is_key[i] else ""])]
        words += [_listed(now.scene, "Chosen by", groups[i])]
    reveal = text(now.written(question.reveal)) if now.shows_answer and question.reveal else None
    return [*words, reveal], [panel]


def _numbers(
    now: Playing, question: Question, exercise: Exercise | str, students: Sequence[Student]
) -> tuple[Blocks, Blocks]:
    """The commonest answers, tallied as if they were choices. All right answers count as one."""
    if isinstance(exercise, str):
        return [text(f"This question has no answer: it needs {exercise}.")], []
    right = exercise.written(exercise.answer)

    def reading(student: Student) -> str | None:
        with suppress(ValueError):
            return right if student.mark else exercise.written(exercise.read(str(student.answer)))
        return None if student.answer is None else _OTHER

    readings = [*map(reading, students)]
    commonest = Counter(each for each in readings if each not in (None, _OTHER))
    choices = [str(each) for each, _ in commonest.most_common(len(LETTERS) - 1)]
    listed = (*choices, _OTHER)
    chosen = [
        replace(
            each, answer=None if read is None else listed.index(read if read in choices else _OTHER)
        )
        for each, read in zip(students, readings, strict=True)
    ]
    key = choices.index(right) if right in choices else None
    words, panels = _tally(now, replace(question, choices=listed, key=key, reveal=""), chosen)
    worked = (
        text([worked_answer(exercise), " ", now.written(question.reveal)]) if now.shows_answer else None
    )
    return [text(request_of(exercise)), *words, worked], panels


def _solutions(now: Playing, task: Task, students: Sequence[Student]) -> tuple[Blocks, Blocks]:
    scene, start = now.scene, now.opening
    if task.goal.lacks(start.resolved):
        return [text("This step's task cannot be judged, so there is nothing to draw.")], []
    count = f"**{sum(each.mark or 0 for each in students):,} of {len(students):,}** met the goal."
    silent = _if_any(" {:,} gave no answer.", sum(each.answer is None for each in students))
    words = [
        text(task.request(start), testid="lesson-task"),
        text(say(count + silent), testid="class-count"),
        *(
            _listed(scene, Toned(color, title), [each for each in students if each.mark == mark])
            for mark, color, title in OUTCOMES[::-1]
        ),
    ]
    if (fit := fit_of(start.resolved)) is None:
        return words, []
    shown = [each for each in students if each.weights]
    if task.goal.adds_points:
        straight, drawn = [], _added_points(start, shown, fit.shows_output)
        key = say(
            " Each cross is a point that a student added. A {} one met the goal.",
            Toned("good", "green"),
        )
    else:
        straight = [each for each in shown if each.straight]
        curves, left_out = _curves(start, [each for each in shown if not each.straight])
        drawn = [*_lines(fit, straight, scene[POINTED]), *curves]
        key = say(
            " Each line is one student's model.{} {} met the goal, and {} did not.",
            _if_any(" {:,} more are left out.", left_out),
            Toned("good", "Green"),
            Toned("bad", "dashed red"),
        )
    added = [Evaluator({}).value(mark.at) for mark in drawn if isinstance(mark, marks.Dots)]
    caption = Caption([class_key(fit), key])
    data = data_panel("data", fit, [*drawn, *examples(fit)], caption=caption, tools=[])
    names = [each.name if scene[NAMES] else "" for each in straight]
    weights = weights_panel(fit, _thetas(fit, straight), _met(straight), names, scene[POINTED])
    return words, [replace(data, draw=None, box=bounds(corners_of(data.box), *added)), weights]


def _thetas(fit: SceneFit, students: Sequence[Student]) -> Array:
    return np.array([each.weights for each in students], float).reshape(-1, 1 + fit.points.inputs)


def _met(students: Sequence[Student]) -> Array:
    return np.array([each.mark == 1 for each in students], bool)


def _look(mark: int | None, count: int) -> Stroke:
    _, color, title = OUTCOMES[mark or 0]
    opacity = float(np.clip(2.5 / np.sqrt(count), 0.15, 0.85))
    return {"color": color, "dashed": not mark, "width": 1.8, "opacity": opacity, "legend": title}


def _lines(fit: SceneFit, students: Sequence[Student], pointed: int) -> list[Mark]:
    """A boundary, or a fitted line, for each student. The one that was clicked stands out."""
    if not students:
        return []
    thetas, met = _thetas(fit, students), _met(students)
    upright = np.full(len(thetas), 0.0 if fit.points.classes else -1.0)
    planes = np.column_stack(
        [thetas[:, 1], thetas[:, 2] if fit.points.inputs == 2 else upright, thetas[:, 0]]
    )
    drawn: list[Mark] = [
        marks.Lines(planes[met == mark], **_look(mark, len(students))) for mark in (0, 1) if mark in met
    ]
    if 0 <= pointed < len(students):
        drawn.append(marks.Lines(planes[pointed], color="ink", width=3, legend="Selected student"))
    return drawn


def _curves(start: Scene, students: Sequence[Student]) -> tuple[list[Mark], int]:
    """Each model with its own features, and how many students' are left out."""
    alike: dict[str, list[Student]] = {}
    for each in students:
        alike.setdefault(json.dumps(each.answer, sort_keys=True), []).append(each)
    groups, drawn = sorted(alike.values(), key=len, reverse=True), []
    for first, *_ in groups[:MOST_CURVES]:
        scene = scene_with(start, first.answer, first.version)
        assert scene
        untrained = scene.but(steps=0) if STEPS in tab_of(scene).uses else scene
        if own := fit_of(untrained.resolved):
            held = LiveFit(own.run, np.array(first.weights), np.array(-1), own.dataset)
            drawn.append(prediction("data", held, **_look(first.mark, min(len(groups), MOST_CURVES))))
    return drawn, sum(map(len, groups[MOST_CURVES:]))


def _added_points(start: Scene, students: Sequence[Student], has_labels_up: bool) -> list[Mark]:
    drawn: list[Mark] = []
    for mark, color, title in OUTCOMES:
        scenes = [
            scene_with(start, each.answer, each.version) for each in students if each.mark == mark
        ]
        every = [scene.points for scene in scenes if scene]
        places = [each.with_labels_up if has_labels_up else each.positions for each in every]
        if added := [at[len(start.points) :] for at in places]:
            drawn.append(marks.Dots(np.vstack(added), 5, "cross", color=color, legend=title))
    return drawn
