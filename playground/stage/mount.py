"""Puts the stage on the page, and serves its ES modules with no build step."""

import hashlib
import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import streamlit as st
from streamlit.components.v1 import declare_component

WEB = Path(__file__).parent / "web"

# The app's root is found from Streamlit's own script, which also holds behind a proxy's sub-path.
_LOADER = """
const root = document.querySelector('script[src*="static/js/"]').src.split("static/js/")[0];
const folder = root + "component/" + %s + "/";
const add = (rel, file) => document.head.appendChild(
  Object.assign(document.createElement("link"), { rel, href: folder + file }));
window.linearPlayground ??= Promise.all([import(folder + "main.js"), ...%s.map((file) =>
  file.endsWith(".css")
    ? new Promise((done) => { add("stylesheet", file).onload = done; })
    : add("modulepreload", file))]);
export default (await window.linearPlayground)[0].default;
"""


@st.cache_resource(show_spinner=False)
def _component() -> Callable[..., Any]:
    files = sorted(path for path in WEB.rglob("*") if path.suffix in (".js", ".css"))
    digest = hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:10]
    served = declare_component(f"stage-{digest}", path=WEB)  # the hash keeps browsers up to date
    names = [path.relative_to(WEB).as_posix() for path in files]
    loader = _LOADER % (json.dumps(served.name), json.dumps(names))
    return st.components.v2.component("stage", js=loader, isolate_styles=False)


def mount(key: str, envelope: dict[str, Any], view: bytes) -> None:
    """Show an encoded view. The browser's next request appears in `st.session_state[key]`."""
    head = json.dumps(envelope, separators=(",", ":")).encode()
    data = b"".join([len(head).to_bytes(4, "little"), head, view])
    _component()(key=key, data=data, on_request_change=lambda: None)
