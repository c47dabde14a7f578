"""One account of work bounds every request. These tests count work, and read no clock."""

import pytest

from benchmarks.slow_scenes import KNOWN, scene_at, with_three_pins
from core import Recipe
from core.generators import generate
from core.objective import Objective
from core.training import descend, run_work, steps_within
from core.work import Meter, TooMuchWork, metered, spend
from playground.experiments import account
from playground.experiments.account import BUDGET, RESERVE, forget, if_affordable, kept, own_account
from playground.experiments.experiment import experiment_of
from playground.figures.figure import drawn_alone, panels_of
from playground.figures.sheet import TOO_MUCH
from playground.parts.pins import pinned
from playground.scene import Scene
from playground.scene.footprint import cached_within, footprint
from playground.scene.scene import VERSION
from playground.sequences.goals import LowTestError
from playground.sequences.marking import mark_some
from playground.sequences.sequence import StepSequence
from playground.sequences.step import Step, Task
from playground.server.commands import reply
from playground.server.response import encoded_view
from playground.site import compose
from playground.stage.marks import Contours
from playground.tabs.guards import TOO_MUCH_WORK
from tests.memory import most_memory

SLOW = {
    KNOWN[0]: TOO_MUCH_WORK,
    KNOWN[1] + "&searched=1": "random chords",
    KNOWN[2]: "Cut short at",
    KNOWN[3]: "Gradient check",
    KNOWN[4]: "Cut short at",
    KNOWN[5]: "Cross-validation would be too slow",
    KNOWN[5].replace("&n=300", "") + "&n=20000": "too slow to solve many times",
}


@pytest.fixture
def small_budget(monkeypatch):
    """A twentieth of the real one, so that a test can use it up quickly."""
    for name in ("BUDGET", "RESERVE", "FIRST_RUN"):
        monkeypatch.setattr(account, name, getattr(account, name) / 20)


def shown(scene):
    with own_account() as used:
        return encoded_view(scene), used.total


@pytest.mark.sweep
@pytest.mark.parametrize("link", SLOW, ids=lambda link: link[:24] + link[-20:])
def test_a_slow_link_stays_within_the_budget_and_says_what_it_left_out(link):
    view, work = shown(scene_at(link))
    assert BUDGET / 3 < work <= BUDGET
    assert SLOW[link].encode() in view


def test_pins_draw_on_the_same_account_and_are_whole_or_left_out():
    view, work = shown(with_three_pins(scene_at("/multiclass?scheme=ovo&n=20000&classes=10")))
    assert work <= BUDGET
    assert view.count(b"is not drawn, to keep the page quick") == 3


@pytest.mark.parametrize(
    "link",
    [
        "/multiclass?tab=compare&data=clusters&n=300",
        "/regression?tab=alpha&panels=errors",
        "/features?tab=overfit&n=200",
    ],
)
def test_a_scene_that_is_cut_short_shows_the_same_whatever_the_cache_holds(link, monkeypatch):
    scene = scene_at(link)
    forget()
    whole = shown(scene)
    with monkeypatch.context() as patch:
        for name in ("BUDGET", "RESERVE", "FIRST_RUN"):
            patch.setattr(account, name, getattr(account, name) / 15)
        after_a_whole_one = shown(scene)
        forget()
        assert shown(scene) == after_a_whole_one == shown(scene) != whole
    assert shown(scene) == whole


def test_pins_never_change_the_run_on_show(small_budget):
    scene = Scene().but(n=200, loss="hinge", steps=5000)
    alone = experiment_of(scene).run
    with own_account():
        assert b"is not drawn" in encoded_view(with_three_pins(scene))
        assert experiment_of(scene).run is alone
    assert 0 < alone.steps[-1] < 5000


@pytest.mark.parametrize("share", [0.1, 0.5, 0.99])
def test_a_run_that_is_cut_short_fits_its_share_and_is_the_start_of_the_whole_one(share):
    objective = Objective(generate("overlapping", 500), Recipe("hinge", steps=300, decay=True))
    meter = Meter(share * run_work(objective, 40))
    with metered(meter):
        run = descend(objective, 40, steps_within(objective, 40, meter.limit))
    assert meter.spent > 0.9 * meter.limit
    assert run.final.theta == pytest.approx(descend(objective).thetas[run.steps[-1]])


def test_an_extra_leaves_the_reserve_and_work_that_was_given_up_is_not_begun_again():
    begun = []

    def endless():
        begun.append(True)
        while True:
            spend(100_000)

    for _ in range(2):
        with own_account() as used:
            assert if_affordable(lambda: kept(endless, endless)) is None
            assert used.left == RESERVE
            with pytest.raises(TooMuchWork):
                spend(RESERVE + 1)
    assert len(begun) == 1


def test_a_cache_of_scenes_counts_the_points_of_pins():
    table = Scene().but(n=20_000).points
    plain, worked_out = Scene().but(steps=0), []
    held = pinned(plain, plain.with_points(table))
    arrays = table.x.nbytes + table.t.nbytes + table.ids.nbytes
    work_out = cached_within(megabytes=arrays / 1e6)(lambda scene: worked_out.append(scene))
    for scene in (plain, held, plain, held):
        work_out(scene)
    assert worked_out == [plain, held, held], "the one with the pin does not fit"
    assert arrays < footprint(table) < 2.1 * arrays
    assert footprint(table.x[:1]) > table.x.nbytes


def test_marking_stops_after_a_slow_cell_and_gives_each_cell_a_whole_account():
    step = Step("", scene_at(KNOWN[5]).but(show="data,alpha", test=0.3), task=Task(LowTestError(1e9)))
    homework = StepSequence([step])
    cells = [(*homework.columns, "Ada", {"alpha": alpha}, VERSION) for alpha in (0.1, 0.2)]
    with own_account() as used:
        first = mark_some(homework, cells)
    assert used.total <= BUDGET
    assert [each["mark"] for each in first] == [1]
    assert [each["mark"] for each in mark_some(homework, cells)] == [1, 1]


def figure_reply(link, *panels):
    with own_account() as used:
        wanted = {"panels": panels, "windows": {}, "style": {}}
        return reply(scene_at(link), {"ask": "figure", "figure": wanted}), used


def test_a_figure_is_counted_and_one_that_does_not_fit_says_so(small_budget):
    assert "figure" in figure_reply("/?n=40", "data")[0]
    answer, used = figure_reply("/multiclass?scheme=ovo&classes=10&steps=5", "data")
    assert answer["problem"] == TOO_MUCH and answer["panels"]
    assert used.total <= 2 * account.BUDGET


def test_a_figure_of_many_scores_fits_in_little_memory():
    link = "/multiclass?tab=errors&n=20000&classes=10&scheme=ovo&steps=5"
    panels = panels_of(compose(scene_at(link)))
    with most_memory() as peak:
        answer, _ = figure_reply(link, *panels)
    assert "figure" in answer and peak() < 20 * (20_000 * 45 * 8)  # 45 scores a point


def test_a_figure_counts_the_powers_of_a_typed_loss_as_dearer_than_its_sums():
    def work_at_a_position(expr):
        scene = scene_at(f"/?loss=custom&expr={expr}&n=2000&steps=0")
        pen, _ = drawn_alone(scene, compose(scene), "weights", 300, 300)
        (cost,) = {id(m.values): m.values for m in pen.marks if isinstance(m, Contours)}.values()
        return pen.work_at_a_position(cost)

    assert work_at_a_position("y^y^y^y^y") > work_at_a_position("y*y-y*y-y")  # as many steps each


def test_a_figure_of_many_support_vectors_is_coarser_and_fits():
    answer, _ = figure_reply("/features?tab=svm&data=overlapping&n=1200&kernel=rbf&gamma=100", "data")
    assert "Boundary" in answer["figure"]
