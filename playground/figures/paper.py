"""A figure's layout for Plotly, to which plots are added one by one."""

from typing import Any

from playground.figures.arrangement import Arrangement, Place
from playground.figures.axes import rulers, solid_scene
from playground.figures.legend import Legend
from playground.figures.lettering import FONT, Lettering
from playground.figures.pen import Pen, PlotlyTrace
from playground.figures.style import SIZES, Style


def room_for_title(title: Lettering) -> float:
    """The pixels that a figure's title takes above its plots."""
    return title.height + 0.4 * title.size if title.lines else 0


class Paper:
    """The margins are 0, so that the legend may be as wide as the figure. Domains place the plots."""

    def __init__(self, style: Style, arranged: Arrangement, title: Lettering, legend: Legend) -> None:
        self.style = style
        self.counts = {"flat": 0, "solid": 0}
        self.width, self.height = SIZES[style.size].width, arranged.height
        first, middle = arranged.places[0], self.width / 2
        if legend.beside:
            place = self._at(first.left + first.width + 1.5 * style.em, first.top + first.height / 2)
        else:
            place = self._at(middle, arranged.bottom + 2)
        self.layout: dict[str, Any] = {
            "template": {"layout": {"hovermode": "closest", "hoverlabel": {"namelength": -1}}},
            "width": self.width,
            "height": self.height,
            "margin": dict.fromkeys("ltrb", 0) | {"autoexpand": False},
            "font": {"family": FONT, "size": style.em, "color": style.color("ink")},
            "paper_bgcolor": "white",
            "plot_bgcolor": "white",
            "showlegend": style.legend,
            "legend": legend.options | place,
            "annotations": [],
        }
        if title.lines:
            if len(arranged.places) == 1:
                middle = first.left + first.width / 2
            half = title.width / 2 + style.em / 2
            first_baseline = arranged.top - room_for_title(title) + title.size
            self.layout["title"] = {
                "text": title.markup,
                "font": {"size": title.size},
                "xanchor": "center",
                "yanchor": "bottom",
            } | self._at(min(max(middle, half), self.width - half), first_baseline)

    def _at(self, left: float, top: float) -> dict[str, float]:
        """Pixels from the top left corner, as Plotly's shares of the paper."""
        return {"x": min(max(left / self.width, 0), 1), "y": min(max(1 - top / self.height, 0), 1)}

    def add(
        self, pen: Pen, place: Place, traces: list[PlotlyTrace], labels: list[dict[str, Any]]
    ) -> None:
        """Give a plot its axes, and tie its traces and labels to them."""
        kind = "solid" if pen.solid else "flat"
        self.counts[kind] += 1
        n = str(self.counts[kind]) if self.counts[kind] > 1 else ""
        low = self._at(place.left, place.top + place.height)
        high = self._at(place.left + place.width, place.top)
        across, up = [low["x"], high["x"]], [low["y"], high["y"]]
        if pen.solid:
            scene = solid_scene(pen.panel, pen.value(pen.solid.towards_eye), place.height, self.style)
            self.layout[f"scene{n}"] = scene | {"domain": {"x": across, "y": up}, "annotations": labels}
            home = {"scene": f"scene{n}"}
        else:
            x, y = rulers(pen.panel, pen.window, pen.size, self.style)
            square = {"scaleanchor": f"x{n}"} if pen.panel.equal else {}
            self.layout[f"xaxis{n}"] = x.options | {"domain": across, "anchor": f"y{n}"}
            self.layout[f"yaxis{n}"] = y.options | {"domain": up, "anchor": f"x{n}"} | square
            self.layout["annotations"] += [each | {"xref": f"x{n}", "yref": f"y{n}"} for each in labels]
            home = {"xaxis": f"x{n}", "yaxis": f"y{n}"}
        for trace in traces:
            trace.plotly |= home

    def add_heading(self, words: Lettering, place: Place) -> None:
        """Write a plot's own title over it."""
        heading = {
            "text": words.markup,
            "font": {"size": words.size},
            "xref": "paper",
            "xanchor": "center",
            "yref": "paper",
            "yanchor": "bottom",
            "showarrow": False,
            "borderpad": 0,
        }
        spot = self._at(place.left + place.width / 2, place.top - 0.3 * self.style.em)
        self.layout["annotations"].append(heading | spot)
