"""Panels that a tab shows only on request: through the setting `PANELS`, or by name in `show`."""

from collections.abc import Sequence
from dataclasses import replace

from playground.scene import Scene
from playground.scene.viewing import BIG, PANELS
from playground.stage.controls import Button
from playground.stage.layout import Block, Card, Panel, View, every_block, present
from playground.stage.marks import Changes
from playground.tabs.filtering import shown_names

MOST_COLUMNS = 3
"""So many columns fill a laptop's screen."""


def is_open(scene: Scene, name: str) -> bool:
    """Whether the extra panel of this name is asked for."""
    return name in (*scene[PANELS], *shown_names(scene), scene[BIG])


def first_with(scene: Scene, name: str, usual: Sequence[str]) -> list[str]:
    """`View.first`, where a tab places its extra panels. One that is open alone comes second."""
    return [usual[0], name, *usual[1:]] if list(scene[PANELS]) == [name] else [*usual]


def switching(scene: Scene, name: str) -> Changes | None:
    """The change that opens the panel, or closes it. None while `show` or `big` picks the panels."""
    is_enlarged = bool(scene[BIG])
    if is_enlarged or shown_names(scene):
        return None
    return {PANELS: [each for each in PANELS.options if (each in scene[PANELS]) != (each == name)]}


def panel_button(scene: Scene, name: str, what: str, help: str) -> Button | None:
    """The button "Show `what`", or "Hide `what`" while the panel is open."""
    label, changes = f"{'Hide' if is_open(scene, name) else 'Show'} {what}", switching(scene, name)
    return Button(label, changes, name=f"show-{name}", help=help) if changes else None


def with_panel(view: View, scene: Scene, extra: Block) -> View:
    """The view with one more picture. A small screen shows it second.

    A table cannot shrink as a plot can. So in a full row, cards give way, unless `show` picks them.
    """
    kept = present(view.panels)
    if len(kept) >= MOST_COLUMNS and not shown_names(scene):
        kept = [each for each in kept if any(isinstance(part, Panel) for part in every_block([each]))]
    names = [each.name for each in every_block(kept) if isinstance(each, Panel | Card)]
    lead, *rest = view.first or names[:1]
    return replace(view, panels=[*kept, extra], first=[lead, extra.name, *rest])
