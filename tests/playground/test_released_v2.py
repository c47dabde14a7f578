"""Links, files, browser storage and codes as version 2 (140bc0a) wrote them, with what it showed.

Never regenerate these fixtures: migrate instead. Only the functions at the top know today's code.
"""

import hashlib
import json
from urllib.parse import parse_qsl

import numpy as np
import pytest
from pytest import approx

from playground.scene import Scene
from playground.scene.link import read_file, read_link
from playground.sequences.playing import expanded
from playground.server.request import scene_of
from playground.server.response import envelope
from playground.site import compose
from playground.stage import WEB
from playground.tabs.page import tab_of
from scripts.servers import ROOT
from tests.playground.evaluating import evaluator
from tests.playground.replay import needs_node, run_node

FOLDER = ROOT / "tests" / "fixtures" / "v2"

READ_STORAGE = f"""
import {{ readFileSync }} from "node:fs";
import {{ Homework }} from "{WEB.as_uri()}/session/homework.js";
import {{ Progress }} from "{WEB.as_uri()}/session/progress.js";
import {{ BrowserStorage }} from "{WEB.as_uri()}/session/storage.js";
import {{ browserWith }} from "{ROOT.as_uri()}/tests/session/examples.js";
const given = JSON.parse(readFileSync(0, "utf8"));
const browser = browserWith();
for (const [name, area] of Object.entries(browser)) {{
  for (const [key, text] of Object.entries(given[name])) area.setItem(key, text);
  Object.defineProperty(globalThis, name, {{ value: area }});
}}
globalThis.addEventListener = () => {{}};
const {{ sequence }} = await import("{WEB.as_uri()}/session/sequence.js");
const storage = new BrowserStorage(browser);
const {{ past, future, scenes }} = storage.loadPast();
console.log(JSON.stringify({{
  draft: storage.loadDraft().scene,
  undo: past.map((step) => step.before),
  redo: future.map((step) => step.after),
  pages: Object.values(scenes),
  kept: storage.loadKept(given.kept),
  progress: new Progress(storage).outcomes,
  sequence: sequence.file(2),
  work: new Homework(storage).work(given.place),
}}));
"""


def from_link(link, kept=None):
    page, query = link[1:].split("?")
    scene, problems = read_link(page or "home", dict(parse_qsl(query, keep_blank_values=True)), kept)
    assert problems == []
    return expanded(scene)


def from_browser(given):
    scene, problems = scene_of(given["page"], {"scene": given}, {})
    assert problems == []
    return scene


def ask(what, scene=None, **request):
    """The answer to a request of the browser's."""
    answer = envelope(scene or Scene(), [], {"ask": what, **request})["reply"]
    assert "problem" not in answer
    return answer


def shown(scene, names):
    """The scene's tab, a checksum of its points with their names, and the named probes."""
    with np.errstate(all="ignore"):
        view = compose(scene)
    points, value = scene.points, evaluator(scene, view).value
    whole = [(np.column_stack([points.x, points.t]).round(9) + 0).tolist(), points.axes, points.classes]
    numbers = {n: value(view.probes[n]).astype(float).ravel() for n in names if n in view.probes}
    if "is_test" in numbers:
        numbers["is_test"] = np.flatnonzero(numbers["is_test"])
    return {
        "tab": f"{scene.resolved.page}/{tab_of(scene.resolved).name}",
        "points": hashlib.sha256(json.dumps(whole).encode()).hexdigest()[:16],
        "probes": {name: each.tolist() for name, each in numbers.items()},
    }


def step_of(file, number):
    """A step of a sequence file, as its author presents it."""
    return from_browser(ask("present", sequence=file, slide=number)["scene"])


def words_of(scene):
    """By step, the caption, the question and the goal of the sequence on show."""
    return [
        [step["caption"], step.get("question"), step.get("locked", False)]
        + [step["task"].get(part) for part in ("goal", "bound", "personal") if "task" in step]
        for step in ask("copy", scene)["steps"]
    ]


def marked(file, code):
    """The name in a code, and its result for each step that asks."""
    table = ask("read codes", sequence=file, text=code)
    (row,) = table["rows"]
    assert row["note"] == ""
    results = []
    for column, answer in zip(table["columns"], row["answers"], strict=True):
        cell = [column["slide"], row["name"], answer, row["version"]]
        results += ask("mark", sequence=file, cells=[cell])["results"]
    return row["name"], results


def text(name):
    return (FOLDER / name).read_text(encoding="utf-8")


def check(scene, recorded):
    now = shown(scene, recorded["probes"])
    assert (now["tab"], now["points"]) == (recorded["tab"], recorded["points"])
    for name, numbers in recorded["probes"].items():
        assert now["probes"][name] == approx(numbers, rel=1e-6, abs=1e-7), name


LINKS, FILES, SEQUENCES, CODES, STORAGE = (
    json.loads(text(f"{name}.json")) for name in ("links", "files", "sequences", "codes", "storage")
)


@pytest.mark.sweep
@pytest.mark.parametrize("link", LINKS, ids=lambda link: link[:70])
def test_a_link_shows_the_same_points_test_set_and_numbers(link):
    check(from_link(link), LINKS[link])


@pytest.mark.parametrize("name", FILES)
def test_a_scene_file_shows_the_same_and_loaded_points_stay_private(name):
    scene = read_file((FOLDER / name).read_bytes())
    check(scene, FILES[name])
    assert scene.points.private == json.loads(text(name))["points"]["private"]


@pytest.mark.parametrize("name", SEQUENCES)
def test_a_sequence_has_the_same_steps_from_its_file_and_from_its_link(name):
    recorded = SEQUENCES[name]
    assert words_of(step_of(text(name), 1)) == recorded["words"]
    assert words_of(from_link(recorded["link"])) == recorded["words"]
    for number, step in enumerate(recorded["steps"], 1):
        check(step_of(text(name), number), step)
        check(from_link(f"{recorded['link']}&slide={number}"), step)


@pytest.mark.sweep
@pytest.mark.parametrize("student", CODES["students"], ids=lambda student: student["name"])
def test_a_code_gets_the_same_marks_on_the_same_personal_points(student):
    name, results = marked(text("homework.json"), student["code"])
    assert (name, [result["mark"] for result in results]) == (student["name"], student["marks"])
    for result, weights in zip(results, student["weights"], strict=True):
        assert result.get("weights", []) == approx(weights or [], rel=1e-6, abs=1e-7)
    for place, opening in student["openings"].items():
        check(from_link(f"{CODES['link']}&{place}"), opening)


@pytest.fixture(scope="module")
def stored():
    scene = from_link(f"{CODES['link']}&student={STORAGE['given']['student']}&slide=1")
    given = STORAGE["given"] | {"place": envelope(scene, [], {})["homework"]}
    return run_node(READ_STORAGE, json.dumps(given).encode())


@needs_node
def test_stored_scenes_and_points_come_back(stored):
    check(from_browser(stored["draft"]), STORAGE["draft"])
    check(from_link(STORAGE["address of the kept points"], stored["kept"]), STORAGE["kept"])
    for part in ("undo", "redo", "pages"):
        for scene, recorded in zip(stored[part], STORAGE[part], strict=True):
            check(from_browser(scene), recorded)


@needs_node
def test_the_stored_sequence_and_progress_come_back(stored):
    assert stored["progress"] == STORAGE["progress"]
    assert words_of(step_of(stored["sequence"], 1)) == STORAGE["words"]
    for number, step in enumerate(STORAGE["steps"], 1):
        check(step_of(stored["sequence"], number), step)


@needs_node
def test_stored_homework_is_found_by_its_link_and_gets_the_same_marks(stored):
    given = STORAGE["given"]
    scene = from_link(f"{CODES['link']}&student={given['student']}&slide=1")
    assert envelope(scene, [], {})["homework"]["name"] == given["homework"]
    _, results = marked(text("homework.json"), ask("hand in", scene, work=stored["work"])["code"])
    assert [result["mark"] for result in results] == STORAGE["marks"]
