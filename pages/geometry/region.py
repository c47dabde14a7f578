"""The feasible region, cut by one example after another."""

from dataclasses import replace

import numpy as np

from core.arrays import LiveArray
from pages.geometry.feasible import feasible_panel, origin, tip_words
from pages.geometry.threshold_unit import (
    counted_fit,
    data_row,
    held_fit,
    held_weights,
    some_points,
    typed_weights,
    unit_on_show,
)
from playground.charts.data_space import (
    boundary,
    class_key,
    data_panel,
    focus_ring,
    regions,
    wrong_key,
    wrong_rings,
)
from playground.charts.live import LiveFit
from playground.charts.weight_space import Slice, constraint_lines
from playground.experiments.geometry import facts
from playground.formulas.formula import count, lift, pixel, region, window
from playground.scene import Scene
from playground.scene.kinds import Integer
from playground.scene.settings import MAX_POINTS, START
from playground.scene.viewing import PAIR, PICK
from playground.stage import marks
from playground.stage.controls import Button, live, playbar
from playground.stage.layout import Block, Caption, Readout, Table, View, card, text
from playground.stage.marks import Layer, Mark
from playground.stage.text import Tagged, Toned, Words, either, number, say, vector
from playground.tabs.fits import SceneFit
from playground.tabs.tab import Tab
from playground.tabs.topic import Topic

ADDED = Integer(
    "added", "Examples added", -1, -1, MAX_POINTS, role="look", tied_to=("weights",), omit_default=True
)
"""How many examples cut the region, in order; -1 is all."""
ROWS = 6
"""The most inequalities that are written out at once."""
CUT_AWAY = Layer(
    "cut",
    "Ruled out by this point",
    "area",
    "muted",
    "Weights in the grey get the earlier points right, but they get the newest point wrong.",
)


def view(scene: Scene) -> View:
    """Data space, the half-planes so far, and their inequalities, over a bar that adds them."""
    fit, known = held_fit(scene), facts(scene.points)
    cut, around = fit.slice(), np.array([2 * known.opening, -0.3 * known.opening, held_weights(scene)])
    order, asked = np.cumsum(np.ones_like(fit.t)), live(scene, ADDED)
    added = np.where(asked < 0, fit.count, np.minimum(asked, fit.count))
    included = order <= added
    # The newest example is lit, unless someone points at another.
    fit.focus = np.where(fit.has_focus, fit.focus, np.maximum(added - 1, 0))
    fit.has_focus = fit.has_focus | (added > 0)

    polygon = cut.feasible(np.flatnonzero(included))
    newest_wrong = cut.constraints * np.where(order == added, -1, 1)[:, None]
    cut_away = region(newest_wrong[np.flatnonzero(included)], False, window(cut.name))
    possible = lift(known.separable) | (added <= known.prefix[0])
    broken = fit.wrong & included
    # A figure of the finished region singles out no point. Of a few lines, it labels each.
    is_finished = not 0 <= scene[ADDED] < len(scene.points) and not scene.has(PICK)
    few = range(len(scene.points) if len(scene.points) <= ROWS else 0)
    lines, lit_line = constraint_lines(cut, included)
    drawn = [
        marks.Area(
            cut_away,
            color="muted",
            opacity=0.16,
            show=added > 0,
            layer=CUT_AWAY,
            probe=is_finished,
            legend="Ruled out by the newest point",
        ),
        lines,
        replace(lit_line, probe=is_finished),
        replace(_written_on_line(cut, fit.focus, fit.has_focus), probe=is_finished or bool(few)),
        *origin(cut, np.any(included & (fit.t == 0))),
        cut.handle(),
    ]
    satisfied: Words = [
        number(added - np.sum(broken), style="whole"),
        " of ",
        number(added, style="whole"),
    ]
    rescue = Button(
        "Go to feasible weights",
        {START: None},
        name="rescue",
        enabled=possible & np.any(broken),
        help="Move to weights that get every added point right.",
    )
    is_short = bool(np.isin(scene.points.x, range(-9, 10)).all())
    return View(
        controls=[data_row(scene)],
        panels=[
            _data(fit, included, broken, is_finished),
            replace(
                feasible_panel(fit, drawn, around, polygon, possible, "added point"),
                width=18 if is_short else 15,
                figure_marks=[_written_on_line(cut, np.array(i), included[i]) for i in few],
            ),
            _inequalities(fit, added, is_short),
        ],
        footer=[
            typed_weights(fit, rescue),
            playbar(
                scene,
                ADDED,
                np.concatenate([[0], order]),
                [],
                [
                    Readout(
                        "points right",
                        Tagged("readout-satisfied", satisfied),
                        "How many of the points added so far the weights get right.",
                    )
                ],
                title="points added",
                even=True,
                reset={START: None},
            ),
        ],
        status=either(
            possible,
            f"Point {known.prefix[0] + 1:,} rules out all the weights left. The tab on separability "
            "shows why.",
            "Each point rules out the weights on one side of its line. The rest are called feasible.",
        ),
        hint="Press Play to add the points one by one. Drag the purple handle out of the green.",
        fits=unit_on_show(fit),
        probes=fit.probes | {"region": polygon, "handle": cut.here, "added": added},
    )


def inequality(fit: LiveFit, i: LiveArray) -> Words:
    """What example i demands of the weights, as a person would write it."""
    terms: list[Words] = ["‹b›"]
    for j, name in enumerate(fit.weight_names[1:]):
        x = fit.x[i, j]
        scaled: Words = [" ", number(x, facts(fit.points).digits, "signed"), f" {name}"]
        kind = (x != 0) * (3 - 2 * (x == 1) - (x == -1))
        terms.append(either(kind, "", f" + {name}", f" − {name}", scaled))
    return [terms, either(fit.t[i], " < 0", " ≥ 0")]


def _written_on_line(cut: Slice, i: LiveArray, show: LiveArray) -> Mark:
    """Example i's inequality, beside its line, on the side that it forbids."""
    fit, seen = cut.fit, window(cut.name)
    plane, size = cut.constraints[i], seen[1::2] - seen[::2]
    near, steep = seen[::2] + np.array([0.65, 0.3]) * size, plane[:2] * size
    foot = near - (near @ plane[:2] + plane[2]) * steep * size / (steep @ steep)
    normal = plane[:2] * pixel(cut.name)
    normal = normal / np.sqrt(normal @ normal)
    beside = foot - normal * pixel(cut.name) * (np.abs(normal) @ np.array([60, 16]))
    words = inequality(fit, i)
    at = np.clip(beside, seen[::2], seen[1::2])
    in_view = np.all((foot > seen[::2] - size / 4) & (foot < seen[1::2] + size / 4))
    return marks.Label(at, words, size=15, color=fit.t[i], show=show & in_view, legend="Lines of {}")


def _data(fit: SceneFit, included: LiveArray, broken: LiveArray, is_finished: bool) -> Block:
    drawn = [
        regions(fit),
        *boundary("data", fit),
        wrong_rings(fit.at, broken),
        marks.Dots(
            fit.at,
            color=fit.t,
            shape=fit.t,
            opacity=0.22,
            where=~included,
            examples=True,
            legend="{}, not yet added",
        ),
        marks.Dots(fit.at, color=fit.t, shape=fit.t, where=included, examples=True),
        replace(focus_ring(fit, fit.at, 6), probe=is_finished),
    ]
    caption = Caption(
        [class_key(fit), either(np.all(included), " Faint points are not added yet.", ""), wrong_key()],
        "Can you add a point that rules nothing out?",
    )
    return data_panel("data", fit, drawn, caption=caption)


def _inequalities(fit: SceneFit, added: LiveArray, is_short: bool) -> Block:
    """Unless its inputs are short enough to stand twice in a row, a point goes by its number."""
    n = len(fit.points)
    first = np.clip(fit.focus - ROWS // 2, 0, np.maximum(count(fit.t) - ROWS, 0))
    rows: list[list[Words]] = []
    for offset in range(min(ROWS, n)):
        i = first + offset
        met = either(fit.wrong[i], Toned("good", "yes"), Toned("bad", "no"))
        kind = either(fit.t[i], Toned("class0", "● "), Toned("class1", "▲ "))
        demand = [either(i < added, "", each) for each in (inequality(fit, i), met)]
        name = vector(fit.x[i], fit.points.inputs) if is_short else number(i + 1, style="whole")
        rows.append([[kind, name], *demand])
    lit = np.where(fit.has_focus, fit.focus - first, -1)
    rule = say(r"Each ▲ needs a score $z \geq 0$. Each ● needs $z < 0$.")
    scaling = "You can scale feasible weights up or down, so they form a cone. "
    cone = text(
        scaling + tip_words(fit.scene),
        testid="tip",
        show=(added == fit.count) & facts(fit.scene.points).separable,
    )
    some = text(Toned("muted", f"The table lists {ROWS} of the {n:,} points.")) if n > ROWS else None
    listed = Table("inequalities", ["Point", "It needs", "True?"], rows, lit)
    about = (
        "Put a point's inputs into the score, and you get a condition on the weights. It is drawn as "
        "a line in weight space. The line of a ● is dashed, because a score of 0 is wrong for ●."
    )
    children = [text(rule), listed, some, cone]
    return card(
        "inequalities",
        "What each point needs",
        children,
        grow=0.85,
        help=about,
        width=17 if is_short else 20,
    )


TAB = Tab(
    "region",
    "Feasible region",
    view,
    help="The weights that get every point right, found by adding one point at a time.",
    accepts=some_points,
    fit=counted_fit,
    uses=(START, PAIR, ADDED),
    topics=[
        Topic(
            "weight-space",
            "Weight space",
            "Each example rules out half of all the weights.",
            group="lines",
            place=30,
            lesson="weights",
            panel="weights",
            words="feasible region, half-space, version space, parameter space, constraint",
            settings={"data": "not"},
        ),
    ],
)
