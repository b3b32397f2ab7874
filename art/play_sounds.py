"""The sounds of pastimes, games and tricks."""

import numpy as np
from numpy.random import Generator

from .fields import Array, ramp
from .sounds import call, clock, cycles, glide, knock, mix, noise, sound, voice


def breath(generator: Generator, seconds: float, low: float, high: float) -> Array:
    return np.asarray(noise(generator, seconds, low, high) * glide((0, 1, 0.6, 0.2, 0), seconds))


def breaths(
    generator: Generator, count: int, every: float, seconds: float, low: float, high: float
) -> Array:
    starts = every * (np.arange(count) + generator.uniform(0, 0.2, count))
    return mix(*[(start, breath(generator, seconds, low, high)) for start in starts])


def bell(pitch: float, seconds: float) -> Array:
    return np.asarray(knock(pitch, seconds, 0) + 0.3 * knock(2 * pitch, seconds, 0))


@sound(-18)
def lick(generator: Generator, _: int) -> Array:
    slurp = np.sin(cycles(glide((500, generator.uniform(1100, 1400)), 0.13)))
    return np.asarray((0.5 * slurp + 0.3) * breath(generator, 0.13, 700, 1700))


@sound(-17)
def scratch(generator: Generator, _: int) -> Array:
    return breaths(generator, 6, 0.17, 0.07, 700, 1800)


@sound(-12)
def groan(generator: Generator, _: int) -> Array:
    top = generator.uniform(430, 520)
    return call((0.7 * top, 0.8 * top, top, 1.3 * top, 0.8 * top), (0, 0.1, 0.2, 0.6, 0), 0.9, 0.7)


@sound(-10)
def yip(generator: Generator, _: int) -> Array:
    top = generator.uniform(950, 1200)
    return call((0.7 * top, top, 0.8 * top), (0.2, 0.9, 0.2), 0.1)


@sound(-12)
def snap(generator: Generator, _: int) -> Array:
    top = generator.uniform(560, 680)
    return mix((0, call((0.8 * top, top), (1, 0.3), 0.08)), (0.075, 1.5 * knock(top, 0.05, 0.8)))


@sound(-12)
def coo(generator: Generator, _: int) -> Array:
    top = generator.uniform(640, 760)
    return call((0.8 * top, top, 1.12 * top, 0.9 * top), (0, 0.15, 0.1, 0), 0.6, 0.5)


@sound(-14)
def sigh(generator: Generator, _: int) -> Array:
    top = generator.uniform(480, 560)
    hum = call((top, 0.85 * top, 0.6 * top), (0.5, 0.3, 0), 1.0)
    return np.asarray(hum + 0.2 * breath(generator, 1.0, 500, 1600))


@sound(-17)
def sniff(generator: Generator, variant: int) -> Array:
    return breaths(generator, 3 + variant % 2, 0.18, 0.1, 1100, 1900)


@sound(-12)
def boop(generator: Generator, _: int) -> Array:
    top = generator.uniform(480, 600)
    return mix((0, knock(0.5 * top, 0.1)), (0.01, call((top, 1.5 * top), (0, 0), 0.11)))


@sound(-9)
def plead(generator: Generator, _: int) -> Array:
    low = generator.uniform(520, 620)
    return call((low, 0.9 * low, 1.2 * low, 1.8 * low), (0, 0.7, 0.9, 0.2), 0.42, 0.8)


@sound(-19)
def rustle(generator: Generator, _: int) -> Array:
    starts = generator.uniform(0, 0.3, 9)
    return mix(*[(start, breath(generator, 0.06, 900, 1900)) for start in starts])


@sound(-12)
def hum(_: Generator, variant: int) -> Array:
    tune = [(0, 4, 7, 4), (7, 9, 7, 4), (4, 2, 0, 7), (0, 0, 9, 7)][variant]
    pitches = [523 * 2 ** (semitones / 12) for semitones in tune]
    notes = [call((0.96 * pitch, pitch, pitch), (0, 0.4, 0), 0.27) for pitch in pitches]
    return mix(*[(0.3 * beat, note) for beat, note in enumerate(notes)])


@sound(-14)
def puff(generator: Generator, _: int) -> Array:
    lips = knock(generator.uniform(240, 320), 0.09)
    return mix((0, lips), (0.01, 0.4 * breath(generator, 0.35, 300, 1100)))


@sound(-16)
def pant(generator: Generator, _: int) -> Array:
    return breaths(generator, 4, 0.28, 0.17, 600, 1500)


@sound(-14)
def dig(generator: Generator, _: int) -> Array:
    thud = knock(generator.uniform(150, 200), 0.09)
    return mix((0, thud), (0, 0.45 * breaths(generator, 2, 0.14, 0.11, 400, 1500)))


@sound(-9)
def growl(generator: Generator, _: int) -> Array:
    """Through a mouthful of rope."""
    seconds, top = generator.uniform(0.7, 0.9), generator.uniform(250, 310)
    pitch = glide((0.85 * top, top, 1.25 * top, 0.9 * top), seconds)
    rattle = 1 + 0.8 * np.sin(cycles(glide((30, 42, 33), seconds)))
    throat = voice(pitch, glide((0, 0.2, 0), seconds))
    return np.asarray(throat * rattle * glide((0, 0.8, 1, 0.8, 0), seconds))


@sound(-10)
def giggle(generator: Generator, variant: int) -> Array:
    top = generator.uniform(980, 1150)
    pitches = top * 0.94 ** np.arange(4 + variant % 3)
    notes = [call((0.9 * pitch, pitch, 0.85 * pitch), (0.2, 0.6, 0.2), 0.075) for pitch in pitches]
    return mix(*[(0.105 * beat, note) for beat, note in enumerate(notes)])


@sound(-15)
def pop(generator: Generator, _: int) -> Array:
    top = generator.uniform(900, 1400)
    return np.asarray(np.sin(cycles(glide((0.5 * top, top), 0.07))) * np.exp(-clock(0.07) / 0.025))


@sound(-8)
def slap(generator: Generator, _: int) -> Array:
    smack = noise(generator, 0.1, 500, 1800) * np.exp(-clock(0.1) / 0.018)
    return np.asarray(0.6 * smack + knock(generator.uniform(300, 380), 0.1))


@sound(-6)
def whoosh(generator: Generator, _: int) -> Array:
    """The jet of a trained dragon's fire."""
    t = clock(1.8)
    flicker = 1 + 0.2 * np.sin(cycles(glide((11, generator.uniform(15, 21), 9), 1.8)))
    flame = noise(generator, 1.8, 140, 600) + 0.35 * noise(generator, 1.8, 700, 1700)
    return np.asarray(flame * flicker * ramp(0, 0.12, t) * ramp(1.8, 1.2, t))


@sound(-9)
def fanfare(_: Generator, variant: int) -> Array:
    tune = [(0, 4, 7, 12), (0, 7, 9, 12), (4, 7, 12, 16), (0, 5, 9, 12)][variant]
    return mix(
        *[(0.11 * beat, bell(523 * 2 ** (note / 12), 1.0)) for beat, note in enumerate(tune)]
    )


@sound(-10)
def thump(generator: Generator, _: int) -> Array:
    pat = noise(generator, 0.14, 300, 1400) * np.exp(-clock(0.14) / 0.015)
    return np.asarray(knock(generator.uniform(165, 205), 0.14, 0.9) + 0.25 * pat)


@sound(-11)
def huff(generator: Generator, _: int) -> Array:
    """A cross "hmph", through the nose."""
    top = generator.uniform(400, 480)
    snort = noise(generator, 0.24, 500, 1600) * glide((0, 1, 0.5, 0.2, 0.06, 0), 0.24)
    return mix((0, call((0.9 * top, top, 0.7 * top), (0, 0, 0), 0.13)), (0.08, 0.3 * snort))


@sound(-9)
def grumble(generator: Generator, variant: int) -> Array:
    """A run of complaints that climbs as it goes."""
    pitches = generator.uniform(380, 440) * 1.07 ** np.arange(5 + variant % 2)
    pitches *= generator.uniform(0.92, 1.08, len(pitches))
    notes = [call((0.8 * top, top, 0.75 * top), (0.1, 1, 0.2), 0.16, 1) for top in pitches]
    return mix(*[(0.18 * beat, note) for beat, note in enumerate(notes)])


@sound(-10)
def yum(generator: Generator, _: int) -> Array:
    """A contented "mm-mm", with the lips shut."""
    top = generator.uniform(600, 720)
    first = call((0.75 * top, 0.85 * top, top), (0, 0, 0), 0.17)
    return mix((0, first), (0.2, call((top, 1.3 * top, 1.1 * top, 0.8 * top), (0, 0.1, 0), 0.42)))


@sound(-12)
def squeak(generator: Generator, _: int) -> Array:
    top = generator.uniform(1150, 1350)
    return call((0.6 * top, 0.95 * top, top, 1.08 * top), (0.4, 0.1, 0), 0.2, 0.5)


@sound(-9)
def firework(generator: Generator, _: int) -> Array:
    """The last ball of fire whistles up, bursts, and tinkles down."""
    phase = cycles(glide((600, 1000, 1500), 0.5))
    # The game would take a pure tone for the player's whistle.
    rise = (np.sin(phase) + 0.3 * np.sin(2 * phase)) * glide((0, 0.12, 0.16, 0), 0.5)
    starts = 0.56 + generator.uniform(0, 0.6, 12)
    sparks = [(start, 0.25 * knock(generator.uniform(1200, 2100), 0.16, 0)) for start in starts]
    return mix((0, rise), (0.52, thump(generator, 0)), *sparks)
