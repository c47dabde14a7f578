"""Feature space in 3-D: the inputs on the floor, and one more feature as the height."""

from dataclasses import replace

import numpy as np

from core.arrays import Array, LiveArray
from core.geometry.lifting import plane_frame, triangles, zero_crossings
from playground.charts.data_space import examples
from playground.charts.space3d import Space
from playground.formulas.formula import lift, region
from playground.scene.kinds import Number
from playground.scene.viewing import PITCH, YAW
from playground.stage import marks
from playground.stage.controls import Button, live
from playground.stage.layout import Block, Caption, bounds
from playground.stage.marks import Changes, Mark
from playground.stage.text import Toned, Words, either
from playground.tabs.fits import SceneFit, camera

SIDE = 33
"""The sheet is sampled on a grid of this many points each way, and every fourth line is drawn."""
MOST_STEMS = 60
RISE_SECONDS = 1.8
_HELP = (
    "The floor is data space, and the height is the extra feature. The grey net is data space after "
    "lifting. The flat plane cuts it along a curve, and that curve is the boundary in data space. "
    "Drag the box to see it from another side."
)


def _rounded_out(edges: Array) -> Array:
    """Rows of (low, high) widened to round numbers, so that most edits leave the cube as it is."""
    unit = 10 ** np.floor(np.log10(np.ptp(edges, axis=1) / 2))
    return np.column_stack([np.floor(edges[:, 0] / unit) * unit, np.ceil(edges[:, 1] / unit) * unit])


class Lifted:
    """A fit of the inputs and one more feature. With one input, the floor's depth means nothing.

    Part-way up, all heights above the floor shrink by one factor, the plane's too. So the plane
    stays flat, and every point stays on its side of it.
    """

    def __init__(self, fit: SceneFit, rise: Number) -> None:
        self.fit, self.rise_setting, self.height = fit, rise, fit.experiment.features[-1]
        scene, self.flat_data = fit.scene, fit.points.inputs == 1
        at = scene.points.positions if len(fit.points) else np.reshape(fit.box, (2, 2)).T
        heights = np.nan_to_num(self.height.value(at), posinf=0, neginf=0)  # a corner may have none
        edges = np.reshape([*bounds(at), *bounds(np.c_[heights, heights])[:2]], (3, 2))
        edges = _rounded_out(edges)
        self.centre, self.half = edges.mean(axis=1), np.ptp(edges, axis=1) / 2
        names = [fit.points.axes[0], "" if self.flat_data else fit.points.axes[1], self.height.title]
        self.space = Space(camera(scene), edges[:, 0], edges[:, 1], names)
        self.rise = live(scene, rise)

        # In the cube from -1 to 1 that is drawn, the boundary is normal·p + offset = 0.
        w = lift([fit.theta[1], 0.0, fit.theta[2]]) if self.flat_data else fit.theta[1:]
        centre, half = self.centre.copy(), self.half.copy()
        if u := fit.experiment.feature_map.variable:  # the floor shows x, but the weights are u's
            floor = slice(fit.points.inputs)
            centre[floor], half[floor] = (centre[floor] - u.centre) / u.spread, half[floor] / u.spread
        self.normal, self.offset = w * half, fit.theta[0] - fit.loss.threshold + w @ centre

    def in_cube(self, at: LiveArray) -> LiveArray:
        """Where positions (k, 2) of data space stand in the cube, once they have risen."""
        raised = np.concatenate([at, self.height.value(at)[:, None]], axis=1)
        cube: Array = (raised - self.centre) / self.half
        return cube

    def seen(self, cube: LiveArray, rise: Array | float | None = None) -> LiveArray:
        """Positions (k, 3) of the cube in the panel, as far up as they are now."""
        shrink = lift([1.0, 1.0, self.rise if rise is None else rise])
        return self.space.flat(self.centre + self.half * ((lift(cube) + 1) * shrink - 1))

    @property
    def plane(self) -> LiveArray:
        """The corners (k, 3) of the part of the boundary that lies in the cube."""
        foot, axes = plane_frame(self.offset, self.normal)
        walls = [np.concatenate([s * axes.T, 1 + s * foot[:, None]], axis=1) for s in (1, -1)]
        corners: Array = foot + region(np.concatenate(walls), False, np.array([-2, 2, -2, 2])) @ axes
        return corners

    def sheet(self) -> list[Mark]:
        """Data space itself, bent by the feature, and the curve in which the plane cuts it."""
        steps = np.linspace(-1, 1, SIDE)
        floor = np.stack(np.meshgrid(steps, steps * (not self.flat_data)), axis=-1).reshape(-1, 2)
        grid = self.in_cube(self.centre[:2] + self.half[:2] * floor)
        inside = np.abs(grid[:, 2]) <= 1 + 1e-9
        shown = np.where(inside[:, None], grid, np.nan).reshape(SIDE, SIDE, 3)
        threads = shown[:1] if self.flat_data else np.vstack([shown[::4], shown.swapaxes(0, 1)[::4]])
        mesh = np.pad(threads, [(0, 0), (0, 1), (0, 0)], constant_values=np.nan).reshape(-1, 3)
        drawn: list[Mark] = [
            marks.Path(
                self.seen(mesh), color="muted", opacity=0.45, width=1, legend="Data space, lifted"
            )
        ]
        faces = triangles(SIDE)
        if len(faces := faces[inside[faces].all(axis=1)]):
            ends = zero_crossings(lift(grid), grid @ self.normal + self.offset, lift(faces))
            drawn.append(
                marks.Segments(
                    self.seen(ends[0]), self.seen(ends[1]), color="accent", width=2, legend="Boundary"
                )
            )
        return drawn

    def panel(self) -> Block:
        """The points behind the plane are drawn first, so that it veils them."""
        fit, space = self.fit, self.space
        cube = self.in_cube(fit.flat_at)
        at, outline = self.seen(cube), self.seen(self.plane)
        towards_eye = space.towards_eye * lift([self.rise, self.rise, 1.0])
        behind = (cube @ self.normal + self.offset) * (towards_eye @ self.normal) < 0
        *rings, dots, lit = examples(fit, at, fit.wrong & fit.still_fitted if fit.fitted else None)
        stems = marks.Segments(self.seen(cube, 0.0), at, color=fit.t, opacity=0.3, width=1)
        drawn = [
            *self.sheet(),
            stems if len(fit.points) <= MOST_STEMS else None,
            replace(dots, where=behind),
            marks.Area(
                outline, color="accent", opacity=0.2 * self.rise, legend="Plane of the boundary"
            ),
            marks.Path(np.concatenate([outline, outline[:1]]), color="accent", opacity=0.6 * self.rise),
            *rings,
            replace(dots, where=~behind),
            lit,
        ]
        heading = np.arctan2(self.normal[1], self.normal[0]) * (180 / np.pi)
        edge_on: Changes = {YAW: np.rint(heading % 180 * 10) / 10, PITCH: 0}
        tools = [
            Button(
                "Flatten",
                {self.rise_setting: 0},
                name="flatten",
                glide=RISE_SECONDS,
                enabled=self.rise > 0,
                help="Lower the points to the floor, which is data space.",
            ),
            Button(
                "Lift",
                {self.rise_setting: 1},
                name="raise",
                glide=RISE_SECONDS,
                enabled=self.rise < 1,
                help="Raise each point to the height of its extra feature.",
            ),
            Button(
                "Edge on",
                edge_on,
                name="edge",
                glide=1,
                enabled=fit.fitted,
                help="Look along the plane, so that it becomes a line.",
            ),
            Button(
                "From above",
                {YAW: 0, PITCH: 90},
                name="above",
                glide=1,
                help="Look straight down, to see data space again.",
            ),
        ]
        return space.panel(
            "lift", drawn, title="Feature space", tools=tools, caption=self.caption, grow=1.3, width=19
        )

    @property
    def caption(self) -> Caption:
        """What the picture shows at this rise."""
        risen: Words = [
            f"Each point is lifted to the height {self.height.title}. Here the ",
            Toned("accent", "boundary"),
            " is a flat plane.",
            (" With one input, the depth of the box has no meaning." if self.flat_data else ""),
        ]
        rising = f"The points start on the floor. Each one rises to the height {self.height.title}."
        question = "What does the purple curve look like from above?" if not self.flat_data else ""
        return Caption(
            either(self.rise >= 1, rising, risen), either(self.rise >= 1, "", question), _HELP
        )

    @property
    def probes(self) -> dict[str, Array]:
        """The points in the panel, and the plane's corners in feature space, for browser tests."""
        at = self.seen(self.in_cube(self.fit.flat_at))
        return {"lifted": at, "plane": self.centre + self.half * self.plane, "rise": self.rise}
