"""The animations of its moods with the player: impatient, petted, fed, carried and proud."""

from ..fields import vec
from .clips import clip, dangle, during, ease, fly, seated, wave
from .pastime_clips import reared
from .pose import SHUT, SMILING, WIDE, Pose

# The lids of a dragon in a temper, and of one that is fond, with its cheeks pushed up.
CROSS, FOND = (27.0, -36.0), (58.0, -26.0)
PAWS = (("paw.L", 0.0), ("paw.R", 0.5))
FEET = (("foot.L", 0.5), ("foot.R", 0.0))


def hovering(t: float, beats: int) -> Pose:
    """More upright than in flight, so that its belly shows, and with its tail free to wag."""
    pose = fly(beats * t % 1).turn("hips", pitch=16).turn("neck", pitch=-4).turn("head", pitch=-10)
    return pose.turn("tail1", pitch=-24).tail(lift=6)


def begging() -> Pose:
    """Sitting up, with its paws off the floor and its head hardly higher for it."""
    pose = seated().turn("hips", pitch=20).move(ahead=0.022, up=0.002).turn("tail1", pitch=-32)
    pose.steps("foot", vec(0.002, 0, 0.05))
    return pose.turn("neck", pitch=-12).let_hang("paw.L", "paw.R")


def stomp(phase: float) -> float:
    """A foot's height. It rises slowly, comes down hard at 0.45, and rests."""
    return during(phase % 1, 0, 0.26, 0.3, 0.47)


@clip(1.8)
def stamp(t: float) -> Pose:
    """Each front foot comes down twice, out to the side where the player can see it."""
    left, right = stomp(2 * t), stomp(2 * t + 0.5)
    up, rock = left + right, left - right
    pose = Pose().move(up=-0.016 + 0.008 * up, left=-0.012 * rock)
    pose.turn("hips", pitch=14 * up - 3, roll=5 * rock).turn("chest", roll=12 * rock)
    pose.turn("head", pitch=24 - 8 * up, roll=-8 * rock).jaw(6 * up).frown().swell(0.1 - 0.1 * up)
    pose.steps("paw", vec(0.02, 0, 0.014)).steps("foot", vec(0.01, 0, 0))
    for paw, lift in (("paw.L", left), ("paw.R", right)):
        pose.step(paw, vec(0.03, 0.085, 0.03) * lift, 30 * lift)
    pose.spread().wings(lift=14 * up, twist=14).lids(CROSS).brows(-18).ears(-30)
    return pose.tail(lift=1).wag(3 * t, 20)


@clip(2.8)
def fume(t: float) -> Pose:
    """Rears for its biggest roar, drums its feet and flails, and drops on its rump, spent."""
    inhale, blast = during(t, 0, 0.08, 0.09, 0.16), during(t, 0.09, 0.15, 0.33, 0.41)
    rage, spent = during(t, 0.36, 0.44, 0.76, 0.84), ease(0.8, 0.9, t)
    shake = rage * wave(7 * t)
    pose = reared(0.6 + 0.35 * ease(0, 0.14, t) - 0.15 * spent).move(up=-0.024 * spent)
    pose.move(left=0.012 * shake).turn("hips", roll=7 * shake).swell(0.3 * inhale + 0.15 * spent)
    pose.turn("neck", pitch=8 * inhale - 8 * spent, yaw=10 * shake)
    pose.turn("head", pitch=20 + 10 * blast, yaw=16 * shake, roll=4 * blast * wave(16 * t))
    pose.jaw(42 * blast + 24 * rage + 8 * spent).steps("paw", vec(0.045, 0.01, 0.02) * blast, 0)
    for (paw, phase), (foot, _) in zip(PAWS, FEET, strict=True):
        beat = wave(7 * t + phase)
        pose.step(paw, vec(0.03, 0.012 + 0.026 * beat, 0.03) * rage, 50 * rage)
        pose.step(foot, vec(0.012, 0.034, 0.012) * rage * max(-beat, 0) ** 2)
    pose.spread(during(t, -0.06, 0.14, 0.8, 0.95)).wings(sweep=-10 * blast, fold=-0.38)
    pose.wings(lift=10 * blast + 24 * rage * wave(9 * t), twist=16 * blast)
    pose.lids(CROSS).lids((4, 5), during(t, 0.36, 0.41, 0.8, 0.86)).brows(-22 + 16 * spent)
    return pose.frown(1.1).ears(-32).wag(5 * t, 17 * rage).tail(lift=5 * blast - 4 * spent)


@clip(5)
def pout(t: float) -> Pose:
    """Slumped, with its arms folded and its lip out. It heaves a sigh, and flicks its tail."""
    heave, sag = during(t, 0.3, 0.44, 0.46, 0.56), during(t, 0.46, 0.58, 0.7, 0.9)
    pose = begging().move(up=-0.003).frown(1.1).swell(0.14 + 0.16 * heave - 0.05 * sag)
    pose.turn("chest", pitch=-12 + 12 * heave - 5 * sag).turn("neck", pitch=-4 - 6 * sag)
    pose.turn("head", pitch=28, roll=-9).slide("jaw", vec(0, 0.001, 0.006))
    pose.step("paw.L", vec(-0.04, 0.066, 0.036), 10).turn("paw.L", yaw=-65)
    pose.step("paw.R", vec(-0.04, 0.042, 0.022), 10).turn("paw.R", yaw=65)
    pose.lids((20, -44)).lids(SHUT, during(t, 0.42, 0.48, 0.6, 0.66)).brows(-10 + 22 * sag)
    flick = during(t, 0.05, 0.1, 0.12, 0.2) + during(t, 0.8, 0.85, 0.87, 0.95)
    pose.turn("tail5", pitch=-35 * flick).turn("tail4", pitch=-25 * flick)
    return pose.jaw(7 * sag).ears(-46 + 14 * heave).tail(lift=-4, curl=15)


@clip(3)
def cower(t: float) -> Pose:
    """Crouches and trembles, and now and then screws its eyes shut."""
    tremble, wince = wave(21 * t), during(t, 0.55, 0.62, 0.78, 0.86)
    pose = Pose().move(up=-0.038, left=0.0015 * tremble).turn("neck", pitch=-30 - 6 * wince)
    pose.turn("head", pitch=34, roll=1.5 * tremble).frown(1.1).swell(0.06 * wave(6 * t))
    pose.steps("paw", vec(0.008, 0, 0.03)).steps("foot", vec(0.018, 0, 0.016))
    pose.spread(0.8).wings(lift=4 + 2 * tremble, sweep=-46, fold=-0.3, twist=-12).ears(-46)
    return pose.lids(WIDE).lids(SHUT, wince).brows(26).tail(lift=-8, curl=16)


@clip(0.75)
def roar_aloft(t: float) -> Pose:
    inhale, blast = during(t, 0, 0.16, 0.18, 0.36), during(t, 0.18, 0.34, 0.85, 1.1)
    pose = hovering(t, 3).swell(0.2 * inhale).turn("neck", pitch=8 * inhale - 12 * blast)
    pose.turn("head", pitch=24 * blast - 8 * inhale, roll=5 * blast * wave(4 * t)).jaw(36 * blast)
    return pose.lids(SMILING, blast).ears(-18 * blast)


@clip(2.4)
def breathe_fire_aloft(t: float) -> Pose:
    """Straight up, where it scorches nobody."""
    inhale, blast = during(t, 0, 0.18, 0.2, 0.3), during(t, 0.2, 0.29, 0.72, 0.82)
    proud = during(t, 0.76, 0.84, 0.92, 1)
    pose = hovering(t, 8).swell(0.3 * inhale).turn("neck", pitch=8 * inhale + 14 * blast)
    pose.turn("head", pitch=30 * blast + 12 * proud, roll=8 * blast * wave(2 * t))
    pose.jaw(32 * blast + 12 * proud).lids(SHUT, inhale).lids(SMILING, proud)
    return pose.ears(14 * proud - 20 * blast).wag(6 * t, 10)


@clip(1.4)
def fume_aloft(t: float) -> Pose:
    """With no floor to stamp on, it kicks the air."""
    pose = (
        hovering(t, 6)
        .turn("hips", roll=7 * wave(3 * t))
        .turn("head", pitch=16, yaw=12 * wave(3 * t))
    )
    for (paw, phase), (foot, _) in zip(PAWS, FEET, strict=True):
        beat = wave(3 * t + phase)
        pose.step(paw, vec(0.012, 0.012 + 0.012 * beat, 0.016)).step(
            foot, vec(0.008, 0, -0.018 * beat)
        )
    return pose.jaw(16).lids(CROSS).brows(-22).frown(1.1).ears(-32).wag(3 * t, 17)


@clip(3.2)
def pout_aloft(t: float) -> Pose:
    sigh = during(t, 0.4, 0.55, 0.7, 0.9)
    pose = hovering(t, 10).turn("head", pitch=10 - 6 * sigh, roll=-9).frown(1.1).jaw(7 * sigh)
    return pose.lids((20, -44)).brows(-10 + 22 * sigh).ears(-46).tail(lift=-4, curl=15)


@clip(2.4)
def purr_aloft(t: float) -> Pose:
    """Pushes up into the hand, and pedals with its hind feet."""
    pose = hovering(t, 8).turn("head", pitch=18 + 5 * wave(2 * t), roll=15 * wave(t))
    for foot, phase in FEET:
        pose.step(foot, vec(0.006, 0, 0.016 * wave(4 * t + phase)))
    return pose.lids(SMILING).jaw(15).tongue(0.3, lift=24).ears(-34).wag(6 * t, 8)


@clip(3)
def invite(t: float) -> Pose:
    """Holds its head out to one side, and paws at the air for a hand."""
    nudge, paw = during(t, 0.05, 0.2, 0.3, 0.5), during(t, 0.42, 0.54, 0.86, 0.98)
    pose = seated().turn("chest", pitch=-5, roll=4).turn("neck", pitch=-10 + 8 * nudge, roll=7)
    pose.turn("head", pitch=36 + 6 * nudge, roll=14 + 5 * wave(t)).move(ahead=0.008 * nudge)
    pose.step("paw.L", vec(0.03, 0.085 + 0.016 * wave(6 * t), 0.045) * paw, 20 * paw)
    return pose.lids(WIDE).brows(16).jaw(4).ears(-14 + 20 * nudge).tail(lift=2).wag(5 * t, 11)


@clip(2.4)
def purr(t: float) -> Pose:
    """Sits up to push into the hand, with its paws curled and a hind foot thumping."""
    push, thump = wave(2 * t), 0.5 - 0.5 * wave(8 * t + 0.25)
    pose = begging().move(up=0.004 * push).turn("hips", roll=6).turn("chest", roll=-6)
    pose.turn("neck", pitch=4 * push).turn("head", pitch=20 + 5 * push, roll=15 * wave(t))
    pose.steps("paw", vec(0.008, 0.04, 0.024 + 0.006 * push), -55)
    pose.step("foot.L", vec(0.024, 0.005 + 0.04 * thump, 0.02), 32 * thump)
    pose.lids(SMILING).jaw(15).tongue(0.3, lift=24).ears(-34).spread(0.04 * thump)
    return pose.tail(lift=7).wag(6 * t, 8)


@clip(3.6)
def melt(t: float) -> Pose:
    """On its side with its belly to the player, kneading. Its head stays under the hand."""
    sway = wave(t)
    pose = Pose().move(up=-0.043).turn("hips", yaw=-68, pitch=27, roll=108 + 4 * sway).swell(0.14)
    pose.turn("chest", yaw=24, pitch=-10, roll=-24).aim("neck", pitch=12, yaw=-36, roll=30)
    pose.aim("head", pitch=32, yaw=-8, roll=14 + 6 * sway)
    pose.move(*(seated().position("touch_head") - pose.position("touch_head")) * (0.95, 0, 0.95))
    for paw, phase in PAWS:
        knead = wave(4 * t + phase)
        pose.step(paw, vec(0, 0.022 + 0.014 * knead, 0.012 - 0.012 * knead), -25 - 25 * knead)
    pose.step("foot.L", vec(0.026, 0.014, 0.008 * wave(2 * t)), -20)
    pose.step("foot.R", vec(-0.008, 0.008, 0.03), -10).let_hang()
    pose.lids(SMILING).jaw(12 + 3 * wave(2 * t)).tongue(0.8, left=-22, lift=14).ears(-26)
    return (
        pose.tail(lift=-24 + 4 * wave(2 * t)).turn("tail1", yaw=-14).turn("tail5", yaw=-20 * sway)
    )


def nibbling(pose: Pose, t: float) -> Pose:
    """Four quick bites. It looks up fondly for two, and shuts its eyes with pleasure for two."""
    bite = wave(4 * t + 0.25)
    pose.turn("head", pitch=18 + 3 * bite, roll=9 * wave(t)).jaw(15 + 10 * bite)
    pose.lids(FOND).lids(SMILING, during(t, 0.5, 0.57, 0.86, 0.94)).brows(12)
    return pose.ears(12 + 8 * bite).tail(lift=2).wag(4 * t, 17)


@clip(1.7)
def nibble(t: float) -> Pose:
    pose = Pose().move(up=-0.006).turn("hips", yaw=4 * wave(4 * t))
    return nibbling(pose.turn("chest", yaw=-4 * wave(4 * t)), t)


def hovering_to_eat(t: float) -> Pose:
    """Its tail is up and its rump swings, or from the front a hatchling would be all head."""
    pose = hovering(t, 6).turn("hips", pitch=-18, yaw=12 * wave(2 * t)).turn("tail1", pitch=-10)
    pose.turn("chest", pitch=6, yaw=-12 * wave(2 * t)).turn("neck", pitch=-2).turn("head", pitch=14)
    for foot, phase in FEET:
        pose.step(foot, vec(0.008, 0, 0.014 * wave(2 * t + phase)))
    return pose.steps("paw", vec(0.008, 0.014, 0.034), 50)


@clip(1.7)
def nibble_aloft(t: float) -> Pose:
    return nibbling(hovering_to_eat(t), t)


def gnawing(pose: Pose, t: float) -> Pose:
    """Worries the meat from side to side, tears a piece off, and chews it with full cheeks."""
    worry, chew = during(t, 0, 0.06, 0.42, 0.52), during(t, 0.48, 0.56, 0.94, 1)
    shake = worry * wave(5 * t)
    pose.turn("chest", roll=-7 * shake).turn("head", pitch=16, yaw=14 * shake, roll=26 * shake)
    pose.jaw(15 + 10 * chew * abs(wave(3 * t))).spread(0.5 * worry)
    pose.lids(SHUT, worry).lids(FOND, chew)
    return pose.ears(14 * chew - 34 * worry).tail(lift=5).wag(5 * t, 20)


@clip(1.7)
def gnaw(t: float) -> Pose:
    return gnawing(Pose().move(up=-0.014).steps("paw", vec(0.018, 0, 0.012)), t)


@clip(1.7)
def gnaw_aloft(t: float) -> Pose:
    return gnawing(hovering_to_eat(t), t)


def gulping(pose: Pose, t: float) -> Pose:
    """Throws its head back twice like a heron, and each gulp goes down to its belly."""
    share = 2 * t % 1
    toss, gulp = during(share, 0, 0.25, 0.4, 0.65), during(share, 0.45, 0.65, 0.7, 1)
    pose.turn("chest", pitch=6 * toss).turn("head", pitch=14 + 24 * toss).jaw(15 + 24 * toss)
    pose.swell(0.34 * gulp).lids(WIDE, toss).lids(SMILING, gulp)
    return pose.ears(26 * toss - 16 * gulp).tail(lift=2 + 6 * gulp).wag(2 * t, 8)


@clip(1.7)
def gulp(t: float) -> Pose:
    return gulping(Pose().move(up=-0.006), t)


@clip(1.7)
def gulp_aloft(t: float) -> Pose:
    return gulping(hovering_to_eat(t), t)


def savouring(pose: Pose, t: float) -> Pose:
    """Runs its tongue from one corner of its mouth to the other, and wriggles all over."""
    lick, joy = during(t, 0.02, 0.12, 0.48, 0.58), during(t, 0.46, 0.58, 0.88, 1)
    across, wriggle = 1 - 2 * ease(0.1, 0.5, t), joy * wave(4 * t)
    pose.turn("hips", yaw=11 * wriggle, roll=6 * wriggle).turn("chest", yaw=-13 * wriggle)
    pose.turn("head", pitch=28, roll=-9 * across * lick - 11 * wriggle).swell(0.16 * joy)
    pose.jaw(9 * lick + 4 * joy).tongue(1.45 * lick, left=30 * across, lift=30)
    pose.lids(FOND).lids(SMILING, during(t, 0.14, 0.24, 0.92, 1)).brows(8)
    return pose.ears(16 * joy - 10 * lick).tail(lift=2).wag(4 * t, 11)


@clip(1.6)
def savour(t: float) -> Pose:
    return savouring(Pose().move(up=-0.01).spread(0.45 * during(t, 0.42, 0.6, 0.8, 1)), t)


@clip(1.6)
def savour_aloft(t: float) -> Pose:
    pose = hovering(t, 6)
    for paw, phase in PAWS:
        pose.step(paw, vec(-0.01, 0.008, 0.014 + 0.012 * wave(3 * t + phase)))
    return savouring(pose, t)


def thrilled(pose: Pose, t: float) -> Pose:
    pose.turn("head", pitch=14, roll=1.5 * wave(8 * t)).jaw(20 + 3 * wave(6 * t))
    return pose.lids(WIDE).ears(-24 + 8 * wave(7 * t))


@clip(1.2)
def cling(t: float) -> Pose:
    """Wraps all four legs round the hand under its belly, and winds its tail in."""
    pose = Pose().move(ahead=0.03, up=-0.004).turn("hips", pitch=46).swell(0.1)
    pose.turn("chest", pitch=-18).turn("neck", pitch=-14).turn("head", pitch=-8)
    pose.steps("paw", vec(-0.022, 0.022, 0.03), -30).both("paw", roll=-45)
    pose.steps("foot", vec(-0.004, 0.02, 0.056), 45).both("foot", roll=-30).let_hang()
    return thrilled(pose.tail(lift=-10, curl=40).turn("tail1", pitch=-16), t)


@clip(1.2)
def cling_seated(t: float) -> Pose:
    """Flat on the palm, with its toes over the edges and its tail wound in."""
    pose = Pose().move(up=-0.046, left=0.0015 * wave(7 * t)).swell(0.14).turn("neck", pitch=-14)
    pose.steps("paw", vec(-0.004, 0, 0.026), -25).steps("foot", vec(0.01, 0, 0.03))
    pose.turn("head", pitch=20).spread(0.3).wings(lift=-30)
    return thrilled(pose.tail(lift=-10, curl=36), t)


def cuddling(pose: Pose, t: float) -> Pose:
    rub = wave(2 * t)
    pose.turn("neck", yaw=9 * rub - 4, roll=-8)
    pose.turn("head", pitch=16 + 7 * wave(2 * t + 0.2), yaw=2, roll=-14 - 8 * rub)
    return pose.lids(SMILING).jaw(2).ears(-24).spread(-1)


@clip(3.2)
def cuddle(t: float) -> Pose:
    """Hugs the hand, and leans over to rub its cheek on it."""
    pose = dangle(t).turn("chest", pitch=-14, roll=-8).turn("neck", pitch=-10).tail(curl=12)
    pose.steps("paw", vec(-0.012, 0.012, 0.036), 30).both("paw", roll=-35)
    return cuddling(pose.turn("head", pitch=10), t)


@clip(3.2)
def cuddle_seated(t: float) -> Pose:
    """Sits up on the palm, kneads it, and rubs its cheek on its own shoulder."""
    pose = seated().turn("chest", roll=-6 * wave(2 * t)).turn("head", pitch=-10, roll=4)
    for side, phase in (("L", 0), ("R", 0.5)):
        pose.step(f"paw.{side}", vec(0, 0.014 * max(wave(4 * t + phase), 0), 0))
    return cuddling(pose.tail(curl=14).wag(4 * t, 10), t)


def preening(pose: Pose, t: float) -> Pose:
    """Peers up at the hat and reaches for it, then throws out its chest and winks."""
    peer, proud = during(t, 0, 0.1, 0.36, 0.48), during(t, 0.4, 0.54, 0.88, 1)
    pose.turn("chest", pitch=12 * proud, yaw=-8 * proud).swell(0.12 * proud)
    pose.turn("neck", pitch=12 * peer - 4 * proud).jaw(7 * peer + 14 * proud)
    pose.turn("head", pitch=18 + 10 * peer, yaw=20 * proud)
    pose.turn("head", roll=13 * peer * wave(2.5 * t) - 13 * proud)
    pose.step("paw.L", vec(0.05, 0.1 + 0.012 * wave(7 * t), 0.03) * peer, 70 * peer)
    pose.lids(WIDE, peer).lids(SMILING, during(t, 0.58, 0.64, 0.8, 0.87), "L")
    return pose.ears(22 * peer + 12 * proud).tail(lift=5 * proud).wag(4 * t, 9 * proud)


@clip(2.2)
def preen(t: float) -> Pose:
    proud = during(t, 0.4, 0.54, 0.88, 1)
    pose = Pose().move(up=-0.014 * (1 - proud)).turn("hips", pitch=6)
    pose.step("paw.R", vec(0.006, 0.07, 0.04) * proud, -50 * proud).spread(proud)
    return preening(pose.wings(sweep=-20, fold=-0.38, twist=6), t)


@clip(2.2)
def preen_aloft(t: float) -> Pose:
    proud = during(t, 0.4, 0.54, 0.88, 1)
    return preening(hovering(t, 8).steps("paw", vec(0.045, 0.02, 0.02) * proud, 80 * proud), t)


@clip(3.6)
def offer_aloft(t: float) -> Pose:
    """Holds a treasure out on its paws, admires it, and beams at the player."""
    peek, beam = during(t, 0.14, 0.24, 0.36, 0.46), during(t, 0.56, 0.64, 0.84, 0.94)
    pose = hovering(t, 12).turn("hips", pitch=22, roll=5 * wave(2 * t)).move(ahead=0.07, up=-0.045)
    pose.turn("neck", pitch=-8).turn("tail1", pitch=-10)
    pose.aim("head", pitch=14 - 20 * peek, roll=12 * beam * wave(2 * t) + 9 * (1 - beam) * wave(t))
    pose.steps("paw", vec(-0.008, -0.008, 0.02), 40)
    for foot, phase in FEET:
        pose.step(foot, vec(0.012, 0, 0.016 * wave(6 * t + phase)))
    pose.lids(WIDE, peek).lids(SMILING, beam).jaw(7 + 12 * beam)
    return pose.ears(14 + 8 * beam).wag(6 * t, 14)


def crowing(pose: Pose, t: float) -> Pose:
    """Shakes its prize, and then carries it high, swinging its head to the beat."""
    shake, parade = during(t, 0, 0.08, 0.36, 0.46), during(t, 0.36, 0.48, 0.9, 1)
    swing = shake * wave(7 * t)
    pose.turn("neck", yaw=9 * swing).turn("chest", pitch=8 * parade, yaw=-4 * swing)
    pose.turn("head", pitch=20, yaw=15 * swing, roll=10 * swing + 13 * parade * wave(3 * t))
    pose.lids(SMILING, during(t, 0, 0.06, 0.38, 0.46)).lids(FOND, parade)
    return pose.jaw(12).ears(20).tail(lift=6).wag(6 * t, 13)


@clip(1.8)
def triumph(t: float) -> Pose:
    prance = during(t, 0.3, 0.42, 0.92, 1)
    pose = Pose().move(up=-0.008 + 0.006 * prance * abs(wave(3 * t)))
    pose.turn("hips", pitch=8 * prance, roll=6 * prance * wave(3 * t))
    for (paw, phase), foot in zip(PAWS, ("foot.R", "foot.L"), strict=True):
        lift = prance * max(wave(3 * t + phase), 0) ** 1.5
        pose.step(paw, vec(0.016, 0.07, 0.04) * lift, -40 * lift).step(foot, vec(0, 0.02, 0) * lift)
    pose.spread(ease(-0.1, 0.3, t)).wings(lift=12 + 10 * wave(6 * t), sweep=-14, fold=-0.36)
    return crowing(pose, t)


@clip(1.8)
def triumph_aloft(t: float) -> Pose:
    prance = during(t, 0.3, 0.42, 0.92, 1)
    pose = hovering(t, 6).move(up=0.02 * prance * wave(3 * t) ** 2)
    for foot, phase in PAWS + FEET:
        pose.step(
            foot, vec(0.014, 0.008, 0.012 + 0.024 * wave(3 * t + phase)) * prance, 30 * prance
        )
    return crowing(pose.turn("hips", roll=10 * prance * wave(3 * t)), t)


@clip(1.6)
def sneeze(t: float) -> Pose:
    """Two catches of breath, a burst that knocks it backwards, and a surprised look."""
    breath = 0.5 * during(t, 0, 0.1, 0.46, 0.54) + 0.5 * during(t, 0.22, 0.32, 0.46, 0.54)
    burst, dazed = during(t, 0.48, 0.54, 0.58, 0.74), during(t, 0.66, 0.76, 0.9, 1)
    pose = Pose().move(ahead=-0.022 * burst, up=0.012 * burst - 0.006).swell(0.35 * breath)
    pose.turn("chest", pitch=10 * breath).turn("neck", pitch=10 * breath - 16 * burst)
    pose.turn("head", pitch=14 + 16 * breath - 14 * burst, roll=10 * dazed * wave(5 * t))
    pose.jaw(26 * breath + 8 * dazed).spread(burst).ears(30 * burst - 36 * breath)
    pose.lids((10, -24), breath).lids(SHUT, burst).lids(WIDE, dazed).brows(22 * breath)
    return pose.tail(lift=8 * burst)


@clip(3)
def cower_aloft(t: float) -> Pose:
    """Curls up with its paws at its mouth, and trembles."""
    tremble, wince = wave(21 * t), during(t, 0.55, 0.62, 0.78, 0.86)
    pose = hovering(t, 12).move(left=0.002 * tremble).turn("hips", pitch=14)
    pose.turn("neck", pitch=-18 - 6 * wince).turn("head", pitch=8, roll=2 * tremble).frown(1.1)
    pose.steps("paw", vec(-0.014, 0.04, 0.04), 70).steps("foot", vec(0, 0.02, 0.03)).ears(-46)
    return pose.lids(WIDE).lids(SHUT, wince).brows(26).tail(lift=-14, curl=16)
