"""The joints, and where each is when the dragon stands square. docs/dragon.md describes them."""

from dataclasses import dataclass

import numpy as np

from ..fields import Array, vec


@dataclass
class Joint:
    parent: str | None
    at: Array
    # A marker that stands for a sphere has its radius as its scale.
    scale: float = 1.0


TAIL = [f"tail{number}" for number in range(1, 7)]
TAIL_TIP = vec(0, 0.094, -0.345)
FINGERS = [f"finger{number}" for number in range(1, 4)]
# It bears the claw and the end of the arm. As a finger, the game moves it with the others.
THUMB = "finger_thumb"
LEGS = [
    (f"{upper}.{side}", f"{lower}.{side}", f"{foot}.{side}")
    for upper, lower, foot in (("arm", "forearm", "paw"), ("thigh", "shin", "foot"))
    for side in "LR"
]

_WRIST = vec(0.122, 0.186, -0.012)
_EYE = vec(0.0405, 0.266, 0.127)
_MOUTH_CORNER = vec(0.058, 0.215, 0.146)
_MIDDLE = {
    "hips": Joint(None, vec(0, 0.118, -0.05)),
    "belly": Joint("hips", vec(0, 0.125, -0.015)),
    "chest": Joint("hips", vec(0, 0.128, 0.005)),
    "neck": Joint("chest", vec(0, 0.165, 0.045)),
    "head": Joint("neck", vec(0, 0.218, 0.072)),
    "jaw": Joint("head", vec(0, 0.21, 0.1)),
    "tongue": Joint("jaw", vec(0, 0.197, 0.13)),
    "bite": Joint("head", vec(0, 0.177, 0.196)),
    "touch_head": Joint("head", vec(0, 0.254, 0.086), 0.088),
    "touch_muzzle": Joint("head", vec(0, 0.218, 0.15), 0.053),
    "touch_chest": Joint("chest", vec(0, 0.134, 0.022), 0.068),
    "touch_hips": Joint("hips", vec(0, 0.118, -0.048), 0.076),
} | {
    name: Joint(parent, vec(0, 0.11 - 0.003 * index, -0.105 - 0.04 * index))
    for index, (name, parent) in enumerate(zip(TAIL, ["hips", *TAIL], strict=False))
}
_LEFT = {
    "eye.L": Joint("head", _EYE),
    "lid_upper.L": Joint("head", _EYE),
    "lid_lower.L": Joint("head", _EYE),
    "lip_upper.L": Joint("head", _MOUTH_CORNER),
    "lip_lower.L": Joint("jaw", _MOUTH_CORNER),
    "ear.L": Joint("head", vec(0.076, 0.27, 0.056)),
    "horn.L": Joint("head", vec(0.041, 0.312, 0.066)),
    "wing.L": Joint("chest", vec(0.032, 0.174, -0.026)),
    **{f"{finger}.L": Joint("wing.L", _WRIST) for finger in [*FINGERS, THUMB]},
    "arm.L": Joint("chest", vec(0.043, 0.118, 0.044)),
    "forearm.L": Joint("arm.L", vec(0.049, 0.07, 0.034)),
    "paw.L": Joint("forearm.L", vec(0.05, 0.022, 0.05)),
    "thigh.L": Joint("hips", vec(0.05, 0.112, -0.066)),
    "shin.L": Joint("thigh.L", vec(0.062, 0.066, -0.048)),
    "foot.L": Joint("shin.L", vec(0.064, 0.022, -0.072)),
}
_RIGHT = {
    name.replace(".L", ".R"): Joint(str(joint.parent).replace(".L", ".R"), joint.at * (-1, 1, 1))
    for name, joint in _LEFT.items()
}
# Parents come before their children.
JOINTS = _MIDDLE | _LEFT | _RIGHT


def at(name: str) -> Array:
    return JOINTS[name].at


def bound(name: str) -> tuple[Array, Array, Array]:
    """A joint's translation, quaternion and scale in its parent's frame, as the skin is bound."""
    parent = JOINTS[name].parent
    return at(name) - (at(parent) if parent else 0), np.array([0.0, 0, 0, 1]), vec(1, 1, 1)
