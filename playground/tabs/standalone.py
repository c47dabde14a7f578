"""A view for a page with no server: it keeps only what the browser can do by itself."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import Any

from playground.charts.live_run import NEW_RUN
from playground.experiments.shown import Given
from playground.formulas.formula import Formula
from playground.scene import Scene
from playground.scene.kinds import FIELDS, Field
from playground.scene.settings import STEP
from playground.scene.viewing import HIDE, MODE
from playground.stage.controls import Button, Fold
from playground.stage.layout import Block, Panel, Row, View, every_block, text
from playground.stage.marks import Mark
from playground.stage.text import CLICK, Steady, Tagged, Toned, Words, either, say
from playground.tabs.filtering import Allowed, filtered, parts_of
from playground.tabs.presentation import presented

DRAG_HINT = "You can drag what is purple."
_FADED = "What is faded belongs to the scene before your changes."


def live_settings(view: View) -> set[str]:
    """The names of the settings that the view follows with no help from Python.

    They are those that it retrains for, those that only change how its formulas are looked at, and
    those that hold weights set by hand. Setting those rewinds the playhead, even where there is none.
    """
    read = _settings_in([view.controls, view.panels, view.footer, view.status])
    by_hand = _settings_in([fit.theta for fit in view.fits if isinstance(fit, Given)])
    looks = {name for name in read if FIELDS[name].role == "look"}
    return {*view.follows, *by_hand, *looks, HIDE.name, STEP.name} - {"points"}


def standalone(
    view: View, scene: Scene, settings: Collection[str], buttons: Collection[str] = ()
) -> dict[str, Any]:
    """As `presented`, with only what changes these `settings` or "points", and the named `buttons`."""

    def may_unset(field: Field[Any]) -> bool:
        """Only a run knows the default of an unset setting."""
        return (field.name in view.follows and field.name in settings) or not scene.has(field)

    def rule(block: Block, around: list[Block]) -> Block | None:
        if isinstance(block, Button) and block.name in buttons:
            return block
        if isinstance(block, Button) and block.command and not allowed.allows(block.changes):
            return None
        if isinstance(block, Fold):  # what is left of a fold is little enough to stand in the open
            return Row(block.name, children=block.children)
        return allowed.rule(block, around)

    allowed = Allowed(scene, settings, "points" in settings, may_unset)
    shown = presented(replace(view, tabs=None), scene.but(**{MODE.name: "embed"}))
    shown |= {part: filtered(shown[part], rule) for part in ("top", "controls", "panels", "footer")}
    faded = text(Steady(either(NEW_RUN, "", Toned("muted", _FADED))), testid="faded")
    can_fade = view.follows and any(map(_fades, _within(shown)))
    footer = [*shown["footer"], faded] if can_fade else shown["footer"]
    return shown | {"footer": footer, "status": allowed.trimmed(shown["status"])}


def lone_view(view: View, scene: Scene, title: str) -> dict[str, Any]:
    """A tab as it is `standalone`, under a title and a button that goes back to the `scene`."""
    shown = standalone(view, scene, live_settings(view) | {*view.follows})
    again = Button(
        "Start over", scene=scene.with_points(None), name="again", help="Undo all your changes."
    )
    heading = Row(
        "heading",
        children=[text([Toned("strong", title), _model(view, title)], testid="heading"), again],
    )
    hint = [points_hint(view, "points" in view.follows), DRAG_HINT] if shown["hint"] else ""
    return shown | {"top": [heading, *shown["top"]], "hint": hint}


def points_hint(view: View, can_draw: bool) -> Words:
    """Whether the points that the app would let a person edit can be edited here."""
    if not any(isinstance(block, Panel) and block.draw for block in every_block(view.panels)):
        return ""
    return say("{} to add a point. ", CLICK) if can_draw else "The points are fixed on this page. "


def _fades(item: object) -> bool:
    """Whether these are words, or this is a mark, that an edit can fade."""
    if isinstance(item, Mark):
        return any(name.startswith("edited:") for name in inputs_in(item.opacity))
    return isinstance(item, Tagged) and item.testid == "outdated"


def _model(view: View, title: str) -> str:
    """The name of the one model that the view trains, since its control is left out."""
    names = {fit.experiment.loss.model for fit in view.fits if not isinstance(fit, Given)}
    name = names.pop() if len(names) == 1 else ""
    return "" if name in title else f" ({name})"


def _settings_in(item: object) -> set[str]:
    return {name.removeprefix("setting:") for name in inputs_in(item) if name.startswith("setting:")}


def inputs_in(item: object) -> set[str]:
    """The names of the inputs that the formulas in an item read."""
    return {part.input_name for part in _within(item) if isinstance(part, Formula) and part.input_name}


def _within(item: object) -> Iterator[object]:
    """An item and all that it holds, each part once."""
    seen, waiting = set(), [item]
    while waiting:
        if id(part := waiting.pop()) not in seen:
            seen.add(id(part))
            waiting += parts_of(part)
            yield part
