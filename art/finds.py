"""The shapes of the finds. Each stands on its origin, faces -Z, and is about 6 cm tall.

The game paints them. Their texture coordinates say where a point is, seen from the front, and are
negative on the parts that are always gold.
"""

from pathlib import Path

import numpy as np
from scipy.spatial.transform import Rotation

from .fields import Array, Field, ball, carve, egg, limb, melt, vec
from .glb import VERTICES, Glb
from .surface import Surface, curve, globe, lathe, sheet, skin_over, tube

# The painted parts, and the gold ones.
Shape = tuple[list[Surface], list[Surface]]
# The side of the square that the texture covers.
SPAN = 0.08


def write(path: Path) -> None:
    makers = [teapot, key, star, duck, bell, moon, mushroom, ring]
    makers += [heart, bottle, acorn, goblet, snail, gem, horseshoe, boot]
    makers += [anchor, whale, boat, crab, drum, trumpet, guitar, harp]
    makers += [cupcake, doughnut, lollipop, sundae, rocket, planet, balloon, kite]
    glb, nodes = Glb(), []
    for make in makers:
        mesh = glb.add("meshes", {"name": make.__name__, "primitives": [_primitive(glb, make())]})
        nodes.append(glb.add("nodes", {"name": make.__name__, "mesh": mesh}))
    glb.add("scenes", {"nodes": nodes})
    glb.save(path)


def _primitive(glb: Glb, shape: Shape) -> dict[str, object]:
    painted, gold = shape
    parts = painted + gold
    starts = np.cumsum([0, *[len(part.points) for part in parts]])
    uvs = [np.clip(part.points[:, :2] / SPAN + (0.5, 0.1), 0, 1) for part in painted]
    columns = {
        "POSITION": [part.points for part in parts],
        "NORMAL": [part.normals for part in parts],
        "TEXCOORD_0": uvs + [-np.ones((len(part.points), 2)) for part in gold],
    }
    faces = np.vstack([part.faces + start for part, start in zip(parts, starts, strict=False)])
    return {
        "attributes": {
            name: glb.accessor(np.vstack(values), target=VERTICES)
            for name, values in columns.items()
        },
        "indices": glb.indices(faces),
    }


def _moulded(field: Field, triangles: int = 260) -> Surface:
    return skin_over(field, vec(-0.05, -0.01, -0.04), vec(0.05, 0.075, 0.04), triangles, 0.00117)


def _flattened(field: Field, share: float) -> Field:
    return lambda points: field(points / (1, 1, share)) * share


def _arc(centre: Array, radius: float, degrees: tuple[float, float], thickness: float) -> Surface:
    """An upright hoop, or a part of one."""
    turns = np.radians(np.linspace(*degrees, 13))
    path = centre + radius * np.column_stack([np.cos(turns), np.sin(turns), 0 * turns])
    return tube(path, np.full(len(path), thickness), 6)


def _bead(x: float, y: float, z: float, radius: float) -> Surface:
    return globe(vec(x, y, z), radius, 4, 7)


def teapot() -> Shape:
    pot = [(0, 0.048), (0.012, 0.045), (0.022, 0.035), (0.025, 0.021), (0.02, 0.006), (0.014, 0)]
    spout = curve(vec(0.018, 0.014, 0), vec(0.034, 0.016, 0), vec(0.037, 0.04, 0), 5)
    handle = _arc(vec(-0.024, 0.025, 0), 0.012, (60, 300), 0.003)
    painted = [lathe([*pot, (0, 0)], 12), tube(spout, np.linspace(0.007, 0.004, 5), 6)]
    return painted, [handle, _bead(0, 0.052, 0, 0.006)]


def key() -> Shape:
    shaft = tube(np.linspace(vec(0, 0.036, 0), vec(0, 0.004, 0), 2), np.full(2, 0.0042), 6)
    teeth = [
        tube(np.linspace(vec(0, y, 0), vec(0.011, y, 0), 2), np.full(2, 0.0035), 5)
        for y in (0.005, 0.015)
    ]
    return [_arc(vec(0, 0.048, 0), 0.013, (-90, 270), 0.006)], [shaft, *teeth]


def star() -> Shape:
    middle, turns = vec(0, 0.028, 0), np.arange(5) * 2 * np.pi / 5
    tips = [middle + 0.029 * vec(np.sin(turn), np.cos(turn), 0) for turn in turns]
    points = melt(0.002, *[limb(middle, 0.015, tip, 0.003) for tip in tips])
    return [_moulded(_flattened(points, 0.65))], [_bead(0, 0.028, -0.008, 0.005)]


def duck() -> Shape:
    tail = limb(vec(-0.016, 0.02, 0), 0.01, vec(-0.031, 0.032, 0), 0.003)
    body = melt(
        0.005,
        egg(vec(0, 0.016, 0), vec(0.026, 0.017, 0.019)),
        ball(vec(0.012, 0.044, 0), 0.014),
        tail,
    )
    beak = tube(
        np.linspace(vec(0.02, 0.042, 0), vec(0.033, 0.041, 0), 2), np.array([0.006, 0.004]), 6
    )
    return [_moulded(body, 240)], [beak, *[_bead(0.017, 0.048, z, 0.0032) for z in (-0.011, 0.011)]]


def bell() -> Shape:
    skirt = [(0, 0.05), (0.01, 0.047), (0.016, 0.037), (0.018, 0.021), (0.027, 0.008), (0, 0.009)]
    loop = _arc(vec(0, 0.054, 0), 0.007, (-90, 270), 0.0025)
    return [lathe(skirt, 14)], [loop, _bead(0, 0.006, 0, 0.007)]


def moon() -> Shape:
    disc = _flattened(ball(vec(0, 0.03, 0), 0.03), 0.45)
    crescent = carve(disc, egg(vec(0.016, 0.037, 0), vec(0.024, 0.024, 0.09)), 0.004)
    return [_moulded(crescent)], [_bead(0.014, 0.037, 0, 0.006)]


def mushroom() -> Shape:
    cap = [(0, 0.058), (0.013, 0.055), (0.024, 0.046), (0.03, 0.032), (0.026, 0.028), (0, 0.03)]
    return [lathe(cap, 14)], [lathe([(0.008, 0.031), (0.012, 0.008), (0.01, 0), (0, 0)], 10)]


def ring() -> Shape:
    stone = lathe([(0, 0.064), (0.011, 0.063), (0.018, 0.053), (0.006, 0.036), (0, 0.036)], 8)
    return [stone], [_arc(vec(0, 0.02, 0), 0.016, (90, 450), 0.004)]


def heart() -> Shape:
    lobes = [limb(vec(x, 0.038, 0), 0.017, vec(0, 0.005, 0), 0.004) for x in (-0.014, 0.014)]
    loop = _arc(vec(0, 0.055, 0), 0.006, (-90, 270), 0.002)
    return [_moulded(_flattened(melt(0.002, *lobes), 0.65))], [loop]


def bottle() -> Shape:
    neck = [(0, 0.053), (0.01, 0.053), (0.007, 0.048), (0.007, 0.04)]
    flask = [(0.018, 0.032), (0.022, 0.019), (0.018, 0.005), (0.012, 0), (0, 0)]
    return [lathe(neck + flask, 12)], [_bead(0, 0.058, 0, 0.0075)]


def acorn() -> Shape:
    nut = [(0.02, 0.04), (0.021, 0.026), (0.016, 0.011), (0.006, 0.003), (0, 0)]
    cup = [(0, 0.064), (0.003, 0.063), (0.003, 0.053), (0.016, 0.049), (0.024, 0.039), (0, 0.037)]
    return [lathe(nut, 12)], [lathe(cup, 12)]


def goblet() -> Shape:
    bowl = [(0, 0.048), (0.019, 0.061), (0.022, 0.061), (0.02, 0.042), (0.012, 0.03), (0, 0.027)]
    stem = [(0.004, 0.029), (0.007, 0.018), (0.004, 0.009), (0.017, 0.002), (0, 0)]
    return [lathe(bowl, 12)], [lathe(stem, 10)]


def snail() -> Shape:
    share = np.linspace(0, 1, 20)
    turns, out = 11 * share, 0.002 + 0.015 * share
    path = np.column_stack(
        [out * np.cos(turns) - 0.006, 0.032 + out * np.sin(turns), 0.008 * (share - 1)]
    )
    foot = curve(vec(-0.034, 0.004, 0), vec(0.03, 0, 0), vec(0.027, 0.03, 0), 7)
    eyes = [_bead(x, 0.041, -0.002, 0.004) for x in (0.022, 0.033)]
    shell = tube(path, 0.005 + 0.006 * share, 6)
    return [shell], [tube(foot, np.linspace(0.003, 0.008, 7), 6), *eyes]


def gem() -> Shape:
    cut = lathe([(0, 0.05), (0.017, 0.05), (0.03, 0.036), (0, 0)], 8)
    corners = cut.points[cut.faces]
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    faces = np.arange(cut.faces.size).reshape(-1, 3)
    return [Surface(corners.reshape(-1, 3), np.repeat(normals, 3, axis=0), faces)], []


def horseshoe() -> Shape:
    middle, turns = vec(0, 0.029, 0), np.radians([130, 200, 270, 340, 410])
    studs = [middle + 0.022 * vec(np.cos(turn), np.sin(turn), 0) for turn in turns]
    beads = [_bead(x, y, 0, 0.0088) for x, y, _ in studs[::4]]
    nails = [_bead(x, y, -0.006, 0.003) for x, y, _ in studs[1:4]]
    return [_arc(middle, 0.022, (130, 410), 0.0072)], beads + nails


def boot() -> Shape:
    leg = limb(vec(-0.012, 0.013, 0), 0.013, vec(-0.012, 0.048, 0), 0.014)
    foot = limb(vec(-0.012, 0.012, 0), 0.012, vec(0.019, 0.012, 0), 0.012)
    cuff = lathe([(0, 0.062), (0.016, 0.062), (0.017, 0.05), (0, 0.05)], 10)
    cuff.points = cuff.points + vec(-0.012, 0, 0)
    return [_moulded(melt(0.004, leg, foot), 200)], [cuff]


def _rod(start: Array, end: Array, thickness: float) -> Surface:
    return tube(np.linspace(start, end, 2), np.full(2, thickness), 5)


def _slab(outline: list[tuple[float, float]], depth: float) -> Surface:
    """An upright outline that swells to a point on each face."""
    rim = np.column_stack([np.array([*outline, outline[0]]), np.zeros(len(outline) + 1)])
    front, back = (
        np.tile(rim[1:].mean(axis=0) + vec(0, 0, z), (len(rim), 1)) for z in (-depth, depth)
    )
    return sheet(np.stack([back, rim, front]))


def anchor() -> Shape:
    flukes = _arc(vec(0, 0.03, 0), 0.025, (190, 350), 0.0055)
    shank = tube(np.linspace(vec(0, 0.006, 0), vec(0, 0.048, 0), 2), np.full(2, 0.0055), 6)
    stock = _rod(vec(-0.014, 0.042, 0), vec(0.012, 0.042, 0), 0.0035)
    tips = [_bead(x, 0.027, 0, 0.007) for x in (-0.025, 0.025)]
    return [flukes, shank], [stock, *tips, _bead(0, 0.057, 0, 0.007)]


def whale() -> Shape:
    tail = limb(vec(-0.012, 0.014, 0), 0.012, vec(-0.032, 0.03, 0), 0.004)
    flukes = [limb(vec(-0.032, 0.03, 0), 0.004, vec(x, 0.042, 0), 0.005) for x in (-0.041, -0.024)]
    body = melt(0.004, egg(vec(0.008, 0.019, 0), vec(0.027, 0.019, 0.019)), tail, *flukes)
    spout = [
        tube(
            curve(vec(0.01, 0.036, 0), vec(0.01, 0.062, 0), vec(x, 0.052, 0), 4),
            np.full(4, 0.0025),
            4,
        )
        for x in (-0.001, 0.021)
    ]
    return [_moulded(body, 220)], [*spout, _bead(0.021, 0.022, -0.016, 0.0035)]


def boat() -> Shape:
    hull = lathe([(0, 0.017), (0.034, 0.019), (0.029, 0.007), (0.018, 0), (0, 0)], 12)
    hull.points = hull.points * (1, 1, 0.45)
    main = _slab([(0.002, 0.022), (0.03, 0.022), (0.002, 0.064)], 0.005)
    jib = _slab([(-0.024, 0.022), (-0.003, 0.022), (-0.003, 0.055)], 0.004)
    return [main, jib], [hull, _rod(vec(0, 0.015, 0), vec(0, 0.064, 0), 0.002)]


def crab() -> Shape:
    shell = lathe([(0, 0.033), (0.014, 0.03), (0.024, 0.019), (0.016, 0.009), (0, 0.007)], 10)
    painted, gold = [shell], []
    for side in (-1, 1):
        arm = curve(vec(0.018, 0.022, 0), vec(0.036, 0.022, 0), vec(0.03, 0.038, 0), 3) * (
            side,
            1,
            1,
        )
        painted.append(tube(arm, np.full(3, 0.003), 4))
        for reach in (-0.009, 0.009):
            pincer = curve(
                vec(0.03, 0.036, 0),
                vec(0.03 + reach * 1.4, 0.046, 0),
                vec(0.03 + reach / 3, 0.057, 0),
                3,
            )
            painted.append(tube(pincer * (side, 1, 1), np.array([0.004, 0.005, 0.002]), 4))
        gold.append(_bead(0.008 * side, 0.037, -0.01, 0.005))
        gold += [
            tube(
                np.array([vec(0.015 * side, 0.014, z), vec(0.03 * side, 0.002, 1.5 * z)]),
                np.full(2, 0.0025),
                3,
            )
            for z in (-0.008, 0.008)
        ]
    return painted, gold


def drum() -> Shape:
    rims = [lathe([(0, y + 0.005), (0.027, y + 0.005), (0.027, y), (0, y)], 12) for y in (0, 0.031)]
    sticks = [
        _rod(vec(0.028 * side, 0.062, 0), vec(-0.008 * side, 0.042, 0), 0.0025) for side in (-1, 1)
    ]
    return [lathe([(0.024, 0.032), (0.026, 0.018), (0.024, 0.004)], 12)], [*rims, *sticks]


def trumpet() -> Shape:
    """It stands on its bell."""
    flare = [(0.004, 0.056), (0.005, 0.028), (0.009, 0.014), (0.022, 0.002), (0.021, 0), (0, 0.008)]
    crook = _arc(vec(-0.009, 0.036, 0), 0.011, (50, 310), 0.003)
    valves = [_rod(vec(-0.004, y, 0), vec(0.012, y, 0), 0.0026) for y in (0.029, 0.037, 0.045)]
    mouthpiece = lathe([(0, 0.063), (0.008, 0.065), (0.004, 0.055)], 8)
    return [lathe(flare, 12)], [crook, *valves, mouthpiece]


def guitar() -> Shape:
    body = melt(0.004, ball(vec(0, 0.017, 0), 0.018), ball(vec(0, 0.036, 0), 0.013))
    neck = _rod(vec(0, 0.034, -0.004), vec(0, 0.066, -0.002), 0.003)
    bridge = _rod(vec(-0.006, 0.011, -0.008), vec(0.005, 0.011, -0.008), 0.002)
    return [_moulded(_flattened(body, 0.45), 180)], [
        neck,
        bridge,
        _bead(0, 0.025, -0.003, 0.006),
        _bead(0, 0.069, -0.002, 0.005),
    ]


def harp() -> Shape:
    frame = [
        curve(vec(0, 0.004, 0), vec(0.036 * side, 0.012, 0), vec(0.017 * side, 0.06, 0), 6)
        for side in (-1, 1)
    ]
    strings = [
        tube(np.array([vec(x, 0.006, 0), vec(x, 0.051, 0)]), np.full(2, 0.0012), 3)
        for x in (-0.009, 0, 0.009)
    ]
    foot = lathe([(0, 0.01), (0.014, 0.003), (0, 0)], 8)
    arms = [tube(arm, np.linspace(0.007, 0.005, 6), 6) for arm in frame]
    return arms, [*strings, foot, _rod(vec(-0.02, 0.052, 0), vec(0.02, 0.052, 0), 0.003)]


def cupcake() -> Shape:
    swirl = [(0, 0.056), (0.011, 0.05), (0.012, 0.044), (0.02, 0.04), (0.02, 0.033), (0.028, 0.028)]
    case = lathe([(0.024, 0.024), (0.017, 0), (0, 0)], 12)
    return [lathe([*swirl, (0.024, 0.022), (0, 0.022)], 12)], [case, _bead(0, 0.06, 0, 0.006)]


def doughnut() -> Shape:
    turns = np.linspace(0, 2 * np.pi, 15)
    path = 0.019 * np.column_stack([np.cos(turns), np.sin(turns), 0 * turns])
    icing, dough = (
        tube(path + vec(0, 0.03, z), np.full(15, girth), 6)
        for z, girth in ((-0.003, 0.0105), (0.003, 0.0115))
    )
    return [icing], [dough]


def lollipop() -> Shape:
    share = np.linspace(0, 1, 26)
    turns, out = 14.1 * share + np.pi, 0.002 + 0.015 * share
    coil = np.column_stack([out * np.cos(turns), 0.045 + out * np.sin(turns), 0 * share])
    return [tube(coil, np.full(26, 0.005), 5)], [_rod(vec(0, 0.03, 0), vec(0, 0.002, 0), 0.0028)]


def sundae() -> Shape:
    dish = [
        (0, 0.028),
        (0.025, 0.031),
        (0.016, 0.017),
        (0.004, 0.012),
        (0.004, 0.005),
        (0.014, 0),
        (0, 0),
    ]
    scoops = [
        globe(vec(x, y, 0), 0.0135, 5, 8) for x, y in ((-0.01, 0.035), (0.01, 0.035), (0, 0.049))
    ]
    return scoops, [lathe(dish, 10), _rod(vec(0.006, 0.05, 0), vec(0.02, 0.066, 0), 0.003)]


def rocket() -> Shape:
    hull = lathe(
        [(0, 0.068), (0.009, 0.056), (0.014, 0.039), (0.013, 0.02), (0.008, 0.008), (0, 0.008)], 10
    )
    fin = _slab([(0.009, 0.01), (0.025, 0), (0.023, 0.017), (0.011, 0.03)], 0.003)
    return [hull], [fin, fin.mirrored(), _bead(0, 0.041, -0.009, 0.007)]


def planet() -> Shape:
    middle = vec(0, 0.03, 0)
    band = lathe([(0.026, 0), (0.031, 0.002), (0.037, 0), (0.031, -0.002), (0.026, 0)], 14)
    tilt = Rotation.from_euler("XZ", (-22, 20), degrees=True)
    rings = Surface(tilt.apply(band.points) + middle, tilt.apply(band.normals), band.faces)
    return [globe(middle, 0.021, 8, 10)], [rings, lathe([(0.003, 0.012), (0.012, 0), (0, 0)], 8)]


def balloon() -> Shape:
    bag = [
        (0, 0.068),
        (0.013, 0.064),
        (0.022, 0.052),
        (0.021, 0.039),
        (0.012, 0.026),
        (0.006, 0.019),
        (0, 0.019),
    ]
    ropes = [
        tube(np.array([vec(x, 0.008, 0), vec(x, 0.021, 0)]), np.full(2, 0.0012), 3)
        for x in (-0.006, 0.006)
    ]
    return [lathe(bag, 12)], [lathe([(0, 0.01), (0.009, 0.011), (0.007, 0), (0, 0)], 8), *ropes]


def kite() -> Shape:
    sail = _slab([(0, 0.018), (0.021, 0.05), (0, 0.068), (-0.021, 0.05)], 0.005)
    tail = curve(vec(0, 0.02, 0), vec(-0.004, -0.004, 0), vec(0.03, 0.008, 0), 6)
    bows = [_bead(x, y, 0, 0.0042) for x, y, _ in tail[2::3]]
    return [sail], [tube(tail, np.full(6, 0.0016), 4), *bows]
