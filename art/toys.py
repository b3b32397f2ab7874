"""What the toy chest holds, and the nest. Each lies flat on the bottom of the game's sphere."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

from .atlas import Paint, Piece, patterned, plain
from .fields import Array, Field, ball, carve, egg, length, limb, melt, ramp, vec
from .hatchery import twigs
from .props import write_pieces
from .surface import Surface, globe, lathe, skin_over, tube

PALETTE = {
    "orange": "#ff7a1f",
    "cream": "#fff4d6",
    "teal": "#1fb8b0",
    "red": "#ea3546",
    "blue": "#3a7be0",
    "violet": "#8a5be6",
    "pink": "#ff8fb8",
    "gold": "#ffd23c",
    "leaf": "#3fae4e",
    "flesh": "#ffc2b4",
    "scale": "#58a7d8",
    "silver": "#e3f0f7",
    "ink": "#221830",
    "twig": "#a9713d",
    "straw": "#e3b765",
    "shade": "#74482a",
}
# From the knot that is held to the knot that the dragon bites.
ROPE_LENGTH = 0.24
# From the end of the handle to the middle of the ring.
WAND_LENGTH = 0.15


def writer(name: str, stages: Callable[[], list[list[Piece]]]) -> Callable[[Path], None]:
    def write(path: Path) -> None:
        meshes = {f"{name}{stage}": pieces for stage, pieces in enumerate(stages())}
        write_pieces(path, meshes, PALETTE, 256)

    return write


def moulded(field: Field, reach: Array, triangles: int) -> Surface:
    return skin_over(field, -reach, reach, triangles, float(reach.max()) / 60)


def ring(centre: Array, radius: float, thickness: float) -> Surface:
    """A hoop that lies flat."""
    turns = np.linspace(0, -2 * np.pi, 7)
    hoop = lathe([(radius + thickness * np.cos(at), thickness * np.sin(at)) for at in turns], 18)
    hoop.points = hoop.points + centre
    return hoop


def disc() -> list[list[Piece]]:
    top = [(0, -0.004), (0.035, -0.005), (0.06, -0.008), (0.073, -0.014), (0.077, -0.021)]
    under = [(0.073, -0.025), (0.067, -0.022), (0.06, -0.015), (0, -0.012)]

    def paint(points: Array, _: Array) -> Paint:
        out, angle = length(points[:, ::2]), np.arctan2(points[:, 0], points[:, 2])
        swirl = ramp(-0.1, 0.1, np.sin(3 * angle + 70 * out)) * ramp(0.047, 0.045, out)
        band = ramp(0.005, 0.004, np.abs(out - 0.057))
        return Paint(points, "orange").cover("cream", swirl).cover("teal", band)

    return [[Piece(lathe(top + under, 28), paint)]]


def rope() -> list[list[Piece]]:
    """Two twisted strands along -Z, with a knot and a tassel at each end."""
    along = np.linspace(0, ROPE_LENGTH, 26)
    pieces = []
    for pigment, phase in (("red", 0), ("cream", np.pi)):
        turns = 95 * along + phase
        path = np.column_stack([0.006 * np.cos(turns), 0.006 * np.sin(turns) - 0.006, -along])
        pieces.append(Piece(tube(path, np.full(len(path), 0.0072), 5), plain(pigment), detail=0.4))
    stripes = patterned("red", "cream", lambda at: np.sin(230 * (at[:, 2] + 0.8 * at[:, 1])))
    for end, out in ((0.0, 1), (-ROPE_LENGTH, -1)):
        knot = vec(0, -0.004, end)
        pieces.append(Piece(globe(knot, 0.021, 7, 10), stripes))
        for index in range(5):
            splay = vec(0.013 * np.cos(1.26 * index), 0.013 * np.sin(1.26 * index), 0.04 * out)
            strand = tube(np.linspace(knot, knot + splay, 2), np.array([0.006, 0.0045]), 4)
            pieces.append(Piece(strand, plain(("red", "cream")[index % 2]), detail=0.3))
    return [pieces]


def wand() -> list[list[Piece]]:
    start, hoop = vec(0, -0.012, 0.02), vec(0, -0.012, -WAND_LENGTH)
    handle = tube(np.linspace(hoop + vec(0, 0, 0.03), start, 4), np.linspace(0.004, 0.007, 4), 8)
    stripes = patterned("violet", "cream", lambda at: np.sin(260 * (at[:, 2] + at[:, 0])) - 0.4)
    return [[Piece(handle, stripes), Piece(ring(hoop, 0.03, 0.0048), plain("pink"))]]


def blindfold() -> list[list[Piece]]:
    """A sleeping mask, with shut eyes stitched on it."""
    middle = vec(0, -0.014, -0.03)
    lobes = [egg(middle + vec(0, 0, z), vec(0.03, 0.007, 0.038)) for z in (-0.03, 0.03)]
    mask = carve(melt(0.012, *lobes), ball(middle + vec(0.034, 0, 0), 0.016), 0.006)

    def paint(points: Array, _: Array) -> Paint:
        x, z = points[:, 0], np.abs(points[:, 2] - middle[2]) - 0.032
        lids = ramp(0.003, 0.002, np.abs(np.hypot(x + 0.008, z) - 0.017)) * (x > -0.003)
        hem = ramp(0.0042, 0.003, np.abs(points[:, 1] - middle[1]))
        return Paint(points, "blue").cover("cream", lids).cover("gold", hem)

    return [[Piece(moulded(mask, vec(0.045, 0.03, 0.11), 420), paint)]]


def _eaten(whole: Field, bites: int, start: float, step: float) -> Field:
    """Bitten from +X towards -X."""
    left = whole
    for bite in range(bites):
        x = start - step * bite
        teeth = [ball(vec(x + 0.02 + 0.4 * abs(y), y, 0), 0.034) for y in (-0.02, 0, 0.02)]
        left = carve(left, melt(0.001, *teeth, ball(vec(x + 0.07, 0, 0), 0.07)), 0.002)
    return left


def _centred(stages: list[list[Piece]]) -> list[list[Piece]]:
    """What is left of a food stays between the jaws."""

    def centred(piece: Piece) -> Piece:
        points = piece.surface.points
        middle = vec((points[:, 0].min() + points[:, 0].max()) / 2, 0, 0)
        surface = Surface(points - middle, piece.surface.normals, piece.surface.faces)
        return Piece(surface, lambda at, normals: piece.painter(at + middle, normals))

    return [[centred(piece) for piece in pieces] for pieces in stages]


def berry() -> list[list[Piece]]:
    """A strawberry, with its leaves at -X."""
    fruit = melt(0.02, ball(vec(-0.008, 0, 0), 0.031), ball(vec(0.026, 0, 0), 0.015))
    turns = np.linspace(0, 2 * np.pi, 7)[1:]
    tips = [vec(-0.034, 0.028 * np.cos(turn), 0.028 * np.sin(turn)) for turn in turns]
    ends = [*tips, vec(-0.058, 0.004, 0)]
    leaves = melt(0.002, *[limb(vec(-0.041, 0, 0), 0.007, end, 0.003) for end in ends])

    def stage(bites: int) -> list[Piece]:
        left = _eaten(fruit, bites, 0.04, 0.014)

        def paint(points: Array, _: Array) -> Paint:
            round_ = 5 * np.arctan2(points[:, 1], points[:, 2])
            seeds = np.cos(round_ + 260 * points[:, 0]) * np.cos(round_ - 260 * points[:, 0])
            return (
                Paint(points, "red")
                .cover("gold", ramp(0.8, 0.9, np.abs(seeds)))
                .cover("flesh", ramp(-0.001, -0.003, fruit(points)))
                .cover("leaf", ramp(0.001, 0, leaves(points) - left(points)))
            )

        return [Piece(moulded(melt(0.002, left, leaves), vec(0.07, 0.045, 0.045), 520), paint)]

    return _centred([stage(bites) for bites in range(5)])


def fish() -> list[list[Piece]]:
    """With its head at +X, which goes first."""
    body = egg(vec(0.008, 0, 0), vec(0.056, 0.03, 0.019))
    fins = [limb(vec(-0.046, 0, 0), 0.006, vec(-0.074, y, 0), 0.008) for y in (-0.018, 0.018)]
    back = egg(vec(0, 0.028, 0), vec(0.02, 0.012, 0.004))

    def stage(bites: int) -> list[Piece]:
        left = _eaten(melt(0.006, body, back, *fins), bites, 0.054, 0.02)

        def paint(points: Array, _: Array) -> Paint:
            x, y, _z = points.T
            eye = np.hypot(x - 0.043, y - 0.007)
            return (
                Paint(points, "scale")
                .cover("silver", ramp(0.004, -0.012, y + 0.003 * np.sin(420 * x)))
                .cover("orange", ramp(0.001, 0.004, body(points)))
                .cover("silver", ramp(0.0075, 0.0065, eye))
                .cover("ink", ramp(0.0048, 0.004, eye))
                .cover("flesh", ramp(-0.002, -0.004, body(points)))
            )

        return [Piece(moulded(left, vec(0.095, 0.05, 0.03), 520), paint)]

    return _centred([stage(bites) for bites in range(5)])


def nest() -> list[list[Piece]]:
    bed = lathe([(0, -0.021), (0.1, -0.02), (0.14, -0.014), (0.15, -0.034)], 16)
    straw = patterned(
        "straw", "twig", lambda at: np.sin(300 * at[:, 0] + 9 * np.sin(60 * at[:, 2])) - 0.8
    )
    rim = twigs(np.random.default_rng(6), 40, (0.135, 0.18), (-0.028, 0.032))
    bolster = [
        (0.112 + 0.034 * np.cos(at), 0.03 * np.sin(at) - 0.004) for at in np.linspace(3, -1, 6)
    ]
    cushion = lathe([(0, -0.017), (0.05, -0.018), *bolster], 24)
    dots = patterned(
        "violet", "cream", lambda at: np.cos(130 * at[:, 0]) + np.cos(130 * at[:, 2]) - 1.45
    )
    return [[Piece(bed, straw, detail=0.3), Piece(cushion, dots, detail=0.8), *rim]]


MAKERS = {
    f"{make.__name__}.glb": writer(make.__name__, make)
    for make in (disc, rope, wand, blindfold, berry, fish, nest)
}
