"""Triangle surfaces, from distance fields and from grids of points."""

from dataclasses import dataclass

import fast_simplification
import numpy as np
from scipy import ndimage, sparse
from skimage.measure import marching_cubes

from .fields import Array, Field, gradient, length, unit, vec


@dataclass
class Surface:
    points: Array
    normals: Array
    faces: Array

    def mirrored(self) -> "Surface":
        flip = vec(-1, 1, 1)
        return Surface(self.points * flip, self.normals * flip, self.faces[:, ::-1])

    def averaging(self) -> sparse.csr_array:
        """A matrix that replaces each vertex's value with the mean of its neighbours'."""
        starts, ends = self.faces.ravel(), np.roll(self.faces, 1, axis=1).ravel()
        counts = np.bincount(starts, minlength=len(self.points))
        return sparse.csr_array((1 / counts[starts], (starts, ends)), shape=(len(counts),) * 2)


def skin_over(field: Field, low: Array, high: Array, triangles: int, cell: float) -> Surface:
    """The surface of a field that lies within the box from `low` to `high`."""
    points, faces, _, _ = marching_cubes(_sample(field, low, high, cell), 0)
    # It stops at a fixed error, so shrinking the mesh lets it go further.
    shrink = 1.0
    while len(faces) > triangles and shrink > 1e-6:
        points, faces = fast_simplification.simplify(
            points.astype(float) * shrink, faces, target_count=triangles, agg=4
        )
        points, shrink = points / shrink, shrink / 2
    surface = Surface(points * cell + low, points, faces)
    # Simplifying leaves slivers, which crease when they bend. Sliding along the skin evens them.
    averaging = surface.averaging()
    for _ in range(3):
        normals = unit(gradient(field, surface.points))
        pull = averaging @ surface.points - surface.points
        off_skin = np.sum(pull * normals, axis=1)
        flatness = np.clip(1 - np.abs(off_skin) / 0.0012, 0, 1)[:, None]
        surface.points += 0.5 * flatness * (pull - normals * off_skin[:, None])
        surface.points -= normals * np.clip(field(surface.points), -cell, cell)[:, None]
    surface.normals = unit(gradient(field, surface.points, 0.001))
    return surface


def _sample(field: Field, low: Array, high: Array, cell: float) -> Array:
    """Samples coarsely, then finely where the surface may be."""
    stride = 4
    counts = np.ceil((high - low) / (cell * stride)).astype(int) + 1
    coarse = np.indices(counts).reshape(3, -1).T * cell * stride + low
    values = field(coarse).reshape(counts).astype(np.float32)
    zoom = ((counts - 1) * stride + 1) / counts
    fine = np.asarray(ndimage.zoom(values, zoom, order=1))
    near = np.abs(fine) < cell * stride * 1.1
    fine[near] = field(np.argwhere(near) * cell + low)
    return fine


def sheet(grid: Array) -> Surface:
    """Joins rows of points. It faces the cross product of a step down the rows and one along."""
    index = np.arange(grid.shape[0] * grid.shape[1]).reshape(grid.shape[:2])
    a, b, c, d = index[:-1, :-1], index[1:, :-1], index[1:, 1:], index[:-1, 1:]
    faces = np.stack([a, b, c, a, c, d], axis=-1).reshape(-1, 3)
    # Welding closes seams and poles.
    points, welded = np.unique(grid.reshape(-1, 3).round(6) + 0.0, axis=0, return_inverse=True)
    faces = welded.ravel()[faces]
    corners = points[faces]
    areas = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    kept = length(areas) > 1e-12
    normals = np.zeros_like(points)
    np.add.at(normals, faces[kept].ravel(), np.repeat(unit(areas[kept]), 3, axis=0))
    return Surface(points, unit(normals), faces[kept])


def tube(path: Array, radii: Array, sides: int) -> Surface:
    """A tube along a path, with a rounded far end."""
    tip = unit(path[-1] - path[-2]) * radii[-1]
    path = np.vstack([path, path[-1] + 0.7 * tip, path[-1] + tip])
    radii = np.append(radii, [0.65 * radii[-1], 0])
    along = unit(np.gradient(path, axis=0))
    across = unit(np.cross(along, np.eye(3)[np.argmin(np.abs(along).max(axis=0))]))
    angles = np.linspace(0, 2 * np.pi, sides + 1)[None, :, None]
    rings = across[:, None] * np.cos(angles) - np.cross(along, across)[:, None] * np.sin(angles)
    return sheet(path[:, None] + rings * radii[:, None, None])


def lathe(profile: list[tuple[float, float]], sides: int) -> Surface:
    """Turns an outline about the Y axis. Its (radius, height) pairs go down the outside."""
    radii, heights = np.array(profile).T[..., None]
    angles = np.linspace(0, 2 * np.pi, sides + 1)
    rings = [radii * np.sin(angles), heights * np.ones_like(angles), radii * np.cos(angles)]
    return sheet(np.stack(rings, axis=-1))


def curve(start: Array, bend: Array, end: Array, count: int) -> Array:
    """Points on a curve that is drawn towards `bend`."""
    share = np.linspace(0, 1, count)[:, None]
    return np.asarray((1 - share) ** 2 * start + 2 * share * (1 - share) * bend + share**2 * end)


def globe(centre: Array, radius: float, rows: int, columns: int, extent: float = np.pi) -> Surface:
    """A sphere, from its pole at +Z to this angle from it."""
    down, round_ = np.meshgrid(
        np.linspace(0, extent, rows + 1), np.linspace(0, 2 * np.pi, columns + 1), indexing="ij"
    )
    ring = np.sin(down)
    directions = np.stack([ring * np.cos(round_), ring * np.sin(round_), np.cos(down)], axis=-1)
    surface = sheet(centre + radius * directions)
    surface.normals = unit(surface.points - centre)
    return surface
