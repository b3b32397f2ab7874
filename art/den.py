"""What the dragon builds round its hoard: one thing for each set. Each faces -Z."""

from collections.abc import Callable

import numpy as np

from .atlas import Paint, Piece, patterned, plain
from .fields import Array, ramp, vec
from .surface import Surface, curve, globe, lathe, sheet, tube


def _plain(surface: Surface, pigment: str) -> Piece:
    return Piece(surface, plain(pigment), detail=0.04)


def _pole(start: Array, end: Array, thickness: float, pigment: str) -> Piece:
    return _plain(tube(np.array([start, end]), np.full(2, thickness), 4), pigment)


def _bauble(centre: Array, radius: float, pigment: str) -> Piece:
    return _plain(globe(centre, radius, 3, 6), pigment)


def parasol() -> list[Piece]:
    """Over a little table."""
    shade = [(0, 0.37), (0.06, 0.35), (0.11, 0.305), (0.112, 0.285), (0, 0.335)]
    gores = patterned("pink", "cream", lambda at: 0.9 * np.sin(6 * np.arctan2(at[:, 0], at[:, 2])))
    cloth = lathe([(0, 0.15), (0.06, 0.15), (0.068, 0.115), (0, 0.14)], 10)
    return [
        Piece(lathe(shade, 12), gores, detail=0.4),
        _plain(cloth, "teal"),
        _pole(vec(0, 0, 0), vec(0, 0.375, 0), 0.006, "cream"),
    ]


def banner() -> list[Piece]:
    across, down = np.meshgrid(np.linspace(-1, 1, 5), np.linspace(0, 1, 4))
    drop = down * (0.17 + 0.04 * np.abs(across))
    grid = np.stack([0.062 * across, 0.42 - drop, 0.008 * np.sin(3 * across) * down - 0.014], -1)

    def crown(at: Array) -> Array:
        x, y = at[:, 0], at[:, 1] - 0.31
        points = 0.07 - 1.8 * np.abs((x + 0.0175) % 0.035 - 0.0175)
        return np.asarray(50 * np.minimum(0.04 - np.abs(x), np.minimum(y, points - y)))

    faces = [sheet(grid[:, ::-1]), sheet(grid + vec(0, 0, 0.003))]
    return [
        *[Piece(face, patterned("violet", "gold", crown), detail=0.7) for face in faces],
        _pole(vec(0, 0, 0), vec(0, 0.45, 0), 0.006, "gold"),
        _pole(vec(-0.07, 0.42, -0.01), vec(0.068, 0.42, -0.01), 0.005, "gold"),
        _bauble(vec(0, 0.465, 0), 0.016, "red"),
    ]


def apple_tree() -> list[Piece]:
    trunk = lathe([(0.013, 0.32), (0.016, 0.1), (0.032, 0)], 7)
    boughs = [(-0.05, 0.33, 0.065), (0.055, 0.34, 0.06), (0, 0.4, 0.07)]
    apples = [(-0.06, 0.31, -0.06), (0.06, 0.33, -0.058), (0, 0.41, -0.068)]
    return [
        _plain(trunk, "twig"),
        *[_plain(globe(vec(x, y, 0), radius, 5, 9), "leaf") for x, y, radius in boughs],
        *[_bauble(vec(*at), 0.014, "red") for at in apples],
    ]


def rainbow() -> list[Piece]:
    turns, round_ = np.meshgrid(np.linspace(0, np.pi, 15), np.linspace(0, 2 * np.pi, 5))
    out = 0.19 + 0.04 * np.cos(round_)
    grid = np.stack([out * np.cos(turns), 0.28 + out * np.sin(turns), 0.012 * np.sin(round_)], -1)

    def paint(points: Array, _: Array) -> Paint:
        bands, reach = Paint(points, "violet"), np.hypot(points[:, 0], points[:, 1] - 0.28)
        for band, pigment in enumerate(["blue", "leaf", "gold", "orange", "red"], 1):
            bands = bands.cover(pigment, ramp(-0.002, 0.002, reach - 0.15 - band * 0.08 / 6))
        return bands

    clouds = [globe(vec(x, 0.27, 0), 0.05, 4, 8) for x in (-0.19, 0.19)]
    for cloud in clouds:
        cloud.points = (cloud.points - vec(0, 0.27, 0)) * (1, 0.65, 0.7) + vec(0, 0.27, 0)
    return [
        Piece(sheet(grid.transpose(1, 0, 2)), paint, detail=0.6),
        *[_plain(it, "silver") for it in clouds],
    ]


def lighthouse() -> list[Piece]:
    bands = patterned("cream", "red", lambda at: 1.2 * np.sin(52 * at[:, 1]))
    return [
        Piece(lathe([(0.03, 0.34), (0.052, 0)], 10), bands, detail=0.36),
        _plain(lathe([(0, 0.35), (0.046, 0.352), (0.03, 0.335)], 10), "ink"),
        _plain(lathe([(0.025, 0.395), (0.025, 0.35)], 8), "bright_gold"),
        _plain(lathe([(0, 0.44), (0.04, 0.395), (0, 0.395)], 10), "red"),
    ]


def gramophone() -> list[Piece]:
    neck = curve(vec(0, 0.1, 0.035), vec(0, 0.23, 0.06), vec(0, 0.25, -0.03), 6)
    horn = tube(neck, np.array([0.007, 0.008, 0.011, 0.018, 0.032, 0.07]), 10)
    # A tube ends in a dome, and a horn in a hollow.
    beyond = horn.points[:, 2] < neck[-1, 2] - 0.025
    horn.points[beyond] = neck[-2] + 0.3 * (horn.points[beyond] - neck[-1]) * (1, 1, 0)
    cabinet = lathe([(0, 0.11), (0.065, 0.11), (0.068, 0.1), (0.06, 0.01), (0.07, 0)], 6)
    record = lathe([(0, 0.117), (0.052, 0.116), (0.052, 0.11)], 10)
    return [_plain(horn, "gold"), _plain(cabinet, "wood"), _plain(record, "ink")]


def gingerbread_house() -> list[Piece]:
    def icing(at: Array) -> Array:
        door = np.hypot(at[:, 0] / 0.022, at[:, 1] / 0.075)
        return np.asarray(np.where(at[:, 2] < 0, 9 * (1 - door), -1))

    drips = patterned(
        "pink",
        "cream",
        lambda at: np.sin(110 * at[:, 1] + np.sin(9 * np.arctan2(at[:, 0], at[:, 2]))),
    )
    roof = lathe([(0, 0.235), (0.04, 0.175), (0.085, 0.115), (0, 0.115)], 10)
    return [
        Piece(
            lathe([(0.06, 0.12), (0.062, 0)], 10), patterned("wood", "cream", icing), detail=0.36
        ),
        Piece(roof, drips, detail=0.36),
        _bauble(vec(0, 0.24, 0), 0.018, "red"),
    ]


def telescope() -> list[Piece]:
    pivot, way = vec(0, 0.15, 0), vec(0.8, 0.55, 0.25)
    legs = [vec(0.05 * np.sin(turn), 0, 0.05 * np.cos(turn)) for turn in (0, 2.1, 4.2)]
    barrel = pivot + np.outer([-0.07, 0.0, 0.001, 0.07], way)
    lens = pivot + np.outer([0.065, 0.09], way)
    return [
        _plain(tube(barrel[::-1], np.array([0.02, 0.018, 0.013, 0.009]), 8), "blue"),
        _plain(tube(lens, np.full(2, 0.023), 8), "gold"),
        *[_pole(leg, pivot, 0.005, "twig") for leg in legs],
    ]


MAKERS: list[Callable[[], list[Piece]]] = [parasol, banner, apple_tree, rainbow]
MAKERS += [lighthouse, gramophone, gingerbread_house, telescope]
