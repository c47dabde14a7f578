"""A page: its tabs, the bar that switches between them, and what goes along in a switch."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any, cast

from core.work import TooMuchWork
from playground.experiments.account import open_account
from playground.scene import Scene
from playground.scene.kinds import FIELDS, Aspect, Field, tied_to
from playground.scene.scene import RULES, Defaults, brief
from playground.scene.settings import DEFAULTS_OF, TAB
from playground.stage.controls import Button, TabBar, TabChoice
from playground.stage.layout import Block, RowLabel, View, row
from playground.stage.marks import Changes
from playground.tabs import guards
from playground.tabs.retraining import followed
from playground.tabs.tab import ALWAYS_FROM_LINKS, ALWAYS_USED, Tab

_OF_THE_MODEL: tuple[Aspect, ...] = ("weights", "slopes", "method")


@dataclass(frozen=True, eq=False)
class Page:
    """`name` is its address. Declaring a page tells scenes of that name their defaults."""

    name: str
    title: str
    tabs: Sequence[Tab]
    _: KW_ONLY
    defaults: Defaults = field(default_factory=dict)
    groups: Sequence[Sequence[Tab]] = ()
    """Tabs that show the same model, and so share their settings. Any other tab is a group alone."""
    opens_on: Tab | None = None
    """By default, the first tab."""
    kind: str = "classes"
    """Data follows a person between pages of one kind."""
    heading: Block | None = None
    """On a page with one tab, it stands in for the tab bar."""

    def __post_init__(self) -> None:
        RULES[self.name] = self

    def scene(self, **settings: object) -> Scene:
        """A scene of this page."""
        return Scene(self.name).but(**settings)

    def tab_of(self, scene: Scene) -> Tab:
        """The open tab."""
        named = (tab for tab in self.tabs if tab.name == scene.chosen.get(TAB.name))
        return next(named, self.opens_on or self.tabs[0])

    def group_of(self, tab: Tab) -> Sequence[Tab]:
        """The tabs that show the same model as this one, itself included."""
        return next((group for group in self.groups if tab in group), [tab])

    def defaults_in(self, scene: Scene) -> Defaults:
        """The page's defaults, under the open tab's, under those that came along from other tabs."""
        defaults = {**self.defaults, **self.tab_of(scene).defaults}
        for earlier in reversed(self._earlier_tabs(scene)):
            defaults |= earlier.shared_defaults
        return defaults

    def _earlier_tabs(self, scene: Scene) -> list[Tab]:
        """The tabs whose defaults came along with the scene's model, the earliest first."""
        group = {tab.name: tab for tab in self.group_of(self.tab_of(scene))}
        names = scene.chosen.get(DEFAULTS_OF.name, "").split(",")
        return [group[name] for name in names if name in group]

    def options_in(self, scene: Scene) -> Mapping[Field[Any], Collection[str]]:
        """The names of the tabs."""
        return {TAB: [tab.name for tab in self.tabs]}

    def resolve(self, scene: Scene) -> Scene:
        """The scene as the open tab uses it."""
        return self.tab_of(scene).resolve(scene)

    def compose(self, scene: Scene, failed: bool = False) -> View:
        """The open tab under the tab bar. If its view has `failed`, a way on stands in for it."""
        tab, resolved = self.tab_of(scene), scene.resolved
        view = guards.failure(resolved) if failed else _view(tab, resolved)
        choices = [TabChoice(to.name, to.title, to.help, self.switch(scene, to)) for to in self.tabs]
        bar = TabBar(TAB.name, "", tab.name, choices) if len(choices) > 1 else self.heading
        controls = [*view.controls, _link_settings(scene, tab)]
        follows = followed(view, [*tab.uses, *tab.linked(scene)])
        return replace(view, tabs=bar, controls=controls, follows=follows)

    def switch(self, scene: Scene, to: Tab) -> Changes:
        """The changes with which the scene's model goes to another tab of its group.

        The open tab's defaults go along, and the other tab's fill in what is still unset. If that is
        another model, what was tied to the first stays behind. web/session/pages.js makes the switch.
        """
        source = self.tab_of(scene)
        if to is source or to not in self.group_of(source):
            return {}
        changes: dict[Field[Any], object] = dict.fromkeys(tied_to(["tab"]))
        earlier = dict.fromkeys([*self._earlier_tabs(scene), source])
        names = [tab.name for tab in earlier if tab.shared_defaults]
        changes[DEFAULTS_OF] = None if names in ([], [to.name]) else ",".join(names)
        there = scene.but(tab=to.name, **{each.name: value for each, value in changes.items()})
        before, after = scene.resolved, there.resolved
        differing = [each for each in FIELDS.values() if each.alters and before[each] != after[each]]
        altered = {aspect for each in differing for aspect in each.alters}
        return changes | dict.fromkeys(tied_to(altered.intersection(_OF_THE_MODEL)))

    @property
    def tab_rules(self) -> dict[str, dict[str, object]]:
        """What the browser needs to know of each tab, by its name. "" is the tab that opens first."""
        tabs = {"": self.tab_of(self.scene())} | {tab.name: tab for tab in self.tabs}
        return {
            name: {"group": self.group_of(tab)[0].name, "hasDefaults": bool(tab.defaults)}
            for name, tab in tabs.items()
        }


@open_account()
def _view(tab: Tab, scene: Scene) -> View:
    """What the tab shows, or why it cannot."""
    try:
        return tab.refusal(scene) or tab.view(scene)
    except TooMuchWork:
        return guards.failure(scene, guards.TOO_MUCH_WORK)


def page_of(scene: Scene) -> Page:
    """The page that shows a scene."""
    return cast(Page, RULES[scene.page])


def tab_of(scene: Scene) -> Tab:
    """The tab that shows a scene."""
    return page_of(scene).tab_of(scene)


def whole_scene(scene: Scene, changes: Changes) -> Changes:
    """For a button that promises a scene: these changes, with the tab's other settings unset."""
    tab = tab_of(scene)
    used = (*ALWAYS_USED, *ALWAYS_FROM_LINKS, *tab.uses, *tab.from_links)
    others = [each for each in used if each is not TAB and "pageWide" not in each.traits]
    return {**dict.fromkeys(others), **changes}


def _link_settings(scene: Scene, tab: Tab) -> Block | None:
    """A button for each setting that has an effect but no control."""
    buttons = [
        Button(
            f"Remove {each.name}={brief(each.to_text(scene[each]))}",
            {each: None},
            name="linked",
            help="The link made this setting, and this tab has no control for it. This takes it back.",
        )
        for each in tab.linked(scene)
    ]
    return row(RowLabel("linked", "The link also sets:"), *buttons) if buttons else None
