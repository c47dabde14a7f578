"""A page as a tree of blocks: panels, cards, text, and the rows and columns that hold them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any, ClassVar, Literal, TypeAlias, TypedDict, Unpack

import numpy as np

from core.arrays import Array, LiveArray
from playground.experiments.experiment import Experiment
from playground.experiments.shown import Shown
from playground.formulas.formula import Live
from playground.stage.marks import Changes, Marks
from playground.stage.text import Words

Box: TypeAlias = tuple[float, float, float, float]
"""(left, right, bottom, top)"""
FARTHEST = 1e300


@dataclass(eq=False)
class Block:
    """A part of a page."""

    kind: ClassVar[str]
    name: str
    """What `show=` in a link, or a lesson, picks it by."""

    @property
    def inside(self) -> "list[Block]":
        """The blocks that it holds."""
        return []

    def holding(self, blocks: "Blocks") -> "Block":
        """A copy with other blocks inside."""
        return self


Blocks: TypeAlias = Sequence[Block | None]
"""None stands for a block that does not apply."""


def present(blocks: Blocks) -> list[Block]:
    """The blocks that apply."""
    return [block for block in blocks if block]


def every_block(blocks: Blocks) -> Iterator[Block]:
    """The blocks, and all that they hold."""
    for block in present(blocks):
        yield block
        yield from every_block(block.inside)


@dataclass(frozen=True)
class Axis:
    """On a `log` axis positions are log10 of the values. `ticks` replace the usual; [] for none."""

    label: str = ""
    log: bool = False
    ticks: Sequence[tuple[float, str]] | None = None
    longer_names: Sequence[str] | None = None
    """For evenly spaced `ticks` under a plot: the names to use instead, if they all fit."""


@dataclass(frozen=True)
class Caption:
    """The words of a panel."""

    text: Words = ""
    """What is drawn. It is also the plot's summary for a screen reader."""
    question: Words = ""
    """Something to find out by playing. A lesson leaves it out, as it asks its own."""
    help: str = ""
    """What this kind of plot is, for someone who has never seen one."""


@dataclass(frozen=True, eq=False)
class Solid:
    """The box that a 3-D panel shows. Unprojected (see `formula.projection`), it runs from −1 to 1."""

    low: Array
    high: Array
    names: Sequence[str]
    towards_eye: LiveArray
    """(3,): the direction from which it is seen."""
    cage: int
    """So many of the first marks draw the box and its axes."""


class PanelOptions(TypedDict, total=False):
    """The fields of `Panel` that a tab may set on a shared chart."""

    title: Words
    subject: object
    pad: float
    follow: Literal["grow", "fixed"]
    drag: Changes | None
    tools: Blocks
    caption: Caption
    key: bool
    grow: float
    width: float


@dataclass(eq=False)
class Panel(Block):
    """A plot that shows at least `box`, plus a share `pad` of it on each side."""

    kind = "panel"
    for_figures: ClassVar[tuple[str, ...]] = ("solid", "figure_title", "figure_marks", "table")
    """The fields that the browser is not sent."""
    title: Words
    marks: Marks
    box: Box
    x: Axis | None = None
    y: Axis | None = None
    _: KW_ONLY
    subject: object = ""
    """The axes hold still until this changes."""
    equal: bool = False
    """Whether both axes have one unit."""
    pad: float = 0.08
    follow: Literal["grow", "fixed"] = "grow"
    """The axes hold still, and between gestures they grow if the box has left them. A "fixed" panel
    always shows its box and cannot be zoomed."""
    draw: Literal["classes", "values", "labels"] | None = None
    """Lets people edit the points here. With "labels", a point's height is its class, 0 or 1."""
    drag: Changes | None = None
    """What dragging the background does instead of panning."""
    traces: bool = False
    """Whether each move of that drag builds on the last, as a pen's does. MOVED is then one move."""
    tools: Blocks = ()
    """Controls beside the title."""
    caption: Caption = field(default_factory=Caption)
    key: bool = False
    """Whether the layers of its marks are listed under it."""
    grow: float = 1
    """Its share of the row or column."""
    width: float = 15
    """The least width that it needs, in text sizes (em). A small screen shows the pictures that fit."""
    reach: LiveArray | None = None
    """A position that the axes grow to hold on a live page, which gets no new `box` after an edit."""
    solid: Solid | None = None
    figure_title: Words | None = None
    """A figure has no caption, so its title may have to say more."""
    figure_marks: Marks = ()
    """Marks that only a figure draws, for what the screen shows on pointing."""
    table: bool = False
    """Whether its labels are cells, which a figure must not move aside."""

    def __post_init__(self) -> None:
        self.marks, self.tools = [mark for mark in self.marks if mark], present(self.tools)
        self.subject = str(self.subject)
        # A loss may overflow. An axis that reached so far would show nothing.
        left, right, bottom, top = self.box
        self.box = (*_drawable(left, right), *_drawable(bottom, top))

    @property
    def inside(self) -> list[Block]:
        return present(self.tools)

    def holding(self, blocks: Blocks) -> Block:
        return replace(self, tools=blocks)

    def but(self, **options: Unpack[PanelOptions]) -> "Panel":
        """A copy with a tab's own options. A caption that has no help keeps the chart's."""
        caption = options.get("caption", self.caption)
        options["caption"] = replace(caption, help=caption.help or self.caption.help)
        return replace(self, figure_title=None if "title" in options else self.figure_title, **options)


def _drawable(low: float, high: float) -> tuple[float, float]:
    """The range of an axis, with a stand-in for an end that is not a number or is too far away."""
    if abs(low) < FARTHEST and abs(high) < FARTHEST:
        return low, high
    low = low if abs(low) < FARTHEST else min(high - 10, 0) if abs(high) < FARTHEST else 0
    return low, high if abs(high) < FARTHEST else low + max(10, abs(low))


def bounds(*positions: Any) -> Box:
    """The smallest box with some width and height around positions, each (2,) or (k, 2)."""
    at = np.vstack([np.reshape(each, (-1, 2)) for each in positions])
    at = at[np.isfinite(at).all(axis=1)]
    low, high = at.min(axis=0), at.max(axis=0)
    slack = np.where(high - low > 1e-12 * np.abs(high), 0.0, np.where(high, np.abs(high) / 2, 1.0))
    return low[0] - slack[0], high[0] + slack[0], low[1] - slack[1], high[1] + slack[1]


@dataclass(eq=False)
class Group(Block):
    """A block that holds others."""

    children: Blocks = field(kw_only=True)

    def __post_init__(self) -> None:
        self.children = present(self.children)

    @property
    def inside(self) -> list[Block]:
        return present(self.children)

    def holding(self, blocks: Blocks) -> Block:
        return replace(self, children=blocks)


@dataclass(eq=False)
class Card(Group):
    """Text, tables and controls that stand among the panels. With `grow` 0 it fits its content."""

    kind = "card"
    title: Words = ""
    grow: float = 1
    help: str = ""
    width: float = 20
    """The least width that it needs, in text sizes (em)."""


@dataclass(eq=False)
class Row(Group):
    """Side by side. Controls wrap."""

    kind = "row"
    grow: float = 1


@dataclass(eq=False)
class Column(Group):
    """One above the other."""

    kind = "column"
    grow: float = 1
    whole: bool = False
    """Whether it stays together on a projector, where pictures otherwise each get the full height."""


def card(
    name: str,
    title: Words,
    children: Blocks,
    grow: float = 1,
    help: str = "",
    width: float = Card.width,
) -> Card:
    """A `Card`."""
    return Card(name, title, grow, help, width, children=children)


def row(*children: Block | None, grow: float = 1) -> Row:
    """A `Row`."""
    return Row("", grow, children=children)


def column(*children: Block | None, grow: float = 1, whole: bool = False) -> Column:
    """A `Column`."""
    return Column("", grow, whole, children=children)


@dataclass(eq=False)
class Paragraph(Block):
    """Words that are on the page while `show` holds."""

    kind = "text"
    words: Words
    testid: str | None = None
    show: Live = True
    help: str | None = None
    """For a paragraph that is a number or a formula: what it is."""


def text(
    words: Words, name: str = "", testid: str | None = None, show: Live = True, help: str | None = None
) -> Paragraph:
    """A `Paragraph`."""
    return Paragraph(name, words, testid, show, help)


class RowLabel(Paragraph):
    """Words that introduce the buttons after them. If a filter takes those away, it goes too."""


@dataclass(eq=False)
class Table(Block):
    """A small table, whose test id is "table-" and its name. Row `lit` stands out."""

    kind = "table"
    head: Sequence[Words]
    rows: Sequence[Sequence[Words]]
    lit: Live = -1
    length: Live | None = None
    """How many of the rows are shown, if not all."""


@dataclass(frozen=True, eq=False)
class Curve:
    """A value for each frame of a play bar."""

    values: LiveArray
    color: str


@dataclass(frozen=True, eq=False)
class Readout:
    """A number in a play bar. Its test id is "readout-" and its label."""

    label: str
    value: Words
    help: str


@dataclass(eq=False)
class PlayBar(Block):
    """Play buttons, and a scrubber over frames at `steps`. They move the setting `field`."""

    kind = "playbar"
    field: str
    value: Live
    steps: LiveArray
    curves: Sequence[Curve]
    title: str
    """What the curves show."""
    readouts: Sequence[Readout]
    even: bool
    """Whether every frame gets the same time. If not, playing lingers on the early ones."""
    reset: Changes
    """What Reset changes, besides rewinding."""
    tools: Blocks = ()
    """Buttons at its end."""
    opens: Changes | None = None
    """What a press on its `title` changes, to open the curves as a panel or to close that."""
    is_open: bool = False

    @property
    def inside(self) -> list[Block]:
        return present(self.tools)

    def holding(self, blocks: Blocks) -> Block:
        return replace(self, tools=blocks)


@dataclass(frozen=True, eq=False)
class TourStop:
    """One step of a tour: a few words about the panel of this name."""

    panel: str
    words: Words


@dataclass(frozen=True, eq=False)
class TaskStatus:
    """Whether the task of this `name` is `met`. The browser remembers if her own edits met it."""

    name: str
    met: Live


@dataclass(frozen=True, eq=False)
class Retraining:
    """How the browser makes the run of this `name` anew. `tabs.retraining` writes it."""

    name: str
    program: str
    """Encoded formulas, in base 64."""
    settings: Changes
    """The settings that they read, each with its value while it is unset or is not followed."""
    inputs: int
    classes: int
    """The kind of points that the program is for; 0 classes for values."""
    any_points: bool
    """Whether it holds for other points of that kind."""


@dataclass(frozen=True)
class View:
    """All that a tab shows, from top to bottom. The `panels` share a row and take the spare height."""

    controls: Blocks
    panels: Blocks
    footer: Blocks = ()
    status: Words = ""
    hint: Words = ""
    """One line on what can be dragged."""
    experiment: Experiment | None = None
    """The run on show, if there is one; its history can be exported."""
    probes: Mapping[str, Array] = field(default_factory=dict)
    """Live values that tests can read by name from the stage element's `probe` function."""
    tabs: Block | None = None
    """The page's tab bar, or its heading. The page adds it; a tab does not."""
    first: Sequence[str] = ()
    """The names of the pictures that a small screen shows first. The others follow in their order."""
    on_phone: int = 2
    """How many pictures a phone shows."""
    tour: Sequence[TourStop] = ()
    """Offered on a first visit. It ends by playing the run."""
    first_play: Changes = field(default_factory=dict)
    """With these changes, the run plays once by itself as that visit begins. They are then undone."""
    goal: TaskStatus | None = None
    retrained: Sequence[Retraining | None] = ()
    """The runs that the browser trains by itself. List all that the view shows, or none."""
    follows: Sequence[str] = ()
    """The settings for which it does so, and "points" if it does for those. The page adds it."""
    fits: Sequence[Shown] = ()
    """Every fit on show, the main one first. Export → Code writes code for them."""
