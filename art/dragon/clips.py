"""The animations. Each is a function from the share of its time that has passed to a pose."""

from collections.abc import Callable

import numpy as np

from ..fields import ramp, vec
from .pose import SHUT, SMILING, Pose

Motion = Callable[[float], Pose]
# Each clip's length in seconds, and its motion.
CLIPS: dict[str, tuple[float, Motion]] = {}


def clip(seconds: float) -> Callable[[Motion], Motion]:
    def register(motion: Motion) -> Motion:
        CLIPS[motion.__name__] = (seconds, motion)
        return motion

    return register


def wave(phase: float) -> float:
    return float(np.sin(2 * np.pi * phase))


def ease(start: float, end: float, t: float) -> float:
    return float(ramp(start, end, t))


def during(t: float, start: float, full: float, fading: float, end: float) -> float:
    return ease(start, full, t) * ease(end, fading, t)


def seated() -> Pose:
    pose = Pose().move(up=-0.043, ahead=0.032).turn("hips", pitch=33).turn("chest", pitch=-2)
    pose.turn("neck", pitch=-15).turn("head", pitch=-14).wings(lift=4, sweep=-10, twist=-14).swell(
        0.06
    )
    pose.steps("foot", vec(0.014, 0, 0.06)).both("foot", yaw=20)
    pose.steps("paw", vec(-0.012, 0, 0.008))
    return pose.turn("tail1", pitch=-38).turn("tail2", pitch=-6).tail(lift=-6)


def bowed(depth: float) -> Pose:
    """Chest down and rump up."""
    pose = Pose().turn("hips", pitch=-15 * depth).turn("chest", pitch=-3 * depth)
    # With their usual twist, a player who looks down would see the wings edge on.
    pose.wings(twist=-40 * min(depth / 0.3, 1))
    return pose.move(up=-0.004 * depth).steps("paw", vec(0.006, 0, 0.012) * depth)


def striding(pose: Pose, t: float, lifts: tuple[float, ...], swing: float, height: float) -> Pose:
    """Each foot lifts at its phase, for the share `swing` of the cycle."""
    for foot, lift in zip(("paw.L", "paw.R", "foot.L", "foot.R"), lifts, strict=True):
        phase = (t - lift) % 1
        if phase < swing:
            arc = wave(phase / swing / 2)
            pose.step(foot, vec(0, height * arc, 0.08 * (ease(0, swing, phase) - 0.5)), -25 * arc)
        else:
            pose.step(foot, vec(0, 0, 0.08 * (0.5 - (phase - swing) / (1 - swing))))
    return pose


@clip(4)
def idle(t: float) -> Pose:
    pose = Pose().move(left=0.003 * wave(t)).turn("hips", roll=-1.5 * wave(t))
    pose.turn("head", roll=4 * wave(t - 0.15)).spread(0.03 + 0.03 * wave(2 * t))
    return pose.wag(2 * t, 6).ears(12 * during(t, 0.6, 0.63, 0.65, 0.72))


@clip(4)
def sit(t: float) -> Pose:
    pose = seated().turn("head", roll=7 * wave(t)).spread(0.03 + 0.03 * wave(2 * t))
    return pose.tail(curl=11).wag(3 * t, 5)


@clip(3.6)
def sleep(t: float) -> Pose:
    """Curled up side on, so that its face and its tail's tip are both at the front."""
    breath = wave(t - 0.25)
    pose = Pose().move(left=0.045, up=-0.052 + 0.0015 * breath, ahead=0.035)
    pose.swell(0.12 + 0.06 * breath).turn("hips", yaw=-62)
    pose.turn("chest", pitch=-6, yaw=30).turn("neck", pitch=-68, yaw=30)
    pose.turn("head", pitch=60 + 1.5 * breath, yaw=12, roll=-10).jaw(2 + 2 * breath)
    pose.steps("paw", vec(0.01, 0.063, 0.04)).steps("foot", vec(0.016, 0.056, 0.04)).let_hang()
    pose.spread(0.04 + 0.03 * breath).ears(-24).lids(SHUT)
    return pose.tail(lift=-11, curl=30).turn("tail1", pitch=-2).turn("tail2", pitch=-4)


@clip(0.4)
def walk(t: float) -> Pose:
    pose = Pose().move(left=0.003 * wave(t), up=-0.007 + 0.0035 * wave(2 * t - 0.2))
    pose.turn("hips", yaw=-4 * wave(t + 0.25), roll=3 * wave(t))
    pose.turn("chest", yaw=7 * wave(t + 0.25), roll=-5 * wave(t))
    pose.turn("head", pitch=2 * wave(2 * t), yaw=-3 * wave(t + 0.25), roll=4 * wave(t - 0.1))
    pose.spread(0.04 + 0.04 * wave(2 * t - 0.4)).wag(t, 6).ears(4 * wave(2 * t - 0.5))
    return striding(pose, t, (0, 0.5, 0.5, 0), 0.5, 0.02)


@clip(0.3)
def run(t: float) -> Pose:
    rock = wave(t - 0.1)
    pose = Pose().move(up=-0.003 + 0.009 * wave(t - 0.35)).turn("hips", pitch=7 * rock - 2)
    pose.turn("chest", pitch=3 * rock).turn("neck", pitch=-12 - 5 * rock)
    pose.turn("head", pitch=11 - 3 * rock).jaw(14).ears(-8 + 8 * wave(t - 0.6))
    pose.spread(0.6).wings(lift=-10 + 14 * wave(t - 0.6), sweep=6, fold=-0.15, twist=-18)
    pose.tail(lift=-4).turn("tail1", pitch=-14 - 6 * rock)
    return striding(pose, t, (0, 0.1, 0.5, 0.6), 0.78, 0.032)


@clip(0.14)
def crouch(t: float) -> Pose:
    depth = 0.4 + 0.6 * ease(0, 1, t)
    pose = Pose().move(up=-0.032 * depth).turn("hips", pitch=-5 * depth).swell(0.12 * depth)
    pose.spread(0.65 * depth)
    return pose.turn("head", pitch=8 * depth).wings(lift=14 * depth, fold=-0.2).ears(-14 * depth)


@clip(0.36)
def jump(t: float) -> Pose:
    stretch, tuck = ease(0.5, 0, t), during(t, 0.1, 0.45, 0.6, 1)
    pose = Pose().move(up=0.006).turn("hips", pitch=14 * ease(1, 0.2, t)).swell(-0.08 * stretch)
    pose.turn("neck", pitch=-8 * ease(1, 0.2, t)).flap(0.8 * t, 0.9).jaw(16 * tuck).ears(14 * tuck)
    pose.steps("paw", vec(0.004, 0.026, 0.018) * tuck, -30 * tuck)
    return pose.steps("foot", vec(0.004, 0.014, -0.016) * tuck, -30 * tuck).let_hang()


@clip(0.36)
def land(t: float) -> Pose:
    squash = 0.5 * ease(0.25, 0, t) + during(t, -0.05, 0.22, 0.25, 0.85)
    pose = Pose().move(up=-0.032 * squash).swell(0.2 * squash).turn("neck", pitch=-9 * squash)
    pose.turn("head", pitch=5 * squash).wings(lift=-24 * squash, fold=-0.35 * squash)
    return pose.spread(0.4 + 0.6 * ease(1, 0.2, t)).ears(-22 * squash).lids(SMILING, 0.3 * squash)


@clip(0.75)
def roar(t: float) -> Pose:
    inhale, blast = during(t, 0, 0.16, 0.18, 0.36), during(t, 0.18, 0.34, 0.85, 1.1)
    pose = Pose().move(ahead=0.012 * blast - 0.012 * inhale, up=-0.006 * blast).swell(0.2 * inhale)
    pose.turn("chest", pitch=7 * inhale).turn("neck", pitch=8 * inhale - 14 * blast)
    pose.turn("head", pitch=26 * blast - 8 * inhale, roll=5 * blast * wave(4 * t)).jaw(36 * blast)
    pose.wings(lift=-4 * blast, sweep=-16 * blast, fold=-0.38 * blast, twist=14 * blast).ears(
        -18 * blast
    )
    return pose.spread(ease(-0.1, 0.34, t)).lids(SMILING, blast).tail(lift=5 * blast)


@clip(0.5)
def pick_up(t: float) -> Pose:
    down = ease(0, 1, t)
    pose = bowed(down).move(up=-0.01 * down).turn("neck", pitch=-30 * down)
    pose.turn("head", pitch=16 * down).jaw(36 * ease(0.1, 0.7, t))
    return pose.wings(lift=8 * down, fold=-0.15 * down).tail(lift=2 * down).ears(10 * down)


@clip(0.8)
def eat(t: float) -> Pose:
    chew = wave(2 * t + 0.25)
    pose = seated().turn("head", pitch=3 * chew, roll=7 * wave(t)).jaw(26 - 7 * chew)
    return pose.lids((40, -24), 0.8).ears(6 + 7 * chew).wag(2 * t, 9).spread(0.05 + 0.05 * chew)


@clip(2.4)
def pet_head(t: float) -> Pose:
    """Sits, flattens its ears and nuzzles up into the palm."""
    pose = seated().turn("head", pitch=10 + 3 * wave(2 * t), yaw=5 * wave(t), roll=10 * wave(t))
    return pose.lids(SMILING).ears(-26).jaw(5).wag(4 * t, 11)


@clip(2.4)
def pet_chin(t: float) -> Pose:
    """Tips its head right back, and thumps a hind foot."""
    pose = seated().turn("neck", pitch=-8).turn("head", pitch=26, roll=-9 + 4 * wave(t))
    thump = during(t, 0.05, 0.15, 0.7, 0.8) * (0.75 + 0.25 * wave(11 * t))
    pose.step("foot.L", vec(0.006, 0.026, 0.004) * thump, 30 * thump)
    pose.spread(0.04 + 0.04 * wave(10 * t))
    return pose.lids(SMILING).ears(-12).jaw(11).wag(2 * t, 7)


@clip(2.4)
def pet_back(t: float) -> Pose:
    """Arches like a cat."""
    sway = wave(2 * t)
    pose = bowed(0.7 + 0.15 * wave(t)).move(up=0.004, left=0.005 * sway).turn("hips", roll=4 * sway)
    pose.turn("neck", pitch=-4).turn("head", pitch=24, roll=-8 * sway)
    return pose.lids(SHUT).ears(-14).jaw(4).tail(lift=4).wag(6 * t, 5)


@clip(0.28)
def fly(t: float) -> Pose:
    bob = wave(t - 0.3)
    pose = Pose().move(up=0.007 * bob).turn("hips", pitch=8 + 2 * bob).flap(t, 1.1)
    pose.turn("neck", pitch=-10 - 2 * bob).tail(lift=-6 + 2 * wave(t - 0.55)).ears(-6 - 6 * bob)
    pose.steps("paw", vec(-0.004, 0.028, 0.008), -50)
    return pose.steps("foot", vec(0, 0.014, -0.032), -55).let_hang()


@clip(2)
def dangle(t: float) -> Pose:
    pose = Pose().move(ahead=0.03, up=-0.01).turn("hips", pitch=52, roll=3 * wave(t)).swell(0.05)
    pose.turn("chest", pitch=-6).turn("neck", pitch=-24).turn("head", pitch=-16, roll=6 * wave(t))
    for foot, phase in (("foot.L", 0), ("foot.R", 0.5)):
        pose.step(foot, vec(0.004, 0.012, -0.036 + 0.014 * wave(2 * t + phase)), -35)
    pose.steps("paw", vec(-0.006, 0.018, -0.012 + 0.004 * wave(2 * t)), -65).let_hang()
    return pose.spread(0.5).wings(lift=-14 + 12 * wave(3 * t)).tail(lift=2).wag(t, 9).ears(-8)


@clip(1.6)
def chatter(t: float) -> Pose:
    talking = during(t, 0, 0.08, 0.68, 0.8)
    syllable = talking * (0.5 + 0.5 * wave(7 * t))
    pose = Pose().move(up=-0.004 * syllable).turn("head", pitch=5 * syllable, roll=12 * wave(t))
    pose.jaw(20 * syllable).wings(lift=9 * wave(3 * t) * talking, fold=-0.2 * talking)
    return pose.spread(0.5 * during(t, 0, 0.2, 0.6, 0.9)).ears(12 * talking).wag(3 * t, 9)


@clip(1.6)
def goodbye(t: float) -> Pose:
    up = during(t, 0, 0.2, 0.8, 1)
    pose = seated().turn("chest", roll=5 * up).turn("head", roll=9 * up).jaw(15 * up)
    pose.step("paw.L", vec(0.054 + 0.016 * wave(4 * t), 0.112, 0.03) * up, 65 * up)
    return pose.lids(SMILING, during(t, 0.2, 0.3, 0.65, 0.75)).wag(3 * t, 9).ears(10 * up)


@clip(1.2)
def eager(t: float) -> Pose:
    """Pants, and wags so hard that its hips join in."""
    pose = bowed(0.3).move(up=-0.004 + 0.003 * wave(3 * t)).turn("hips", yaw=4 * wave(3 * t))
    pose.turn("chest", yaw=-5 * wave(3 * t)).turn("head", pitch=6, roll=8 * wave(t))
    pose.jaw(17 + 3 * wave(4 * t)).wings(lift=4 + 5 * wave(3 * t), fold=-0.2)
    return pose.spread().ears(14).tail(lift=2).wag(3 * t + 0.4, 14)


@clip(0.8)
def strain(t: float) -> Pose:
    """Paws at what it cannot reach."""
    pose = Pose().move(ahead=0.01, up=-0.006).turn("neck", pitch=-12).turn("head", pitch=14).jaw(8)
    for foot, phase in (("paw.L", 0), ("paw.R", 0.5)):
        lift = max(wave(2 * t + phase), 0)
        pose.step(foot, vec(0, 0.03, 0.034) * lift, 25 * lift)
    return pose.spread().wings(lift=8 * wave(2 * t), fold=-0.3).ears(12).wag(t, 7)


@clip(3)
def sulk(t: float) -> Pose:
    pose = seated().turn("neck", pitch=-14).turn("head", pitch=-10, yaw=6 * wave(t))
    pose.lids((32, -46)).brows(24).frown(0.8).ears(-42)
    return pose.swell(0.04 * wave(t)).tail(lift=-4, curl=-9)


@clip(2.4)
def fidget_yawn(t: float) -> Pose:
    stretch, yawn = during(t, 0, 0.3, 0.7, 1), during(t, 0.15, 0.42, 0.6, 0.76)
    pose = bowed(1.3 * stretch).move(ahead=-0.012 * stretch).turn("neck", pitch=10 * stretch)
    pose.turn("head", pitch=18 * stretch + 12 * yawn).jaw(34 * yawn).ears(-24 * yawn)
    pose.spread(stretch).wings(lift=-6 * stretch, sweep=-8 * stretch, fold=-0.38 * stretch)
    return pose.lids(SHUT, during(t, 0.12, 0.3, 0.7, 0.86)).tail(lift=2 * stretch)


@clip(1.2)
def fidget_shake(t: float) -> Pose:
    front, back = during(t, 0.05, 0.2, 0.45, 0.7), during(t, 0.3, 0.5, 0.75, 1)
    pose = Pose().move(up=-0.008 * max(front, back)).turn("head", roll=17 * front * wave(5 * t))
    pose.turn("hips", roll=9 * back * wave(5 * t)).turn("chest", roll=-7 * back * wave(5 * t))
    pose.spread(0.5 * back)
    return pose.lids(SHUT, front).wag(5 * t, 9 * back).wings(lift=-14 * back, fold=-0.2 * back)


@clip(1.2)
def fidget_flutter(t: float) -> Pose:
    effort = during(t, 0, 0.2, 0.75, 1)
    pose = Pose().flap(4 * t, 0.85 * effort).turn("hips", pitch=4 * effort).jaw(12 * effort)
    return pose.move(up=0.003 * effort * wave(4 * t - 0.3)).ears(12 * effort).wag(2 * t, 8 * effort)


@clip(2)
def fidget_wonder(t: float) -> Pose:
    tilt = during(t, 0, 0.14, 0.4, 0.56) - 0.8 * during(t, 0.42, 0.58, 0.82, 1)
    paw = during(t, 0.05, 0.25, 0.75, 0.95)
    pose = Pose().turn("neck", roll=6 * tilt).turn("head", roll=19 * tilt).ears(16 * paw)
    return pose.step("paw.R", vec(-0.004, 0.026, 0.016) * paw, -45 * paw).wag(2 * t, 6)


@clip(0.1)
def blink(_: float) -> Pose:
    """The game takes only the lids from this."""
    return Pose().lids(SHUT)


@clip(0.1)
def hold(_: float) -> Pose:
    """The game takes only the jaw from this."""
    return Pose().jaw(33)
