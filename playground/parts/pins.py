"""Pin and compare: the button, each pin's ghost in a view's panels, and its line of numbers."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from core.arrays import Array
from core.evaluation.residuals import rms_error
from core.geometry.convex_sets import corners_of
from playground.charts.ghosts import Drawing, Ghost
from playground.charts.live import LiveFit, frame_at, held_at
from playground.charts.live_run import NEW_RUN, LiveRun, faded
from playground.charts.progress import in_progress, same_cost
from playground.experiments.account import if_affordable
from playground.experiments.shown import Trained
from playground.formulas.evaluator import Evaluator
from playground.formulas.formula import lift
from playground.parts import progress
from playground.parts.differences import differences
from playground.scene import Scene
from playground.scene.pins import LETTERS, PINS, Pin, letters_of
from playground.scene.settings import DATA, STEP
from playground.scene.viewing import MEASURE
from playground.stage import commands
from playground.stage.controls import Button
from playground.stage.layout import Block, Curve, Panel, PlayBar, Row, View, bounds, present, text
from playground.stage.marks import Dots, Mark
from playground.stage.text import Toned, Words, either, number
from playground.tabs.fits import SceneFit
from playground.tabs.page import page_of

COLORS = dict(zip(LETTERS, ("umber", "olive", "ink"), strict=True))
SAME = "the run on show"
MOST_DIFFERENCES = 3
"""The most differences that a pin's label names."""
_NO_RUN = "holds no run that this page can show."
_LEFT_OUT = "is not drawn, to keep the page quick. Restore still shows it."
_HELP = (
    "Keep this run as a dashed ghost. Then change something, and see what difference it makes. "
    "There is room for three pins."
)


def with_pins(view: View, fit: SceneFit, drawings: Mapping[str, Drawing]) -> View:
    """A view with a Pin button in its play bar, and with ghosts in the panels that have `drawings`."""
    drawings = {progress.NAME: in_progress(fit, fit.scene[MEASURE]), **drawings}
    letters = letters_of(fit.scene[PINS])
    pinned = [
        if_affordable(partial(_ghost, letter, pin, fit)) or _LEFT_OUT
        for letter, pin in zip(letters, fit.scene[PINS], strict=True)
    ]
    ghosts = [ghost for ghost in pinned if isinstance(ghost, Ghost)]

    def with_ghosts(block: Block) -> Block:
        if isinstance(block, PlayBar):
            button = Button(
                "Pin", name="pin", command=commands.AddPin(), help=_HELP, enabled=~fit.run.has_problem
            )
            curves = [
                _costs(ghost, block.steps, fit)
                for ghost in ghosts
                if same_cost(ghost.experiment, fit.experiment)
            ]
            return replace(block, curves=[*curves, *block.curves], tools=[button])
        if isinstance(block, Panel):
            return _panel(block, ghosts, drawings[block.name]) if block.name in drawings else block
        return block.holding([with_ghosts(child) for child in block.inside]) if ghosts else block

    lines = Row("pins", children=[_line(i, letters[i], ghost, fit) for i, ghost in enumerate(pinned)])
    fits = [Trained(g.experiment, int(g.experiment.run.steps[g.frame]), title=g.name) for g in ghosts]
    return replace(
        view,
        panels=[with_ghosts(block) for block in present(view.panels)],
        footer=[*map(with_ghosts, present(view.footer)), lines if pinned else None],
        fits=[*view.fits, *fits],
        probes={**view.probes, **{ghost.name: lift(ghost.theta) for ghost in ghosts}},
    )


def _name(letter: str) -> str:
    return f"Pin {letter}"


def _ghost(letter: str, pin: Pin, fit: SceneFit) -> Ghost | str:
    """A pin's run, or why it has none."""
    page, now = page_of(fit.scene), fit.scene
    then = pin.on(page.name).resolved
    tab = page.tab_of(then)
    if PINS not in tab.uses or not tab.fit or tab.refusal(then):
        return _NO_RUN
    experiment = tab.fit(then).experiment
    if experiment.problem:
        return _NO_RUN
    steps = experiment.run.steps
    frame = int(Evaluator({}).value(frame_at(steps, np.array(then[STEP]))))
    phrases = differences(then, experiment, now, fit.experiment, is_earlier=not pin.aside)
    if tab not in page.group_of(page.tab_of(now)):
        phrases = [tab.title]
    if len(phrases) > MOST_DIFFERENCES:
        phrases[MOST_DIFFERENCES - 1 :] = [f"{len(phrases) - MOST_DIFFERENCES + 1} more differences"]
    if frame < len(steps) - 1:
        phrases.append(f"at step {steps[frame]:,}")
    held = LiveFit(LiveRun(experiment, "pin"), experiment.run.thetas[frame], np.array(-1), then[DATA])
    return Ghost(_name(letter), ", ".join(phrases) or SAME, COLORS[letter], held, frame)


def _panel(panel: Panel, ghosts: Sequence[Ghost], draw: Drawing) -> Panel:
    """Ghosts go under the examples and the handles, and the panel makes room for the ends of paths."""
    if not ghosts:
        return panel
    drawn: list[Mark | None] = []
    left_out = ""
    for ghost in ghosts:
        if isinstance(marks := draw(ghost), str):
            left_out += f" {ghost.name} is left out: it has {marks}."
        else:
            drawn += marks
    on_top = [i for i, mark in enumerate(panel.marks) if mark and (mark.drag or _is_examples(mark))]
    first = min(on_top, default=len(panel.marks))
    ends = [Evaluator({}).value(m.at) for m in drawn if isinstance(m, Dots) and m.shape == "diamond"]
    return replace(
        panel,
        marks=[*panel.marks[:first], *drawn, *panel.marks[first:]],
        box=bounds(corners_of(panel.box), *ends),
        caption=replace(panel.caption, text=[panel.caption.text, left_out]),
    )


def _is_examples(mark: Mark) -> bool:
    return isinstance(mark, Dots) and bool(mark.examples)


def _costs(ghost: Ghost, steps: Array, fit: SceneFit) -> Curve:
    """The ghost's cost at the play bar's steps. A runaway is cut off, to keep the scale."""
    run = ghost.experiment.run
    costs = held_at(run, lift(run.costs), steps)
    known = (steps <= run.steps[-1]) | (run.stop == "converged")
    highest = 2 * np.maximum(np.max(fit.run.costs), run.costs[0])
    return Curve(np.where(known & (costs <= highest), costs, np.nan), ghost.color)


def _line(index: int, letter: str, ghost: Ghost | str, fit: SceneFit) -> Block:
    """A pin's label and numbers, and its two buttons."""
    name = _name(letter)
    if isinstance(ghost, str):
        words: Words = f"{name} {ghost}"
    else:
        label = faded(ghost.label, NEW_RUN)
        if ghost.label == SAME:
            label = either(NEW_RUN, SAME, "before this change")
        title = Toned(ghost.color, Toned("strong", [f"{name}: ", label]))
        apart = (
            ""
            if same_cost(ghost.experiment, fit.experiment)
            else " (its cost is not comparable, so no curve)"
        )
        words = [title, " · ", _numbers(ghost), apart]
    about = "A pinned run, named by how it differs from the run on show. Its lines are dashed."
    back = f"Go back to the points and settings of {name}. Undo returns to these."
    children = [
        text(words, "pins", f"pinned-{index}", help=about),
        Button("Restore", name="restore", command=commands.RestorePin(index), help=back),
        Button("Remove", name="unpin", command=commands.RemovePin(index), help=f"Remove {name}."),
    ]
    return Row("pinned", children=children)


def _numbers(ghost: Ghost) -> Words:
    experiment = ghost.experiment
    words: list[Words] = ["cost ", number(experiment.run.costs[ghost.frame], 4, "fixed")]
    answers, t = (
        replace(experiment.run.final, theta=ghost.theta, classes=None).predict(experiment.data.x),
        experiment.data.t,
    )
    for name, rows in (("train", ~experiment.is_test), ("test", experiment.is_test)):
        if rows.any() and experiment.data.classes:
            words += [f", {name} accuracy ", number(np.mean((answers == t)[rows]), style="percent")]
        elif rows.any():
            words += [f", {name} error ", number(rms_error(answers[rows], t[rows]))]
    return words


def pinned(scene: Scene, *earlier: Scene) -> Scene:
    """The scene with these others as its pins."""
    return scene.but(pins=[Pin.of(each) for each in earlier])
