"""The live page of a scene, or of all the steps of a lesson or a sequence."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from playground.experiments.account import open_account
from playground.exports.live_page import page_end, page_start, part_line
from playground.parts.glossary import GLOSSARIES
from playground.scene import Scene
from playground.scene.kinds import FIELDS
from playground.scene.notation import NOTATION, NOTATIONS
from playground.scene.scene import VERSION
from playground.scene.viewing import MODE
from playground.sequences.playing import Playing, playing, sequence_in
from playground.sequences.recording import Recording, recording_of
from playground.sequences.sequence import StepSequence
from playground.sequences.settings import LESSON, SLIDE
from playground.site import BROWSER_RULES, PLOT_PAGES, compose
from playground.stage import commands
from playground.stage.controls import Button, Slider
from playground.stage.layout import Block, Panel, View, every_block
from playground.stage.spelling import spelled
from playground.stage.text import Words
from playground.tabs.filtering import filtered_view
from playground.tabs.presentation import LEAVE, PRESENT
from playground.tabs.privacy import for_export
from playground.tabs.standalone import DRAG_HINT, live_settings, lone_view, points_hint, standalone

HOMEWORK_REFUSED = (
    "Homework cannot be a live page, because Python makes each student's points and hand-in code. "
    "Share its link or its file instead."
)


_ALL_LESSONS = Button("All lessons", name="contents", help="Go to the list of lessons.")
_TURNING = ("earlier", "onward", "slide", "afresh")
"""The names of the buttons that open a step."""


def live_page_of(scene: Scene) -> str:
    """The HTML for a scene, or for the steps that it is among. A ValueError says why there is none."""
    if isinstance(problem := sequence_in(scene), str):
        raise ValueError(problem)
    now = playing(scene)
    return page_of_steps(now.notated, now.number) if now else _page_of_scene(scene)


@open_account()
@np.errstate(all="ignore")
def _page_of_scene(given: Scene) -> str:
    scene = given.resolved.but(**{MODE.name: "embed"})
    view = compose(scene.but(notation=given[NOTATION]))
    plotted = view if given.page == scene.page else compose(given)
    if not any(isinstance(block, Panel) for block in every_block(plotted.panels)):
        raise ValueError("A live page needs a plot, and none is on show.")
    if view.experiment and view.experiment.problem:
        raise ValueError(f"A live page needs a fit to start from. {view.experiment.problem}")
    page, title = PLOT_PAGES[scene.page], "Linear Playground"
    if len(page.tabs) > 1:
        title += f": {page.title}, {page.tab_of(scene).title}"
    free = live_settings(view) | {*view.follows}
    return page_of_view(title, scene, lone_view(view, scene, title), free, given[NOTATION])


def page_of_view(
    title: str, scene: Scene, shown: Mapping[str, Any], free: set[str], notation: str
) -> str:
    """The page with one view, which follows the `free` settings."""
    start = _start(title, 1, scene.page == "lessons", notation)
    return start + part_line(_part({scene: shown}, free)) + page_end()


def exportable(sequence: StepSequence) -> StepSequence:
    """The sequence without loaded data that no step shows. Raises ValueError for homework."""
    if sequence.homework:
        raise ValueError(HOMEWORK_REFUSED)
    if not sequence.is_private:
        return sequence
    steps = []
    for step in sequence.steps:
        task = step.task
        if task and task.solution:
            task = replace(task, solution=for_export(task.solution))
        steps.append(replace(step, scene=for_export(step.scene), task=task))
    return replace(sequence, steps=tuple(steps), shared=())


def page_of_steps(
    sequence: StepSequence, first: int = 1, files: Mapping[str, str] | None = None
) -> str:
    """One page with all the steps, which opens at the `first`.

    In a site, `files` has the file of each lesson by its name, and of the contents under "".
    """
    sequence = exportable(sequence)
    lines = (step_line(sequence, n, files or {}) for n in range(1, len(sequence.steps) + 1))
    return start_of_steps(sequence, first, bool(files)) + "".join(lines) + page_end()


def start_of_steps(sequence: StepSequence, first: int, in_site: bool = False) -> str:
    """The text of their page that comes before the steps."""
    return _start(sequence.title or "Linear Playground", first, in_site, sequence.notation)


@open_account()
@np.errstate(all="ignore")
def step_line(
    sequence: StepSequence,
    number: int,
    files: Mapping[str, str],
    pause: Callable[[], None] = lambda: None,
) -> str:
    """One step of an `exportable` sequence, as a line of its page. `pause` goes to `recording_of`."""
    whole = Playing(sequence, Scene("lessons").but(held="in this page"))
    if lesson := whole.lesson:
        whole = Playing(lesson, Scene("lessons").but(lesson=lesson.name))
    now = Playing(sequence, whole.at(number))
    recording = recording_of(now, pause)
    views = {
        scene: _step_view(now, scene, view, recording, files) for scene, view in recording.views.items()
    }
    return part_line(_part(views, recording.free) | _stops(now.scene, recording))


def _part(views: Mapping[Scene, Mapping[str, Any]], free: set[str]) -> dict[str, Any]:
    """One step's views. `Part` in web/session/recorded.js describes it."""
    points = next(iter(views)).resolved.points
    recorded = [{"scene": _bare(scene, points), "view": view} for scene, view in views.items()]
    return {
        "points": points.to_json(),
        "free": sorted(free),
        "recorded": recorded,
        "usual": {},
        "logarithmic": [],
    }


def _stops(opening: Scene, recording: Recording) -> dict[str, Any]:
    """What the browser needs to find the view whose stops are nearest to a scene."""
    controls = recording.stops
    usual = {
        name: control.value if control and not opening.has(FIELDS[name]) else FIELDS[name].default
        for name, control in controls.items()
        if not FIELDS[name].automatic
    }
    logarithmic = [name for name, each in controls.items() if isinstance(each, Slider) and each.log]
    return {"usual": usual, "logarithmic": logarithmic}


def _values_of(name: str, opening: Scene, recording: Recording) -> list[float]:
    """The values of a slider for which there is a view."""
    usual = _stops(opening, recording)["usual"].get(name)
    values = {scene.chosen.get(name, usual) for scene in recording.views}
    return sorted(value for value in values if value is not None)


def _bare(scene: Scene, points: object) -> Scene:
    """The scene without these points, which the page holds once."""
    return scene.with_points(None) if scene.drawn == points else scene


def _start(title: str, first: int, in_site: bool, notation: str) -> str:
    envelope = {
        "rules": BROWSER_RULES,
        "notation": notation,
        "glossaries": {notation: GLOSSARIES[notation]},
        "version": VERSION,
        "first": first,
        "inSite": in_site,
    }
    return page_start(title, envelope)


def _step_view(
    now: Playing, scene: Scene, view: View, recording: Recording, files: Mapping[str, str]
) -> dict[str, Any]:
    """A recorded view, whose buttons lead to the page's own steps or to the other files of a site."""
    points = now.scene.resolved.points

    def rule(block: Block, around: list[Block]) -> Block | None:
        if isinstance(block, Button) and block.name in _TURNING:
            return _turning(block, now, files)
        if isinstance(block, Button) and block.name == "solution" and block.scene:
            return replace(block, scene=_bare(block.scene, points))
        if isinstance(block, Slider) and block.name in recording.stops:
            return replace(block, stops=_values_of(block.name, now.scene, recording))
        if block.name in ("lesser", "more") and around and around[-1].name == "lessonbar":
            kept = [each for each in block.inside if each.name in (*_TURNING, "steps")]
            contents = replace(_ALL_LESSONS, command=commands.OpenPage(files[""])) if files else None
            return block.holding([*kept, contents, PRESENT])
        return block

    allowed = {*recording.free, *recording.stops}
    buttons = (*_TURNING, "solution", PRESENT.name, _ALL_LESSONS.name)
    notation = NOTATIONS[now.sequence.notation]
    shown = standalone(spelled(filtered_view(view, rule), notation), scene, allowed, buttons)
    shown["actions"] = [LEAVE]
    return shown | {
        "mode": "full",
        "hint": spelled(_hint(view, recording), notation) if shown["hint"] else "",
    }


def _turning(button: Button, now: Playing, files: Mapping[str, str]) -> Button:
    """A button of the bar, made to open a recorded step or another file."""
    if isinstance(button.command, commands.GoToStep):
        number, lesson = button.command.number, now.scene[LESSON]
    elif button.scene:
        number, lesson = button.scene[SLIDE], button.scene[LESSON]
    else:
        return button  # it shows the answer
    if lesson == now.scene[LESSON] and 1 <= number <= len(now.sequence.steps):
        return replace(button, scene=now.at(number).with_points(None), command=None, enabled=True)
    if files:
        return replace(button, scene=None, command=commands.OpenPage(files[lesson], number))
    label = "Next" if button.name == "onward" else button.label
    return replace(button, label=label, scene=None, command=None, enabled=False)


def _hint(view: View, recording: Recording) -> Words:
    """What can be done in a step, and what only the app can do."""
    drags = (
        "Some drags or controls of this step work only in the app." if recording.left_out else DRAG_HINT
    )
    words: list[Words] = [points_hint(view, "points" in recording.free), drags]
    if stepped := [each.label for each in recording.stops.values() if isinstance(each, Slider)]:
        words.append(f" Here “{stepped[0]}” moves between fixed values.")
    return words
