"""A pose of the rig, set in an animator's terms. Angles are in degrees, and add up."""

from collections import defaultdict

import numpy as np
from scipy.spatial.transform import Rotation

from ..fields import Array, length, ramp, unit, vec
from .eyes import HINGE
from .rig import FINGERS, JOINTS, LEGS, TAIL, THUMB, at, bound
from .wings import FOLDED, FOLDED_REACH

# The rims' angles above the middle of the eye, as upper and lower. To smile, the lower lid comes
# right up, and shows the arch that is painted on it.
OPEN, SHUT, SMILING = (49.0, -52.0), (-19.0, -18.0), (62.0, 55.0)
WIDE = (62.0, -62.0)
# The eye's line of sight, which the left lids slant about.
_THROUGH_EYE = HINGE.apply(vec(0, 0, 1))


class Pose:
    """Starts from standing at ease, with the wings folded and the tail up."""

    def __init__(self) -> None:
        self._angles: dict[str, Array] = defaultdict(lambda: vec(0, 0, 0))
        self._offsets: dict[str, Array] = defaultdict(lambda: vec(0, 0, 0))
        self._offsets["hips"] = vec(0, -0.003, 0)
        self._spread = 0.0
        self._belly = vec(1, 1, 1)
        self._lids = {side: np.array(OPEN) for side in "LR"}
        self._slant = 0.0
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
        return self.slide("hips", vec(left, up, ahead))

    def slide(self, joint: str, offset: Array) -> "Pose":
        self._offsets[joint] = self._offsets[joint] + offset
        return self

    def aim(self, joint: str, pitch: float = 0, yaw: float = 0, roll: float = 0) -> "Pose":
        """Turns a joint to face this way in the room, however its parents are turned."""
        parent = self._place(str(JOINTS[joint].parent), self._turns())[1]
        facing = Rotation.from_euler("YXZ", (yaw, -pitch, roll), degrees=True)
        self._angles[joint] = (parent.inv() * facing).as_euler("YXZ", degrees=True)
        return self

    def position(self, joint: str) -> Array:
        """Of a joint of the trunk or the head."""
        return self._place(joint, self._turns())[0]

    def jaw(self, gape: float) -> "Pose":
        return self.turn("jaw", pitch=-gape)

    def ears(self, perk: float) -> "Pose":
        return self.both("ear", yaw=-0.5 * perk, roll=perk)

    def lids(self, towards: tuple[float, float], share: float = 1, sides: str = "LR") -> "Pose":
        for side in sides:
            self._lids[side] = self._lids[side] + (np.array(towards) - self._lids[side]) * share
        return self

    def brows(self, slant: float) -> "Pose":
        """Lifts the inner ends of the upper lids, to plead. A negative slant scowls."""
        self._slant += slant
        return self

    def frown(self, share: float = 1) -> "Pose":
        """Pulls the corners of the mouth down, out of the smile that it is modelled with."""
        for lip in ("lip_upper", "lip_lower"):
            self.slide(f"{lip}.L", vec(-0.005, -0.022, 0.002) * share)
            self.slide(f"{lip}.R", vec(0.005, -0.022, 0.002) * share)
        return self

    def tongue(self, out: float, left: float = 0, lift: float = 0) -> "Pose":
        self.slide("tongue", vec(0, 0.003, 0.036) * out)
        return self.turn("tongue", pitch=lift * out, yaw=left * out)

    def swell(self, share: float) -> "Pose":
        self._belly = self._belly + vec(share, 0.5 * share, 0)
        return self

    def spread(self, share: float = 1) -> "Pose":
        """Opens the wings, from folded on the flanks to where `wings` puts them."""
        self._spread = float(np.clip(self._spread + share, 0, 1))
        return self

    def wings(self, lift: float = 0, sweep: float = 0, fold: float = 0, twist: float = 0) -> "Pose":
        """Poses the spread wings. Twisting drops the trailing edge, and so shows the membrane."""
        self.both("wing", pitch=twist, yaw=sweep, roll=lift)
        for finger, closed in zip(FINGERS, (72, 48, 26), strict=True):
            self.both(finger, yaw=closed * fold)
        return self

    def flap(self, phase: float, strength: float) -> "Pose":
        """The downstroke is from phase 0 to 0.5, and the tips trail behind the arm."""
        angle = 2 * np.pi * phase
        self.spread(float(ramp(0, 0.8, strength)))
        self.wings(strength * (-22 + 42 * np.cos(angle)), -14 * strength, -0.3 * strength)
        # They stand nearly upright, as a hovering bird's do, and so show their membranes.
        self.wings(twist=strength * (26 - 12 * np.sin(angle)))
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
        turns, offsets = self._turns(), self._offsets.copy()
        # A wing twists about its own span, wherever that points.
        for wing in ("wing.L", "wing.R"):
            turns[wing] = Rotation.from_euler("YZX", self._angles[wing][[0, 2, 1]], degrees=True)
        for side, mirror in (("L", vec(1, 1, 1)), ("R", vec(1, -1, -1))):
            self._fold(side, mirror, turns, offsets)
            slant = Rotation.from_rotvec(_THROUGH_EYE * mirror * -self._slant, degrees=True)
            for lid, angle in zip(("lid_upper", "lid_lower"), self._lids[side], strict=True):
                axis = HINGE.apply(vec(-1, 0, 0)) * mirror
                turns[f"{lid}.{side}"] = slant * Rotation.from_rotvec(axis * angle, degrees=True)
        for leg in LEGS:
            self._bend(leg, turns)
        return {
            name: (
                bound(name)[0] + offsets[name],
                turns[name].as_quat(),
                self._belly if name == "belly" else vec(1, 1, 1) * joint.scale,
            )
            for name, joint in JOINTS.items()
        }

    def _turns(self) -> dict[str, Rotation]:
        turns = Rotation.from_euler("YXZ", [self._angles[name] for name in JOINTS], degrees=True)
        return {name: turns[index] for index, name in enumerate(JOINTS)}

    def _fold(
        self, side: str, mirror: Array, turns: dict[str, Rotation], offsets: dict[str, Array]
    ) -> None:
        share = 1 - self._spread
        for bone, turn in FOLDED.items():
            joint, folded = f"{bone}.{side}", Rotation.from_rotvec(turn.as_rotvec() * mirror)
            if bone == "wing":
                # It lies along the rump, wherever the chest turns.
                folded = turns["chest"].inv() * folded
            turns[joint] = turns[joint] * (turns[joint].inv() * folded) ** share
        for finger in [*FINGERS, THUMB]:
            offsets[f"{finger}.{side}"] = bound(f"{finger}.{side}")[0] * (FOLDED_REACH - 1) * share

    def _place(self, name: str, turns: dict[str, Rotation]) -> tuple[Array, Rotation]:
        parent = JOINTS[name].parent
        if parent is None:
            return at(name) + self._offsets[name], turns[name]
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
