"""A view as the browser gets it: with the header's buttons, and cut down to what a link asks for."""

from typing import Any

from core.expressions.parser import ExpressionError, parse
from playground.experiments.shown import Stepped
from playground.exports.code import with_code
from playground.formulas.formula import IDS, OWN_TEST, T, X
from playground.scene import Scene
from playground.scene.notation import NOTATION, NOTATIONS, typed_in
from playground.scene.settings import EXPR, TEST
from playground.scene.split import held_out
from playground.scene.viewing import BIG, FIRST, HIDE, MODE
from playground.stage import commands
from playground.stage.controls import Button, TabBar, live, menu
from playground.stage.layout import Block, Panel, View, every_block, present
from playground.stage.text import Steady
from playground.tabs.filtering import named, shown_names

PRESENT = Button("Present", {MODE: "present"}, name="present", help="Large type, for a projector.")
LEAVE = Button("Leave", {MODE: "full"}, name="leave", help="Leave the presenter view.")
_LESSON = ("lesson", "lessonbar", "lesson-numbers")
"""A step's words, its bar and the numbers for its question stay, whatever else is picked."""


def _picked(panels: list[Block], names: list[str]) -> list[Block]:
    """The named panels, or all if none has such a name."""
    return named(panels, [*names, *_LESSON]) if named(panels, names) else panels


def presented(view: View, scene: Scene) -> dict[str, Any]:
    """The view as the stage takes it, cut down to what the link asks for."""
    is_full = scene[MODE] == "full"
    # The top stays on show where the controls fold away: on a phone or a projector.
    top = present([view.tabs if is_full or isinstance(view.tabs, TabBar) else None])
    top += [block for block in present(view.controls) if block.name in _LESSON]
    controls = [block for block in present(view.controls) if block.name not in _LESSON]
    panels, footer = present(view.panels), present(view.footer)
    status, hint = view.status, view.hint
    names = shown_names(scene)
    if names:
        if "controls" not in names:  # those that were picked one by one never fold away
            top, controls = named(top + controls, [*names, *_LESSON]), []
        if "footer" not in names:
            footer = named(footer, names)
            status, hint = status if "status" in names else "", hint if "hint" in names else ""
        panels = _picked(panels, names)
    if scene[BIG]:
        panels = _picked(panels, [scene[BIG]])
    return {
        "actions": _actions(view, scene),
        "top": top,
        "controls": controls,
        "panels": panels,
        "footer": footer,
        "status": Steady(status),
        "hint": hint if scene[MODE] != "present" else "",
        "first": [scene[FIRST], *view.first] if scene[FIRST] else view.first,
        "on_phone": view.on_phone,
        "tour": view.tour if is_full and not names and not scene[BIG] else [],
        "first_play": {field.name: value for field, value in view.first_play.items()},
        "goal": view.goal,
        "retrained": [run for run in view.retrained if run],
        "follows": view.follows,
        "mode": scene[MODE],
        "big": scene[BIG],
        "hide": scene.resolved[HIDE],
        "is_test": held_out(IDS, live(scene.resolved, TEST), OWN_TEST),
        "probes": {"x": X, "t": T, **view.probes},
    }


def _unread_loss(view: View, scene: Scene) -> str:
    """A typed loss that is refused as unreadable. It has no meaning to keep, so new letters read it."""
    if not scene.has(EXPR) or all(block.name != EXPR.name for block in every_block(view.panels)):
        return ""
    notation, formula = typed_in(scene[EXPR])
    try:
        parse(formula, notation.variables)
    except ExpressionError:
        return formula
    return ""


def _actions(view: View, scene: Scene) -> list[Block]:
    if scene[MODE] == "embed":
        return []
    if scene[MODE] == "present":
        return [LEAVE]
    trained = view.experiment is not None and not view.experiment.problem
    exports = [
        Button(
            "Figure",
            command=commands.ShowFigure(),
            enabled=any(isinstance(block, Panel) for block in every_block(view.panels)),
            help="Make a picture of the plots for a slide or a paper: SVG, PDF, PNG or a web page.",
        ),
        Button(
            "Scene file (JSON)",
            command=commands.SaveScene(),
            help="Save all of this, to open it again later.",
        ),
        Button(
            "Points (CSV)",
            command=commands.SavePoints(),
            help="Save the points as a table for a spreadsheet.",
        ),
        Button(
            "Training history (CSV)",
            command=commands.SaveHistory(),
            enabled=trained or any(isinstance(fit, Stepped) for fit in view.fits),
            help="Save the cost and the weights at each step of training.",
        ),
        Button(
            "Code",
            command=commands.ShowCode(),
            enabled=bool(with_code(view.fits)),
            help="Get Python code for the fit on show, in NumPy or with scikit-learn.",
        ),
        Button(
            "Live page",
            command=commands.SaveLivePage(),
            help="Save this scene, or all these steps, as one web page that works with no server.",
        ),
        Button(
            "Add to my sequence",
            command=commands.EditSequence(),
            help="Make this a step in a talk of your own.",
        ),
    ]
    unread = _unread_loss(view, scene)
    notations = [
        Button(
            f"{letters} ✓" if name == scene[NOTATION] else letters,
            {EXPR: NOTATIONS[name].prefix + unread} if unread else {},
            command=commands.SetNotation(name),
            name=f"notation-{name}",
            help=NOTATION.help,
        )
        for name, letters in NOTATION.options.items()
    ]
    return [
        menu(NOTATION.name, NOTATION.label, notations, NOTATION.help),
        Button(
            "Open",
            command=commands.OpenFile(),
            name="open",
            help="Open a table of your own, or a saved scene.",
        ),
        menu("export", "Export", exports, "Save a figure, code, the points or the whole scene."),
        Button(
            "Share",
            command=commands.Share(),
            name="share",
            help="Get a link to exactly what is on show.",
        ),
        PRESENT,
    ]
