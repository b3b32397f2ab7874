"""The animations of games and tricks. The game sets the time of those that a beginner fumbles."""

from ..fields import vec
from .clips import bowed, clip, during, ease, fly, seated, wave
from .pastime_clips import rolled
from .pose import SHUT, SMILING, WIDE, Pose

# The lids of a dragon that means business.
SCOWLING = (34.0, -34.0)
# And of one that has failed.
DOWNCAST = (30.0, -46.0)


@clip(1.4)
def tug(t: float) -> Pose:
    """Braces, hauls, and shakes its head."""
    haul, shake = 0.5 + 0.5 * wave(t), during(t, 0.5, 0.58, 0.9, 1) * wave(6 * t)
    pose = bowed(0.7).move(ahead=-0.012 - 0.016 * haul, up=-0.014).steps("paw", vec(0.014, 0, 0.02))
    pose.turn("hips", yaw=-4 * shake).turn("head", pitch=12, yaw=10 * shake, roll=16 * shake)
    pose.spread().wings(lift=10 * haul, sweep=-14, fold=-0.3)
    return pose.lids(SCOWLING).brows(-22).ears(-26).tail(lift=3).wag(3 * t, 12)


@clip(1.4)
def tug_aloft(t: float) -> Pose:
    """Hangs by its teeth, flapping and kicking."""
    shake = during(t, 0.5, 0.58, 0.9, 1) * wave(6 * t)
    pose = fly(5 * t % 1).turn("hips", pitch=22, roll=8 * shake).turn("neck", pitch=-10)
    for foot, phase in (("foot.L", 0), ("foot.R", 0.5)):
        pose.step(foot, vec(0, 0, 0.02 * wave(4 * t + phase)))
    pose.turn("head", pitch=-8, yaw=10 * shake, roll=14 * shake)
    return pose.lids(SCOWLING).brows(-22).ears(-30).wag(3 * t, 18)


@clip(1.3)
def tumble(t: float) -> Pose:
    """Over backwards on to its rump, with all four feet kicking and its startled face in view."""
    over, bump = during(t, 0, 0.22, 0.72, 1), during(t, 0.18, 0.26, 0.28, 0.42)
    pose = Pose().turn("hips", pitch=(84 + 14 * bump) * over, roll=12 * over * wave(2 * t))
    pose.move(up=0.04 * during(t, 0, 0.1, 0.12, 0.24) - 0.036 * over, ahead=0.02 * over)
    pose.turn("neck", pitch=-36 * over).turn("head", pitch=-34 * over, roll=-14 * over * wave(t))
    for foot, phase in (("paw.L", 0), ("paw.R", 0.5), ("foot.L", 0.5), ("foot.R", 0)):
        pose.step(foot, vec(0.02, 0.008, 0.03 * wave(5 * t + phase)) * over)
    pose.let_hang().turn("tail1", pitch=-70 * over).swell(0.2 * bump).spread(over)
    pose.wings(lift=22 * over * wave(5 * t), fold=-0.35).jaw(26 * over).ears(26 * over)
    return pose.lids(WIDE, over).lids(SHUT, bump).wag(4 * t, 12)


@clip(2.6)
def hide(t: float) -> Pose:
    """Flattens itself under its wings, and shakes with giggles."""
    giggle = during(t, 0.5, 0.55, 0.75, 0.8) * wave(14 * t)
    pose = Pose().move(up=-0.048 + 0.002 * giggle).turn("neck", pitch=-52).turn("head", pitch=42)
    pose.steps("paw", vec(0.016, 0, 0.04)).steps("foot", vec(0.022, 0, 0.02)).swell(0.12)
    pose.spread().wings(lift=-8 + 4 * giggle, sweep=-78, fold=-0.3, twist=-20).ears(-34)
    return pose.lids(SMILING).tail(lift=-8).wag(5 * t, 5)


@clip(1.2)
def roll_over(t: float) -> Pose:
    """It is on its back half way through."""
    curled = during(t, 0, 0.2, 0.8, 1)
    pose = rolled(360 * ease(0.1, 0.9, t), curled).move(up=0.014 * abs(wave(ease(0.1, 0.9, t))))
    # The longest horns need more room than the curl gives them.
    pose.move(up=0.014 * during(t, 0.25, 0.42, 0.58, 0.75))
    for foot, phase in (("paw.L", 0), ("paw.R", 0.5), ("foot.L", 0.5), ("foot.R", 0)):
        pose.step(foot, vec(0, -0.01, 0.022 * wave(8 * t + phase)) * during(t, 0.3, 0.4, 0.6, 0.7))
    return pose.jaw(14 * curled)


@clip(1)
def topple(t: float) -> Pose:
    """From sitting, over onto its side."""
    pose = seated().turn("hips", pitch=-26 * t, roll=88 * t).move(left=-0.03 * t, up=0.012 * t)
    pose.turn("neck", roll=-16 * t).turn("head", pitch=14 * t, roll=-14 * t).jaw(
        20 * ease(0, 0.4, t)
    )
    pose.step("paw.L", vec(0.0, 0.13, 0.02) * t).step("foot.L", vec(-0.004, 0.12, 0) * t)
    pose.step("paw.R", vec(-0.09, 0.02, 0.02) * t).step("foot.R", vec(-0.09, 0.012, 0) * t)
    pose.turn("tail1", pitch=26 * t)
    return pose.ears(22 * ease(0, 0.3, t)).tail(curl=11)


@clip(1.3)
def dizzy(t: float) -> Pose:
    side, fore = wave(t), wave(t + 0.25)
    pose = Pose().move(left=0.022 * side, ahead=0.012 * fore, up=-0.016)
    pose.steps("paw", vec(0.018, 0, 0)).steps("foot", vec(0.016, 0, 0)).turn(
        "hips", roll=-13 * side
    )
    pose.turn("neck", pitch=10 * fore, roll=-12 * wave(t - 0.1)).turn(
        "head", roll=-20 * wave(t - 0.2)
    )
    pose.spread(0.7)
    return pose.lids((24, -36)).brows(20).jaw(12).ears(-30).wings(lift=-34, fold=-0.2).wag(t, 10)


@clip(2.8)
def breathe_fire(t: float) -> Pose:
    """A deep breath, a jet up and to its left that leaves its face in view, and a proud look."""
    inhale, blast = during(t, 0, 0.18, 0.2, 0.3), during(t, 0.2, 0.29, 0.72, 0.82)
    aside, proud = during(t, 0.12, 0.27, 0.74, 0.86), ease(0.76, 0.86, t)
    sweep = blast * wave(2 * ease(0.27, 0.75, t))
    pose = Pose().move(ahead=-0.016 * inhale, up=-0.01 * blast).swell(0.35 * inhale)
    pose.turn("chest", pitch=12 * inhale + 6 * blast + 6 * proud, yaw=8 * aside)
    pose.turn("neck", pitch=8 * inhale + 6 * aside, yaw=16 * aside)
    pose.turn("head", pitch=14 * aside + 4 * sweep + 26 * proud, yaw=24 * aside, roll=-16 * aside)
    pose.jaw(32 * blast + 12 * proud).spread(ease(0.08, 0.28, t))
    pose.wings(lift=-26 * inhale - 6 * aside, sweep=-18 * aside, fold=-0.4, twist=6 * blast)
    pose.lids(SHUT, inhale).lids(SMILING, proud).ears(14 * proud - 20 * blast)
    return pose.tail(lift=6 * blast).wag(7 * t, 10 * proud)


@clip(1.4)
def high_five(t: float) -> Pose:
    """In the air. It draws a paw back, and slaps at 0.4."""
    up, slap = during(t, 0, 0.2, 0.75, 1), during(t, 0.3, 0.4, 0.5, 0.75)
    pose = fly(5 * t % 1).turn("hips", pitch=44 * up, yaw=-30 * slap).move(ahead=0.15 * slap)
    pose.turn("neck", pitch=-10 * up, yaw=16 * slap).turn("head", pitch=-22 * up, yaw=14 * slap)
    pose.step("paw.L", vec(0.035, 0.04, 0.02) * up + vec(-0.01, -0.03, 0.07) * slap, 110 * up)
    pose.step("paw.R", vec(0.008, -0.03, -0.03) * up)
    return pose.jaw(18 * slap).lids(SMILING, during(t, 0.4, 0.5, 0.8, 0.9)).wag(3 * t, 10)


@clip(2)
def missed_high_five(t: float) -> Pose:
    """The same swing meets only air at 0.28. It whirls the dragon round, and leaves it drooping."""
    up, swing = during(t, 0, 0.14, 0.4, 0.62), during(t, 0.2, 0.28, 0.4, 0.66)
    whirl, shock = ease(0.2, 0.62, t), during(t, 0.28, 0.34, 0.56, 0.66)
    droop = ease(0.58, 0.72, t)
    pose = fly(6 * t % 1).turn("hips", pitch=44 * up, yaw=-360 * whirl, roll=-20 * shock)
    pose.move(ahead=0.09 * swing, up=-0.05 * during(t, 0.3, 0.6, 0.62, 1))
    pose.turn("neck", pitch=-10 * up - 12 * droop)
    pose.turn("head", pitch=-22 * up - 8 * droop, yaw=14 * droop * wave(4 * t))
    pose.step("paw.L", vec(0.035, 0.04, 0.02) * up + vec(-0.01, -0.03, 0.07) * swing, 110 * up)
    for foot, phase in (("paw.R", 0), ("foot.L", 0.5), ("foot.R", 0)):
        pose.step(foot, vec(0.016, 0, 0.02 * wave(9 * t + phase)) * shock)
    return (
        pose.jaw(28 * shock).lids(DOWNCAST, droop).brows(20 * droop).ears(24 * shock - 42 * droop)
    )


@clip(1.3)
def dizzy_aloft(t: float) -> Pose:
    side, fore = wave(t), wave(t + 0.25)
    pose = fly(4 * t % 1).move(left=0.026 * side, ahead=0.012 * fore).turn("hips", roll=-16 * side)
    pose.turn("neck", pitch=8 * fore, roll=-12 * wave(t - 0.1))
    return pose.turn("head", roll=-20 * wave(t - 0.2)).lids(DOWNCAST).brows(20).ears(-40)


@clip(0.3)
def leap(t: float) -> Pose:
    """Stretches up for a toy, with its jaws open and its paws out."""
    pose = fly(t).turn("hips", pitch=30).turn("neck", pitch=-4).turn("head", pitch=-10).swell(-0.08)
    pose.steps("paw", vec(0.016, 0, 0.034), 70).steps("foot", vec(0.004, -0.012, -0.008))
    return pose.jaw(30).ears(18).tail(lift=-3)
