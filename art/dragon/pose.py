"""A pose of the rig, set in an animator's terms. Angles are in degrees, and add up."""

from collections import defaultdict

import numpy as np
from scipy.spatial.transform import Rotation

from ..fields import Array, length, unit, vec
from .eyes import HINGE
from .rig import FINGERS, JOINTS, LEGS, TAIL, at, bound

# The rims' angles above the middle of the eye, as upper and lower.
OPEN, SHUT, SMILING = (49.0, -52.0), (-19.0, -18.0), (23.0, 24.0)


class Pose:
    """Starts from standing at ease, with the wings half folded and the tail up."""

    def __init__(self) -> None:
        self._angles: dict[str, Array] = defaultdict(lambda: vec(0, 0, 0))
        self._shift = vec(0, -0.003, 0)
        self._belly = vec(1, 1, 1)
        self._lids = np.array(OPEN)
        self._feet = {foot: at(foot) for _, _, foot in LEGS}
        self._loose = dict.fromkeys(self._feet, 0.0)
        self.turn("head", pitch=6).jaw(-1.2).wings(lift=36, sweep=22, fold=0.35, twist=34)
        for link, lift in zip(TAIL, (-10, 4, 12, 17, 19, 17), strict=True):
            self.turn(link, pitch=-lift)

    def turn(self, joint: str, pitch: float = 0, yaw: float = 0, roll: float = 0) -> "Pose":
        """Pitch lifts the nose, yaw turns it to the left, and roll lifts the left side."""
        self._angles[joint] = self._angles[joint] + vec(yaw, -pitch, roll)
        return self

    def both(self, joint: str, pitch: float = 0, yaw: float = 0, roll: float = 0) -> "Pose":
        return self.turn(f"{joint}.L", pitch, yaw, roll).turn(f"{joint}.R", pitch, -yaw, -roll)

    def move(self, left: float = 0, up: float = 0, ahead: float = 0) -> "Pose":
        self._shift = self._shift + vec(left, up, ahead)
        return self

    def jaw(self, gape: float) -> "Pose":
        return self.turn("jaw", pitch=-gape)

    def ears(self, perk: float) -> "Pose":
        return self.both("ear", yaw=-0.5 * perk, roll=perk)

    def lids(self, towards: tuple[float, float], share: float = 1) -> "Pose":
        self._lids = self._lids + (np.array(towards) - self._lids) * share
        return self

    def swell(self, share: float) -> "Pose":
        self._belly = self._belly + vec(share, 0.5 * share, 0)
        return self

    def wings(self, lift: float = 0, sweep: float = 0, fold: float = 0, twist: float = 0) -> "Pose":
        """Twisting drops the trailing edge, and so shows the membrane from the front."""
        self.both("wing", pitch=twist, yaw=sweep, roll=lift)
        for finger, closed in zip(FINGERS, (72, 48, 26), strict=True):
            self.both(finger, yaw=closed * fold)
        return self

    def flap(self, phase: float, strength: float) -> "Pose":
        """The downstroke is from phase 0 to 0.5, and the tips trail behind the arm."""
        angle = 2 * np.pi * phase
        self.wings(strength * (-22 + 42 * np.cos(angle)), -14 * strength, -0.3 * strength)
        self.wings(twist=-strength * (20 + 14 * np.sin(angle)))
        for finger in FINGERS:
            self.both(finger, roll=22 * strength * np.sin(angle))
        return self

    def tail(self, lift: float = 0, curl: float = 0) -> "Pose":
        """For each link. A positive curl is to the left."""
        for link in TAIL:
            self.turn(link, pitch=-lift, yaw=-curl)
        return self

    def wag(self, phase: float, swing: float) -> "Pose":
        for index, link in enumerate(TAIL):
            self.turn(link, yaw=swing * np.sin(2 * np.pi * (phase - 0.09 * index)))
        return self

    def step(self, foot: str, offset: Array, pitch: float = 0) -> "Pose":
        """Moves a foot. The offset's x is outwards, on either side."""
        self._feet[foot] = self._feet[foot] + offset * (np.sign(at(foot)[0]), 1, 1)
        return self.turn(foot, pitch=pitch)

    def steps(self, pair: str, offset: Array, pitch: float = 0) -> "Pose":
        return self.step(f"{pair}.L", offset, pitch).step(f"{pair}.R", offset, pitch)

    def let_hang(self, *feet: str) -> "Pose":
        """Has these feet go with the body, instead of staying on the ground."""
        self._loose |= dict.fromkeys(feet or self._feet, 1.0)
        return self

    def transforms(self) -> dict[str, tuple[Array, Array, Array]]:
        """Each joint's translation, quaternion and scale in its parent's frame."""
        turns = {
            name: Rotation.from_euler("YXZ", self._angles[name], degrees=True) for name in JOINTS
        }
        # A wing twists about its own span, wherever that points.
        for wing in ("wing.L", "wing.R"):
            turns[wing] = Rotation.from_euler("YZX", self._angles[wing][[0, 2, 1]], degrees=True)
        for lid, angle in zip(("lid_upper", "lid_lower"), self._lids, strict=True):
            axis = HINGE.apply(vec(-1, 0, 0)) * np.radians(angle)
            turns[f"{lid}.L"] = Rotation.from_rotvec(axis)
            turns[f"{lid}.R"] = Rotation.from_rotvec(axis * (1, -1, -1))
        for leg in LEGS:
            self._bend(leg, turns)
        return {
            name: (
                bound(name)[0] + (0 if joint.parent else self._shift),
                turns[name].as_quat(),
                self._belly if name == "belly" else vec(1, 1, 1) * joint.scale,
            )
            for name, joint in JOINTS.items()
        }

    def _place(self, name: str, turns: dict[str, Rotation]) -> tuple[Array, Rotation]:
        parent = JOINTS[name].parent
        if parent is None:
            return at(name) + self._shift, turns[name]
        origin, frame = self._place(parent, turns)
        return origin + frame.apply(at(name) - at(parent)), frame * turns[name]

    def _bend(self, leg: tuple[str, str, str], turns: dict[str, Rotation]) -> None:
        """Turns a leg's two bones so that its foot is where it was put."""
        upper, lower, foot = leg
        hip, frame = self._place(upper, turns)
        goal, sole = self._feet[foot], turns[foot]
        if self._loose[foot]:
            goal, sole = hip + frame.apply(goal - at(upper)), frame * sole
        first, second = at(lower) - at(upper), at(foot) - at(lower)
        a, b = float(length(first)), float(length(second))
        reach = frame.inv().apply(goal - hip)
        distance = np.clip(length(reach), 0.3 * (a + b), 0.999 * (a + b))
        along = (a * a - b * b + distance * distance) / (2 * distance)
        straight = unit(first + second)
        kneewards = _arc(straight, reach).apply(unit(first - straight * (first @ straight)))
        knee = unit(reach) * along + kneewards * np.sqrt(max(a * a - along * along, 0))
        swing = _arc(first, knee)
        turns[upper] = turns[upper] * swing
        turns[lower] = _arc(second, swing.inv().apply(unit(reach) * distance - knee))
        turns[foot] = (frame * swing * turns[lower]).inv() * sole


def _arc(start: Array, end: Array) -> Rotation:
    halfway = unit(unit(start) + unit(end))
    return Rotation.from_quat([*np.cross(unit(start), halfway), unit(start) @ halfway])
