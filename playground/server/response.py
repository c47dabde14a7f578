"""What Python answers for a scene: the encoded view, which visitors share, and a personal envelope."""

import logging
from collections.abc import Mapping
from typing import Any

import numpy as np

from playground.experiments.account import open_account
from playground.experiments.browser_runs import read_runs
from playground.parts.glossary import GLOSSARIES
from playground.scene import Scene
from playground.scene.footprint import cached_within
from playground.scene.kinds import FIELDS
from playground.scene.link import write_link
from playground.scene.notation import NOTATION
from playground.scene.scene import VERSION
from playground.sequences.playing import abridged
from playground.server.commands import reply
from playground.server.pool import Pool
from playground.server.sequences import homework_of
from playground.site import BROWSER_RULES, compose
from playground.stage.wire import encode
from playground.tabs.presentation import presented

_POOL = Pool(__name__)


def rendered(scene: Scene, runs: object = None) -> bytes:
    """The scene's view, ready for the stage. One that may use a browser's `runs` is not shared."""
    return _POOL.call(encoded_view, scene, runs) if runs else _shared_view(scene)


@cached_within(megabytes=24)
def _shared_view(scene: Scene) -> bytes:
    return _POOL.call(encoded_view, scene)


def encoded_view(scene: Scene, runs: object = None) -> bytes:
    """The scene's view, worked out anew. If that fails, a view that says so."""
    try:
        with open_account() as account, np.errstate(all="ignore"):  # an overflow shows as a dash
            account.browser_runs = read_runs(runs)
            return encode(presented(compose(scene), scene))
    except Exception:
        address = write_link(abridged(scene)).query  # it holds no student's name or answer
        logging.getLogger(__name__).exception("Could not show %s?%s", scene.page, address)
        return encode(presented(compose(scene, failed=True), scene))


def envelope(scene: Scene, notices: list[str], request: Mapping[str, Any]) -> dict[str, Any]:
    """All that goes with the view; web/session/wire.js lists the parts."""
    short = abridged(scene)
    generated = scene.with_points(None).points if not request or scene.drawn is None else None
    needed = generated is not None and generated.digest != request.get("have")
    return {
        "answers": request.get("id"),
        "tries": request.get("tries"),
        "scene": _for_browser(scene.with_points(None) if request else scene),
        "short": None if short == scene else _for_browser(short),
        "points": generated.to_json() if generated is not None and needed else None,
        "digest": None if generated is None else generated.digest,
        "homework": homework_of(scene),
        "notices": notices,
        "rules": BROWSER_RULES,
        "notation": scene[NOTATION],
        "glossaries": None if request else GLOSSARIES,
        "reply": reply(scene, request) if "ask" in request else None,
    }


def _for_browser(scene: Scene) -> dict[str, Any]:
    """With its version, and with the settings in the order that a link has them."""
    whole = scene.to_json()
    settings = {name: whole["settings"][name] for name in FIELDS if name in scene.chosen}
    return whole | {"settings": settings, "version": VERSION}
