"""The table of what the browser can ask of the server, besides a scene's view.

A request names a command in `ask`, and has its arguments beside that. `python -m scripts.view_types`
writes each function's parameters as a JavaScript type. A ValueError's message is shown to the person.
"""

import logging
from collections.abc import Callable, Mapping
from inspect import signature
from typing import Any

from core.work import TooMuchWork
from playground.experiments.account import open_account, own_account
from playground.experiments.shown import Stepped
from playground.exports.code import code_sheet
from playground.exports.share import share_sheet
from playground.exports.spreadsheets import history_csv, updates_csv
from playground.scene import Scene
from playground.scene.viewing import SHOW
from playground.sequences.playing import abridged
from playground.server import sequences
from playground.server.live_export import live_page
from playground.server.sequences import Reply
from playground.site import compose
from playground.tabs.guards import TOO_MUCH_WORK
from playground.tabs.privacy import LEFT_OUT, for_export


def _open(scene: Scene, pasted: str | None = None) -> Reply:
    """No answer: host.py shows the Open dialog, with the text that was `pasted` into an earlier one."""
    return {}


def _share(
    scene: Scene,
    root: str,
    show: str = "",
    sequence: str | None = None,
    agreed: bool = False,
    confirmed: bool = False,
    for_class: bool = False,
) -> Reply:
    """The Share sheet. A class that scans its QR code has no use for the presenter view."""
    if sheet := sequences.sequence_sheet(scene, root, sequence, agreed, confirmed):
        return sheet
    short = abridged(scene)
    return share_sheet(short.but(mode=None) if for_class else short, root, show[: SHOW.longest])


def _scene_to_share(scene: Scene) -> Reply:
    """For the scene file that the Share sheet saves."""
    return {"scene": scene.to_json()}


def _figure(scene: Scene, figure: dict[str, Any]) -> Reply:
    from playground.figures.sheet import figure_sheet  # late: the first picture needs no Plotly

    view = compose(scene)
    with own_account():  # the view was on show already, so its fits are in the cache
        return figure_sheet(scene, view, figure)


def _code(scene: Scene, fit: int = 0) -> Reply:
    if sheet := code_sheet(compose(scene).fits, fit):
        return sheet
    raise ValueError("There is no fit on show, so there is no code for it.")


def _history(scene: Scene) -> Reply:
    view = compose(scene)
    if view.fits and isinstance(view.fits[0], Stepped):
        return {"text": updates_csv(view.fits[0])}
    experiment = view.experiment
    if experiment is None or experiment.problem:
        raise ValueError("There is no fit on show, so there is no training history.")
    return {"text": history_csv(experiment)}


EXPORTS: dict[str, Callable[..., Reply]] = {
    "share": _share,
    "scene to share": _scene_to_share,
    "figure": _figure,
    "code": _code,
    "history": _history,
    "live": live_page,
}
"""The commands whose answers leave the browser. They never see loaded data that is not on show."""
COMMANDS: dict[str, Callable[..., Reply]] = {
    "open": _open,
    **EXPORTS,
    "preview": sequences.preview,
    "present": sequences.present,
    "turn": sequences.turn,
    "copy": sequences.copy,
    "lessons": sequences.lessons,
    "outline": sequences.outline,
    "review": sequences.review,
    "hand in": sequences.hand_in,
    "resume": sequences.resume,
    "read codes": sequences.read_codes,
    "mark": sequences.mark,
}


@open_account()
def reply(scene: Scene, request: Mapping[str, Any]) -> Reply:
    """The answer to a request's command, or else the `problem`."""
    try:
        command = COMMANDS[request["ask"]]
        _, *names = signature(command).parameters
        seen = for_export(scene) if request["ask"] in EXPORTS else scene
        answer = command(seen, **{name: request[name] for name in names if name in request})
        return answer if seen == scene else answer | {"notice": LEFT_OUT}
    except ValueError as error:
        return {"problem": str(error)}
    except TooMuchWork:
        return {"problem": TOO_MUCH_WORK}
    except Exception:
        logging.getLogger(__name__).exception("Could not answer %s", request["ask"])
        return {"problem": "That could not be worked out. Your work is safe."}
