"""A scene as the query of an address, and as a file. docs/formats.md describes both."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from urllib.parse import quote, urlencode

from playground.scene.kinds import FIELDS, Typed
from playground.scene.packing import LARGEST_JSON, pack, unpack
from playground.scene.pins import PINS
from playground.scene.reading import read_scene
from playground.scene.scene import VERSION, Scene, brief

LONGEST_QUERY = 7000
"""nginx refuses addresses of over 8,150 characters by default."""
FILE_FORMAT = "linear-playground-scene"

_NOT_SETTINGS = ("v", "pts", "kept", "embed", "embed_options", "fbclid", "gclid")


@dataclass(frozen=True)
class Link:
    """If the points are private or too many, the query only names them: they are `kept` apart."""

    query: str
    kept: str | None = None
    lacks_pins: bool = False
    """Whether the scene's pins are left out, for the same reasons."""


def write_link(scene: Scene) -> Link:
    """The query that restores the scene exactly."""
    plain = _link(scene.but(pins=None))
    if not scene[PINS]:
        return plain
    if not any(pin.is_private for pin in scene[PINS]):
        whole = _link(scene)
        if len(whole.query) <= LONGEST_QUERY and whole.kept == plain.kept:
            return whole
    return replace(plain, lacks_pins=True)


def _link(scene: Scene) -> Link:
    fields = [field for field in FIELDS.values() if field.linked and scene.has(field)]
    texts = {field.name: field.to_text(scene[field]) for field in fields}
    query = urlencode({"v": VERSION} | texts, safe=",", quote_via=quote)
    if scene.drawn is None:
        return Link(query)
    # A point takes more than a character even at best, so packing more would be wasted work.
    if not scene.drawn.private and len(scene.drawn) < LONGEST_QUERY:
        whole = f"{query}&pts={pack(scene.drawn.to_json())}"
        if len(whole) <= LONGEST_QUERY:
            return Link(whole)
    return Link(f"{query}&kept={scene.drawn.digest}", scene.drawn.digest)


def made_public(scene: Scene) -> Scene:
    """A copy that its owner chose to give away, private points included."""
    scene = scene.but(pins=[pin.public() for pin in scene[PINS]])
    return scene if scene.drawn is None else scene.with_points(replace(scene.drawn, private=False))


def shared_link(scene: Scene) -> Link:
    """The link to such a copy."""
    return write_link(made_public(scene))


def read_link(page: str, query: Mapping[str, str], kept: object = None) -> tuple[Scene, list[str]]:
    """The scene in a query, and a sentence for each part that could not be used.

    `kept` is the JSON of the points that the query names, if the browser has them.
    """
    version, problems = _read_version(query.get("v", str(VERSION)), "link")
    settings = {
        name: FIELDS[name].from_text(text) if name in FIELDS else text
        for name, text in query.items()
        if name not in _NOT_SETTINGS and not name.startswith("utm_")
        if name not in FIELDS or FIELDS[name].linked
    }
    for name, text in query.items():
        if isinstance(field := FIELDS.get(name), Typed) and field.may_have_lost_a_plus(text):
            del settings[name]
            problems.append(
                f"The link's formula “{brief(text)}” needs %2B for a sum or * for a product, "
                "since an address turns + into a space, so it is left out."
            )
    points = kept
    if "pts" in query:
        try:
            points = unpack(query["pts"])
        except ValueError as error:
            problems.append(f"The link's points (“pts”) {error}, so the built-in data is shown.")
    elif "kept" in query and kept is None:
        problems.append(
            "This address names points that are kept in another browser, so the built-in data is "
            "shown. Ask their owner for a link from Share, or for the scene file."
        )
    scene, more = read_scene(page, settings, points, version)
    return scene, (problems + more)[:5]


def read_file(content: bytes) -> Scene:
    """Open a scene file, whole or not at all. A ValueError names the part at fault."""
    return scene_from_json(json_in(content, "scene file"))


def json_in(content: bytes, what: str, largest: int = LARGEST_JSON) -> object:
    """The JSON in a file of at most `largest` bytes. A ValueError calls the file `what`."""
    if len(content) > largest:
        raise ValueError(f"A {what} holds at most {largest // 10**6} MB, and this is larger.")
    try:
        return json.loads(content)
    except (ValueError, RecursionError) as error:
        raise ValueError(f"The {what} is cut short or is not JSON: {error}.") from None


def scene_from_json(given: object, up_to: int = VERSION) -> Scene:
    """`read_file`, for JSON that is already parsed. It is migrated `up_to` a version."""
    if not isinstance(given, dict) or given.get("format") != FILE_FORMAT:
        raise ValueError(f"This is not a scene file: its “format” is not “{FILE_FORMAT}”.")
    version, problems = _read_version(str(given.get("version")), "scene file")
    if not isinstance(given.get("page"), str) or not isinstance(given.get("settings"), dict):
        raise ValueError(" ".join([*problems, "The scene file lacks its “page” or its “settings”."]))
    scene, more = read_scene(given["page"], given["settings"], given.get("points"), version, up_to)
    if problems or more:
        raise ValueError((problems + more)[0].split(", so it")[0].rstrip(".") + ".")
    return scene


def _read_version(given: str, what: str) -> tuple[int, list[str]]:
    """The version to read it as, which is the newest if this one is not known, and a sentence if so."""
    if given in map(str, range(1, VERSION + 1)):
        return int(given), []
    if given.isdecimal() and given.strip("0"):
        return VERSION, [
            f"This {what} has version {brief(given)}, from a newer release than this one "
            f"(version {VERSION}), so it may not look as it was meant to."
        ]
    return VERSION, [f"The {what}'s version, “{brief(given)}”, is not one that was ever released."]
