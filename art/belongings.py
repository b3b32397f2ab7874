"""The chest, the parcel, the hats, the keepsakes and the hoard. All share one texture.

Each stands on its origin. A hat faces -Z, and the chest opens towards +Z.
"""

from pathlib import Path

import numpy as np
from scipy.spatial import KDTree
from scipy.spatial.transform import Rotation

from . import den, handiwork, toys
from .atlas import Atlas, Paint, Piece, patterned, plain
from .fields import Array, box, carve, egg, length, melt, ramp, unit, vec
from .glb import Glb
from .surface import Surface, globe, lathe, sheet, skin_over, tube
from .toys import moulded, ring

PALETTE = toys.PALETTE | {
    "wood": "#b9773c",
    "grain": "#8a5226",
    "stone": "#a8aab8",
    "bright_gold": "#ffe36a",
}
CHEST = vec(0.25, 0.055, 0.1)


def write(path: Path) -> None:
    makers = [chest, parcel, flower, party_hat, bow, beanie, acorn_cap, top_hat, wizard_hat, crown]
    makers += [pebble, shell, feather, button, marble, coin, hoard, *handiwork.MAKERS, *den.MAKERS]
    meshes = {make.__name__: make() for make in makers}
    glb, atlas = Glb(), Atlas([piece for pieces in meshes.values() for piece in pieces], 1024)
    roughness = glb.texture(atlas.roughness(0.5, {"gold": 0.34}))
    material = glb.material("belongings", atlas.colours(PALETTE), roughness)
    nodes, first = [], 0
    for name, pieces in meshes.items():
        primitive = glb.primitive(atlas, material, range(first, first + len(pieces)))
        mesh = glb.add("meshes", {"name": name, "primitives": [primitive]})
        nodes.append(glb.add("nodes", {"name": name, "mesh": mesh}))
        first += len(pieces)
    glb.add("scenes", {"nodes": nodes})
    glb.save(path)


def chest() -> list[Piece]:
    """Open, with its lid leaning back."""
    middle = vec(0, CHEST[1], 0)
    hollow = box(middle + vec(0, 0.07, 0), CHEST - vec(0.014, 0, 0.014), 0.006)
    trunk = carve(box(middle, CHEST, 0.01), hollow, 0.004)
    hinge, lean = vec(0, 2 * CHEST[1], -CHEST[2] + 0.008), Rotation.from_euler("X", 8, degrees=True)
    board = box(vec(0, 0.075, 0), vec(CHEST[0], 0.078, 0.012), 0.01)

    def lid(points: Array) -> Array:
        return board(lean.apply(points - hinge))

    def paint(points: Array, _: Array) -> Paint:
        x, y, z = points.T
        planks = ramp(0.93, 1, np.cos(y * 2 * np.pi / 0.0367))
        grain = 0.25 * ramp(0.3, 1, np.sin(700 * y + 4 * np.sin(30 * x)))
        bands = ramp(0.013, 0.011, np.abs(np.abs(x) - 0.19))
        up = y - np.where(z > 0, 0.058, 0.215)
        angle = np.abs((np.arctan2(x, up) + np.pi / 5) % (2 * np.pi / 5) - np.pi / 5)
        star = ramp(0.001, -0.001, np.hypot(x, up) * np.cos(angle - 1.12) - 0.0145)
        lining = ramp(0.003, 0.001, hollow(points)) * (y < 0.106)
        return (
            Paint(points, "wood")
            .cover("grain", np.maximum(planks, grain))
            .cover("gold", np.maximum(bands, star))
            .cover("violet", lining)
        )

    low, high = vec(-0.27, -0.01, -0.15), vec(0.27, 0.29, 0.12)
    return [
        Piece(skin_over(part, low, high, count, 0.0047), paint, detail=0.6)
        for part, count in ((trunk, 900), (lid, 400))
    ]


def parcel() -> list[Piece]:
    """It hangs from its bow."""
    paper = box(vec(0, -0.036, -0.012), vec(0.04, 0.03, 0.032), 0.005)
    loops = [egg(vec(x, 0, -0.012), vec(0.018, 0.011, 0.009)) for x in (-0.018, 0.018)]

    def ribbon(at: Array) -> Array:
        return np.asarray(1 - np.minimum(np.abs(at[:, 0]), np.abs(at[:, 2] + 0.012)) / 0.008)

    wrapped = moulded(melt(0.002, paper, *loops), vec(0.05, 0.08, 0.055), 400)
    return [Piece(wrapped, patterned("pink", "gold", ribbon))]


def flower() -> list[Piece]:
    """It stands up on the brow, clear of the horns, so that its petals show from the front."""
    turns = np.linspace(0, 2 * np.pi, 6)[1:]
    centres = [vec(0.031 * np.sin(turn), 0.018, 0.031 * np.cos(turn)) for turn in turns]
    petals = melt(0.001, *[egg(centre, vec(0.019, 0.007, 0.019)) for centre in centres])
    paint = patterned("pink", "red", lambda at: 1 - length(at[:, ::2]) / 0.022)
    heart = Piece(globe(vec(0, 0.018, 0), 0.015, 6, 10), plain("gold"))
    lean, ahead = Rotation.from_euler("X", -52, degrees=True), vec(0, 0.022, 0.002)

    def leaning(piece: Piece) -> Piece:
        upright = piece.surface
        points, normals = lean.apply(upright.points) + ahead, lean.apply(upright.normals)
        return Piece(
            Surface(points, normals, upright.faces),
            lambda at, normals: piece.painter(lean.inv().apply(at - ahead), normals),
        )

    return [leaning(Piece(moulded(petals, vec(0.058, 0.04, 0.058), 420), paint)), leaning(heart)]


def party_hat() -> list[Piece]:
    cone = lathe([(0, 0.095), (0.017, 0.045), (0.036, -0.01), (0.034, -0.012), (0, -0.012)], 16)
    swirl = patterned(
        "teal", "gold", lambda at: np.sin(220 * at[:, 1] + np.arctan2(at[:, 0], at[:, 2]))
    )
    return [Piece(cone, swirl), Piece(globe(vec(0, 0.096, 0), 0.011, 5, 8), plain("pink"))]


def bow() -> list[Piece]:
    loops = [egg(vec(x, 0.024, -0.008), vec(0.028, 0.022, 0.011)) for x in (-0.032, 0.032)]
    ribbon = melt(0.003, *loops, egg(vec(0, 0.02, -0.01), vec(0.012, 0.014, 0.015)))
    dots = patterned(
        "red", "cream", lambda at: np.cos(300 * at[:, 0]) * np.cos(300 * at[:, 1]) - 0.7
    )
    return [Piece(moulded(ribbon, vec(0.07, 0.055, 0.035), 420), dots)]


def beanie() -> list[Piece]:
    dome = [(0.044 * np.sin(at), 0.006 + 0.044 * np.cos(at)) for at in np.linspace(0, 1.5, 6)]
    cap = lathe([*dome, (0.049, 0.006), (0.05, -0.012), (0.044, -0.016), (0, -0.016)], 16)
    stripes = patterned("blue", "cream", lambda at: np.sin(240 * at[:, 1] + 2))
    return [Piece(cap, stripes), Piece(globe(vec(0, 0.06, 0), 0.014, 5, 8), plain("red"))]


def acorn_cap() -> list[Piece]:
    dome = [(0.052 * np.sin(at), 0.036 * np.cos(at) - 0.002) for at in np.linspace(0.3, 1.9, 6)]
    cap = lathe([(0, 0.058), (0.006, 0.056), (0.005, 0.038), *dome, (0, -0.012)], 16)

    def scales(at: Array) -> Array:
        round_, out = 8 * np.arctan2(at[:, 0], at[:, 2]), 200 * (length(at[:, ::2]) - at[:, 1])
        return np.asarray(0.25 - np.abs(np.sin(round_ + out) * np.sin(round_ - out)))

    return [Piece(cap, patterned("twig", "shade", scales))]


def top_hat() -> list[Piece]:
    crown_ = [(0, 0.072), (0.031, 0.072), (0.033, 0.07), (0.028, 0.008), (0.03, 0.006)]
    brim = [(0.05, 0.008), (0.052, 0.004), (0.03, -0.002), (0, -0.008)]
    band = patterned("ink", "red", lambda at: 1 - np.abs(at[:, 1] - 0.019) / 0.008)
    return [Piece(lathe(crown_ + brim, 18), band)]


def wizard_hat() -> list[Piece]:
    cone = [(0, 0.125), (0.008, 0.095), (0.018, 0.055), (0.032, 0.01), (0.036, 0.006)]
    hat = lathe([*cone, (0.062, -0.002), (0.06, -0.006), (0, -0.004)], 16)
    hat.points[:, 2] += 3 * np.maximum(hat.points[:, 1] - 0.02, 0) ** 2

    def stars(at: Array) -> Array:
        return np.asarray(
            np.cos(3 * np.arctan2(at[:, 0], at[:, 2])) * np.cos(130 * at[:, 1] - 4) - 0.8
        )

    return [Piece(hat, patterned("violet", "gold", stars))]


def crown() -> list[Piece]:
    band = lathe([(0.04, 0.03), (0.034, -0.012), (0.03, -0.012), (0.037, 0.03), (0.04, 0.03)], 20)
    angles = np.arctan2(band.points[:, 0], band.points[:, 2])
    band.points[:, 1] += (
        (band.points[:, 1] > 0.02) * 0.014 * (1 - np.arccos(np.cos(5 * angles)) / 1.6)
    )
    tips = [
        vec(0.0385 * np.sin(at), 0.046, 0.0385 * np.cos(at)) for at in np.arange(5) * np.pi / 2.5
    ]
    jewels = [Piece(globe(tip, 0.006, 4, 6), plain("red")) for tip in tips]
    return [Piece(band, plain("gold")), *jewels]


def hoard() -> list[Piece]:
    """A bank of coins round the nest. It is 1 m high at the back, and the game squashes it."""
    generator, squash = np.random.default_rng(3), 0.12

    def on_bank(angle: Array, out: Array) -> Array:
        """`src/game/hoard.rs` stands the treasures on the same shape."""
        rise = (0.5 + 0.5 * np.cos(np.pi * out / 0.085)) * (0.6 + 0.4 * np.cos(angle))
        return np.stack(
            [(0.2 + out) * np.sin(angle), squash * rise, (0.2 + out) * np.cos(angle)], axis=-1
        )

    outs, angles = np.meshgrid(np.linspace(-0.085, 0.085, 7), np.linspace(0, 2 * np.pi, 29))
    bank = sheet(on_bank(angles, outs).transpose(1, 0, 2))
    centres = on_bank(generator.uniform(0, 2 * np.pi, 900), generator.uniform(-0.085, 0.085, 900))
    depths = generator.uniform(size=len(centres))

    def paint(points: Array, _: Array) -> Paint:
        gaps, nearest = KDTree(centres).query(points / (1, 1 / squash, 1), 6)
        top = np.argmax(np.where(gaps < 0.016, 1 + depths[nearest], -gaps), axis=1)[:, None]
        gap = np.take_along_axis(np.asarray(gaps), top, 1)[:, 0]
        coin_ = np.take_along_axis(np.asarray(nearest), top, 1)[:, 0]
        return (
            Paint(points, "gold")
            .cover("cream", 0.55 * (coin_ % 4 == 0))
            .cover("orange", 0.4 * (coin_ % 4 == 1) + 0.5 * ramp(0.002, 0, np.abs(gap - 0.008)))
            .cover("grain", 0.85 * ramp(0.0125, 0.0155, gap))
        )

    def stretched(surface: Surface) -> Surface:
        stretch = vec(1, 1 / squash, 1)
        return Surface(surface.points * stretch, unit(surface.normals / stretch), surface.faces)

    def loose_coin(number: int) -> Piece:
        """They lie at all angles, and spill over the bank's outer edge."""
        disc = lathe([(0, 0.0045), (0.016, 0.004), (0.017, -0.001)], 8)
        angle, out = 2.4 * number, generator.uniform(-0.04, 0.115)
        at = on_bank(np.array(angle), np.array(min(out, 0.085))) * (1 + max(out - 0.085, 0) / 0.285)
        turn = Rotation.from_rotvec(generator.normal(size=3) * (0.4 if out < 0.075 else 0.05))
        placed = Surface(turn.apply(disc.points) + at, turn.apply(disc.normals), disc.faces)
        return Piece(stretched(placed), plain("bright_gold" if number % 3 else "gold"))

    return [Piece(stretched(bank), paint, detail=0.9), *map(loose_coin, range(48))]


def pebble() -> list[Piece]:
    stone = moulded(egg(vec(0, 0.013, 0), vec(0.026, 0.014, 0.019)), vec(0.035, 0.035, 0.03), 120)
    vein = patterned("stone", "cream", lambda at: 1 - np.abs(at[:, 0] + 0.5 * at[:, 2]) / 0.003)
    return [Piece(stone, vein)]


def shell() -> list[Piece]:
    share = np.linspace(0, 1, 36)
    turns, out = 14 * share, 0.013 * share
    path = np.column_stack([0.04 * share - 0.024, 0.017 + out * np.sin(turns), out * np.cos(turns)])
    whorl = tube(path, 0.014 * share, 8)
    return [Piece(whorl, patterned("flesh", "orange", lambda at: np.sin(500 * at[:, 0]) - 0.5))]


def feather() -> list[Piece]:
    path = np.linspace(vec(-0.045, 0, 0), vec(0.04, 0, 0), 8)
    vane = tube(path, np.array([0, 0.002, 0.002, 0.011, 0.014, 0.014, 0.011, 0.006]), 6)
    vane.points = vane.points * (1, 0.25, 1) + vec(0, 0.006, 0)
    bars = patterned("teal", "blue", lambda at: np.sin(300 * (at[:, 0] - np.abs(at[:, 2]))))
    return [Piece(vane, bars)]


def button() -> list[Piece]:
    holes = patterned("red", "ink", lambda at: 1 - length(np.abs(at[:, ::2]) - 0.005) / 0.003)
    face = lathe([(0, 0.006), (0.018, 0.006), (0.018, 0), (0, 0)], 12)
    return [Piece(face, holes), Piece(ring(vec(0, 0.005, 0), 0.018, 0.004), plain("red"))]


def marble() -> list[Piece]:
    swirl = patterned(
        "silver", "leaf", lambda at: np.sin(260 * at[:, 0] + 2 * np.sin(150 * at[:, 1]))
    )
    return [Piece(globe(vec(0, 0.016, 0), 0.016, 7, 10), swirl)]


def coin() -> list[Piece]:
    edge = [(0, 0.006), (0.019, 0.006), (0.021, 0.005), (0.021, 0), (0, 0)]
    stamp = patterned("gold", "orange", lambda at: 1 - np.abs(length(at[:, ::2]) - 0.013) / 0.002)
    return [Piece(lathe(edge, 14), stamp)]
