"""The whole visible state, as one immutable value."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Any, Protocol, TypeAlias, TypeVar, cast

from core.generators import GENERATORS
from core.once import once
from playground.scene.kinds import FIELDS, Field
from playground.scene.points import Points, built_in
from playground.scene.settings import CLASSES, DATA, DEGREE, NOISE, PHI, SEED, SIZE, STRATIFY

T = TypeVar("T")

VERSION = 3
"""Of links, scene files, sequence files, and the scenes that a browser stores."""


Defaults: TypeAlias = Mapping[Field[Any], object]
"""For each setting a value, or a function of the scene that gives one."""


class Named(Protocol):
    """Something that links know by its name."""

    @property
    def name(self) -> str:
        """What links call it."""


class PageRules(Protocol):
    """What a scene needs to know of its page. `playground.tabs.page.Page` provides it."""

    def tab_of(self, scene: "Scene") -> Named:
        """The open tab."""

    def defaults_in(self, scene: "Scene") -> Defaults:
        """The defaults that differ from the settings' own, on the scene's tab."""

    def options_in(self, scene: "Scene") -> Mapping[Field[Any], Collection[str]]:
        """The values allowed for the settings whose options depend on the page."""

    def resolve(self, scene: "Scene") -> "Scene":
        """The scene as its tab uses it."""


RULES: dict[str, PageRules] = {}
"""By name, each page that has been declared."""


@dataclass(frozen=True)
class Scene:
    """A page, the settings that someone chose, and the points if they were drawn or loaded."""

    page: str = "home"
    settings: tuple[tuple[str, Any], ...] = ()
    drawn: Points | None = None

    def __reduce__(self) -> tuple[type["Scene"], tuple[object, ...]]:
        """Only the fields go to another process. What was worked out from them holds functions."""
        return Scene, (self.page, self.settings, self.drawn)

    @once
    def chosen(self) -> dict[str, Any]:
        """The settings by name."""
        return dict(self.settings)

    @once
    def _defaults(self) -> Defaults:
        return RULES[self.page].defaults_in(self)

    def __getitem__(self, field: Field[T]) -> T:
        return self.get(field, field.default)

    def get(self, field: Field[T], otherwise: T) -> T:
        """The chosen value, or else the tab's default, or else `otherwise`."""
        if field.name in self.chosen:
            return cast(T, self.chosen[field.name])
        value = self._defaults.get(field, otherwise)
        return cast(T, value(self) if callable(value) else value)

    def has(self, field: Field[Any]) -> bool:
        """Whether someone chose this setting."""
        return field.name in self.chosen

    def differs(self, field: Field[Any]) -> bool:
        """Whether someone chose a value other than the one that the setting would have anyway."""
        if not self.has(field):
            return False
        usual = self.but(**{field.name: None}).get(field, None if field.automatic else field.default)
        return bool(self[field] != usual)

    def but(self, **changes: object) -> "Scene":
        """A copy with settings changed by name; None unsets one. Raises ValueError for a bad value."""
        chosen = dict(self.chosen)
        for name, value in changes.items():
            field = FIELDS[name]
            chosen[name] = None if value is None else field.check(value)
            if value is None:
                del chosen[name]
        idle = [n for n in chosen if FIELDS[n].omit_default and chosen[n] == FIELDS[n].default]
        if idle and self.page in RULES:  # where a tab has another default, the usual one is a choice
            own = RULES[self.page].defaults_in(replace(self, settings=tuple(chosen.items())))
            idle = [name for name in idle if FIELDS[name] not in own]
        return replace(
            self, settings=tuple(sorted(each for each in chosen.items() if each[0] not in idle))
        )

    @once
    def resolved(self) -> "Scene":
        """The scene as its tab uses it: without the settings that the tab does not use."""
        return RULES[self.page].resolve(self)

    def with_points(self, points: Points | None) -> "Scene":
        """A copy with these points; None goes back to the generator."""
        return replace(self, drawn=points)

    def on(self, page: str) -> "Scene":
        """A copy of the scene on another page."""
        return replace(self, page=page)

    @property
    def points(self) -> Points:
        """The examples on show."""
        if self.drawn is not None:
            return self.drawn
        return built_in(self[DATA], self[SIZE], self[NOISE], self[SEED], self[CLASSES], self[STRATIFY])

    @property
    def is_generated(self) -> bool:
        """Whether another seed gives other points."""
        return self.drawn is None and self[DATA] in GENERATORS

    @property
    def features(self) -> tuple[str, ...] | int:
        """The names of the features, or else the degree of a polynomial."""
        return self[DEGREE] if self[DEGREE] > 1 and not self.has(PHI) else self[PHI]

    def to_json(self) -> dict[str, Any]:
        """The form that scene files and the browser share."""
        points = None if self.drawn is None else self.drawn.to_json()
        settings = {name: FIELDS[name].to_json(value) for name, value in self.settings}
        return {"page": self.page, "settings": settings, "points": points}


def brief(text: object) -> str:
    """Untrusted text, cut to a length that a message can quote."""
    whole = str(text).encode(errors="replace").decode()
    return whole if len(whole) <= 30 else whole[:29] + "…"


def counted(count: int, noun: str) -> str:
    """A count with its noun, as in "1 step" and "1,000 steps"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
