"""The egg and its nest. The origin is where the egg stands."""

from pathlib import Path

import numpy as np
from scipy.spatial import KDTree

from .atlas import Paint, Painter, Piece, plain
from .fields import Array, ball, egg, length, melt, ramp, smooth_max, unit, vec
from .props import write_pieces
from .surface import globe, skin_over, tube

HEIGHT, RADIUS = 0.2, 0.076
MIDDLE = vec(0, 0.09, 0)
# The lid parts from the rest at about this height.
SEAM = 0.118
# How far round the seam the crack has run at each stage, in radians from the front.
CRACKS = (0, 0.55, 1.3, 3.2)
PALETTE = {
    "shell": "#fff3dc",
    "tint": "#ffdcb0",
    "spot": "#5cc9b4",
    "fleck": "#f59a6b",
    "crack": "#4a2a1c",
    "glow": "#ffc640",
    "twig": "#a9713d",
    "straw": "#e3b765",
    "shade": "#74482a",
    "cloud": "#ffffff",
    "mist": "#d3d6f7",
}


def write(path: Path) -> None:
    """The nest, the lid that flies off, and then the egg at each stage of cracking."""
    shell = globe(vec(0, 0, 0), 1, 28, 36)
    shell.points, shell.normals = _stretch(shell.points), _normals(shell.points)
    eggs = {f"egg{n}": [Piece(shell, _painter(reach))] for n, reach in enumerate(CRACKS)}
    write_pieces(path, {"nest": _nest(), "lid": [_lid()]} | eggs, PALETTE, 512)


def _stretch(directions: Array) -> Array:
    """An egg is a sphere whose top half is drawn out."""
    tall = np.where(directions[:, 1] > 0, HEIGHT - MIDDLE[1], MIDDLE[1])
    return np.asarray(
        MIDDLE + directions * RADIUS + np.outer(directions[:, 1] * (tall - RADIUS), (0, 1, 0))
    )


def _normals(directions: Array) -> Array:
    tall = np.where(directions[:, 1] > 0, HEIGHT - MIDDLE[1], MIDDLE[1])
    return unit(directions * np.column_stack([tall, np.full_like(tall, RADIUS), tall]))


def _above_seam(points: Array) -> Array:
    angle = np.arctan2(points[:, 0], points[:, 2])
    zigzag = np.arcsin(np.sin(8 * angle + 0.9 * np.sin(3 * angle)))
    return np.asarray(points[:, 1] - SEAM - 0.007 * zigzag - 0.005 * np.sin(2 * angle))


def _painter(reach: float) -> Painter:
    generator = np.random.default_rng(2)
    seeds = [_stretch(unit(vec(0.4, 0.7, 1)[None]))[0]]
    for candidate in _stretch(unit(generator.normal(size=(900, 3)))):
        if length(np.array(seeds) - candidate).min() > 0.034:
            seeds.append(candidate)
    radii = generator.uniform(0.004, 0.0155, len(seeds))

    def paint(points: Array, _: Array) -> Paint:
        gaps, nearest = KDTree(seeds).query(points)
        spots = ramp(radii[nearest] + 0.0007, radii[nearest] - 0.0007, gaps)
        angle = np.abs(np.arctan2(points[:, 0], points[:, 2]))
        width = (0.002 + 0.0008 * reach) * ramp(reach + 1e-3, 0.5 * reach, angle) * (reach > 0)
        off_seam = np.abs(_above_seam(points))
        return (
            Paint(points, "shell")
            .cover("tint", 0.8 * ramp(0.12, 0.01, points[:, 1]))
            .cover("spot", spots * (radii[nearest] > 0.007))
            .cover("fleck", spots * (radii[nearest] <= 0.007))
            .cover("crack", ramp(0, 0.0008, width - off_seam))
            .cover("glow", ramp(0.002, 0.0028, width - off_seam))
        )

    return paint


def _lid() -> Piece:
    whole = egg(MIDDLE, vec(RADIUS, HEIGHT - MIDDLE[1], RADIUS))

    def shell(points: Array) -> Array:
        return smooth_max(np.abs(whole(points) + 0.003) - 0.003, -_above_seam(points), 0.001)

    corners = vec(-0.09, 0.085, -0.09), vec(0.09, 0.21, 0.09)
    return Piece(skin_over(shell, *corners, 1400, 0.0012), _painter(0))


def _nest() -> list[Piece]:
    """It floats on a cloud, as there may be no table within the player's reach."""
    generator = np.random.default_rng(5)
    puffs = [
        ball(vec(0.125 * np.cos(turn), -0.05, 0.125 * np.sin(turn)), generator.uniform(0.04, 0.054))
        for turn in np.linspace(0, 2 * np.pi, 10)[1:]
    ]
    cloud = melt(0.012, egg(vec(0, -0.06, 0), vec(0.14, 0.052, 0.14)), *puffs)
    bed = egg(vec(0, -0.014, 0), vec(0.125, 0.02, 0.125))
    corners = vec(-0.2, -0.13, -0.2), vec(0.2, 0.03, 0.2)
    pieces = [
        Piece(
            skin_over(cloud, *corners, 1500, 0.003),
            lambda points, normals: Paint(points, "cloud").cover(
                "mist", ramp(0.5, -0.9, normals[:, 1])
            ),
            detail=0.4,
        ),
        Piece(
            skin_over(bed, *corners, 200, 0.003),
            lambda points, _: Paint(points, "straw").cover(
                "shade", 0.6 * ramp(0.04, 0.125, length(points))
            ),
            detail=0.4,
        ),
    ]
    return pieces + twigs(generator, 34, (0.098, 0.14), (-0.008, 0.028))


def twigs(
    generator: np.random.Generator, count: int, out: tuple[float, float], up: tuple[float, float]
) -> list[Piece]:
    """Woven into a ring, between these radii and these heights."""
    pieces = []
    for index in range(count):
        turns = 2.4 * index + np.linspace(0, generator.uniform(1.3, 1.9), 8)
        (inner, outer), (low, high) = generator.uniform(*out, 2), generator.uniform(*up, 2)
        radii, heights = np.linspace(inner, outer, 8), np.linspace(low, high, 8)
        path = np.column_stack([radii * np.cos(turns), heights, radii * np.sin(turns)])
        twig = tube(path, 0.0062 * np.array([0, 0.9, 1, 1, 1, 0.9, 0.8, 0.6]), 5)
        pieces.append(Piece(twig, plain(("twig", "straw", "twig", "shade")[index % 4]), detail=0.3))
    return pieces
