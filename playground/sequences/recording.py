"""A step for a live page: the views that Python records of it, and what the browser does by itself.

The browser follows some settings from any view. For a few others, such as a tick box or the α of a
cross-validation, a view is recorded at each of some values, which are that setting's `stops`.
"""

from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from playground.charts.live_run import NEW_RUN
from playground.experiments.account import open_account, own_account
from playground.formulas.formula import Formula, Live, given, lift, with_input
from playground.scene import Scene
from playground.scene.kinds import FIELDS, Integer, Number, outdated_by
from playground.scene.settings import START, STEP, TAB, TRAINING
from playground.scene.viewing import SHOW, VIEWING
from playground.sequences.exercise import exercise_in, written
from playground.sequences.exercise_view import reading_of
from playground.sequences.goals import LessonCheck, fit_of
from playground.sequences.limits import changed_by
from playground.sequences.playing import Playing
from playground.sequences.settings import ANSWERED, CHOICE, TYPED_ANSWER, unframed
from playground.sequences.step import ANYTHING, Step
from playground.sequences.step_view import ANSWER_KEPT, step_view
from playground.stage.controls import Control, Segmented, Select, Slider, Toggle
from playground.stage.layout import Block, Paragraph, TaskStatus, View, every_block
from playground.stage.text import Either, Numeral, Steady, Toned, Words, either
from playground.tabs.filtering import filtered_view
from playground.tabs.page import page_of, tab_of
from playground.tabs.standalone import inputs_in, live_settings

MOST_VIEWS, MOST_POINTS = 32, 20_000
"""A step's views, and the points that they show in all."""
FEWEST_STOPS = 8
"""A slider with room for fewer is left out."""
NEEDS_PYTHON = "This task needs Python, so it can be solved only in the app."
_NO_EDIT = frozenset(field.name for field in (*VIEWING, TAB))
_IN_A_DECADE = ((1, 1.5, 2, 3, 5, 7), (1, 3), (1,))
"""Round values for a logarithmic slider, from the finest to the coarsest."""


@dataclass(frozen=True)
class Recording:
    """The `views` of a step, by their scenes. The first is how it opens."""

    views: dict[Scene, View]
    free: set[str]
    """The settings that the browser follows from each view, and "points" if it follows those."""
    stops: dict[str, Control | None]
    """The settings that lead from view to view, each with its control."""

    @property
    def left_out(self) -> set[str]:
        """The settings that the step lets a person change in the app, and not on a live page."""
        return _offered(next(iter(self.views.values()))) - self.free - self.stops.keys()


def _offered(view: View) -> set[str]:
    changes = changed_by([view.controls, view.panels, view.footer])
    return {name for name, gets_value in changes if gets_value} - _NO_EDIT


def changed(name: str) -> Any:
    """Whether a setting, or the "points", differ from those of the view."""
    return given(f"changed:{name}", False)


def recording_of(now: Playing, pause: Callable[[], None] = lambda: None) -> Recording:
    """For a step as it opens. `pause` is called before each page and each view, and may raise."""
    recorder = _Recorder(now, pause)
    scenes = recorder.scenes()
    if solution := recorder.solution:
        scenes.append(solution)
    free = set.intersection(*(recorder.free_in(scene) for scene in scenes))
    views = {scene: recorder.view(scene, free) for scene in dict.fromkeys(scenes)}
    return Recording(views, free, recorder.stops)


class _Recorder:
    """Chooses the scenes of one step, and makes their views."""

    def __init__(self, now: Playing, pause: Callable[[], None]) -> None:
        self.now, self.step, self.task, self._pause = now, now.step, now.step.task, pause
        self.stops: dict[str, Control | None] = {}
        self.is_judged = False
        """Whether its task can be solved with no Python."""
        self._pages: dict[Scene, View] = {}
        self.solution = None
        if self.task and self.task.solution:
            self.solution = now.framed(self.task.solution.but(show=now.opening[SHOW]))

    @own_account()
    def _page(self, scene: Scene) -> View:
        shown = unframed(scene)
        if shown not in self._pages:
            self._pause()
            self._pages[shown] = page_of(shown).compose(shown)
        return self._pages[shown]

    @open_account()
    def _view(self, scene: Scene) -> View:
        page = self._page(scene)
        view = step_view(replace(self.now, scene=scene), page, False)
        if self.step.numeric:  # its page is not on show
            return view
        return replace(view, retrained=page.retrained, follows=page.follows)

    def _solved_by(self) -> set[str]:
        """The settings that the solution sets, and "points" if it has others."""
        if not (self.task and self.solution):
            return set()
        start, end = self.now.scene.resolved, self.solution.resolved
        names = {name for name, value in end.chosen.items() if value != start.chosen.get(name)}
        names |= {"points"} if end.points != start.points else set()
        return names - _NO_EDIT - {field.name for field in self.task.goal.ignored}

    def free_in(self, scene: Scene) -> set[str]:
        """What the browser follows from a scene's view, without all that its task holds fixed."""
        if self.step.numeric:
            return {TYPED_ANSWER.name}
        page = self._page(scene)
        free = live_settings(page) | ({TYPED_ANSWER.name} if self.step.question else set())
        if not self.task:
            return free | {"points"} if "points" in page.follows and not self.step.locked else free
        goal = self.task.goal
        if isinstance(goal, LessonCheck):  # its function may read any other setting in Python
            return {name for name in free if name in self._solved_by() or FIELDS[name].role == "look"}
        fixed = (*goal.fixed, *goal.judged_in_python, *(TRAINING if goal.by_hand else ()))
        return free - {field.name for field in fixed}

    def scenes(self) -> list[Scene]:
        """The opening scene, and one for each choice of stops. It sets `stops` and `is_judged`."""
        opening = self.now.scene
        if question := self.step.question:
            self.stops = {CHOICE.name: None, ANSWERED.name: None}
            choices = range(-1, len(question.choices))
            return [opening.but(choice=i, answered=over) for over in (False, True) for i in choices]
        with own_account():
            view, free = self._view(opening), self.free_in(opening)
        offered = _offered(view) - free
        if not self.task:
            return self._varied(self._talked_of(offered))
        offered -= {field.name for field in self.task.goal.judged_in_python}
        needed, follows_edits = self._solved_by() - free, self._follows_edits(opening, free)
        if self.task.goal.adds_points or not needed <= offered:
            return [opening]
        if not (self.solution or follows_edits):
            needed = {name for name in offered if isinstance(self._control(opening, name), Slider)}
        scenes = self._varied(needed)
        is_reached = needed <= self.stops.keys() or not self.solution
        self.is_judged = is_reached and bool(self.stops or follows_edits)
        if not self.is_judged:
            self.stops = {}
        return scenes if self.is_judged else [opening]

    def _talked_of(self, names: set[str]) -> set[str]:
        """The settings among these that a lesson's text invites a person to change."""
        if not self.now.lesson:
            return set()
        return names if self.step.follows == ANYTHING else names & set(self.step.follows.split())

    @own_account()
    def _follows_edits(self, scene: Scene, free: Collection[str]) -> bool:
        """Whether the verdict is a formula of something that the browser can change."""
        read = inputs_in(self._met(scene, self._view(scene)))
        is_trained = any(name.startswith("run:") for name in read) and self._page(scene).follows
        return bool(is_trained or read & {f"setting:{name}" for name in {*free} - _NO_EDIT})

    def _control(self, scene: Scene, name: str) -> Control | None:
        page = self._page(scene)
        blocks = every_block([*page.controls, *page.panels, *page.footer])
        suited = (each for each in blocks if isinstance(each, Slider | Toggle | Select | Segmented))
        return next((each for each in suited if each.name == name), None)

    def _varied(self, names: Collection[str]) -> list[Scene]:
        """Scenes for as many of these settings as there is room for. Sliders come last."""
        opening = self.now.scene
        controls = [self._control(opening, n) for n in sorted(names) if FIELDS[n].role != "data"]
        scenes, most = [opening], min(MOST_VIEWS, MOST_POINTS // max(len(opening.resolved.points), 1))
        for control in sorted(filter(None, controls), key=lambda each: isinstance(each, Slider)):
            room = most // len(scenes)
            more = [[*self._at_stops(scene, control.name, room)] for scene in scenes]
            if all(more):
                self.stops[control.name] = control
                scenes = [
                    each
                    for scene, others in zip(scenes, more, strict=True)
                    for each in (scene, *others)
                ]
        return scenes

    def _at_stops(self, scene: Scene, name: str, room: int) -> Iterator[Scene]:
        """The scene at each other stop of one setting, unless those are too many."""
        control = self._control(scene, name)
        values: list[Any] = []
        if isinstance(control, Slider):
            values = round_values(control, room) if room >= FEWEST_STOPS else []
            if values and self.solution and name in self.solution.chosen:
                values.append(self.solution.chosen[name])
        elif isinstance(control, Toggle) and room > 1:
            values = [False, True]
        elif isinstance(control, Select | Segmented) and len(control.options) <= room:
            values = [value for value, _ in control.options]
        outdated = dict.fromkeys(outdated_by(FIELDS[name]))
        is_automatic = FIELDS[name].automatic and not scene.has(FIELDS[name])
        for value in dict.fromkeys(values):
            if control and (value != control.value or is_automatic):
                yield scene.but(**outdated | {name: value})

    def _met(self, scene: Scene, view: View) -> Live:
        """The verdict. Weights that a tab chose count as set by hand once they have been moved."""
        if not (self.task and view.goal):
            return False
        goal, start, shown = self.task.goal, self.now.opening.resolved, scene.resolved
        fit = fit_of(shown) if goal.by_hand else None
        if fit and not fit.is_by_hand:
            moved = shown.but(start=[0] * fit.model.size, step=0)
            return lift(changed(START.name) & lift(goal.met(start, moved)))
        if self.now.lesson or goal.by_hand or not goal.is_of_trained_weights:
            return view.goal.met
        # As `answers.solved_elsewhere`: playing a run that solves the task takes nothing away.
        met = lift(goal.met(start, shown))
        at_end, at_start = (with_input(met, f"setting:{STEP.name}", step) for step in (-1, 0))
        has_more = scene != self.now.scene or not start.has(STEP)
        is_edited = _any_changed(self._page(scene).follows) | has_more
        return lift(met | (is_edited & at_end) | (changed(START.name) & at_start))

    @own_account()
    def view(self, scene: Scene, free: Collection[str]) -> View:
        """A scene's view, with words and a verdict that stay true as the `free` settings change."""
        self._pause()
        view, question = self._view(scene), self.step.question
        met: Any = self._met(scene, view)
        if not self.is_judged:
            met = lift(scene == self.solution) & ~_any_changed({*free} - _NO_EDIT)
        grey, note = self.step.words(None) if self.now.lesson else ("", "")
        outdated = _any_changed(_outdating(self.step, scene.resolved, free) if self.now.lesson else [])

        def rule(block: Block, around: list[Block]) -> Block:
            if not isinstance(block, Paragraph):
                return block
            if block.testid == "lesson-verdict" and view.goal:
                unmet = None if self.is_judged else Toned("muted", NEEDS_PYTHON)
                return replace(block, words=_judged(block.words, view.goal, met, unmet))
            if block.testid == "lesson-verdict" and question and not question.choices:
                return replace(block, words=_with_typed_answer(block.words, self.now, scene[ANSWERED]))
            instead = {"lesson-text": grey, "lesson-changed": note}.get(block.testid or "")
            if not instead:
                return block
            return replace(block, words=Steady(either(outdated, _bare(block.words), _bare(instead))))

        status = TaskStatus(view.goal.name, met) if view.goal and self.is_judged else None
        return replace(filtered_view(view, rule), goal=status)


def _with_typed_answer(blank: Words, now: Playing, is_judged: bool) -> Words:
    """What stands under a question once the browser has read an answer. `blank` stands there before."""
    exercise = exercise_in(now.opening, now.step.numeric) if now.step.numeric else None
    if isinstance(exercise, str):
        return blank
    reading: Words = ANSWER_KEPT
    if exercise:
        count = exercise.answer.size
        numbers = given(f"numbers:{TYPED_ANSWER.name}:{count}", np.full(count, np.nan))
        example = "a number such as 0.5 or 1/2"
        if count > 1:
            example = f"{count} numbers, as in {written(np.arange(count) + 1)}"
        unread = Toned("bad", f"Your answer cannot be read. It should be {example}.")
        reading = either(np.abs(numbers[0]) < np.inf, unread, reading_of(exercise, numbers, is_judged))
    is_filled = given(f"filled:{TYPED_ANSWER.name}", False)
    return either(is_filled, blank, [reading, " ", blank] if is_judged else reading)


def round_values(slider: Slider, most: int) -> list[float]:
    """At `most` so many round values, spread along a slider."""
    low, high = slider.span
    if slider.log:
        powers = range(int(np.floor(np.log10(low))), int(np.log10(high)) + 1)
        series = [[float(f"{d}e{power}") for power in powers for d in each] for each in _IN_A_DECADE]
    else:
        unit = 10 ** np.floor(np.log10((high - low) / most))
        gaps = [max(factor * unit, slider.step) for factor in (1, 2, 5, 10)]
        series = [
            [float(f"{gap * i:.12g}") for i in range(int(low // gap), int(high // gap) + 2)]
            for gap in gaps
        ]
    for values in series:
        allowed = [v for v in values if low <= v <= high and (v % 1 == 0 or not slider.whole)]
        if len(allowed) <= most:
            return allowed
    return []


def _any_changed(names: Collection[str]) -> Any:
    flags = [changed(name) for name in sorted(names)]
    return np.any(np.stack(flags)) if flags else lift(False)


def _outdating(step: Step, scene: Scene, free: Collection[str]) -> list[str]:
    """The `free` settings after whose change a lesson's text may be false.

    The text compares the numbers among the "look" settings by itself. It can follow an edit of the
    model or the points only if all that it says is formulas.
    """
    follows = set(free) if step.follows == ANYTHING else set(step.follows.split())
    used = {"points", *(field.name for field in tab_of(scene).uses)}
    can_check = step.holds is Step.holds or isinstance(step.holds(scene), Formula)
    is_live = can_check and _are_formulas(list(step.numbers(scene)))

    def outdates(name: str) -> bool:
        if name != "points" and FIELDS[name].role == "look":
            return name not in follows and not isinstance(FIELDS[name], Number | Integer)
        return not (is_live and name in follows)

    return [name for name in {*free} & used - _NO_EDIT - {STEP.name} if outdates(name)]


def _are_formulas(numbers: object) -> bool:
    if isinstance(numbers, list | tuple):
        return all(map(_are_formulas, numbers))
    return isinstance(numbers.number if isinstance(numbers, Numeral) else numbers, Formula)


def _bare(words: Words) -> Words:
    return words.words if isinstance(words, Steady) else words


def _judged(verdict: Words, status: TaskStatus, met: Live, unmet: Words | None) -> Words:
    """A verdict that goes by `met`, and that does not fade to wait for Python."""
    choice = _bare(verdict)
    if isinstance(choice, Either) and choice.which is NEW_RUN:
        choice = choice.options[0]
    assert isinstance(choice, Either) and choice.which is status.met
    return Steady(either(met, unmet or choice.options[0], *choice.options[1:]))
