"""A tab: one screen of a page, with the data that it accepts and the settings that it uses."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, TypeAlias

from playground.scene import Scene
from playground.scene.kinds import FIELDS, Field
from playground.scene.scene import Defaults
from playground.scene.settings import CENTRE, DEFAULTS_OF, DRAW_TEST, GENERATOR, STRATIFY, TAB, TEST
from playground.scene.viewing import ALSO, BIG, FIRST, HIDE, MEASURE, MODE, PANELS, PICK, SHOW
from playground.stage.layout import View
from playground.tabs.fits import SceneFit
from playground.tabs.guards import no_test_points, usable_typing
from playground.tabs.topic import Topic

Guard: TypeAlias = Callable[[Scene], View | None]
"""Gives None for a scene that suits the tab, or else the screen that says why it does not."""

ALWAYS_USED: tuple[Field[Any], ...] = (
    *GENERATOR,
    TAB,
    PICK,
    MODE,
    BIG,
    FIRST,
    SHOW,
    HIDE,
    DRAW_TEST,
    PANELS,
    MEASURE,
    ALSO,
    DEFAULTS_OF,
)
ALWAYS_FROM_LINKS: tuple[Field[Any], ...] = (STRATIFY, CENTRE)


@dataclass(frozen=True, eq=False)
class Tab:
    """`name` stands in links. `view` and `accepts` are given the scene that `resolve` makes."""

    name: str
    title: str
    view: Callable[[Scene], View]
    _: KW_ONLY
    help: str = ""
    """What it shows, in a sentence."""
    uses: Collection[Field[Any]]
    """The settings that its controls and handles change. Any other has its default here."""
    accepts: Guard = lambda scene: None
    defaults: Defaults = field(default_factory=dict)
    """The tab's default settings, where they differ from the page's."""
    limits: Mapping[Field[Any], Callable[[Scene], object]] = field(default_factory=dict)
    """For a setting of which the tab offers only some values: the nearest value that it offers."""
    from_links: Collection[Field[Any]] = ()
    """Settings that only a link can set. While one is set, a button shows it and removes it."""
    fit: Callable[[Scene], SceneFit] | None = None
    """For a tab that shows one fit: how it makes that. Pins need it, and tasks are judged by it."""
    shows_points: bool = True
    """False for a tab that has no use for the scene's points, so that no export of it holds them."""
    always_tests: bool = False
    """True for a tab that has no test share, but tests its fits on a person's own test points."""
    topics: Sequence[Topic] = ()
    """The ideas that it shows, each of which has a card on /topics."""

    @property
    def takes_test_points(self) -> bool:
        """Whether a person's own test points are safe from being trained on here."""
        return TEST in self.uses or self.always_tests or not self.shows_points

    def refusal(self, scene: Scene) -> View | None:
        """The screen that says why a resolved scene does not suit the tab, if it does not."""
        refusal = usable_typing(scene) or self.accepts(scene)
        return refusal or (None if self.takes_test_points else no_test_points(scene))

    def offers(self, setting: Field[Any]) -> bool:
        """Whether a person can change this setting on the tab."""
        return setting in self.uses or setting in ALWAYS_USED

    @property
    def shared_defaults(self) -> Defaults:
        """The defaults that can go along to the other tabs of its group: those with a control."""
        return {each: value for each, value in self.defaults.items() if self.offers(each)}

    def linked(self, scene: Scene) -> list[Field[Any]]:
        """The settings that the scene has and the tab uses, though it has no control for them."""
        named = [FIELDS[name] for name in scene[ALSO].split(",") if name in FIELDS]
        extra = dict.fromkeys([*ALWAYS_FROM_LINKS, *self.from_links, *named])
        return [each for each in extra if scene.has(each) and not self.offers(each)]

    def resolve(self, scene: Scene) -> Scene:
        """The scene without the settings that the tab does not use, and within its limits."""
        used = {each.name for each in (*ALWAYS_USED, *self.uses, *self.linked(scene))}
        scene = scene.but(**{name: None for name in scene.chosen if name not in used})
        return scene.but(**{each.name: nearest(scene) for each, nearest in self.limits.items()})
