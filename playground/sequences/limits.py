"""What a step keeps of its page, and lets a person change. The marking accepts no more than that."""

from collections.abc import Iterator
from dataclasses import replace
from threading import Lock
from typing import Any

from cachetools import LRUCache, cached

from playground.charts import layers
from playground.experiments.account import own_account
from playground.formulas.formula import Formula
from playground.scene import Scene
from playground.scene.kinds import FIELDS, Field, outdated_by
from playground.scene.pins import PINS
from playground.scene.settings import START, STEP, TRAINING
from playground.scene.viewing import SHOW, VIEWING
from playground.sequences.openings import opening
from playground.sequences.step import Step
from playground.stage.controls import Button, Control, DrawingTools, Entry
from playground.stage.layout import Block, Card, Column, Panel, Paragraph, PlayBar, Row, View
from playground.stage.text import CLICK, Offer, OnDevice, Words, say
from playground.tabs.filtering import (
    Allowed,
    filtered,
    filtered_view,
    named,
    parts_of,
    setting_named,
    shown_names,
)
from playground.tabs.page import page_of, tab_of
from playground.tabs.presentation import presented

NO_ANSWER = frozenset(field.name for field in (*VIEWING, PINS))
"""Settings that anyone may change in any step."""
WIDEST = 1.5
"""In a lesson, no panel is more than this many times as wide as another."""
_FIXED_POINTS = "The points are fixed in this step."
_LESSON_HINT: Words = [
    "You can drag what is purple in the pictures.",
    OnDevice(" Page Down goes to the next step, and Page Up goes back.", ""),
]


def kept_by_lesson(page: View, step: Step, is_refused: bool) -> View:
    """The blocks that a lesson's step names. A page that `is_refused` keeps the panel that says why."""
    names = step.keep.split()
    locks_points = (
        bool(step.task and not step.task.goal.adds_points) and tab_of(step.scene).shows_points
    )

    def rule(block: Block, around: list[Block]) -> Block | None:
        if locks_points and isinstance(block, DrawingTools):
            return None
        is_prose = isinstance(block, Paragraph) and not block.name
        if around and isinstance(around[-1], Panel | Card | PlayBar):
            return block if is_prose or named([block], names) else None
        if isinstance(block, Panel):  # the lesson asks its own question
            draw = None if locks_points else block.draw
            return replace(block, draw=draw, caption=replace(block.caption, question=""))
        return block

    panels = filtered(named(page.panels, names), rule)
    wide = [block for block in panels if isinstance(block, Panel | Card | Row | Column)]
    least = min((block.grow for block in wide if block.grow), default=1)
    spread = [replace(block, grow=min(WIDEST, block.grow / least)) for block in wide]
    # A name that a picture and a control share stands for the picture.
    controls = [name for name in names if not named(page.panels, [name])]
    return replace(
        page,
        first=names,
        controls=filtered(named(page.controls, controls), rule),
        panels=page.panels if is_refused else spread,
        footer=filtered(named(page.footer, [*names, "pins"]), rule),
        status=page.status if "status" in names else "",
        hint=[f"{_FIXED_POINTS} " if locks_points else "", _LESSON_HINT],
        retrained=(),  # the step's words and its task need Python's reading of each edit
        follows=(),
    )


def free_settings(step: Step) -> frozenset[str]:
    """The names of the settings that can be changed in a step that is locked or has a task."""
    fields = _unfixed(step)
    if offered := _picked_offers(step):
        fields = {field for field in fields if field.role == "look" or (field.name, True) in offered}
    return NO_ANSWER.union(field.name for field in fields)


def unset_in_passing(step: Step) -> frozenset[str]:
    """The names of the settings that a step's controls may unset, even if they cannot set them."""
    outdated = (name for each in free_settings(step) for name in outdated_by(FIELDS[each]))
    return _unset_by_picked(step).union(outdated)


def _unset_by_picked(step: Step) -> frozenset[str]:
    offered = _picked_offers(step)
    return frozenset(each.name for each in _unfixed(step) if (each.name, False) in offered)


def _unfixed(step: Step) -> set[Field[Any]]:
    """The tab's settings, but for the data, what the goal fixes, and what would unset any of that."""
    # Setting weights by hand rewinds the playhead, also on a tab that has none.
    fields = {field for field in (*tab_of(step.scene).uses, STEP) if field.role != "data"}
    if not step.task:
        return fields
    goal = step.task.goal
    given = {each.name for each in goal.fixed if step.scene.has(each)}
    fields -= {*goal.fixed, *(TRAINING if goal.by_hand else ())}
    return {field for field in fields if not given or given.isdisjoint(outdated_by(field))}


def _picked_offers(step: Step) -> frozenset[tuple[str, bool]]:
    """What `_offered` says of a step whose author picked its controls. It is empty if all are shown."""
    is_picked = step.scene[SHOW] and "controls" not in shown_names(step.scene)
    return _offered(opening(step)) if is_picked else frozenset()


@cached(
    LRUCache(256),
    lambda scene: (scene.page, scene.but(pins=None).settings, scene.points.digest),
    Lock(),
)
@own_account()
def _offered(scene: Scene) -> frozenset[tuple[str, bool]]:
    """Each setting that the parts named in `show` change, and whether they give it a value or unset it.

    A control that is named may come up later.
    """
    shown = presented(page_of(scene).compose(scene), scene)
    parts = [shown[part] for part in ("top", "panels", "footer")]
    return frozenset(
        [*((setting_named(name), True) for name in shown_names(scene)), *changed_by(parts)]
    )


def changed_by(item: object) -> Iterator[tuple[str, bool]]:
    """Each setting that an item's controls, drags and buttons change, and whether it gets a value."""
    if isinstance(item, Formula | Offer):
        return
    if isinstance(item, Control | Entry | PlayBar):
        yield item.name if isinstance(item, Control) else item.field, True
    if isinstance(item, dict):
        yield from ((key.name, to is not None) for key, to in item.items() if isinstance(key, Field))
    for part in parts_of(item):
        yield from changed_by(part)


def limited(view: View, step: Step, scene: Scene) -> View:
    """The view of a step's `scene`, without all that would change what the step holds fixed."""
    if not (step.locked or step.task):
        return view
    free, can_draw = free_settings(step), bool(step.task and step.task.goal.adds_points)
    unsettable = free | _unset_by_picked(step)

    def may_unset(field: Field[Any]) -> bool:
        """Unsetting what is not set does no harm, unless that brings other points."""
        return field.name in unsettable or (not scene.has(field) and field.role != "data")

    allowed = Allowed(scene, free, can_draw, may_unset)
    if step.task and step.task.goal.by_hand:
        view = filtered_view(view, _without_aids)
    hint = _FIXED_POINTS
    if START.name in free or any(FIELDS[name].role == "look" for name in free - NO_ANSWER):
        hint += " You can drag what is purple."
    return replace(
        filtered_view(view, allowed.rule),
        status="" if step.task else allowed.trimmed(view.status),  # its advice would solve a task
        hint=say("{} to add a point.", CLICK) if can_draw else hint,
    )


def _offers_weights(item: object) -> bool:
    if isinstance(item, Offer | Button):
        return START in item.changes
    return not isinstance(item, Formula) and any(map(_offers_weights, parts_of(item)))


def _without_aids(block: Block, around: list[Block]) -> Block | None:
    """For weights that are to be found by hand: no training, no best fit, and no ready-made weights."""
    if isinstance(block, Panel):
        aids, caption = (layers.OPTIMUM, layers.PATH), block.caption
        if _offers_weights(caption):
            words = "Each spot is one model. The purple handle is yours."
            caption = replace(caption, text=words, question="")
        marks = [mark for mark in block.marks if mark and mark.layer not in aids]
        return replace(block, marks=marks, caption=caption)
    is_an_aid = isinstance(block, PlayBar) or (isinstance(block, Button) and _offers_weights(block))
    return None if is_an_aid else block
