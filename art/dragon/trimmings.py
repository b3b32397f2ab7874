"""The small parts that grow from the skin: horns, ears, spines, tail fin, tongue and teeth."""

import numpy as np
from scipy.spatial.transform import Rotation

from ..atlas import Paint, Painter, Piece, Weights
from ..fields import Array, Field, carve, egg, gradient, length, limb, melt, ramp, unit, vec
from ..surface import Surface, curve, skin_over, tube
from .body import SOLID
from .rig import TAIL_TIP, at

# Roughly where each spine stands, as height and depth, and how tall it is.
SPINES = [
    (0.338, 0.104, 0.017),
    (0.335, 0.064, 0.023),
    (0.313, 0.026, 0.021),
    (0.274, 0.004, 0.017),
    (0.19, -0.034, 0.021),
    (0.182, -0.07, 0.025),
    (0.162, -0.108, 0.023),
    (0.142, -0.147, 0.02),
    (0.13, -0.186, 0.017),
    (0.12, -0.223, 0.0145),
    (0.113, -0.258, 0.012),
]


def pieces(skin: Surface, weights: Weights) -> list[Piece]:
    paired = [_horn(), _ear(), _fang()]
    spines = [_spine(vec(0, y, z), height, skin, weights) for y, z, height in SPINES]
    return [*(piece for one in paired for piece in one.and_mirrored()), *spines, _fin(), _tongue()]


def _on(joint: str, surface: Surface, painter: Painter, detail: float = 0.8) -> Piece:
    return Piece(surface, painter, {joint: np.ones(len(surface.points))}, detail)


def _small(field: Field, centre: Array, reach: float, triangles: int) -> Surface:
    return skin_over(field, centre - reach, centre + reach, triangles, reach / 40)


def _flattened(field: Field, axis: int, factor: float) -> Field:
    stretch = np.where(np.arange(3) == axis, factor, 1)
    return lambda points: field(points * stretch) / factor


def _horn() -> Piece:
    root = at("horn.L")
    path = curve(root, root + vec(0.014, 0.036, -0.004), root + vec(0.016, 0.055, -0.034), 8)
    radii = 0.0042 + 0.0128 * np.linspace(1, 0, 8) ** 0.75

    def paint(points: Array, _: Array) -> Paint:
        out = length(points - root)
        rings = ramp(0.6, 1, np.sin(out * 520)) * ramp(0.056, 0.04, out)
        return Paint(points, "horn").cover("horn_dark", 0.7 * ramp(0.045, 0.01, out) + 0.25 * rings)

    return _on("horn.L", tube(path, radii, 11), paint)


def _ear() -> Piece:
    """A cupped leaf, modelled along +X and facing +Z."""
    placing = Rotation.from_euler("YZ", (28, 24), degrees=True)
    leaf = melt(
        0.012,
        egg(vec(0.024, 0, 0), vec(0.031, 0.0195, 0.008)),
        limb(vec(0.03, 0, 0), 0.005, vec(0.06, 0.004, -0.002), 0.003),
    )
    cup = egg(vec(0.028, 0, 0.0095), vec(0.025, 0.0135, 0.008))

    def local(points: Array) -> Array:
        return np.asarray(placing.inv().apply(points - at("ear.L")))

    def paint(points: Array, _: Array) -> Paint:
        return Paint(points, "coat").cover("accent", ramp(0.0022, 0.0008, cup(local(points))))

    cupped = carve(leaf, cup, 0.003)
    middle = at("ear.L") + placing.apply(vec(0.028, 0, 0))
    return _on("ear.L", _small(lambda points: cupped(local(points)), middle, 0.045, 220), paint)


def _spine(near: Array, height: float, skin: Surface, weights: Weights) -> Piece:
    base = near[None]
    for _ in range(3):
        base = base - unit(gradient(SOLID, base)) * SOLID(base)[:, None]
    root, out = base[0], unit(gradient(SOLID, base))[0]
    tip = root + height * (0.8 * out + 0.25 * vec(0, out[2], -out[1]))
    plate = _flattened(limb(root - 0.2 * height * out, 0.72 * height, tip, 0.2 * height), 0, 2)
    surface = _small(plate, root, 1.5 * height, 76)
    under = length(surface.points[:, None] - skin.points).argmin(axis=1)

    def paint(points: Array, _: Array) -> Paint:
        return Paint(points, "accent").cover("accent_light", ramp(0, 1.3 * height, SOLID(points)))

    return Piece(surface, paint, {joint: share[under] for joint, share in weights.items()}, 0.6)


def _fin() -> Piece:
    """A heart, with its point trailing."""
    point = vec(0, 0, -0.042)
    lobes = [limb(vec(side * 0.0145, 0, 0), 0.0175, point, 0.004) for side in (-1, 1)]
    heart = _flattened(melt(0.004, *lobes), 1, 2.1)
    surface = _small(lambda points: heart(points - TAIL_TIP), TAIL_TIP, 0.056, 220)

    def paint(points: Array, _: Array) -> Paint:
        return Paint(points, "accent").cover(
            "accent_light", ramp(0.01, 0.055, length(points - TAIL_TIP))
        )

    return _on("tail6", surface, paint)


def _tongue() -> Piece:
    centre = vec(0, 0.197, 0.154)
    surface = _small(egg(centre, vec(0.021, 0.0068, 0.031)), centre, 0.04, 110)

    def paint(points: Array, _: Array) -> Paint:
        groove = ramp(0.003, 0, np.abs(points[:, 0]))
        return Paint(points, "tongue").cover(
            "mouth", np.maximum(0.35 * groove, ramp(0.15, 0.115, points[:, 2]))
        )

    return _on("tongue", surface, paint)


def _fang() -> Piece:
    root = vec(0.025, 0.21, 0.185)
    path = np.linspace(root, root + vec(0.001, -0.0105, 0.001), 3)
    surface = tube(path, np.array([0.0046, 0.004, 0.0018]), 7)
    return _on("head", surface, lambda points, _: Paint(points, "tooth"))
