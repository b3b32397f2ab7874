"""The wings, spread flat: an arm and three fingers, with a scalloped membrane between them."""

from itertools import pairwise

import numpy as np
from scipy.spatial.transform import Rotation

from ..atlas import Paint, Piece, Weights, plain
from ..fields import Array, length, limb, ramp, unit, vec
from ..surface import Surface, curve, sheet, tube
from .rig import FINGERS, THUMB, at

SHOULDER, WRIST = at("wing.L"), at("finger1.L")
TIPS = [vec(0.255, 0.176, -0.04), vec(0.212, 0.174, -0.112), vec(0.135, 0.174, -0.13)]
FLANK = vec(0.03, 0.166, -0.082)
# The membrane fans out from the wrist, and its edge passes through these.
SPOKES = [*TIPS, FLANK, SHOULDER]
SPOKE_JOINTS = [*(f"{finger}.L" for finger in FINGERS), "wing.L", "wing.L"]
SCALLOPS = [0.4, 0.42, 0.4, 0.0]
# Where the left wrist lies once the wing is folded, and where its fingers then point.
FOLDED_WRIST = vec(0.068, 0.2, -0.008)
FOLDED_TIPS = [vec(0.092, 0.108, -0.096), vec(0.08, 0.14, -0.124), vec(0.056, 0.174, -0.122)]
# The share of its length that the folded arm keeps.
FOLDED_REACH = float(length(FOLDED_WRIST - SHOULDER) / length(WRIST - SHOULDER))


def _laid(bone: Array, along: Array, top: Array) -> Rotation:
    """Points a bone of the flat wing along a line, with its upper side as near `top` as it goes."""
    wanted, flat = [unit(along), unit(top)], [unit(bone), vec(0, 1, 0)]
    return Rotation.align_vectors(wanted, flat, weights=[np.inf, 1])[0]


_FOLDED_ARM = _laid(WRIST - SHOULDER, FOLDED_WRIST - SHOULDER, vec(0.3, 1, 0))
# Each left joint's rotation in its parent's frame.
FOLDED = {"wing": _FOLDED_ARM} | {
    finger: _FOLDED_ARM.inv() * _laid(tip - WRIST, folded - FOLDED_WRIST, vec(1, 0.45, 0))
    for finger, tip, folded in zip(FINGERS, TIPS, FOLDED_TIPS, strict=True)
}


def pieces() -> list[Piece]:
    arm = tube(np.linspace(SHOULDER - vec(0.016, 0.004, 0), WRIST, 5), _arm_radii(), 9)
    claw = tube(
        curve(WRIST, WRIST + vec(0.002, 0.002, 0.014), WRIST + vec(0.009, 0.002, 0.02), 3),
        np.array([0.0055, 0.004, 0.0014]),
        6,
    )
    left = [
        Piece(arm, plain("coat"), _along_arm(np.ones(len(arm.points)), arm.points), 0.6),
        _rigid(claw, f"{THUMB}.L", "horn"),
        *_membrane(),
    ]
    for tip, joint, girth in zip(TIPS, SPOKE_JOINTS, (0.0072, 0.0048, 0.0048), strict=False):
        finger = tube(_spoke(tip), np.linspace(girth, 0.0026, 6), 6)
        left.append(_rigid(finger, joint, "coat"))
    return [piece for one in left for piece in one.and_mirrored()]


def _arm_radii() -> Array:
    return np.array([0.014, 0.011, 0.0085, 0.0078, 0.0092])


def _spoke(end: Array) -> Array:
    """Fingers arch forwards and upwards, and the arm is straight."""
    span = end - WRIST
    arch = vec(-span[2], 0.6 * float(length(span)), span[0]) * 0.17 * ramp(0.04, 0.11, end[0])
    return curve(WRIST, WRIST + span / 2 + arch, end, 6)


def _rigid(surface: Surface, joint: str, pigment: str) -> Piece:
    weights = {joint: np.ones(len(surface.points))}
    return Piece(surface, lambda points, _: Paint(points, pigment), weights, 0.6)


def _membrane() -> list[Piece]:
    ribs, places = [], []
    for panel, (first, second) in enumerate(pairwise(SPOKES)):
        for share in np.linspace(0, 1, 6)[min(panel, 1) :: 1 if SCALLOPS[panel] else 4]:
            rib = (1 - share) * _spoke(first) + share * _spoke(second)
            ribs.append(WRIST + (rib - WRIST) * (1 - SCALLOPS[panel] * 2 * share * (1 - share)))
            places.append(panel + share)
    grid = np.array(ribs)
    faces = []
    for lift, ordered in ((0.0005, grid[::-1]), (-0.0005, grid)):
        surface = sheet(ordered + vec(0, lift, 0))
        nearest = length(surface.points[:, None] - grid.reshape(-1, 3)).argmin(axis=1)
        weights = _bind(np.array(places)[nearest // grid.shape[1]], surface.points)
        faces.append(Piece(surface, _paint_membrane, weights, 0.7))
    return faces


def _bind(places: Array, points: Array) -> Weights:
    """`places` counts the spokes from the first finger."""
    on_flank = ramp(0.085, 0.035, points[:, 0]) * ramp(-0.03, -0.07, points[:, 2])
    weights = {"hips": on_flank}
    for spoke, joint in enumerate(SPOKE_JOINTS):
        share = np.clip(1 - np.abs(places - spoke), 0, 1) * (1 - on_flank)
        weights[joint] = weights.get(joint, 0) + share
    return weights | _along_arm(weights["wing.L"], points)


def _along_arm(share: Array, points: Array) -> Weights:
    """The arm has no elbow, so it folds by drawing the wrist in towards the shoulder."""
    out = np.clip((points[:, 0] - SHOULDER[0]) / (WRIST[0] - SHOULDER[0]), 0, 1)
    return {"wing.L": share * (1 - out), f"{THUMB}.L": share * out}


def _paint_membrane(points: Array, _: Array) -> Paint:
    bones = [
        limb(a, 0, b, 0)(points) for end in [*TIPS, SHOULDER] for a, b in pairwise(_spoke(end))
    ]
    thin = ramp(0.002, 0.026, np.min(bones, axis=0))
    return Paint(points, "accent").cover("accent_light", 0.85 * thin)
