"""A topic: one idea of the course, and the scene of a tab that shows it."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Literal, TypeAlias

Group: TypeAlias = Literal[
    "lines", "features", "losses", "margins", "classes", "regression", "descent", "judging"
]
GROUPS: dict[Group, str] = {
    "lines": "Lines and the perceptron",
    "features": "When no line will do",
    "losses": "Losses and logistic regression",
    "margins": "Margins and kernels",
    "classes": "Many classes",
    "regression": "Regression",
    "descent": "Gradient descent",
    "judging": "Judging a model",
}
"""The headings of the topics and of the lessons, in the course's order."""


@dataclass(frozen=True, eq=False)
class Topic:
    """A card of /topics, listed in its tab's `topics`. No two have the same `name`."""

    name: str
    title: str
    line: str
    """What there is to see, in one short sentence."""
    _: KW_ONLY
    group: Group
    place: int
    """Within a group, a lower place comes first."""
    lesson: str
    """The name of the lesson that teaches it."""
    panel: str = "data"
    """The name of the panel that the card pictures."""
    words: str = ""
    """What else people call it, with commas between. The search also reads the title and the line."""
    settings: Mapping[str, object] = field(default_factory=dict)
    """Where its scene differs from the one that the tab opens on, as for `Scene.but`."""
