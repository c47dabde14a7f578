"""A perceptron run at its playhead, as formulas, with its trail and the bar that plays it."""

from dataclasses import replace

import numpy as np

from core.arrays import Array, LiveArray
from core.dataset import Dataset
from core.geometry.convex_sets import blend
from core.losses import PERCEPTRON
from core.perceptron import STOPS, Stop, mistakes_by
from core.scaling import Scaling
from pages.geometry.threshold_unit import data_row, fit_at
from playground.charts.live_run import NEW_POINTS, NEW_RUN, faded
from playground.charts.trail import trail
from playground.experiments.experiment import experiment_of
from playground.experiments.geometry import facts, trace_of
from playground.experiments.shown import Stepped
from playground.formulas.formula import T, count, given, setting
from playground.formulas.perceptron import frames_of, in_turn
from playground.parts.advice import tries
from playground.parts.status import live_count, step_of, wrong_points
from playground.scene import Scene
from playground.scene.order import read_order
from playground.scene.points import Points
from playground.scene.settings import BIAS, ORDER, RATE, START, STEP
from playground.scene.units import needs_standardising
from playground.stage.controls import Button, menu, playbar, slider, text_box
from playground.stage.layout import Block, Curve, Readout, Retraining, row
from playground.stage.marks import Mark
from playground.stage.text import Offer, Tagged, Toned, Words, either, number, say, vector
from playground.tabs.retraining import perceptron_retraining

BOLD_UPDATES = 20
MOST_LISTED = 8
"""The status names so many points of the order."""
RUN = "walk"


def _part(name: str, pythons: object) -> LiveArray:
    """A part of the run: Python's, until the browser has run the rule on an edit."""
    return given(f"run:{RUN}:{name}", pythons)


class Walk:
    """Step `step` has just visited example `row`, and taken the weights from `before` to `after`."""

    def __init__(self, scene: Scene) -> None:
        self.scene, self.known = scene, facts(scene.points)
        self.trace = run = trace_of(scene)
        self.in_use = slice(0 if scene[BIAS] else 1, None)
        """The weights that are trained: all, or all but the bias."""
        self.size = self.known.size - self.in_use.start
        self.bound = self.known.bound if scene[BIAS] else self.known.bound_without_bias
        self.separable = self.known.separable if scene[BIAS] else self.bound is not None
        """Whether the rule can come to an end: some weights put every point strictly on its side."""
        self.updates, self.thetas = _part("updates", run.updates), _part("thetas", run.thetas)
        self.steps, self.rate = _part("steps", run.steps), _part("rate", scene[RATE])
        self.cycle = _part("cycle", run.cycle or (np.nan, np.nan))
        self.total = count(self.updates) - 1
        """How many mistakes the whole run makes."""
        self.usual_step = scene[STEP] if scene.has(STEP) else np.where(NEW_RUN, -1, scene[STEP])
        """The playhead until it is moved. An edit shows how its run ends, wherever the tab opened."""
        playhead, thetas = setting(STEP, self.usual_step), self.thetas
        time = np.where(playhead < 0, self.steps, np.minimum(playhead, self.steps))
        self.step = np.ceil(time)
        self.order = read_order(scene[ORDER])
        self.turns = in_turn(self.order)
        """The examples' indices, in the order in which they are visited."""
        self.row = self.turns[np.maximum(self.step - 1, 0) % count(T)]
        self.mistakes = mistakes_by(self.updates, self.step)
        self.erred = (self.updates[self.mistakes] == self.step) & (self.step > 0)
        start = setting(START, thetas[0]) * np.r_[scene[BIAS], np.ones(scene.points.inputs)]
        self.after = np.where(self.step == 0, start, thetas[self.mistakes])
        self.before = np.where(self.erred, thetas[self.mistakes - 1], self.after)
        # While a button glides the playhead it is between two steps, and the boundary swings.
        self.fit = fit_at(scene, blend(self.after, self.before, self.step - time), pivoted=False)

    @property
    def retraining(self) -> Retraining:
        """For `View.retrained`."""
        return perceptron_retraining(self.scene, RUN)

    def has(self, stop: Stop) -> LiveArray:
        """Whether the run ends in this way."""
        ended: Array = _part("stop", STOPS.index(self.trace.stop)) == STOPS.index(stop)
        return ended

    @property
    def limit(self) -> float | None:
        """The most mistakes that the convergence theorem allows this run."""
        return self.bound.mistakes(self.trace.thetas[0], self.scene[RATE]) if self.bound else None

    @property
    def most_mistakes(self) -> Words:
        """The limit as a whole number. The solver may leave it a hair under one."""
        return "none" if self.limit is None else number(np.floor(self.limit * (1 + 1e-6)))

    @property
    def cycling(self) -> LiveArray:
        """Whether the weights have come round to an earlier state by now."""
        has_returned: Array = self.step >= self.cycle[1]
        return has_returned

    def on_show(self) -> Stepped:
        """The run up to the playhead, for `View.fits`."""
        scene, run = self.scene, self.trace
        steps = run.steps if scene[STEP] < 0 else min(scene[STEP], run.steps)
        rule = {"loss": PERCEPTRON.name, "rate": scene[RATE], "start": tuple(run.thetas[0])}
        ordered = scene.with_points(scene.points.rows(run.order))
        experiment = experiment_of(ordered, **rule, penalty="none", standardize=False, steps=0)
        return Stepped(experiment, steps, run)

    def trail(self, path: LiveArray) -> list[Mark]:
        """The run's weights at positions (k, 2) in a panel: bold for the latest updates."""
        faint = float(np.clip(20 / (self.trace.mistakes + 1), 0.04, 0.25))
        return trail(path, self.mistakes, width=1.8, faint=faint, latest=BOLD_UPDATES)

    def controls(self, *options: Block | None) -> list[Block]:
        """The data, the rate, and a menu with the order, a tab's `options` and the special cases."""
        scene = self.scene
        about = "The learning rate ‹η›. Each update adds or subtracts ‹η› times the point."
        rate = replace(slider(scene, RATE, (0.01, 10), log=True), help=about)
        shuffle = Button(
            "Shuffle",
            {ORDER: self.order.reshuffled},
            name="shuffle",
            help="Test the points in a random order, which is the same in every pass.",
        )
        more = menu(
            "cases",
            "Options and cases",
            [row(text_box(scene, ORDER), shuffle), *options, *_cases(scene)],
            "Set the perceptron up as an exercise does, or open an unusual case.",
        )
        return [data_row(scene, rate, more, _rescale(scene))]

    def jumps(self) -> list[Block]:
        """Buttons that go from mistake to mistake. After the last comes the first."""
        total = self.total
        earlier = self.updates[np.maximum(self.mistakes - self.erred, 0)]
        later = self.updates[np.where(self.mistakes < total, self.mistakes + 1, np.minimum(total, 1))]
        return [
            Button(
                "Previous mistake",
                {STEP: earlier},
                name="previous",
                enabled=self.step > 0,
                help="Go back to the last step that changed the weights.",
            ),
            Button(
                "Next mistake",
                {STEP: later},
                name="next",
                glide=0.5,
                primary=True,
                enabled=total > 0,
                help="Go to the next step that changes the weights. After the last one, start again.",
            ),
        ]

    def bar(self) -> Block:
        """The play bar, on the count of mistakes."""
        run, limit = self.trace, self.limit
        asked = np.clip(self.scene[STEP], 0, run.steps)
        steps = _part("frames", frames_of(run.updates, run.steps, asked))
        curves = [Curve(np.searchsorted(self.updates, steps, "right") - 1.0, "ink")]
        readouts = [
            Readout(
                "pass",
                number(np.ceil(self.step / count(T)), style="whole"),
                "The perceptron goes through the points in order, again and again. Each round is a "
                "pass.",
            ),
            Readout(
                "mistakes",
                number(self.mistakes, style="whole"),
                "How often the weights have been changed so far.",
            ),
            Readout(
                "limit" if limit is None else "at most",
                Tagged("readout-bound", faded(self.most_mistakes, NEW_RUN)),
                "The most mistakes that the perceptron can make on this data. There is such a limit "
                "only if a line separates the classes.",
            ),
        ]
        bar = playbar(
            self.scene, STEP, steps, curves, readouts, title="", even=True, reset={START: None}
        )
        return replace(bar, value=self.usual_step)

    def status(self) -> Words:
        """Where the run stands at the playhead; at its last step, how it has ended."""
        made: Words = ["Mistakes so far: ", number(self.mistakes, style="whole"), "."]
        comes_back = self.has("cycle") & (NEW_POINTS | (not self.separable))
        watch = either(comes_back, "", " Watch for weights that come back.")
        so_far: Words = [
            step_of(self.step, self.steps),
            ": ",
            wrong_points(self.fit),
            ". ",
            made,
            watch,
        ]
        status = either((self.step >= self.steps) | self.cycling, so_far, self._ending())
        return either(count(T) > 0, "There are no points yet.", [status, self._options()])

    def _options(self) -> Words:
        """The order and the bias, where they are not the usual ones."""
        words: list[Words] = [] if self.scene[BIAS] else [" There is no bias."]
        size = len(self.scene.points)
        if problem := self.order.problem(size):
            words += [" ", Toned("bad", problem)]
        elif self.scene[ORDER]:
            listed = ", ".join(str(index + 1) for index in self.order.indices(size)[:MOST_LISTED])
            more = ", …" if size > MOST_LISTED else "."
            words.append(faded(f" The order is {listed}{more}", NEW_POINTS))
        return words

    def _ending(self) -> Words:
        """How the run ends. Whether the data is separable is the certificate's word, not the run's."""
        made = live_count(self.total, "update")
        end = vector(self.thetas[-1][self.in_use], self.size)
        converged = say("The weights reach {} after {}. A whole pass then has no mistake.", end, made)
        first, again = (number(self.cycle[k], style="whole") for k in (0, 1))
        cycle: Words = say(
            "Step {} repeats the weights of step {}. This cycle will never end.", again, first
        )
        why = " The tab on separability shows why it never will."
        if not self.scene[BIAS]:
            why = " No line through the origin separates the classes."
        if self.separable:
            lost = "A line separates the classes, but the updates are lost in rounding."
            cycle = either(NEW_POINTS, [lost, self._smaller_start()], cycle)
            why = " The data is separable, so it would stop in the end."
        unfinished = say("It has not stopped after {}.{}", made, either(NEW_POINTS, why, ""))
        return either(self.has("converged"), either(self.has("cycle"), unfinished, cycle), converged)

    def _smaller_start(self) -> Words:
        """An offer to start from zero, if this run cycles and that one does not."""
        if self.trace.stop != "cycle" or trace_of(self.scene.but(start=None)).stop != "converged":
            return ""
        return tries(Offer("starting from zero", {START: None, STEP: None}))


def _rescale(scene: Scene) -> Block | None:
    """The rule works on the inputs as they are, and on years or prices it needs millions of updates."""
    if not needs_standardising(scene):
        return None
    points = scene.points
    axes = tuple(f"{name[:100]}, standardised" for name in points.axes)
    scaled = replace(points, x=Scaling.standard(points.x).apply(points.x), axes=axes, ticks=())
    fresh = scene.but(start=None, step=None).with_points(scaled)
    about = "Shift and scale the inputs to lie around 0. The perceptron then needs far fewer updates."
    return Button("Standardise the points", scene=fresh, name="rescale", help=about)


def _cases(scene: Scene) -> list[Block]:
    """Buttons for scenes that each correct a common belief."""
    unset = dict.fromkeys(["start", "step", "rate", "pick", "order", "bias"])
    fresh = scene.but(data="and", **unset).with_points(None)

    def drawn(x: list[tuple[float, float]]) -> Scene:
        last_is_positive = [0] * (len(x) - 1) + [1]
        return fresh.with_points(Points.of(Dataset.of_classes(x, last_is_positive)))

    return [
        Button(
            "An update that does not fix its point",
            scene=fresh.but(data="not", start=(-5, 0), step=1, tab="perceptron"),
            help="The score moves the right way, but not far enough.",
        ),
        Button(
            "Separable, but slow to stop",
            scene=drawn([(0, 0), (0, 1), (1, 0), (0.501, 0.501)]),
            help="The gap between the classes is tiny, so the perceptron makes very many mistakes.",
        ),
        Button(
            "A cycle that never ends",
            scene=fresh.but(data="xor"),
            help="On XOR, the same weights come back again and again.",
        ),
        Button(
            "A slice that misses the cone",
            scene=fresh.but(start=(-1, 1, -1), step=0, pair=None),
            help="Weight space shows no green, although some weights get every point right.",
        ),
        Button(
            "A cone with no corner",
            scene=drawn([(0, 0), (0.5, 0.5), (1, 1)]).but(tab="cone"),
            help="The points lie on one line, so the weights can move one way and change no score.",
        ),
    ]
