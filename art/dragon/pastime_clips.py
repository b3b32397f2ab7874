"""The animations of what the dragon does by itself, and with a friend."""

import numpy as np

from ..fields import vec
from .clips import bowed, clip, during, ease, seated, wave
from .pose import SHUT, SMILING, Pose


def rolled(degrees: float, curled: float = 1) -> Pose:
    """Turned about its length, and curled up so that neither horns nor wings meet the floor."""
    pose = Pose().move(up=-0.032 * curled).turn("hips", roll=degrees).swell(0.1 * curled)
    upturned = float(np.sin(np.radians(degrees / 2)) ** 2)
    pose.turn("chest", pitch=-16 * curled).turn("neck", pitch=(-84 - 12 * upturned) * curled)
    pose.turn("head", pitch=(34 - 28 * upturned) * curled)
    pose.tail(lift=-12 * curled).ears(-20 * curled)
    pose.steps("paw", vec(0.012, 0.04, 0.012) * curled, -40 * curled)
    return pose.steps("foot", vec(0.016, 0.036, 0.016) * curled, 20 * curled).let_hang()


def reared(height: float) -> Pose:
    """Up on its hind legs, with its paws at its chest."""
    pose = Pose().move(up=-0.018 * height, ahead=0.02 * height).turn("hips", pitch=58 * height)
    pose.turn("neck", pitch=-28 * height).turn("head", pitch=-24 * height)
    pose.steps("foot", vec(0.012, 0, 0.04) * height).turn("tail1", pitch=-62 * height)
    pose.steps("paw", vec(-0.008, 0.03, 0.0) * height, -60 * height)
    return pose.let_hang("paw.L", "paw.R").wings(twist=-24 * height, sweep=-12 * height)


@clip(3.2)
def groom(t: float) -> Pose:
    """Licks a paw, and wipes its cheek with it."""
    licking, wiping = during(t, 0, 0.1, 0.5, 0.6), during(t, 0.5, 0.62, 0.88, 1)
    lick, wipe = licking * wave(6 * t), wiping * wave(4 * t)
    pose = seated().turn("neck", pitch=-12).turn("head", pitch=-8 + 6 * lick, yaw=14 * licking)
    pose.turn("head", pitch=-8 * wiping, roll=-22 * wiping + 6 * wipe).jaw(9 * licking + 8 * lick)
    lift = vec(-0.006, 0.095, 0.06) + vec(0.04, 0.03, -0.015) * wiping + vec(0, 0.014, 0.01) * wipe
    return pose.step("paw.L", lift, 50).lids(SHUT, 0.9).tail(curl=11).wag(2 * t, 4).ears(-8)


@clip(1.6)
def scratch(t: float) -> Pose:
    """Thumps a hind foot at the back of its ear."""
    busy = during(t, 0, 0.12, 0.75, 0.9)
    kick = busy * wave(9 * t)
    pose = seated().turn("hips", roll=12).turn("neck", pitch=-14, yaw=24, roll=-24)
    pose.turn("head", yaw=8, roll=-24 + 3 * kick).jaw(10 * busy).lids(SMILING).ears(-6 + 9 * kick)
    pose.step("foot.L", vec(0.03, 0.085 + 0.016 * kick, 0.035 + 0.012 * kick), 60)
    return pose.tail(curl=-9)


@clip(4.4)
def stretch(t: float) -> Pose:
    """First its front, like a cat, and then its back legs and its wings."""
    front, back = during(t, 0, 0.18, 0.36, 0.52), during(t, 0.46, 0.64, 0.84, 1)
    shiver = wave(22 * t) * max(during(t, 0.18, 0.22, 0.32, 0.36), during(t, 0.64, 0.7, 0.8, 0.84))
    pose = bowed(1.9 * front).move(ahead=0.035 * back - 0.02 * front, up=-0.016 * back)
    pose.steps("paw", vec(0, 0, 0.03) * front).turn("hips", pitch=14 * back)
    pose.turn("neck", pitch=16 * front).turn("head", pitch=14 * front + 8 * back)
    pose.step("foot.L", vec(0.006, 0.03, -0.04) * back, -70 * back)
    pose.spread(during(t, 0, 0.18, 0.84, 1))
    pose.wings(lift=24 * front - 16 * back + 2 * shiver, sweep=-22 * back, fold=-0.4 * back)
    return (
        pose.tail(lift=5 * front - 5 * back)
        .lids(SHUT, during(t, 0, 0.06, 0.9, 1))
        .ears(-20 * front)
    )


@clip(0.6)
def chase_tail(t: float) -> Pose:
    """Bent into a ring, to its left, and snapping."""
    pose = Pose().move(up=-0.008 + 0.004 * wave(2 * t)).turn("hips", yaw=-14, roll=-6)
    pose.turn("chest", yaw=32).turn("neck", pitch=-22, yaw=38).turn("head", pitch=12, yaw=34)
    pose.jaw(16 + 14 * wave(t)).tail(lift=-6, curl=27).wag(t, 5)
    return pose.ears(12)


@clip(1.1)
def swat(t: float) -> Pose:
    """Rears, and bats at the air with each paw in turn."""
    pose = reared(0.9).turn("chest", roll=7 * wave(t)).turn("head", pitch=14)
    for paw, phase in (("paw.L", 0), ("paw.R", 0.5)):
        reach = max(wave(t + phase), 0)
        pose.step(paw, vec(0.012, 0.04, 0.06) * reach, 70 * reach)
    return pose.jaw(10 + 10 * wave(2 * t)).spread().flap(3 * t, 0.4).ears(16).wag(2 * t, 12)


@clip(5)
def gaze(t: float) -> Pose:
    """Sits up like a meerkat, and follows something that goes by."""
    pose = reared(1).turn("head", yaw=16 * wave(t), roll=8 * wave(t + 0.2))
    chirp = during(t, 0.4, 0.43, 0.52, 0.56)
    return pose.jaw(12 * chirp).ears(18).tail(lift=-3).wag(2 * t, 8)


@clip(5)
def bask(t: float) -> Pose:
    """Belly up, and paddling lazily. It lies across the view, or only its crown would show."""
    pose = rolled(142 + 7 * wave(t)).swell(0.06 + 0.06 * wave(2 * t)).turn("head", roll=-28)
    pose.turn("hips", yaw=-75).move(left=0.06, ahead=0.04)
    for foot, phase in (("paw.L", 0), ("paw.R", 0.4), ("foot.L", 0.2), ("foot.R", 0.7)):
        pose.step(foot, vec(0, -0.012, 0.012 * wave(2 * t + phase)))
    return pose.lids(SMILING).jaw(7 + 4 * wave(2 * t)).wag(t, 9)


@clip(1.6)
def sniff(t: float) -> Pose:
    twitch = during(t, 0.05, 0.1, 0.5, 0.6) * wave(8 * t)
    pose = bowed(0.6).move(ahead=0.012).turn("neck", pitch=-30, yaw=12 * wave(t))
    pose.turn("head", pitch=22 + 4 * twitch, yaw=8 * wave(t + 0.1)).swell(0.04 * twitch)
    pose.step("paw.R", vec(-0.004, 0.024, 0.004), -50)
    return pose.lids(SHUT, during(t, 0, 0.1, 0.5, 0.6)).ears(16).tail(lift=4).wag(2 * t, 7)


@clip(0.8)
def nudge(t: float) -> Pose:
    """Ducks, with a wiggle of its rump, and shoves with its nose."""
    duck, shove = during(t, 0, 0.3, 0.6, 1), during(t, 0.42, 0.56, 0.62, 1)
    pose = bowed(1.2 * duck).move(up=-0.016 * duck, ahead=0.03 * shove - 0.008 * duck)
    pose.turn("hips", yaw=5 * duck * wave(4 * t)).turn("neck", pitch=-52 * duck + 12 * shove)
    return pose.turn("head", pitch=34 * duck + 20 * shove).ears(14).wag(3 * t, 12)


@clip(1.4)
def play_bow(t: float) -> Pose:
    """Elbows on the floor, rump in the air, and eyes on the player."""
    pose = bowed(1.7 + 0.2 * wave(2 * t)).move(up=-0.006).turn("hips", yaw=7 * wave(3 * t))
    pose.turn("chest", yaw=-8 * wave(3 * t)).turn("neck", pitch=18).turn("head", pitch=12)
    pose.steps("paw", vec(0.014, 0, 0.024)).jaw(12 + 10 * during(t, 0.1, 0.2, 0.4, 0.5))
    return pose.spread().wings(lift=14, fold=-0.3).tail(lift=4).wag(4 * t, 16).ears(18)


@clip(4.5)
def knead(t: float) -> Pose:
    """Treads its bedding down, and then tucks a twig in on each side with its nose."""
    tread, side = during(t, 0, 0.04, 0.3, 0.36), wave(ease(0.4, 0.96, t))
    nosing = during(t, 0.3, 0.42, 0.88, 1)
    pose = bowed(0.8 * nosing).move(up=-0.014, left=0.006 * tread * wave(6 * t))
    # It sits back, or its nose would be outside the rim.
    pose.move(ahead=-0.06 * nosing).steps("paw", vec(0, 0, -0.05 * nosing))
    pose.steps("foot", vec(0, 0, -0.04 * nosing))
    for paw, phase in (("paw.L", 0), ("paw.R", 0.5)):
        lift = tread * max(wave(6 * t + phase), 0)
        pose.step(paw, vec(0.008, 0.05, 0.03) * lift, -30 * lift)
    pose.turn("chest", roll=7 * tread * wave(6 * t), yaw=14 * side)
    pose.turn("neck", pitch=-14 - 26 * nosing, yaw=30 * side)
    tuck = nosing * wave(9 * t)
    pose.turn("head", pitch=-12 - 10 * nosing + 9 * tuck, yaw=12 * side).jaw(6 + 6 * tuck)
    return pose.lids(SMILING).ears(12).tail(lift=6 * nosing).wag(9 * t, 12)


@clip(2.4)
def dance(t: float) -> Pose:
    """Upright, and swaying from foot to foot as it hums."""
    sway, beat = wave(2 * t), abs(wave(2 * t + 0.25))
    pose = reared(1).move(left=0.014 * sway, up=0.008 - 0.012 * beat).turn("hips", yaw=14 * sway)
    pose.turn("chest", roll=10 * sway).turn("head", roll=-16 * sway)
    for side, sign in (("L", 1), ("R", -1)):
        pose.step(f"paw.{side}", vec(0.03, 0.02, 0.03) * (0.5 + 0.5 * sign * sway), 50)
        pose.step(f"foot.{side}", vec(0.008, 0.022, 0) * max(-sign * sway, 0))
        pose.turn(f"wing.{side}", roll=18 * sway)
    pose.spread().wings(fold=-0.3)
    return pose.lids(SMILING).jaw(10 + 6 * wave(4 * t)).wag(2 * t, 14).ears(10)


@clip(2.2)
def smoke_ring(t: float) -> Pose:
    inhale, blow = during(t, 0, 0.35, 0.4, 0.5), during(t, 0.4, 0.48, 0.56, 0.75)
    pose = seated().swell(0.25 * inhale).turn("chest", pitch=6 * inhale)
    pose.turn("neck", pitch=6 * inhale - 8 * blow).turn("head", pitch=20 + 12 * blow).jaw(16 * blow)
    return pose.lids(SHUT, 0.8 * inhale).ears(14 * blow).tail(curl=-11).wag(t, 4)


@clip(1.2)
def pant(t: float) -> Pose:
    """Flat on its belly after a run."""
    breath = wave(4 * t)
    pose = Pose().move(up=-0.048).swell(0.14 + 0.07 * breath).turn("neck", pitch=-16)
    pose.steps("paw", vec(0.024, 0, 0.05)).steps("foot", vec(0.03, 0, -0.03))
    pose.turn("head", pitch=16 + 2 * breath).jaw(22 + 5 * breath).wings(lift=-40, fold=-0.2)
    return pose.spread(0.7).tail(lift=-5).wag(2 * t, 9).ears(-14)


@clip(0.6)
def dig(t: float) -> Pose:
    pose = bowed(1.2).turn("neck", pitch=-14).turn("head", pitch=6).turn("hips", yaw=4 * wave(t))
    for paw, phase in (("paw.L", 0), ("paw.R", 0.5)):
        turn = 2 * t + phase
        pose.step(paw, vec(0, 0.016 + 0.012 * wave(turn), 0.02 - 0.028 * wave(turn + 0.25)), -35)
    return pose.tail(lift=5).wag(2 * t, 13).ears(12).jaw(10)


@clip(2.4)
def nuzzle(t: float) -> Pose:
    """Rubs its cheek along a friend's."""
    pose = Pose().move(left=0.03, ahead=0.012 * wave(t) + 0.024).turn("neck", pitch=-8, yaw=18)
    pose.turn("head", pitch=8 + 8 * wave(t), yaw=-6, roll=22 + 9 * wave(t))
    return pose.lids(SMILING).ears(-22).tail(lift=3).wag(4 * t, 12)


@clip(1.3)
def laugh(t: float) -> Pose:
    shake = wave(7 * t) * during(t, 0, 0.1, 0.8, 1)
    pose = seated().move(up=0.003 * shake).turn("head", pitch=16 + 4 * shake, roll=8 * wave(t))
    pose.step("paw.R", vec(0.006, 0.02 + 0.014 * wave(3 * t), 0.02)).jaw(22 + 7 * shake)
    return pose.lids(SMILING).swell(0.08 * shake).spread(0.3 + 0.08 * shake).wag(3 * t, 12)


@clip(1.3)
def nod(t: float) -> Pose:
    dip = max(wave(2 * t), 0)
    pose = Pose().turn("neck", pitch=-10 * dip).turn("head", pitch=8 - 18 * dip)
    return pose.lids(SMILING, dip).ears(14).wag(2 * t, 10)


@clip(3.4)
def grow(t: float) -> Pose:
    """Hunches and trembles, bursts up with its wings wide, and looks itself over."""
    hunch, burst = during(t, 0, 0.12, 0.32, 0.4), during(t, 0.33, 0.42, 0.68, 0.8)
    admire = during(t, 0.7, 0.8, 0.92, 1)
    pose = reared(0.8 * burst).move(up=-0.035 * hunch, left=0.003 * hunch * wave(30 * t))
    pose.turn("neck", pitch=-26 * hunch, yaw=25 * admire).jaw(28 * burst)
    pose.turn("head", pitch=16 * burst, yaw=40 * admire).lids(SHUT, hunch).ears(-30 * hunch)
    spread = float(np.clip(burst + admire, 0, 1))
    pose.wings(lift=-40 * hunch, sweep=-22 * spread, fold=0.4 * hunch - 0.4 * spread)
    return (
        pose.spread(during(t, 0.32, 0.42, 0.92, 1))
        .tail(curl=16 * hunch)
        .wag(8 * t, 10 * ease(0.35, 0.45, t))
    )
