"""All that Python knows of Streamlit, but for the Open dialog's widgets. web/host.js is its other half.

The browser owns the scene and sends it whole with every request, so the session holds nothing that
cannot be lost. Until the first request, the scene is the one in the address.
"""

import hashlib
import json
from collections.abc import Callable
from functools import cache
from importlib.metadata import distribution
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from uuid import uuid4

import streamlit as st
from streamlit.components.v1 import declare_component

from playground.scene import Scene
from playground.sequences.sequence import StepSequence
from playground.server.pool import spare_the_collector
from playground.server.request import scene_of
from playground.server.response import envelope, rendered
from playground.site import PAGES
from playground.stage import WEB
from playground.stage.bundle import script
from playground.stage.wire import with_envelope

_ICON = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32"><circle cx="9" cy="22" r="6" '
    'fill="#e8860c"/><path d="M23 2l8 13H15z" fill="#1f77c9"/><path d="M3 3l26 26" stroke="#a21caf" '
    'stroke-width="3"/></svg>'
)

# The app's root is found from Streamlit's own script, which also holds behind a proxy's sub-path.
_ENTRY = """
const root = document.querySelector('script[src*="static/js/"]').src.split("static/js/")[0];
export default window.linearPlayground ??= entry(root + "component/" + %s + "/");
"""


def run_app() -> None:
    """Route to the page in the address and answer its browser."""
    st.set_page_config(page_title="Linear Playground", page_icon=_ICON, layout="wide")
    routes = [
        st.Page(_fragment(name), title=page.title, url_path=name, default=name == "home")
        for name, page in PAGES.items()
    ]
    st.navigation(routes, position="top").run()


def _fragment(page: str) -> Callable[[], None]:
    """The part of the script that a page's requests rerun.

    It is named after its page, so that Streamlit drops a late request from the old page. With a
    shared name, that request would run on the new page and could leave it blank.
    """

    def answer() -> None:
        _answer(page)

    answer.__qualname__ = f"answer_{page}"
    return st.fragment(answer)


def _answer(page: str) -> None:
    state, key = st.session_state, f"stage-{page}"
    request: dict[str, Any] = state.get(key, {}).get("request") or {}
    if "session" in request:  # the browser starts a new visit, from its address
        state["session"], request = request["session"], {}
    scene, notices = scene_of(page, request, st.query_params.to_dict())

    # A request is seen again on every rerun, but opens the dialog only once. The dialog then outlasts
    # other requests, such as the one at the end of a playing run.
    if request.get("ask") == "open" and state.get("dialog_request") != request["id"]:
        state["dialog_request"] = request["id"]
        state["dialog"] = {"page": page, "pasted": request.get("pasted")}
    if state.get("dialog", {}).get("page") != page:
        _close_dialog()
    # An offer goes with every response until the browser says that it has it.
    if state.get("offer") and state["offer"]["id"] == request.get("taken"):
        del state["offer"]

    session = {
        "session": state.setdefault("session", uuid4().hex),
        "dialog": "dialog" in state,
        "offer": state.get("offer"),
        "plotly": _plotly_path(),
    }
    view = rendered(scene, request.get("runs"))
    data = with_envelope(envelope(scene, notices, request) | session, view)
    _component()(key=key, data=data)  # for a callback, Streamlit would encode each request again

    if "dialog" in state:
        from playground.opening import dialog  # late: the first picture need not wait for pandas

        dialog.show(scene, _offer, _close_dialog, state["dialog"]["pasted"])


def _close_dialog() -> None:
    st.session_state.pop("dialog", None)


def _offer(opened: Scene | StepSequence) -> None:
    """Close the dialog and hand the browser a scene or a sequence, as one undoable edit."""
    st.session_state["offer"] = {"id": uuid4().hex, "opened": opened.to_json()}
    _close_dialog()
    st.rerun()


@st.cache_resource(show_spinner=False)
def _plotly_path() -> str:
    """Where this server has plotly.js, from the app's root. It comes with the Python package."""
    package = distribution("plotly")
    folder = str(package.locate_file("plotly/package_data"))
    return f"component/{declare_component(f'plotly-{package.version}', path=folder).name}/plotly.min.js"


@st.cache_resource(show_spinner=False)
def _component() -> Callable[..., Any]:
    """The stage. Its modules are joined into one file, and its styles into another."""
    sheets = [path for path in sorted(WEB.glob("*.css")) if path.stem != "standalone"]
    files = {
        "main.js": script("main.js").encode(),
        "page.css": b"\n".join(path.read_bytes() for path in sheets),
    }
    folder = Path(_folder().name)
    for name, content in files.items():
        (folder / name).write_bytes(content)
    digest = hashlib.sha256(b"".join(files.values())).hexdigest()[:10]
    served = declare_component(f"stage-{digest}", path=folder)  # the hash keeps browsers up to date
    loader = (WEB / "loader.js").read_text("utf-8") + _ENTRY % json.dumps(served.name)
    spare_the_collector()
    return st.components.v2.component("stage", js=loader, isolate_styles=False)


@cache
def _folder() -> TemporaryDirectory[str]:
    """Where the joined files are. It is removed when the server ends."""
    return TemporaryDirectory(prefix="linear-playground-")
