"""The eyeballs, and the lids that slide over them."""

import numpy as np
from scipy.spatial.transform import Rotation

from ..atlas import Paint, Piece
from ..fields import Array, length, ramp, unit, vec
from ..surface import globe, sheet
from .rig import at

RADIUS = 0.034
CENTRE = at("eye.L")
# The opening faces outwards, and so does the iris, by less.
OPENING = Rotation.from_euler("YX", (27, -6), degrees=True)
IRIS = Rotation.from_euler("YX", (17, -4), degrees=True)
OPENING_DEG = 51
# The left lids turn about this.
HINGE = Rotation.from_euler("YZ", (27, -8), degrees=True)


def socket(points: Array) -> Array:
    """The cone that opens the skin in front of the left eye."""
    offset = points - CENTRE
    off_axis = np.arccos(np.clip(unit(offset) @ OPENING.apply(vec(0, 0, 1)), -1, 1))
    cone = (off_axis - np.radians(OPENING_DEG)) * length(offset)
    shell = np.abs(length(offset) - RADIUS - 0.008) - 0.013
    return np.asarray(np.maximum(cone, shell))


def pieces() -> list[Piece]:
    eyeball = globe(vec(0, 0, 0), RADIUS, 9, 22, np.radians(105))
    eyeball.points, eyeball.normals = IRIS.apply(eyeball.points), IRIS.apply(eyeball.normals)
    eyeball.points += CENTRE
    eye = Piece(eyeball, _paint_eye, {"eye.L": np.ones(len(eyeball.points))}, detail=2.0)
    left = [eye, _lid("lid_upper.L", 1), _lid("lid_lower.L", -1)]
    return [piece for one in left for piece in one.and_mirrored()]


def _paint_eye(points: Array, _: Array) -> Paint:
    x, y, z = IRIS.inv().apply(unit(points - CENTRE)).T
    angle = np.degrees(np.arccos(np.clip(z, -1, 1)))
    fibres = 0.5 + 0.5 * np.sin(np.arctan2(y, x) * 19) * np.sin(np.arctan2(y, x) * 7)
    return (
        Paint(points, "iris")
        .cover("iris_glow", ramp(0.05, -0.5, y) * (0.8 + 0.2 * fibres))
        .cover("pupil", 0.75 * ramp(-0.05, 0.55, y))
        .cover("pupil", ramp(28.5, 27, angle))
        .cover("pupil", 0.92 * ramp(37, 41, angle))
        .cover("white", ramp(41.5, 43, angle))
    )


def _lid(joint: str, upwards: int) -> Piece:
    """A wedge of a sphere, with its rim across the middle of the eye."""
    # Degrees back from the rim, and height off the eyeball.
    profile = np.array(
        [(0, -0.001), (-1, 0.0016), (4, 0.0026), (12, 0.002), (30, 0.0016)]
        + [(back, 0.0016) for back in (50, 72, 94, 116)]
    )
    back, radius = np.radians(profile[:, :1]), RADIUS + profile[:, 1:]
    across = np.radians(np.linspace(-84, 84, 13))[None] * upwards
    local = np.stack(
        [
            radius * np.sin(across),
            radius * np.cos(across) * np.sin(back) * upwards,
            radius * np.cos(across) * np.cos(back),
        ],
        axis=-1,
    )
    grid = HINGE.apply(local.reshape(-1, 3)).reshape(local.shape)
    surface = sheet(CENTRE + grid[:, ::-1])

    def paint(points: Array, _: Array) -> Paint:
        from_rim = HINGE.inv().apply(points - CENTRE)[:, 1] * upwards
        lash = ramp(0.0058, 0.0048, from_rim) if upwards > 0 else ramp(0.0012, 0.0004, from_rim)
        x, y, z = HINGE.inv().apply(unit(points - CENTRE)).T
        sideways, down = np.degrees(np.arcsin(x)), np.degrees(np.arctan2(-y, z))
        off_arch = np.abs(down - 42 - 27 * (sideways / 40) ** 2)
        width = (6.5 + np.abs(sideways) / 14) * ramp(44, 34, np.abs(sideways)) * (upwards < 0)
        arch = ramp(0, 1.2, width - off_arch)
        return Paint(points, "coat").cover("lash", np.maximum(lash, arch))

    return Piece(surface, paint, {joint: np.ones(len(surface.points))}, detail=1.5)
