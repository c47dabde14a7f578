"""The Share sheet: the link, its QR code and an iframe snippet."""

import html
from ipaddress import ip_address
from typing import Any
from urllib.parse import urlsplit

import segno

from playground.scene import Scene
from playground.scene.link import LONGEST_QUERY, shared_link
from playground.scene.viewing import SHOW

LONGEST_QR = 2900
LONGEST_EASY_QR = 600
_CLOUD_FRAME = "~/+/"
"""Community Cloud runs the app under this path, in a frame. Visitors open the page around the frame."""


def share_sheet(scene: Scene, root: str, show: str = "") -> dict[str, Any]:
    """What web/ui/share.js shows. `root` is the app's first page; `show` names what to embed."""
    link, embedded = shared_link(scene), shared_link(scene.but(mode="embed", show=show or scene[SHOW]))
    if link.kept or embedded.kept:
        return {
            "warnings": [
                f"These {len(scene.points):,} points do not fit in a link of {LONGEST_QUERY:,} "
                "characters, and they are never rounded or cut. Share the scene file instead."
            ]
        }
    page = root.removesuffix(_CLOUD_FRAME) + ("" if scene.page == "home" else scene.page)
    address = f"{page}?{link.query}"
    # Community Cloud lets another site show its page only with this parameter.
    permit = "&embed=true" if root.endswith(_CLOUD_FRAME) else ""
    embed = f"{page}?{embedded.query}{permit}"
    size = 'width="100%" height="720" style="border:0"'
    sheet: dict[str, Any] = {
        "link": address,
        "embed": embed,
        "iframe": f'<iframe src="{html.escape(embed)}" title="Linear Playground" {size}></iframe>',
        "warnings": _reach(urlsplit(root).hostname or ""),
    }
    if link.lacks_pins or embedded.lacks_pins:
        sheet["warnings"].append("The pins have too many points for a link. The scene file keeps them.")
    if scene.points.private:
        sheet["warnings"].append("This link holds your data: whoever has it can read the points.")
    if len(address) > LONGEST_QR:
        sheet["warnings"].append("This link holds so much that it is too long for a QR code.")
        return sheet
    if len(address) > LONGEST_EASY_QR:
        sheet["warnings"].append(
            "This link holds a lot, so its QR code is dense. It may not scan from afar."
        )
    matrix = segno.make_qr(address, error="L").matrix
    dark = (f"M{x} {y}.5h1" for y, row in enumerate(matrix) for x, bit in enumerate(row) if bit)
    return sheet | {"qr": "".join(dark), "modules": len(matrix)}


def _reach(host: str) -> list[str]:
    try:
        address = ip_address(host)
        alone, nearby = address.is_loopback or address.is_unspecified, address.is_private
    except ValueError:
        alone, nearby = host.split(".")[-1] == "localhost", host.endswith(".local") or "." not in host
    if alone:
        return ["This address is local: it works on this computer only. Host the app to reach others."]
    return ["This address is local: it works on this network only."] if nearby else []
