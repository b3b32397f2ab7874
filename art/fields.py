"""Signed distance fields, which are negative inside a shape. They melt together like clay."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Array = NDArray[Any]
# Takes N points and gives N distances.
Field = Callable[[Array], Array]


def vec(x: float, y: float, z: float) -> Array:
    return np.array([x, y, z], dtype=float)


def length(vectors: Array) -> Array:
    return np.asarray(np.sqrt(np.einsum("...i,...i", vectors, vectors)))


def unit(vectors: Array) -> Array:
    return np.asarray(vectors / np.maximum(length(vectors), 1e-12)[..., None])


def ramp(low: ArrayLike, high: ArrayLike, value: ArrayLike) -> Array:
    """Eases from 0 at `low` to 1 at `high`, which may be the smaller."""
    share = np.clip(np.subtract(value, low) / np.subtract(high, low), 0, 1)
    return np.asarray(share * share * (3 - 2 * share))


def folded(points: Array) -> Array:
    """The points, with those on the right mirrored onto the left."""
    return np.column_stack([np.abs(points[:, 0]), points[:, 1:]])


def ball(centre: Array, radius: float) -> Field:
    return lambda points: length(points - centre) - radius


def egg(centre: Array, radii: Array) -> Field:
    def distance(points: Array) -> Array:
        scaled = (points - centre + 1e-9) / radii
        size = length(scaled)
        return np.asarray(size * (size - 1) / length(scaled / radii))

    return distance


def box(centre: Array, half: Array, rounding: float) -> Field:
    def distance(points: Array) -> Array:
        beyond = np.abs(points - centre) - half + rounding
        inside = np.minimum(beyond.max(axis=1), 0)
        return np.asarray(length(np.maximum(beyond, 0)) + inside - rounding)

    return distance


def limb(start: Array, start_radius: float, end: Array, end_radius: float) -> Field:
    def distance(points: Array) -> Array:
        along = end - start
        share = np.clip((points - start) @ along / (along @ along), 0, 1)
        radius = start_radius + (end_radius - start_radius) * share
        return np.asarray(length(points - start - share[:, None] * along) - radius)

    return distance


def smooth_min(first: Array, second: Array, fillet: float) -> Array:
    overlap = np.maximum(fillet - np.abs(first - second), 0) / fillet
    return np.asarray(np.minimum(first, second) - overlap**2 * fillet / 4)


def smooth_max(first: Array, second: Array, fillet: float) -> Array:
    return -smooth_min(-first, -second, fillet)


def melt(fillet: float, *fields: Field) -> Field:
    def distance(points: Array) -> Array:
        nearest = fields[0](points)
        for field in fields[1:]:
            nearest = smooth_min(nearest, field(points), fillet)
        return nearest

    return distance


def carve(field: Field, hole: Field, fillet: float) -> Field:
    return lambda points: smooth_max(field(points), -hole(points), fillet)


def on_both_sides(field: Field) -> Field:
    return lambda points: field(folded(points))


def gradient(field: Field, points: Array, step: float = 0.0005) -> Array:
    slopes = [field(points + axis) - field(points - axis) for axis in np.eye(3) * step]
    return np.asarray(np.column_stack(slopes) / (2 * step))


def openness(field: Field, points: Array, normals: Array) -> Array:
    """1 where the skin is in the open, and less in its creases."""
    reaches = (0.004, 0.009, 0.018, 0.032)
    free = [np.clip(field(points + normals * reach) / reach, 0, 1) for reach in reaches]
    return np.asarray(np.mean(free, axis=0))
