"""The scene that a step opens on: its author's, or a student's own version of it."""

import hashlib
import unicodedata
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from core.work import TooMuchWork
from playground.experiments.account import BUDGET, Account, own_account
from playground.formulas.evaluator import evaluator_for
from playground.scene import Scene
from playground.scene.footprint import cached_within
from playground.scene.points import Points
from playground.scene.settings import BIAS, PHI, SEED, SIZE, TYPED
from playground.sequences.exercise import Exercise, exercise_in
from playground.sequences.goals import Goal, fit_of
from playground.sequences.step import Numeric, Step

MOST_TRIES, POINTS_TRIED = 40, 20_000
"""How many seeds may be tried for one name, and how many points they may have in all."""
TRIES_FOR_A_NUMBER = 5
"""An answer is seldom missing: precision is, where no example is called class 1."""
FARTHEST_MOVE, STEEPEST_TILT = 4.0, 1.5
"""How far a name's points may be moved, and how much slope its values may gain."""


def plain_name(name: str) -> str:
    """The form in which names are compared: capitals and extra spaces make no difference."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def is_personal(step: Step) -> bool:
    """Whether students get different points."""
    asked = step.task or step.numeric
    return bool(asked and asked.personal and step.scene.is_generated)


def opening(step: Step, student: str = "") -> Scene:
    """The scene that a step opens on. With no `student`, it has the author's data."""
    if step.numeric and is_personal(step) and (name := plain_name(student)):
        return _with_an_answer(name, step.scene, step.numeric)
    if step.task is None:
        return step.scene
    scene = _prepared(step.task.goal, step.scene)
    if not (is_personal(step) and (name := plain_name(student))):
        return scene
    moves = step.task.goal.can_be_personal and not step.task.seed_only and _can_be_moved(scene.resolved)
    seed, move = _draw_for(name, scene.but(pins=None), step.task.goal, moves)
    return _drawn(scene, seed, move)


@cached_within(megabytes=4)
@own_account()
def _prepared(goal: Goal, scene: Scene) -> Scene:
    """`Goal.prepared`, worked out once for a whole class."""
    return goal.prepared(scene)


def _can_be_moved(scene: Scene) -> bool:
    """Whether the model can follow points that are turned and moved, as any polynomial can."""
    return not scene[TYPED] and (isinstance(scene.features, int) or scene.features == PHI.default)


def _drawn(scene: Scene, seed: int, move: int | None) -> Scene:
    """The scene with the points of a `seed`, turned and moved by another seed if there is one."""
    scene = scene.but(seed=seed)
    return (
        scene if move is None else scene.with_points(_moved(scene.points, move, scene.resolved[BIAS]))
    )


def _moved(points: Points, seed: int, has_bias: bool) -> Points:
    """The points, moved as a whole, so that a task is as hard as before but has another answer.

    Marks depend on these numbers, so they never change. `RandomState`'s stream is frozen.
    """
    turn, heading, distance, tilt, rise = np.random.RandomState(seed).uniform(-1, 1, 5)
    cos, sin = np.cos(np.pi * turn), np.sin(np.pi * turn)
    x = points.x @ [[cos, sin], [-sin, cos]] if points.inputs == 2 else points.x * np.sign(turn)
    reach = FARTHEST_MOVE if has_bias else 0.0
    if points.classes is None:
        t = points.t + STEEPEST_TILT * tilt * x[:, 0] + reach * rise
        return replace(points, x=x.round(3) + 0.0, t=t.round(3) + 0.0)
    way = np.array([np.cos(np.pi * heading), np.sin(np.pi * heading)])
    return replace(points, x=(x + reach * np.sqrt(abs(distance)) * way).round(3) + 0.0)


@cached_within(megabytes=16)
def _draw_for(name: str, scene: Scene, goal: Goal, moves: bool) -> tuple[int, int | None]:
    """The name's first seeds for `_drawn` on which the task is neither done nor known to be impossible.

    If none are found within the work of about two runs, it gets the author's points.
    """
    try:
        plan = _search_plan(scene, goal, moves)
        with own_account() as search:
            return next(_fair_draws(name, scene, goal, moves, search, *plan), (scene[SEED], None))
    except TooMuchWork:
        return scene[SEED], None


@cached_within(megabytes=4)
@own_account()
def _search_plan(scene: Scene, goal: Goal, moves: bool) -> tuple[int, bool]:
    """How many draws each name may try, and whether they only move the author's points."""
    model = scene.resolved
    experiment = fit.experiment if (fit := fit_of(model)) else None
    runs = experiment.most_steps // max(experiment.recipe.steps, 1) + 1 if experiment else 0
    # Where only trying can tell, the author's own points are moved: she has solved those.
    keeps_shape = moves and goal.can_be_met(model, model) is None
    return min(MOST_TRIES, POINTS_TRIED // scene[SIZE], runs), keeps_shape


def _fair_draws(
    name: str, scene: Scene, goal: Goal, moves: bool, search: Account, tries: int, keeps_shape: bool
) -> Iterator[tuple[int, int | None]]:
    """Each draw is judged on an account of its own, as the student's work on it will be."""
    model = scene.resolved
    for attempt in range(tries):
        if search.spent_apart > BUDGET:
            return
        seed = _seed_of(name, scene, attempt)
        draw = scene[SEED] if keeps_shape else seed, seed if moves else None
        own = _drawn(scene, *draw).resolved
        with own_account():
            is_possible = goal.can_be_met(own, model) is not False
            is_fair = is_possible and not evaluator_for(own).value(goal.met(own, own))
        if is_fair:
            yield draw


def _seed_of(name: str, scene: Scene, attempt: int) -> int:
    digest = hashlib.blake2b(f"{scene[SEED]} {attempt} {name}".encode(), digest_size=4).digest()
    return int.from_bytes(digest) % (SEED.high + 1)


def _with_an_answer(name: str, scene: Scene, asked: Numeric) -> Scene:
    """The scene with the name's first seed that gives the question an answer, or else the author's."""
    asked = replace(asked, tolerance=Numeric.tolerance)  # so that correcting it changes nobody's points
    own = (scene.but(seed=_seed_of(name, scene, attempt)) for attempt in range(TRIES_FOR_A_NUMBER))
    return next((each for each in own if isinstance(exercise_in(each, asked), Exercise)), scene)
