"""Paints the skin, and gives each colour variant's palette."""

from itertools import pairwise

import numpy as np
from scipy.spatial import KDTree

from ..atlas import Paint
from ..fields import Array, folded, length, limb, openness, ramp, vec
from . import body
from .eyes import CENTRE as EYE
from .eyes import RADIUS as EYE_RADIUS
from .rig import TAIL_TIP

_SHARED = {
    "belly": "#fff0c2",
    "belly_line": "#e5bd7e",
    "horn": "#fff5dc",
    "horn_dark": "#dcb27c",
    "tooth": "#ffffff",
    "white": "#fdfbf6",
    "pupil": "#140c1c",
    "lash": "#1f1824",
    "mouth": "#6a1a2e",
    "tongue": "#ff8592",
    "blush": "#ff9a9a",
}
_OWN = ("coat", "coat_dark", "coat_light", "accent", "accent_light", "iris", "iris_glow")
# They differ in lightness as well as hue, for a colour-blind player. The portrait has them too.
_COATS = {
    "fern": ("#3cc484", "#168468", "#9fe596", "#ff7f45", "#ffcd72", "#a8500f", "#ffc23d"),
    "ember": ("#ea5a30", "#a82a2a", "#ffa260", "#9a3560", "#ff9d7a", "#1a7a48", "#8df07a"),
    "sky": ("#70c6fa", "#3c88d4", "#bceaff", "#ffb838", "#fff0a0", "#8a3f16", "#ffb259"),
    "plum": ("#9052c2", "#582c8c", "#c89cec", "#2fc4b6", "#b6f7dc", "#146a96", "#6fe6ff"),
    "honey": ("#fccc46", "#dc9426", "#ffe68e", "#e8566e", "#ffb4a4", "#2a56b0", "#7cc8ff"),
}
PALETTES = {name: _SHARED | dict(zip(_OWN, own, strict=True)) for name, own in _COATS.items()}
ROUGHNESS = 0.55
GLOSSY = {"white": 0.1, "pupil": 0.1, "iris": 0.1, "iris_glow": 0.1, "horn": 0.4, "mouth": 0.9}


def paint_skin(points: Array, normals: Array) -> Paint:
    left = folded(points)
    y, z = points[:, 1], points[:, 2]
    on_head = ramp(0.006, 0.001, body.HEAD(points))
    face = on_head * ramp(0.09, 0.15, z)
    paint = Paint(points, "coat")
    topside = ramp(-0.1, 1.0, normals[:, 1] - 0.5 * on_head * normals[:, 2]) * ramp(0.05, 0.1, y)
    paint.cover("coat_dark", 0.42 * topside * (1 - face))
    paint.cover("coat_light", 0.55 * ramp(0.035, 0.0, y))
    paint.cover("coat_light", 0.55 * ramp(0.15, 0.205, z))
    paint.cover("coat_dark", 0.5 * _spots(left) * ramp(0.12, 0.4, topside) * (1 - face))

    belly = _belly(points, left)
    paint.cover("belly", belly)
    paint.cover("belly_line", 0.8 * belly * (1 - on_head) * _plate_lines(points))
    claws = np.min([length(left - toe - vec(0, -0.001, 0.0105)) for toe in body.TOES], axis=0)
    paint.cover("horn", ramp(0.0068, 0.0056, claws))
    paint.cover("blush", 0.7 * ramp(0.021, 0.005, length(left - vec(0.077, 0.226, 0.122))))

    crease = ramp(0.9, 0.2, openness(body.SOLID, points, normals))
    paint.cover("coat_dark", 0.7 * crease * (1 - belly) * (1 - 0.5 * face))
    paint.cover("belly_line", 0.7 * crease * belly)
    paint.cover(
        "lash", 0.8 * ramp(0.0052, 0.0034, length((left - body.NOSTRIL) * (0.85, 1.1, 0.6)))
    )
    paint.cover("lash", 0.75 * ramp(0.0022, 0.0006, length(left - EYE) - EYE_RADIUS))
    inside = ramp(0.0035, 0.001, body.mouth(points)) * ramp(-0.0004, -0.003, body.SOLID(points))
    coat = paint.amounts["coat"] + paint.amounts["coat_dark"] + paint.amounts["coat_light"]
    outside = coat * (1 - inside)
    paint.markings = {
        "stripes": outside * _stripes(left, normals, on_head),
        "blaze": outside * _blaze(left, on_head),
    }
    return paint.cover("mouth", inside)


def _stripes(left: Array, normals: Array, on_head: Array) -> Array:
    """Bands over the back and the tail that narrow down the flanks, and chevrons on the brow."""
    x, y, z = left.T
    bands = np.cos((z + 0.25 * x) * 2 * np.pi / 0.042) + 1.1 * normals[:, 1] - 0.6
    brow = np.cos((y - 0.6 * z - 0.45 * x) * 2 * np.pi / 0.032) + 0.45 - 17 * x
    on_brow = ramp(-0.1, 0.1, brow) * ramp(0.284, 0.29, y)
    return np.asarray(
        on_head * on_brow + (1 - on_head) * ramp(-0.1, 0.1, bands) * ramp(0.07, 0.09, y)
    )


def _blaze(left: Array, on_head: Array) -> Array:
    """A pale line up the face, with socks and a tail tip to match."""
    x, y, z = left.T
    width = 0.007 + 0.014 * ramp(0.265, 0.3, y) * ramp(0.345, 0.3, y) + 0.016 * ramp(0.16, 0.2, z)
    line = on_head * ramp(0.001, -0.001, x - width) * ramp(0.085, 0.095, z)
    socks = ramp(0.047, 0.044, y + 0.003 * np.sin(300 * (x + z)))
    return np.asarray(np.maximum.reduce([line, socks, ramp(-0.285, -0.29, z)]))


def _belly(points: Array, left: Array) -> Array:
    """A band from the chin, down the chest and along the underside of the tail."""
    line = [
        (vec(0, 0.19, 0.18), 0.046),
        (vec(0, 0.172, 0.135), 0.05),
        (vec(0, 0.165, 0.09), 0.036),
        (vec(0, 0.11, 0.088), 0.04),
        (vec(0, 0.062, 0.04), 0.038),
        (vec(0, 0.04, -0.04), 0.052),
        (vec(0, 0.066, -0.125), 0.028),
        (vec(0, 0.08, -0.22), 0.016),
        (TAIL_TIP - vec(0, 0.009, 0), 0.006),
    ]
    band = np.min([limb(*a, *b)(points) for a, b in pairwise(line)], axis=0)
    below_lips = np.maximum(band, body.above_lips(points))
    legs = np.min([leg(left) for leg in (body.ARM, body.FOREARM, body.THIGH, body.SHIN)], axis=0)
    clear_of_legs = ramp(0.002, 0.005, legs) * ramp(0.036, 0.042, points[:, 1])
    return np.asarray(ramp(0.0015, -0.0015, below_lips) * clear_of_legs)


def _plate_lines(points: Array) -> Array:
    y, z = points[:, 1], points[:, 2]
    # Distance down the throat, round the chest and then back along the body.
    round_chest = 0.07 * np.arctan2(np.maximum(0.125 - y, 0), np.maximum(z - 0.02, 1e-6))
    along = np.minimum(0.125 - y, 0) + round_chest + np.maximum(0.02 - z, 0)
    return ramp(0.72, 1, np.cos(along * 2 * np.pi / 0.019))


def _spots(left: Array) -> Array:
    """Dapples of a few sizes, round seeds that keep their distance."""
    generator = np.random.default_rng(4)
    scattered = generator.uniform((0.008, 0.05, -0.33), (0.09, 0.34, 0.12), (60000, 3))
    near_skin = scattered[np.abs(body.SOLID(scattered)) < 0.0012]
    seeds = [near_skin[0]]
    for candidate in near_skin:
        if length(np.array(seeds) - candidate).min() > 0.019:
            seeds.append(candidate)
    gaps, nearest = KDTree(seeds).query(left)
    radii = generator.uniform(0.003, 0.0075, len(seeds))[nearest]
    return ramp(radii + 0.0007, radii - 0.0007, gaps)
