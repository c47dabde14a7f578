"""The perceptron, one example at a time."""

from typing import Any

import numpy as np

from core.digits import digits_for, digits_for_products, digits_for_sum, slips
from core.losses import sign_of
from core.perceptron import MOST_MISTAKES, Bound
from core.rounding import digits_apart, dot
from pages.geometry.feasible import feasible_panel
from pages.geometry.threshold_unit import SYMBOLS, some_points, typed_weights
from pages.geometry.updates import updates_card
from pages.geometry.walk import Walk
from playground.charts.data_space import data_space, line_of
from playground.charts.live_run import NEW_POINTS, NEW_RUN, faded, fading
from playground.charts.weight_space import constraint_lines
from playground.formulas.formula import lift, pairs, window
from playground.scene import Scene
from playground.scene.kinds import Field
from playground.scene.settings import BIAS, DATA, ORDER, PLAYBACK, RATE, START, STEP
from playground.scene.viewing import PAIR
from playground.stage import marks
from playground.stage.controls import toggle
from playground.stage.layout import Axis, Block, Caption, Panel, Table, View, card, column, text
from playground.stage.marks import Layer
from playground.stage.text import OnDevice, Tagged, Toned, Words, either, number, say, vector
from playground.tabs.extra_panels import is_open, panel_button
from playground.tabs.tab import Tab
from playground.tabs.topic import Topic

FIRST_MOVE = 5
"""On AND, the first step whose update moves a line that was there before."""
_OF_THE_RUN: tuple[Field[Any], ...] = (DATA, START, RATE, ORDER, BIAS)
UPDATE = Layer("update", "Update", "line", "ink", "The arrow shows how this step changed the weights.")
_RULE_HELP = (
    "The point is written (1, x), where the 1 goes with the bias. Its sign s is +1 for ▲ and −1 for ●. "
    "If s times the score z is 0 or less, the rule adds ‹η› s (1, x) to the weights. ‹η› is the rate. "
    "Without a bias, the point is just x."
)
_LIMIT_HELP = (
    "If a line separates the classes, a perceptron that starts from zero makes at most (R/γ)² "
    "mistakes. R is the length of the longest point (1, x). γ is the widest gap that weights of "
    "length 1 can leave. The bias counts in that length, so γ is smaller than the margin in data "
    "space. Each grid line is a power of ten."
)


def view(scene: Scene) -> View:
    """The boundary, the arrow and the arithmetic of one step."""
    walk = Walk(scene)
    fit, cut = walk.fit, walk.fit.slice()
    plane, kind = cut.constraints[walk.row], fit.t[walk.row]
    start, end = walk.before[cut.pair], walk.after[cut.pair]
    weights = [
        *constraint_lines(cut),
        marks.Lines(plane, side=True, width=3, color=kind, dashed=kind == 0),
        *walk.trail(walk.thetas[:, cut.pair]),
        cut.handle(),
        marks.Segments(start, end, arrow=True, color="ink", width=3, show=walk.erred, layer=UPDATE),
    ]
    data = [
        line_of(
            walk.before,
            fit.points.inputs,
            color="muted",
            dashed=True,
            width=2,
            show=walk.erred,
            legend="Boundary before",
        ),
        marks.Dots(fit.at[walk.row], 15, color="accent", opacity=0.3, legend="Example of this step"),
    ]
    had_a_line = walk.erred & np.any(walk.before[1:] != 0)
    before = either(had_a_line, "", " The dashed line is the boundary before the update.")
    caption = Caption(["The pale purple spot marks the point being tested.", before])
    step = OnDevice("Step with the arrow keys.", "Tap Step to test the next point.")
    is_listed = is_open(scene, "updates")
    about = "The table lists every update of the run, and can be saved."
    listing = panel_button(scene, "updates", "the table of updates", about)
    numbers = updates_card(walk) if is_listed else column(_arithmetic(walk), _tally(walk), grow=1.1)
    return View(
        controls=walk.controls(toggle(scene, BIAS), listing),
        panels=[
            data_space("data", fit, data, caption=caption),
            feasible_panel(fit, weights, walk.trace.thetas, cut.feasible(), _can_be_right(walk)).but(
                width=15
            ),
            numbers,
        ],
        first=["data", "updates"] if is_listed else [],
        footer=[typed_weights(fit, *walk.jumps()), walk.bar()],
        status=walk.status(),
        hint=[step, " Does one update always fix its point?"],
        retrained=[walk.retraining],
        fits=[walk.on_show()],
        probes=fit.probes
        | {"before": walk.before, "row": walk.row, "mistakes": walk.mistakes, "handle": cut.here},
    )


def _can_be_right(walk: Walk) -> bool:
    """Whether some weights answer every point rightly. Unlike the rule, that allows a ▲ to score 0."""
    if walk.scene[BIAS] or walk.separable:
        return walk.separable
    verdict = walk.fit.experiment.verdict
    return verdict.separable if verdict else bool(walk.scene.points.t.all())


def _arithmetic(walk: Walk) -> Block:
    fit, size, rate = walk.fit, walk.size, walk.rate
    x, sign = fit.design[walk.row][walk.in_use], sign_of(fit.t[walk.row])
    old, new, point = walk.before[walk.in_use], walk.after[walk.in_use], _point_tex(walk)
    before, after = dot(x, old), dot(x, new)
    change = np.where(walk.erred, rate * sign * x, 0.0)
    gain, begun = dot(x, change), walk.step > 0
    # From the last result back to the first, each number gets the digits that the next one needs.
    score_digits = np.where(walk.erred, digits_for_sum(before, gain, after), 3)
    new_digits = digits_for_products(new, x, after)
    old_digits = np.maximum(
        digits_for_products(lift([old, change]), x, lift([before, gain]), score_digits),
        np.maximum(new_digits, digits_for_sum(old, change, new, new_digits)),
    )

    def once_begun(words: Words) -> Words:
        return either(begun, "", words)

    rows: list[list[Words]] = [
        [say(f"Point ${point}$"), vector(x, size, old_digits), either(sign > 0, *SYMBOLS)],
        [
            "Old weights",
            vector(old, size, old_digits),
            ["z = ", Tagged("z-before", number(before, score_digits))],
        ],
        [
            "Change",
            once_begun(either(walk.erred, "none", vector(change, size, old_digits))),
            either(walk.erred, "", number(gain, score_digits, "signed")),
        ],
        [
            "New weights",
            once_begun(vector(new, size, new_digits)),
            once_begun(["z = ", Tagged("z-after", number(after))]),
        ],
    ]
    times = either(rate == 1, [number(rate, 6), " times "], "")
    moved: Words = [
        either(
            before == 0, say("This is a **mistake**."), say("A score of 0 counts as a **mistake**.")
        ),
        say(rf" The update moves the score $z$ by {{}}$\|{point}\|^2$. That is ", times),
    ]
    outcome = either(
        begun * (1 + walk.erred * (1 + (sign * after > 0))),
        "No point has been tested yet.",
        "The point is on its own side, so the weights stay.",
        [moved, Toned("bad", "not enough"), " to fix it."],
        [moved, Toned("good", "enough"), " to fix it."],
    )
    title: Words = [
        "Step ",
        number(walk.step, style="whole"),
        " in numbers: point ",
        number(walk.row + 1, style="whole"),
    ]
    rule = say(
        "When a point is wrong or on the boundary, add {}the point to the weights for ▲, or subtract "
        "it for ●.",
        times,
    )
    children = [text(rule), Table("arithmetic", [], rows), text(outcome, testid="outcome")]
    return card("arithmetic", title, children, grow=1.3, help=_RULE_HELP)


def _tally(walk: Walk) -> Block:
    """The mistakes against their bound, on a scale of logarithms: the bound can be far above."""
    run, bound, limit = walk.trace, walk.bound, walk.limit
    # Each mistake's count holds from its own step until the next one's.
    edges = np.concatenate([walk.updates[1:], walk.steps[None]])
    heights = np.log10(np.cumsum(np.ones_like(edges[1:])))
    stairs = np.stack([edges[:-1], heights, edges[1:], heights], axis=1).reshape(-1, 2)
    now = pairs(walk.step, np.log10(np.maximum(walk.mistakes, 1)))
    top = np.log10(max(run.mistakes, 2, limit if limit and np.isfinite(limit) else 0))
    first, again = walk.cycle[0], walk.cycle[1]
    over_cycle = pairs((first + again) / 2, window("mistakes")[3])
    drawn = [
        marks.Path(stairs, color="ink", width=2, legend="Mistakes"),
        marks.Dots(now, 5, color="accent", show=walk.mistakes > 0),
        marks.Boxes(pairs(first, -9), pairs(again, 9), color="bad", opacity=0.12, show=walk.cycling),
        marks.Label(over_cycle, "cycle", color="bad", show=walk.cycling),
    ]
    line = "line" if walk.scene[BIAS] else "line through the origin"
    meaning: Words = f"No {line} separates the classes, so the mistakes have no limit."
    if bound and limit:
        height, opacity = np.log10(limit), fading(NEW_RUN)
        drawn.append(marks.Lines([0, 1, -height], color="bad", dashed=True, opacity=opacity))
        most: Words = [
            "at most ",
            walk.most_mistakes,
            " mistakes",
            " from this start" if run.thetas[0].any() else "",
        ]
        drawn.append(marks.Label((0, height), most, (0, -11), "left", color="bad", opacity=opacity))
        meaning = _limit_words(bound, _point_tex(walk))
    caption = Caption(faded(meaning, NEW_POINTS), help=_LIMIT_HELP)
    title: Words = ["Mistakes so far: ", number(walk.mistakes, style="whole")]
    box = (0, run.steps, 0, top)
    axes = Axis("step"), Axis(log=True, ticks=_decades(max(top, np.log10(MOST_MISTAKES))))
    end = pairs(walk.steps, np.log10(np.maximum(walk.total, 1)))
    panel = Panel("mistakes", title, drawn, box, *axes, reach=end)
    return panel.but(subject=walk.fit.subject, caption=caption, width=18)


def _point_tex(walk: Walk) -> str:
    """How the rule writes a point."""
    return "(1, x)" if walk.scene[BIAS] else "x"


def _limit_words(bound: Bound, point: str) -> Words:
    """The convergence theorem's limit, with enough digits to work it out and round it down."""
    terms = np.array([bound.radius, bound.margin])
    limit = np.square(terms[0] / terms[1])
    shown = digits_apart(limit, np.floor(limit * (1 + 1e-6)) + 1)
    digits = digits_for(limit, 2 * limit * (1 / terms) @ slips(terms), shown)
    return say(
        rf"From zero weights, the limit is $(R/\gamma)^2$ = {{}}. The points ${point}$ have the radius "
        r"$R$ = {} and the gap $\gamma$ = {}.",
        number(limit, shown),
        *(number(each, digits) for each in terms),
    )


def _decades(top: float) -> list[tuple[float, str]]:
    return [(power, f"{10.0**power:g}") for power in range(0, int(top) + 1, 1 + int(top) // 4)]


def _opening_step(scene: Scene) -> int:
    """An update, if the run is the one that the page opens with. Any other run shows how it ends."""
    is_changed = scene.drawn is not None or any(map(scene.has, _OF_THE_RUN))
    return -1 if is_changed or scene[DATA] != "and" else FIRST_MOVE


TAB = Tab(
    "perceptron",
    "Perceptron",
    view,
    help="The perceptron learns from its mistakes, one point at a time.",
    accepts=some_points,
    uses=(*PLAYBACK, RATE, ORDER, BIAS, PAIR),
    defaults={STEP: _opening_step},
    topics=[
        Topic(
            "perceptron",
            "The perceptron",
            "Each mistake adds a point to the weights, or subtracts it.",
            group="lines",
            place=50,
            lesson="perceptron",
            panel="weights",
            words="update rule, mistake bound, convergence theorem, Rosenblatt, online learning",
            settings={"step": 30},
        ),
    ],
)
