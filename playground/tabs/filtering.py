"""Cutting a view down: one walk over its blocks, and the rules that several pages share."""

from collections.abc import Callable, Collection
from copy import copy
from dataclasses import dataclass, is_dataclass, replace
from typing import Any, TypeAlias

from playground.experiments.shown import Shown
from playground.formulas.formula import Formula
from playground.scene import Scene
from playground.scene.kinds import Field
from playground.scene.viewing import SHOW
from playground.stage.controls import Button, Control, DrawingTools, Entry, Fold, Menu
from playground.stage.layout import (
    Block,
    Blocks,
    Card,
    Column,
    Group,
    Panel,
    PlayBar,
    Row,
    RowLabel,
    View,
    present,
    row,
    text,
)
from playground.stage.marks import Changes, Dots, Handle, Mark
from playground.stage.text import Offer, number

Rule: TypeAlias = Callable[[Block, list[Block]], Block | None]
"""Is given a block and those around it, outermost first. Returns what takes its place, if anything."""

_CONTROL_NAMES = {"data": "datasets", "loss": "model"}
"""A control goes by its setting's name, except where a panel has that name."""


def filtered(blocks: Blocks, rule: Rule, around: Blocks = ()) -> list[Block]:
    """The blocks as a rule leaves them. An empty group goes, and so does a label at the end."""
    kept = []
    for given in present(blocks):
        block = rule(given, present(around))
        if block and block.inside:
            block = block.holding(filtered(block.inside, rule, [*around, given]))
        if block and (block.inside or isinstance(block, Card) or not isinstance(block, Group)):
            kept.append(block)
    return kept[:-1] if kept and isinstance(kept[-1], RowLabel) else kept


def filtered_view(view: View, rule: Rule) -> View:
    """The view with its controls, panels and footer filtered."""
    controls, panels, footer = (
        filtered(part, rule) for part in (view.controls, view.panels, view.footer)
    )
    return replace(view, controls=controls, panels=panels, footer=footer)


def shown_names(scene: Scene) -> list[str]:
    """The names of the blocks that a scene's `show` picks. None are listed if it shows all."""
    return scene[SHOW].replace(",", " ").split()


def shown_name(block: Block) -> str:
    """What `show` calls a block."""
    return _CONTROL_NAMES.get(block.name, block.name) if isinstance(block, Control) else block.name


def setting_named(name: str) -> str:
    """The setting whose control `show` calls so. It is empty for a panel that has a setting's name."""
    settings = {shown: setting for setting, shown in _CONTROL_NAMES.items()}
    return "" if name in _CONTROL_NAMES else settings.get(name, name)


def named(blocks: Blocks, names: Collection[str]) -> list[Block]:
    """The blocks with these names, whole, in their rows and columns. Folds and menus are opened up."""

    def rule(block: Block, around: list[Block]) -> Block | None:
        is_named = shown_name(block) in names
        if any(shown_name(each) in names for each in around):
            return block
        if isinstance(block, Fold) or (isinstance(block, Menu) and not is_named):
            return row(*block.inside)
        return block if is_named or isinstance(block, Row | Column) else None

    return filtered(blocks, rule)


def parts_of(item: object) -> Collection[Any]:
    """What a block, a mark, words, a formula or a list hold."""
    if isinstance(item, Formula):
        return item.inputs
    if isinstance(item, dict):
        return item.values()
    if _is_description(item):
        return vars(item).values()
    return item if isinstance(item, list | tuple) else ()


def _is_description(item: object) -> bool:
    return is_dataclass(item) and not isinstance(item, Scene | Field | Shown)


@dataclass(frozen=True)
class Allowed:
    """What may be changed in a scene: the named `settings`, and the points if `can_draw`."""

    scene: Scene
    settings: Collection[str]
    can_draw: bool
    may_unset: Callable[[Field[Any]], bool]

    def allows(self, changes: Changes | None) -> bool:
        """Whether there are changes, and all may be made."""
        return bool(changes) and all(
            self.may_unset(field) if value is None else field.name in self.settings
            for field, value in (changes or {}).items()
        )

    def rule(self, given: Block, around: list[Block]) -> Block | None:
        """Takes out the controls, drags and offers that would change anything else."""
        block: Block = self.trimmed(given)
        if isinstance(block, Control):
            return block if block.name in self.settings else None
        if isinstance(block, Entry) and block.field not in self.settings:
            return text(number(block.values[block.index]))
        if isinstance(block, Button):
            works = self.allows(block.changes) or (block.put and self.can_draw) or block.command
            return block if works else None
        if isinstance(block, DrawingTools):  # no class can be added
            classes = min(block.classes, len(self.scene.points.classes or ()))
            return replace(block, classes=classes) if self.can_draw else None
        if isinstance(block, PlayBar):
            block.reset = {field: to for field, to in block.reset.items() if self.allows({field: to})}
            block.opens = block.opens if self.allows(block.opens) else None
        if isinstance(block, Panel) and not self.can_draw:  # its question may ask for a new point
            block.draw, block.caption = None, replace(block.caption, question="")
        return block

    def trimmed(self, item: Any) -> Any:
        """A copy of a block, a mark or words, with only the allowed offers, clicks and drags."""
        if isinstance(item, list | tuple):
            return [part if isinstance(part, Block) else self.trimmed(part) for part in item]
        if not _is_description(item):
            return item
        if isinstance(item, Offer) and not self.allows(item.changes):
            return self.trimmed(item.words)
        if isinstance(item, Handle) and not self.allows(item.drag):  # it must not look like a knob
            return Dots(item.at, 5, color=item.color or "accent", show=item.show, layer=item.layer)
        item = copy(item)
        vars(item).update({name: self.trimmed(part) for name, part in vars(item).items()})
        if isinstance(item, Mark | Panel) and not self.allows(item.drag):
            item.drag = None
        if isinstance(item, Mark) and not all(map(self.allows, item.click or ())):
            item.click = None
        return item
