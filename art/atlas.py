"""Joins painted pieces into one mesh, and bakes their paint into textures."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
import xatlas
from numpy.typing import ArrayLike
from PIL import Image, ImageColor
from scipy import ndimage

from .fields import Array, folded, ramp, unit
from .surface import Surface

# They go in the red and the blue of the roughness map, which are otherwise unused.
MARKINGS = ("stripes", "blaze")


class Paint:
    """How much of each named pigment lies at each of some points. A palette gives the colours."""

    def __init__(self, points: Array, pigment: str) -> None:
        self.amounts: dict[str, Array] = {pigment: np.ones(len(points))}
        # Markings that the game may lay over the paint, by their name in MARKINGS.
        self.markings: dict[str, Array] = {}

    def cover(self, pigment: str, share: ArrayLike) -> "Paint":
        self.amounts = {name: old * np.subtract(1, share) for name, old in self.amounts.items()}
        blank = np.zeros_like(next(iter(self.amounts.values())))
        self.amounts[pigment] = np.add(self.amounts.get(pigment, blank), share)
        return self


# Takes points on a surface and their normals.
Painter = Callable[[Array, Array], Paint]
# The share of each named joint in each vertex.
Weights = dict[str, Array]


def plain(pigment: str) -> Painter:
    return lambda points, _: Paint(points, pigment)


def patterned(ground: str, pigment: str, pattern: Callable[[Array], Array]) -> Painter:
    """`pigment` lies wherever the pattern is above zero."""
    return lambda points, _: Paint(points, ground).cover(pigment, ramp(-0.1, 0.1, pattern(points)))


@dataclass
class Piece:
    surface: Surface
    painter: Painter
    weights: Weights = field(default_factory=dict)
    # Its share of the texture grows with the square of this.
    detail: float = 1.0

    def and_mirrored(self) -> list["Piece"]:
        """This piece of the left side, and its twin on the right."""
        twin = Piece(
            self.surface.mirrored(),
            lambda points, normals: self.painter(folded(points), normals * (-1, 1, 1)),
            {joint.replace(".L", ".R"): share for joint, share in self.weights.items()},
            self.detail,
        )
        return [self, twin]


class Atlas:
    def __init__(self, pieces: list[Piece], size: int) -> None:
        self.size = size
        charts = _unwrap(pieces, size)
        starts = np.cumsum([0] + [len(source) for source, _, _ in charts])
        cut = [(piece, source) for piece, (source, _, _) in zip(pieces, charts, strict=True)]
        self.surface = Surface(
            np.vstack([piece.surface.points[source] for piece, source in cut]),
            np.vstack([piece.surface.normals[source] for piece, source in cut]),
            np.vstack([chart[1] + start for chart, start in zip(charts, starts, strict=False)]),
        )
        self.uvs = np.vstack([uvs for _, _, uvs in charts])
        # Where each piece's vertices begin, and where the last one's end.
        self.starts = starts
        self.weights: Weights = {}
        for (piece, source), start in zip(cut, starts, strict=False):
            for joint, share in piece.weights.items():
                column = self.weights.setdefault(joint, np.zeros(starts[-1]))
                column[start : start + len(source)] = share[source]
        self._amounts = self._bake(pieces, starts)
        self._markings = [self._amounts.pop(name, np.zeros((size, size))) for name in MARKINGS]

    def colours(self, palette: dict[str, str]) -> Image.Image:
        linear = sum(
            amount[..., None] * (np.array(ImageColor.getrgb(palette[pigment])) / 255) ** 2.2
            for pigment, amount in self._amounts.items()
        )
        return _image(np.asarray(linear) ** (1 / 2.2))

    def roughness(self, usual: float, exceptions: dict[str, float]) -> Image.Image:
        """In the green channel, as glTF has it."""
        green = sum(amount * exceptions.get(name, usual) for name, amount in self._amounts.items())
        return _image(np.dstack([self._markings[0], green, self._markings[1]])).reduce(2)

    def _bake(self, pieces: list[Piece], starts: Array) -> dict[str, Array]:
        faces, blends = _rasterise(self.uvs[self.surface.faces] * self.size, self.size)
        covered = faces >= 0
        corners, blends = self.surface.faces[faces[covered]], blends[covered][..., None]
        points = np.sum(self.surface.points[corners] * blends, axis=1)
        normals = unit(np.sum(self.surface.normals[corners] * blends, axis=1))
        owners = np.searchsorted(starts, corners[:, 0], side="right") - 1
        amounts: dict[str, Array] = {}
        for index, piece in enumerate(pieces):
            own = owners == index
            paint = piece.painter(points[own], normals[own])
            for pigment, amount in (paint.amounts | paint.markings).items():
                amounts.setdefault(pigment, np.zeros(len(points)))[own] = amount
        # Each bare texel copies the nearest painted one, so that filtering shows no seams.
        _, nearest = ndimage.distance_transform_edt(~covered, return_indices=True)
        source = (np.cumsum(covered) - 1).reshape(covered.shape)[tuple(nearest)]
        return {pigment: amount[source] for pigment, amount in amounts.items()}


def _unwrap(pieces: list[Piece], size: int) -> list[tuple[Array, Array, Array]]:
    """For each piece: the old vertex of each new one, the new faces, and the UVs."""
    atlas, packing = xatlas.Atlas(), xatlas.PackOptions()
    for piece in pieces:
        # In centimetres, as xatlas takes tiny triangles to be degenerate.
        atlas.add_mesh(piece.surface.points * 100 * piece.detail, piece.surface.faces)
    packing.padding = size // 200
    charting = xatlas.ChartOptions()
    charting.max_cost = 6
    atlas.generate(charting, packing)
    return [atlas[index] for index in range(len(pieces))]


def _rasterise(triangles: Array, size: int) -> tuple[Array, Array]:
    """Each texel's triangle, or -1, and the share of that triangle's corners in it."""
    faces, blends = np.full((size, size), -1), np.zeros((size, size, 3))
    for index, corners in enumerate(triangles):
        # A triangle that is smaller than a texel would otherwise take a neighbour's paint.
        column, row = np.minimum(corners.mean(axis=0), size - 1).astype(int)
        if faces[row, column] < 0:
            faces[row, column], blends[row, column] = index, 1 / 3
        frame = np.vstack([corners.T, np.ones(3)])
        if abs(np.linalg.det(frame)) < 1e-6:
            continue
        low, high = np.floor(corners.min(axis=0)), np.minimum(np.ceil(corners.max(axis=0)), size)
        x, y = np.mgrid[int(low[0]) : int(high[0]), int(low[1]) : int(high[1])].reshape(2, -1)
        shares = np.linalg.solve(frame, np.vstack([x + 0.5, y + 0.5, np.ones(len(x))])).T
        inside = shares.min(axis=1) >= -1e-6
        faces[y[inside], x[inside]], blends[y[inside], x[inside]] = index, shares[inside]
    return faces, blends


def _image(channels: Array) -> Image.Image:
    return Image.fromarray(np.round(np.clip(channels, 0, 1) * 255).astype(np.uint8))
