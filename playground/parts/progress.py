"""The panel "progress", which a play bar's curve of costs opens into."""

from collections.abc import Callable
from dataclasses import replace

from core.arrays import Array
from playground.charts.live import frame_at
from playground.charts.progress import Entrant, progress_panel
from playground.scene import Scene
from playground.scene.pins import PINS
from playground.scene.settings import STEP
from playground.scene.viewing import MEASURE
from playground.stage.controls import Button, live, segmented
from playground.stage.layout import Panel, PlayBar, View, present
from playground.tabs.extra_panels import is_open, switching, with_panel

NAME = "progress"


def with_progress(view: View, scene: Scene, *entrants: Entrant) -> View:
    """`with_progress_panel` for runs on a scene's points."""

    def panel_at(now: Array, end: Array) -> Panel:
        panel = progress_panel(NAME, entrants, scene[MEASURE], STEP, now, end)
        if scene[PINS] and entrants[0].fit.experiment.is_test.any():
            words = [panel.caption.text, " A pin's test curve has hollow dots."]
            panel = panel.but(caption=replace(panel.caption, text=words))
        return panel

    return with_progress_panel(view, scene, panel_at)


def with_progress_panel(view: View, scene: Scene, panel_at: Callable[[Array, Array], Panel]) -> View:
    """The view with a play bar that opens the panel, and with the panel if it is open.

    `panel_at` makes it from the step on show and the last step.
    """
    footer, is_shown = present(view.footer), is_open(scene, NAME)
    bar = next(block for block in footer if isinstance(block, PlayBar))
    opens = switching(scene, NAME)
    view = replace(
        view,
        footer=[
            replace(bar, opens=opens, is_open=is_shown) if block is bar else block for block in footer
        ],
    )
    if not is_shown:
        return view
    now = bar.steps[frame_at(bar.steps, live(scene, STEP))]
    panel = panel_at(now, bar.steps[-1])
    close = (
        Button("Close", opens, name="close", help="Close this panel.", in_menu=True) if opens else None
    )
    return with_panel(view, scene, panel.but(tools=[segmented(scene, MEASURE, label=""), close]))
