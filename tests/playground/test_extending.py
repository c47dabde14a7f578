"""A tab, a feature, a loss or an optimiser is one definition. A copy of the app gets them."""

import json
import re
import shutil
import subprocess
import sys

import pytest

from scripts.servers import ROOT
from tests.playground.replay import needs_node

pytestmark = needs_node

MANUAL = (ROOT / "docs" / "architecture.md").read_text(encoding="utf-8")
EXAMPLES = dict(re.findall(r"```py\n# (\S+\.py)\n(.*?)```", MANUAL, re.DOTALL))
"""By file, the manual's own examples."""

SQUARED_HINGE = """
SQUARED_HINGE = Loss(
    "squared_hinge", "Squared hinge", "Smooth SVM", r"\\max(0, 1 - sz)^2",
    value=lambda z, t: np.maximum(0.0, 1 - sign_of(t) * z) ** 2,
    slope=lambda z, t: -2 * sign_of(t) * np.maximum(0.0, 1 - sign_of(t) * z),
    curvature=lambda z, t: np.where(sign_of(t) * z < 1, 2.0, 0.0),
    stiffness=2.0,
)
"""

REPORT = """
import json
from dataclasses import replace
from core.features import FEATURES, bump
from playground.experiments.experiment import experiment_of
from playground.parts.pins import pinned
from playground.sequences.goals import LowCost
from playground.tabs.fits import SceneFit
from tests.playground import test_code, test_retraining
from tests.playground.reading import Screen
from tests.playground.test_pins import ghosts
from playground.exports.code import code_sheet
from playground.scene.link import read_link
from playground.site import compose
from tests.playground.evaluating import TABS, blocks_of, evaluator, is_refused
from tests.playground.test_every_mark import check_view

offers = {}
for tab in TABS:
    classes = {"data": "moons"} if tab.page == "numerics" else {"scheme": "ovr"}
    for data in ({}, {"data": "line"}, classes):
        for block in blocks_of(compose(tab.but(steps=5, **data))):
            for name, *_ in block.options if block.kind in ("select", "segmented", "chips") else ():
                if name in ("log_cosh", "squared_hinge", "rmsprop", "bump0.5"):
                    offers.setdefault(name, set()).add(f"{tab.page}/{tab.chosen['tab']}")
                    choice = {block.name: [name] if block.kind == "chips" else name}
                    scene = tab.but(steps=5, **data, **choice)
                    assert not is_refused(view := compose(scene))
                    check_view(scene, view)

scene, problems = read_link("losses", {"tab": "bets", "stake": "3"})
check_view(scene, view := compose(scene))
fits = compose(read_link("regression", {"optimizer": "rmsprop", "loss": "log_cosh"})[0]).fits
trained = fits[0].experiment
exported = {"__name__": "exported"}
exec(code_sheet(fits)["versions"][0]["text"], exported)
test_retraining.check(scene.resolved)
pin = [mark.legend for mark in ghosts(Screen(pinned(scene, scene.but(stake=1))), "data")]
task = [
    bool(evaluator(each, compose(each)).value(LowCost(0.3).met(scene.resolved, each.resolved)))
    for each in (scene.but(step=0), scene)
]

bumps, unread = read_link("features", {"data": "circles", "features": "x1,bump0.5,bump2"})
everything = bumps.but(features=list(FEATURES))
for each in (bumps, bumps.but(tab="lift", features=["x1", "x2", "bump2"]), everything):
    check_view(each, compose(each))
test_retraining.check(bumps)
namesakes = [[replace(bump(width), name="bump")] for width in (1, 1, 3)]
experiments = [experiment_of(bumps, features=each) for each in namesakes]
programs = [SceneFit(bumps, features=each).retraining.program for each in namesakes]
print(json.dumps({
    "follows": view.follows,
    "pin": pin,
    "task": task,
    "bumps": [unread, [feature.title for feature in experiment_of(bumps).features]],
    "shared": [len(set(each)) for each in (experiments, [e.key for e in experiments], programs)],
    "code": test_code.check(compose(bumps).fits[0])[0],
    "offers": {name: sorted(tabs) for name, tabs in offers.items()},
    "problems": problems,
    "bar": [choice.title for choice in view.tabs.options],
    "weights": [trained.run.final.theta.tolist(), exported["theta"].tolist()],
}))
"""


def edit(path, old, new):
    source = path.read_text(encoding="utf-8")
    assert source.count(old) == 1
    path.write_text(source.replace(old, new), encoding="utf-8")


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    copy = tmp_path_factory.mktemp("extended")
    for package in ("core", "playground", "pages", "scripts", "tests"):
        shutil.copytree(ROOT / package, copy / package)
    (copy / "pages/losses/bets.py").write_text(EXAMPLES["pages/losses/bets.py"], encoding="utf-8")
    edit(copy / "pages/losses/__init__.py", "import boundaries,", "import bets, boundaries,")
    edit(copy / "pages/losses/__init__.py", "threshold.TAB", "threshold.TAB, bets.TAB")
    edit(
        copy / "core/losses.py",
        "\nLOSSES = {",
        EXAMPLES["core/losses.py"] + SQUARED_HINGE + "\nLOSSES = {",
    )
    edit(copy / "core/losses.py", "        HINGE,\n", "        HINGE, LOG_COSH, SQUARED_HINGE,\n")
    edit(copy / "core/optimizers.py", "\nOPTIMIZERS:", EXAMPLES["core/optimizers.py"] + "\nOPTIMIZERS:")
    edit(copy / "core/optimizers.py", "ADAM, NEWTON)", "ADAM, NEWTON, RMSPROP)")
    edit(copy / "core/features.py", "\nFEATURES =", EXAMPLES["core/features.py"] + "\nFEATURES =")
    edit(copy / "core/features.py", "monomial(0, 2),", "monomial(0, 2), bump(0.5), bump(2),")
    done = subprocess.run([sys.executable, "-c", REPORT], cwd=copy, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout.splitlines()[-1])


NUMERICS = [
    "numerics/chords",
    "numerics/costs",
    "numerics/gradient",
    "numerics/optimizers",
    "numerics/rate",
]


def test_a_new_tab_is_in_the_bar_and_its_setting_is_in_links(report):
    assert report["bar"][-1] == "Bets" and report["problems"] == []


def test_a_new_tab_has_pins_tasks_and_training_in_the_browser(report):
    assert report["pin"] == ["Pin A: stake = 1"]
    assert report["task"] == [False, True]
    assert report["follows"] == ["points", "start"]


def test_a_new_feature_reaches_the_menus_links_and_a_script_that_runs(report):
    assert {"features/choose", "home/classifier"} <= set(report["offers"]["bump0.5"])
    assert report["bumps"] == [[], ["x₁", "bump 0.5", "bump 2"]]
    assert report["code"] == "same"


def test_caches_know_a_feature_by_its_definition_and_not_by_its_name(report):
    assert report["shared"] == [2, 2, 2]


def test_a_new_loss_for_classes_reaches_every_menu_for_classes(report):
    assert report["offers"]["squared_hinge"] == [
        *("features/choose", "features/lift", "home/classifier", "losses/boundaries", "losses/curves"),
        *(
            "losses/landscape",
            "losses/step",
            "losses/threshold",
            "multiclass/compare",
            "multiclass/errors",
            "multiclass/scores",
            *NUMERICS,
        ),
    ]


def test_a_new_loss_for_values_reaches_every_menu_for_values(report):
    assert report["offers"]["log_cosh"] == [
        *NUMERICS,
        "regression/alpha",
        "regression/degree",
        "regression/weights",
    ]


def test_a_new_optimiser_reaches_the_toolbars_and_the_exported_script(report):
    assert report["offers"]["rmsprop"] == [
        *("features/choose", "features/learn", "features/lift", "home/classifier"),
        *("losses/threshold", "multiclass/errors", "multiclass/scores", "regression/weights"),
    ]
    trained, exported = report["weights"]
    assert exported == pytest.approx(trained, abs=1e-9)
