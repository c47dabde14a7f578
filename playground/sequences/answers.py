"""A person's answer to a step: what she changed, and the mark that it gets.

An answer is JSON. For a question it is the index of a choice, or the text that was typed.
For a task it is the changed settings, and under "points" any that were added. null is no answer.
"""

from contextlib import suppress
from typing import Any

import numpy as np

from core.work import TooMuchWork
from playground.experiments.account import own_account
from playground.experiments.experiment import experiment_of
from playground.formulas.evaluator import evaluator_for
from playground.formulas.formula import Live
from playground.scene import Scene, read_scene
from playground.scene.settings import DECAY, START, STEP
from playground.sequences.exercise import exercise_in
from playground.sequences.goals import fit_of
from playground.sequences.limits import free_settings, unset_in_passing
from playground.sequences.openings import opening
from playground.sequences.sequence import NOT_ASKED
from playground.sequences.settings import TYPED_ANSWER
from playground.sequences.step import Step, Task
from playground.stage.reading import plain
from playground.tabs.fits import SceneFit

LETTERS = "ABCDEF"
_NOT_ALLOWED = "It changes what this step holds fixed."


def _changed(task: Task, start: Scene, scene: Scene) -> list[str]:
    names = {*start.chosen, *scene.chosen} - {field.name for field in task.goal.ignored}
    return sorted(name for name in names if start.chosen.get(name) != scene.chosen.get(name))


def has_strayed(step: Step, start: Scene, scene: Scene) -> bool:
    """Whether a scene differs from the task's `start` in a way that the task does not allow."""
    assert step.task
    changed = set(_changed(step.task, start, scene)) - free_settings(step)
    if unset := changed - scene.chosen.keys():
        changed -= unset & unset_in_passing(step)
    if DECAY.name in changed and scene[DECAY] and _decays_by_itself(scene):
        changed.remove(DECAY.name)
    return (
        scene.page != start.page
        or bool(changed)
        or not step.task.goal.allows(start.points, scene.points)
    )


@own_account()
def _decays_by_itself(scene: Scene) -> bool:
    """Whether the automatic rate shrinks. The rate's slider then writes that into the scene."""
    return bool(experiment_of(scene.but(rate=None, decay=None).resolved).recipe.decay)


def solved_elsewhere(step: Step, start: Scene, scene: Scene) -> Scene | None:
    """The scene at the end of its run, or at weights that were dragged, if that solves the task.

    So playing a run takes no mark away. Where only the playhead was moved, it is the answer itself.
    """
    assert step.task
    changed, goal = _changed(step.task, start, scene), step.task.goal
    if not goal.is_of_trained_weights or (start.has(STEP) and set(changed) <= {STEP.name}):
        return None
    ends = [scene.but(step=None), *([scene.but(step=0)] if START.name in changed else [])]
    solving = (end for end in ends if evaluator_for(end).value(goal.met(start.resolved, end.resolved)))
    return next(solving, None)


def solves(step: Step, start: Scene, scene: Scene) -> Live:
    """Whether a scene solves the step's task."""
    assert step.task
    if has_strayed(step, start, scene):
        return False
    return bool(solved_elsewhere(step, start, scene)) or step.task.goal.met(
        start.resolved, scene.resolved
    )


@own_account()
def answer_in(step: Step, start: Scene, scene: Scene) -> dict[str, Any] | None:
    """The answer to a task that a scene holds. One that has strayed, or has not begun, holds none."""
    if not step.task or has_strayed(step, start, scene):
        return None
    with suppress(TooMuchWork):  # one heavy step must not keep him from handing in the others
        scene = solved_elsewhere(step, start, scene) or scene
    settings = scene.to_json()["settings"]
    answer = {name: settings.get(name) for name in _changed(step.task, start, scene)}
    if (given := len(start.points)) < len(scene.points):
        whole = scene.points.to_json()
        columns = (*whole["x"], whole["t"], whole["gaps"])
        answer["points"] = [column[given:] for column in columns]
    with own_account(), suppress(TooMuchWork):
        return answer if answer or evaluator_for(scene).value(solves(step, start, scene)) else None
    return None


def scene_with(start: Scene, answer: object, version: int) -> Scene | None:
    """The inverse of `answer_in`, for an answer from anyone. None if it cannot be read."""
    if not isinstance(answer, dict):
        return None
    whole = start.to_json()
    merged = whole["settings"] | {name: each for name, each in answer.items() if name != "points"}
    if "points" in answer:
        given, added = start.points.to_json(), answer["points"]
        columns = (*given["x"], given["t"], given["gaps"])
        if not isinstance(added, list) or list(map(type, added)) != [list] * len(columns):
            return None
        *x, t, gaps = (old + new for old, new in zip(columns, added, strict=True))
        whole["points"] = given | {"x": x, "t": t, "gaps": gaps}
    settings = {name: value for name, value in merged.items() if value is not None}
    scene, problems = read_scene(start.page, settings, whole["points"], version)
    return None if problems else scene


def is_straight(fit: SceneFit) -> bool:
    """Whether one straight line in data space shows the whole model."""
    return (
        fit.is_plain and fit.model.outputs == 1 and bool(fit.points.classes or fit.points.inputs == 1)
    )


def _typed_mark(step: Step, student: str, answer: object) -> dict[str, Any]:
    """For a question with no choices. A sentence gets no mark, and is its own note."""
    typed = (
        TYPED_ANSWER.check(answer[: TYPED_ANSWER.longest]).strip() if isinstance(answer, str) else ""
    )
    if not step.numeric:
        return {"mark": None, "note": typed or "No answer."}
    exercise = exercise_in(opening(step, student), step.numeric)
    if isinstance(exercise, str):
        return {"mark": None, "note": f"This question needs {exercise}."}
    if not typed:
        return {"mark": 0, "note": "No answer."}
    try:
        is_right = exercise.accepts(exercise.read(typed))
    except ValueError as error:
        return {"mark": 0, "note": f"Typed {typed}. {error}"}
    key = "" if is_right else f" The answer is {exercise.written(exercise.answer)}."
    return {"mark": int(is_right), "note": f"Typed {typed}.{key}"}


@np.errstate(all="ignore")
def marked(step: Step, student: str, answer: object, version: int) -> dict[str, Any]:
    """The `mark`, which is None for a question with no key, and a `note` on it.

    A task's answer is worked out again from its settings. That also gives its `weights`. If they make
    a `straight` line, the bias is given less the loss's threshold.
    """
    if answer == NOT_ASKED:
        return {"mark": None, "note": "Not asked."}
    if step.question and not step.question.choices:
        return _typed_mark(step, student, answer)
    if question := step.question:
        chosen = answer if type(answer) is int and 0 <= answer < len(question.choices) else None
        note = "No answer." if chosen is None else f"Chose {LETTERS[chosen]}."
        return {"mark": None if question.key is None else int(chosen == question.key), "note": note}
    if answer is None or step.task is None:
        return {"mark": 0, "note": "No answer."}
    try:
        with own_account():  # the student's screen had a whole account too
            return _judged(step, opening(step, student), answer, version)
    except TooMuchWork:
        return {"mark": 0, "note": "These settings take too much work to mark."}


def _judged(step: Step, start: Scene, answer: object, version: int) -> dict[str, Any]:
    assert step.task
    scene = scene_with(start, answer, version)
    if scene is None or has_strayed(step, start, scene):
        return {"mark": 0, "note": _NOT_ALLOWED}
    if scene[STEP] == 0:  # release 2 handed in a replay that was cut short as its first step
        scene = solved_elsewhere(step, start, scene) or scene
    goal, evaluator, fit = step.task.goal, evaluator_for(scene), fit_of(scene.resolved)
    if goal.lacks(scene.resolved):
        return {"mark": 0, "note": "With these settings there is nothing to judge."}
    mark = int(evaluator.value(goal.met(start.resolved, scene.resolved)))
    progress = plain(goal.progress(start.resolved, scene.resolved), evaluator)
    note = progress or ("Solved." if mark else "Not solved.")
    if fit is None:
        return {"mark": mark, "note": note}
    weights = evaluator.value(fit.theta).astype(float)
    if is_straight(fit) and fit.points.classes:
        weights[0] -= fit.loss.threshold
    return {
        "mark": mark,
        "note": "The weights were not set by hand." if goal.by_hand and not fit.is_by_hand else note,
        "weights": weights.tolist() if np.isfinite(weights).all() else None,
        "straight": is_straight(fit),
    }
