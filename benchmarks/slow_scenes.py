"""A seeded search for slow scenes at the limits, in processor time and with empty caches."""

import time
from collections.abc import Iterator
from random import Random
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from benchmarks.load import HEAVIEST
from benchmarks.rows import Rows
from playground.experiments.account import forget, own_account
from playground.figures.figure import panels_of
from playground.figures.sheet import TOO_MUCH
from playground.parts.pins import pinned
from playground.scene import Scene
from playground.scene.kinds import Choice, Choices, Field, Flag, Integer, Number
from playground.scene.link import read_link, write_link
from playground.scene.pins import PINS
from playground.scene.settings import CLASSES, EXPR, LOSS, NOISE, SIZE, START, STEP
from playground.sequences.playing import in_course
from playground.sequences.sequence import COURSE
from playground.server.commands import reply
from playground.server.response import encoded_view
from playground.site import PLOT_PAGES, compose

TOWER = "+".join(["^".join("y" * 10)] * 10)
"""A typed loss that is as long and as slow as one can be."""
_TYPED = f"loss=custom&expr={TOWER.replace('+', '%2B')}"
KNOWN = [
    f"/numerics?tab=costs&{_TYPED}&n=20000&searched=1",
    f"/numerics?tab=costs&{_TYPED}&n=500",
    f"/multiclass?tab=compare&n=2000&classes=10&{_TYPED}",
    f"/numerics?tab=gradient&panels=slopes,training&{_TYPED}&n=20000&degree=6",
    "/multiclass?tab=compare&n=20000&classes=10",
    "/regression?tab=alpha&panels=errors&n=300&degree=6&loss=huber&penalty=l1&data=correlated",
    "/features?tab=svm&data=overlapping&n=2000&kernel=rbf&gamma=100&c=1000&validate=1",
]
"""Links that take many seconds unless their work is limited."""
FIGURES = [
    "/?n=20000",
    f"/?n=20000&{_TYPED}",
    "/multiclass?n=20000&classes=10&scheme=ovo",
    "/multiclass?tab=compare&n=2000&classes=10",
    f"/numerics?tab=costs&{_TYPED}&n=500",
    "/losses?tab=landscape&n=20000",
    "/features?tab=svm&data=overlapping&n=2000&kernel=rbf&gamma=100",
]
"""Links whose plots are slow to make a figure of."""
SCENES_A_TAB = 4
TARGET = 2


def scene_at(address: str) -> Scene:
    """The scene of a path with its query."""
    parts = urlsplit(address)
    return read_link(parts.path.strip("/") or "home", dict(parse_qsl(parts.query)))[0]


def with_three_pins(scene: Scene) -> Scene:
    """The scene, with pins of itself on three other sets of points."""
    return pinned(scene, *(scene.but(seed=seed) for seed in (11, 12, 13)))


def _extreme(field: Field[Any], random: Random) -> object:
    """A value at one of the setting's limits, or None to leave it unset."""
    if isinstance(field, Integer):
        return random.choice([field.high, field.high, field.low, None])
    if isinstance(field, Number):
        return random.choice([field.high, field.low, *[None] * 4])
    if isinstance(field, Choice):
        return random.choice([*field.options, None])
    if isinstance(field, Choices):
        return random.choice([list(field.options), None])
    return random.choice([True, False]) if isinstance(field, Flag) else None


def random_scenes(seed: int, each: int) -> Iterator[Scene]:
    """For every tab, so many scenes that it accepts, with settings at their limits."""
    random = Random(seed)
    for page in PLOT_PAGES.values():
        for tab in page.tabs:
            found = 0
            for _ in range(20 * each):
                fields = [field for field in (*tab.uses, CLASSES, NOISE) if field not in (START, STEP)]
                settings = {field.name: _extreme(field, random) for field in fields}
                settings[SIZE.name] = random.choice([300, 2000, 6000, SIZE.high, SIZE.high])
                if random.random() < 0.2:
                    settings |= {LOSS.name: "custom", EXPR.name: random.choice([TOWER, None])}
                scene = page.scene(**settings | {"tab": tab.name})
                if found < each and not tab.accepts(scene.resolved):
                    found += 1
                    has_pins = PINS in tab.uses and random.random() < 0.3
                    yield with_three_pins(scene) if has_pins else scene


def measured(scene: Scene) -> tuple[float, float]:
    """The processor seconds that a scene's view takes, and the work that was counted, in seconds."""
    forget()
    began = time.process_time()
    with own_account() as account:
        encoded_view(scene)
    return time.process_time() - began, account.total / 1e6


def _timed_reply(
    scene: Scene, request: dict[str, Any], may_be_refused: bool = False
) -> tuple[float, dict[str, Any]]:
    began = time.process_time()
    answer = reply(scene, request)
    assert "problem" not in answer or (may_be_refused and answer["problem"] == TOO_MUCH), answer[
        "problem"
    ]
    return time.process_time() - began, answer


def _figures() -> Iterator[tuple[float, str]]:
    """The seconds to make, or to refuse, a figure of all the plots of a view that is on show."""
    for link in FIGURES:
        scene = scene_at(link)
        wanted = {"panels": list(panels_of(compose(scene))), "windows": {}, "style": {}}
        request = {"ask": "figure", "figure": wanted}
        yield _timed_reply(scene, request, may_be_refused=_TYPED in link)[0], f"`{link[:80]}`"


def _live_pages() -> Iterator[tuple[float, str]]:
    """The seconds of each request that exports a lesson."""
    for lesson in COURSE.values():
        forget()
        rest: dict[str, int] | None = {}
        while rest is not None:
            seconds, answer = _timed_reply(in_course(lesson, 1), {"ask": "live"} | rest)
            rest = answer["rest"]
            yield seconds, f"the lesson `{lesson.name}`"


def search() -> Rows:
    """The slowest known scene, random scene and export, against the manual's heaviest scene."""
    heaviest = sorted(measured(HEAVIEST.but(seed=seed))[0] for seed in range(3))[1]
    ovo = with_three_pins(scene_at("/multiclass?scheme=ovo&n=20000&classes=10"))
    for name, scenes in (
        ("known slow", [*map(scene_at, KNOWN), ovo]),
        ("random", list(random_scenes(0, SCENES_A_TAB))),
    ):
        (seconds, counted), slowest = max(((measured(s), s) for s in scenes), key=lambda each: each[0])
        link = f"/{slowest.page}?{write_link(slowest.but(pins=None)).query[:200]}"
        result = (
            f"{seconds:.2f} against {heaviest:.2f} s: × {seconds / heaviest:.1f}; "
            f"{counted:.2f} s was counted, for `{link}` with {len(slowest[PINS])} pins"
        )
        measure = f"The slowest of {len(scenes)} {name} scenes, against the heaviest"
        yield measure, result, f"≤ × {TARGET}", seconds <= TARGET * heaviest
    for name, requests in (("a figure", _figures), ("a lesson's live page", _live_pages)):
        seconds, what = max(requests())
        result = f"{seconds:.2f} against {heaviest:.2f} s: × {seconds / heaviest:.1f}, for {what}"
        yield f"The slowest request for {name}", result, f"≤ × {TARGET}", seconds <= TARGET * heaviest
