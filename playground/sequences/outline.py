"""What the editor shows of a step: its pictures and controls, the goals that suit it, and its proof."""

from dataclasses import replace
from itertools import permutations
from statistics import fmean
from typing import Any

import numpy as np

from playground.figures.figure import panels_of
from playground.figures.thumbnail import thumbnail
from playground.formulas.evaluator import evaluator_for
from playground.scene import Scene
from playground.scene.kinds import FIELDS
from playground.scene.notation import DEFAULT, Notation
from playground.scene.scene import VERSION
from playground.scene.viewing import BIG
from playground.sequences.answers import answer_in, marked, solves
from playground.sequences.exercise import Exercise, exercise_in, exercise_on, main_fit
from playground.sequences.goals import GOALS, fit_of
from playground.sequences.limits import limited
from playground.sequences.openings import is_personal, opening
from playground.sequences.quantities import QUANTITIES
from playground.sequences.sequence import TOLERANCES
from playground.sequences.step import Numeric, Step
from playground.stage.controls import Control
from playground.stage.gallery import Picture
from playground.stage.layout import Blocks, Card, Panel, View, every_block
from playground.stage.reading import plain
from playground.stage.spelling import spelled
from playground.tabs.filtering import shown_name, shown_names
from playground.tabs.page import page_of

SAMPLE_NAMES, TOO_MANY_SOLVED = 20, 5
TOO_LARGE_A_SHARE = 0.1
"""Of students for whom one number is right."""
_WORDS = [("M60 90h360M60 150h300M60 210h360M60 270h180", "stroke:var(--edge);stroke-width:20")]
"""The thumbnail of a card."""
_UNDER_THE_PLOTS = {"formula": "Formula", "readouts": "Numbers", "play": "Play bar"}


def _whole_view(step: Step) -> tuple[Scene, View]:
    """A step's opening scene and its view, with all that its author can pick from."""
    step = replace(step, scene=step.scene.but(show=None, big=None))
    scene = opening(step)
    return scene, limited(page_of(scene).compose(scene), step, scene)


@np.errstate(all="ignore")
def first_picture(step: Step) -> Picture:
    """The thumbnail of the first plot on show. It is empty if there is none."""
    scene, view = _whole_view(step)
    panels = panels_of(view)
    wanted = [step.scene[BIG], *shown_names(step.scene), *panels]
    return next((thumbnail(scene, view, name) for name in wanted if name in panels), [])


@np.errstate(all="ignore")
def outline(step: Step, notation: Notation = DEFAULT) -> dict[str, Any]:
    """The `Outline` of web/ui/step_editor.js."""
    scene, view = _whole_view(step)
    view = spelled(view, notation)
    pictures = [
        {
            "name": block.name,
            "title": plain(block.title, evaluator_for(scene)) or block.name,
            "shapes": thumbnail(scene, view, block.name) if isinstance(block, Panel) else _WORDS,
        }
        for block in every_block(view.panels)
        if isinstance(block, Panel | Card)
    ]
    task, present = step.task, {block.name for block in every_block(view.footer)}
    under = {name: title for name, title in _UNDER_THE_PLOTS.items() if name in present}
    under |= _controls(view.footer, notation) | ({} if step.task else {"status": "Status line"})
    return {
        "pictures": pictures,
        "controls": [
            {"name": name, "title": title} for name, title in _controls(view.controls, notation).items()
        ],
        "under": [{"name": name, "title": title} for name, title in under.items()],
        "goals": _goals(step),
        "generated": step.scene.is_generated
        and bool(step.numeric or (task and (task.personal or task.goal.can_be_personal))),
        "quantities": _quantities(step),
        "tolerances": TOLERANCES,
        "checks": _checks(step) if step.task else _number_checks(step),
    }


def _controls(blocks: Blocks, notation: Notation) -> dict[str, str]:
    controls = [block for block in every_block(blocks) if isinstance(block, Control)]
    return {
        shown_name(each): each.label or notation.spell(FIELDS[each.name].label) for each in controls
    }


def _goals(step: Step) -> list[dict[str, Any]]:
    """The goals that anyone can set, and the step's own if it comes from a lesson."""
    scene, goals = step.scene.resolved, {name: kind(kind.limits[0]) for name, kind in GOALS.items()}
    if step.task:
        goals.setdefault(step.task.goal_name, step.task.goal)
    fit = fit_of(scene)
    return [
        {
            "name": name,
            "title": goal.title,
            "label": goal.bound_label,
            "limits": goal.limits,
            "whole": goal.whole,
            "lacks": goal.lacks(scene),
            "usual": goal.usual_bound(fit) if fit and not goal.lacks(scene) else goal.bound,
        }
        for name, goal in goals.items()
    ]


def _quantities(step: Step) -> list[dict[str, Any]]:
    """What a question can ask to be worked out, each with what the step's scene lacks for it."""
    fit, listed = main_fit(step.scene), []
    for name, quantity in QUANTITIES.items():
        exercise = exercise_on(step.scene, fit, Numeric(name))
        lacks = exercise if isinstance(exercise, str) else ""
        listed.append({"name": name, "title": quantity.title, "ofOne": quantity.of_one, "lacks": lacks})
    return listed


def _number_checks(step: Step) -> list[tuple[bool, str]]:
    """For a question that takes a number: its answer, and whether that could be guessed or copied."""
    if not (asked := step.numeric):
        return []
    if isinstance(exercise := exercise_in(step.scene, asked), str):
        return [(False, f"This question has no answer: it needs {exercise}.")]
    checks = [(True, f"On your points, the answer is {exercise.written(exercise.answer)}.")]
    if any(exercise.accepts(np.array(guess)) for guess in (0, 1)):
        checks.append(
            (False, "That is easy to guess. Other weights, or another example, may do better.")
        )
    if is_personal(step):
        share = share_with_the_same_answer(step, SAMPLE_NAMES)
        copied = f"Among {SAMPLE_NAMES} trial names, one answer is right for {share:.0%} of the others."
        if share >= TOO_LARGE_A_SHARE:
            copied += " To stop copying, type other weights, lower the tolerance, or ask for a score."
        checks.append((share < TOO_LARGE_A_SHARE, copied))
    return checks


def share_with_the_same_answer(step: Step, names: int) -> float:
    """Among so many names, the share of the others for whom one name's number is right too."""
    assert step.numeric
    own = [exercise_in(opening(step, f"student {i}"), step.numeric) for i in range(names)]
    pairs = permutations((each for each in own if isinstance(each, Exercise)), 2)
    return fmean(other.accepts(first.answer) for first, other in pairs)


def _checks(step: Step) -> list[tuple[bool, str]]:
    """What is known of a task, as sentences, each with whether it is good news."""
    assert step.task
    start, goal, solution = opening(step), step.task.goal, step.task.solution
    if goal.lacks(start.resolved):
        return [(False, "This goal cannot be judged in this scene. Choose another.")]
    if evaluator_for(start).value(solves(step, start, start)):
        return [(False, "The task is solved as it opens. Make it harder, or change the scene.")]
    if not solution:
        return [(False, "Nobody has solved it yet. Press Solve it, and keep your solution.")]
    if not evaluator_for(solution).value(solves(step, start, solution)):
        return [(False, "The solution that you kept no longer solves it. Press Solve it again.")]
    proof = [(True, "You have solved it, so it can be solved.")]
    return [*proof, _for_others(step, start, solution)] if is_personal(step) else proof


def _for_others(step: Step, start: Scene, solution: Scene) -> tuple[bool, str]:
    """How well the names' own points stop an answer from being copied."""
    assert step.task
    if not step.task.goal.can_be_personal:
        return False, "An answer to this goal suits most points, so own points do not stop copying."
    if step.task.seed_only:
        return (
            False,
            "The names' points differ little. To turn and move them, untick and tick their box.",
        )
    names = [f"student {i}" for i in range(SAMPLE_NAMES)]
    own = sum(opening(step, name).points != start.points for name in names)
    if own < len(names):
        return (
            False,
            f"Only {own} of {len(names)} trial names got points of their own. The rest get yours.",
        )
    answer = answer_in(step, start, solution)
    solved = sum(marked(step, name, answer, VERSION)["mark"] for name in names)
    copied = f"Your solution also works for {solved} of {len(names)} trial names."
    if solved >= TOO_MANY_SOLVED:
        return False, f"{copied} Make the task harder, so that answers cannot be copied."
    return True, f"Each name gets points of its own. {copied}"
