"""What a dragon leaves on the floor while the player is away. Each is about 15 cm across."""

from collections.abc import Callable

import numpy as np

from .atlas import Paint, Piece, patterned, plain
from .fields import Array, Field, ball, box, carve, egg, length, limb, melt, ramp, vec
from .surface import Surface, globe, lathe, skin_over, tube


def _moulded(field: Field, triangles: int) -> Surface:
    return skin_over(field, vec(-0.12, -0.01, -0.1), vec(0.12, 0.17, 0.1), triangles, 0.00213)


def book() -> list[Piece]:
    """With a bite out of one corner."""
    teeth = [
        ball(vec(0.07 - 0.03 * np.cos(at), 0.02, -0.05 + 0.03 * np.sin(at)), 0.02)
        for at in (0, 0.8, 1.6)
    ]
    bite = melt(0.001, *teeth, ball(vec(0.07, 0.02, -0.05), 0.035))
    bitten = carve(box(vec(0, 0.016, 0), vec(0.072, 0.016, 0.052), 0.004), bite, 0.002)

    def paint(points: Array, _: Array) -> Paint:
        x, y, z = points.T
        pages = ramp(0.012, 0.011, np.abs(y - 0.016)) * (x > -0.066)
        title = ramp(0.003, 0.002, np.abs(np.abs(z - 0.015) - 0.008)) * (np.abs(x + 0.015) < 0.03)
        return Paint(points, "blue").cover("gold", title).cover("cream", pages)

    return [Piece(_moulded(bitten, 420), paint, detail=0.5)]


def painting() -> list[Piece]:
    """A smiling face, signed with a paw."""

    def paint(points: Array, _: Array) -> Paint:
        x, y = points[:, 0], points[:, 1] - 0.082
        out, eyes = np.hypot(x, 1.1 * y), np.hypot(np.abs(x) - 0.015, y - 0.008 - 0.2 * x)
        smile = ramp(0.003, 0.002, np.abs(out - 0.025)) * (y < -0.008)
        hair = ramp(0.056, 0.054, out) * (out > 0.034) * (y > 0.012) * (np.sin(500 * x) > 0)
        pads = [
            (0.045, -0.056, 0.008),
            (0.034, -0.046, 0.004),
            (0.045, -0.042, 0.004),
            (0.056, -0.046, 0.004),
        ]
        paw = np.max([ramp(r + 5e-4, r - 5e-4, np.hypot(x - a, y - b)) for a, b, r in pads], axis=0)
        return (
            Paint(points, "cream")
            .cover("pink", ramp(0.041, 0.039, out))
            .cover("orange", hair)
            .cover("ink", np.maximum(smile, ramp(0.005, 0.004, eyes)))
            .cover("leaf", paw)
            .cover("wood", np.maximum(np.abs(x) > 0.064, np.abs(y + 0.004) > 0.069))
        )

    board = _moulded(box(vec(0, 0.078, 0), vec(0.072, 0.077, 0.006), 0.003), 120)
    return [Piece(board, paint, detail=0.9)]


def tower() -> list[Piece]:
    blocks = [(-0.028, 0, "red"), (0.028, 0, "blue"), (0.004, 1, "gold"), (0.017, 2, "teal")]
    return [
        Piece(
            _moulded(box(vec(x, 0.024 + 0.048 * level, 0), np.full(3, 0.024), 0.005), 90),
            plain(colour),
            detail=0.2,
        )
        for x, level, colour in blocks
    ]


def sock() -> list[Piece]:
    bend = vec(-0.03, 0.014, -0.03)
    leg = limb(vec(-0.05, 0.014, 0.06), 0.024, bend, 0.022)
    whole = melt(0.006, leg, limb(bend, 0.022, vec(0.055, 0.014, -0.04), 0.021))
    stripes = patterned("red", "cream", lambda at: np.sin(220 * (at[:, 2] - at[:, 0])))
    holed = carve(whole, ball(vec(0.078, 0.026, -0.04), 0.02), 0.003)
    return [
        Piece(
            _moulded(lambda at: np.maximum(holed(at), 0.001 - at[:, 1]), 320), stripes, detail=0.4
        )
    ]


def wool() -> list[Piece]:
    share = np.linspace(0, 1, 40)
    loops = np.column_stack(
        [
            0.14 * share - 0.03 + 0.03 * np.sin(16 * share),
            0.005 + 0 * share,
            0.05 * np.cos(13 * share),
        ]
    )
    strands = patterned(
        "violet",
        "pink",
        lambda at: np.sin(600 * (at[:, 1] + np.sign(at[:, 0] + 0.05) * at[:, 2])) - 0.4,
    )
    return [
        Piece(globe(vec(-0.05, 0.04, 0), 0.04, 8, 12), strands, detail=0.5),
        Piece(tube(loops, np.full(len(loops), 0.004), 4), plain("violet"), detail=0.2),
    ]


def toast() -> list[Piece]:
    crust = melt(
        0.004,
        box(vec(0, 0.009, -0.01), vec(0.045, 0.008, 0.04), 0.006),
        egg(vec(0, 0.009, 0.035), vec(0.058, 0.009, 0.028)),
    )
    slice_ = _moulded(crust, 200)
    slice_.points = slice_.points + vec(0, 0.006, 0)
    burnt = patterned(
        "wood", "ink", lambda at: 1 - length(at[:, ::2]) / (0.04 + 0.005 * np.sin(150 * at[:, 0]))
    )
    plate = lathe([(0, 0.006), (0.07, 0.006), (0.09, 0.014), (0.07, 0), (0, 0)], 16)
    return [Piece(slice_, burnt, detail=0.4), Piece(plate, plain("silver"), detail=0.2)]


def seedling() -> list[Piece]:
    """Planted in a mug."""
    mug = lathe(
        [(0, 0.052), (0.032, 0.054), (0.034, 0.064), (0.038, 0.064), (0.034, 0), (0, 0)], 14
    )
    earth = patterned(
        "teal",
        "shade",
        lambda at: 1 - np.maximum(length(at[:, ::2]) / 0.032, 0.04 / (at[:, 1] + 1e-6)),
    )
    turns = np.linspace(-1.5, 1.5, 7)
    handle = np.column_stack(
        [0.034 + 0.024 * np.cos(turns), 0.033 + 0.02 * np.sin(turns), 0 * turns]
    )
    leaves = [egg(vec(x, 0.115 + x / 4, 0), vec(0.026, 0.012, 0.008)) for x in (-0.024, 0.024)]
    plant = melt(0.003, limb(vec(0, 0.05, 0), 0.005, vec(0, 0.115, 0), 0.004), *leaves)
    return [
        Piece(mug, earth, detail=0.4),
        Piece(tube(handle, np.full(7, 0.005), 5), plain("teal"), detail=0.2),
        Piece(_moulded(plant, 200), plain("leaf"), detail=0.2),
    ]


MAKERS: list[Callable[[], list[Piece]]] = [book, painting, tower, sock, wool, toast, seedling]
