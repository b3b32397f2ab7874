"""Sculpts the head, trunk, legs and tail as one skin, and binds it to the joints."""

import numpy as np

from ..atlas import Weights
from ..fields import (
    Array,
    Field,
    ball,
    carve,
    egg,
    folded,
    length,
    limb,
    melt,
    on_both_sides,
    ramp,
    smooth_max,
    smooth_min,
    vec,
)
from ..surface import Surface, skin_over
from .eyes import RADIUS as EYE_RADIUS
from .eyes import socket
from .rig import TAIL, TAIL_TIP, at

TRIANGLES = 9800
NOSTRIL = vec(0.019, 0.238, 0.193)
MOUTH_CORNER_Z = 0.143

CRANIUM = egg(vec(0, 0.256, 0.084), vec(0.087, 0.08, 0.079))
CHEEK = egg(vec(0.043, 0.221, 0.1), vec(0.046, 0.039, 0.048))
MUZZLE = egg(vec(0, 0.221, 0.157), vec(0.052, 0.029, 0.047))
CHIN = egg(vec(0, 0.2, 0.143), vec(0.044, 0.024, 0.052))
CHEST = egg(vec(0, 0.132, 0.026), vec(0.058, 0.064, 0.06))
RUMP = egg(vec(0, 0.116, -0.042), vec(0.067, 0.067, 0.078))
NECK = limb(vec(0, 0.155, 0.04), 0.045, vec(0, 0.22, 0.068), 0.045)
ARM = limb(at("arm.L"), 0.028, at("forearm.L"), 0.0225)
FOREARM = limb(at("forearm.L"), 0.0225, at("paw.L"), 0.0205)
THIGH = egg(vec(0.053, 0.096, -0.06), vec(0.033, 0.046, 0.043))
SHIN = limb(at("shin.L"), 0.024, at("foot.L"), 0.0205)
TAIL_RADII = [0.043, 0.033, 0.0255, 0.0195, 0.015, 0.0115, 0.0085]
_TAIL_POINTS = [*map(at, TAIL), TAIL_TIP]
TAIL_LINKS = [
    limb(_TAIL_POINTS[link], TAIL_RADII[link], _TAIL_POINTS[link + 1], TAIL_RADII[link + 1])
    for link in range(len(TAIL))
]


def toes(ankle: str, reach: float) -> list[Array]:
    return [
        at(ankle) * (1, 0, 1) + vec(0.0155 * side, 0.0105, reach - 0.005 * abs(side))
        for side in (-1, 0, 1)
    ]


TOES = toes("paw.L", 0.029) + toes("foot.L", 0.035)


def _foot(ankle: str, reach: float, tips: list[Array]) -> Field:
    pad = egg(at(ankle) * (1, 0, 1) + vec(0, 0.013, reach - 0.022), vec(0.0245, 0.018, reach))
    digits = melt(0.002, *(limb(tip, 0.0105, tip + vec(0, 0.003, -0.012), 0.0105) for tip in tips))
    return melt(0.005, pad, digits)


PAW, FOOT = _foot("paw.L", 0.027, TOES[:3]), _foot("foot.L", 0.032, TOES[3:])


def above_lips(points: Array) -> Array:
    """Height over the surface where the jaws meet, which rises to the sides in a smile."""
    out = np.minimum(np.abs(points[:, 0]) / 0.058, 1.05)
    return np.asarray(points[:, 1] - (0.2025 + 0.016 * out**3))


def mouth(points: Array) -> Array:
    slit = smooth_max(np.abs(above_lips(points)) - 0.0016, MOUTH_CORNER_Z - points[:, 2], 0.003)
    hollow = egg(vec(0, 0.205, 0.152), vec(0.03, 0.012, 0.033))
    return smooth_min(slit, hollow(points), 0.003)


def _head() -> Field:
    cheeks = melt(0.02, CRANIUM, CHEEK, lambda points: CHEEK(points * (-1, 1, 1)))
    snout = melt(0.02, cheeks, melt(0.006, MUZZLE, CHIN))
    nose = melt(0.01, snout, on_both_sides(ball(NOSTRIL - vec(0, 0.004, 0.009), 0.0115)))
    orbits = melt(0.012, nose, on_both_sides(ball(at("eye.L"), EYE_RADIUS + 0.004)))
    return carve(orbits, on_both_sides(socket), 0.005)


HEAD = _head()
_TRUNK = melt(0.022, melt(0.03, CHEST, RUMP), NECK, melt(1e-4, *TAIL_LINKS))
_LEGS = melt(
    1e-4,
    melt(0.008, melt(0.002, ARM, FOREARM), PAW),
    melt(0.008, melt(0.012, THIGH, SHIN), FOOT),
)
# Without the mouth, whose slit would read as a deep crease.
SOLID = melt(0.014, melt(0.012, _TRUNK, on_both_sides(_LEGS)), HEAD)
SKIN = carve(carve(SOLID, mouth, 0.004), lambda points: points[:, 1], 0.004)


def sculpt() -> Surface:
    return skin_over(SKIN, vec(-0.108, -0.008, -0.37), vec(0.108, 0.35, 0.22), TRIANGLES, 0.0015)


def bind(skin: Surface) -> Weights:
    """Each vertex follows the flesh that it is nearest to, blurred along the skin."""
    points, left = skin.points, folded(skin.points)
    gaps = {"hips": RUMP(points), "chest": CHEST(points), "neck": NECK(points)}
    gaps |= {"head": HEAD(points) - 0.004}
    gaps |= {name: link(points) for name, link in zip(TAIL, TAIL_LINKS, strict=True)}
    limbs = {"arm": ARM, "forearm": FOREARM, "paw": PAW, "thigh": THIGH, "shin": SHIN, "foot": FOOT}
    for name, flesh in limbs.items():
        for side, sign in (("L", 1), ("R", -1)):
            gaps[f"{name}.{side}"] = np.where(points[:, 0] * sign > 0, flesh(left), 1)
    shares = np.exp(-np.maximum(np.column_stack(list(gaps.values())), -0.004) / 0.004)
    shares /= shares.sum(axis=1, keepdims=True)
    averaging = skin.averaging()
    for _ in range(5):
        shares = (shares + averaging @ shares) / 2
    weights = dict(zip(gaps, shares.T, strict=True))

    # Soles stay flat.
    for name in ("paw.L", "paw.R", "foot.L", "foot.R"):
        sole = ramp(0.034, 0.016, points[:, 1]) * (length(points - at(name)) < 0.05)
        weights = {joint: share * (1 - sole) for joint, share in weights.items()}
        weights[name] = weights[name] + sole
    _hand_over(weights, "head", "jaw", _jaw_share(points))
    for side in "LR":
        corner = _corner_share(points, at(f"lip_upper.{side}"))
        _hand_over(weights, "head", f"lip_upper.{side}", corner)
        _hand_over(weights, "jaw", f"lip_lower.{side}", corner)
    round_the_middle = ramp(0.07, 0.02, np.abs(points[:, 2] - at("belly")[2]))
    for trunk in ("hips", "chest"):
        _hand_over(weights, trunk, "belly", 0.6 * round_the_middle)
    return weights


def _jaw_share(points: Array) -> Array:
    """The lips part sharply, and the cheeks behind them stretch."""
    blur = 0.0008 + 0.026 * ramp(MOUTH_CORNER_Z + 0.006, MOUTH_CORNER_Z - 0.035, points[:, 2])
    return np.asarray(ramp(blur, -blur, above_lips(points)) * ramp(0.07, 0.125, points[:, 2]))


def _corner_share(points: Array, corner: Array) -> Array:
    """The lips round a corner of the mouth. It stops short of the eye and the fang."""
    outwards = ramp(0.014, 0.056, points[:, 0] * np.sign(corner[0]))
    level = ramp(0.024, 0.004, above_lips(points)) * ramp(-0.06, -0.012, above_lips(points))
    return np.asarray(outwards * level * ramp(0.095, 0.135, points[:, 2]))


def _hand_over(weights: Weights, giver: str, taker: str, share: Array) -> None:
    weights[taker] = weights.get(taker, 0) + weights[giver] * share
    weights[giver] = weights[giver] * (1 - share)
