"""The manual's examples run, and its links lead somewhere."""

import re
from unittest.mock import patch
from urllib.parse import parse_qsl

import pytest

from core.optimizers import OPTIMIZERS
from playground.scene.link import read_file, read_link
from playground.site import PAGES, compose
from scripts.servers import ROOT

DOCS = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def found(pattern):
    return [
        pytest.param(doc, match, id=doc.stem)
        for doc in DOCS
        for match in re.findall(pattern, doc.read_text(encoding="utf-8"), re.DOTALL)
    ]


@pytest.mark.parametrize(("doc", "code"), found(r"```python\n(.*?)```"))
def test_python_examples_pass_their_own_assertions(doc, code):
    assert "assert " in code
    with patch.dict(OPTIMIZERS):  # an example adds one
        exec(compile(code, doc, "exec"), {})


@pytest.mark.parametrize(
    ("doc", "text"), found(r'```json\n(\{\s*"format": "linear-playground-scene".*?)```')
)
def test_the_scene_file_opens(doc, text):
    assert compose(read_file(text.encode())).experiment.run.stop != "diverged"


@pytest.mark.parametrize(("doc", "address"), found(r"`(/\w*\?[\w=&,.^%+-]+)`"))
def test_example_links_open(doc, address):
    page, query = address[1:].split("?")
    assert (page or "home") in PAGES
    assert read_link(page or "home", dict(parse_qsl(query)))[1] == []


def anchors(doc):
    headings = re.findall(r"^#+ (.*)", doc.read_text(encoding="utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize(("doc", "target"), found(r"\]\((?!http)([^)]+)"))
def test_links_between_pages_resolve(doc, target):
    file, _, anchor = target.partition("#")
    page = doc.parent / file if file else doc
    assert page.exists()
    assert not anchor or anchor in anchors(page)
