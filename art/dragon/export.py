"""Puts the dragon together, and writes it as one skinned mesh with its clips and coats."""

from pathlib import Path

import numpy as np

from ..atlas import Atlas, Piece
from ..glb import VERTICES, Glb, Json
from . import body, coats, eyes, game_clips, mood_clips, trimmings, wings  # noqa: F401, for CLIPS
from .clips import CLIPS, Motion
from .rig import JOINTS, bound

TEXTURE_SIZE = 1024
KEYS_PER_SECOND = 30
# Beating wings would jerk from key to key with fewer.
KEYS_PER_SECOND_ALOFT = 60
FEWEST_KEYS = 20
CHANNELS = ("translation", "rotation", "scale")
VARIANTS = "KHR_materials_variants"


def write(path: Path) -> None:
    skin = body.sculpt()
    weights = body.bind(skin)
    pieces = [Piece(skin, coats.paint_skin, weights, detail=1.3), *eyes.pieces(), *wings.pieces()]
    atlas = Atlas(pieces + trimmings.pieces(skin, weights), TEXTURE_SIZE)

    glb = Glb()
    _add_joints(glb)
    mesh = glb.add("meshes", {"name": "dragon", "primitives": [_primitive(glb, atlas)]})
    node = glb.add("nodes", {"name": "dragon", "mesh": mesh, "skin": 0})
    glb.add("scenes", {"nodes": [0, node]})
    for name, (seconds, motion) in CLIPS.items():
        rate = KEYS_PER_SECOND_ALOFT if name.endswith("_aloft") else KEYS_PER_SECOND
        glb.add("animations", {"name": name} | _animation(glb, seconds, rate, motion))
    glb.save(path)


def _add_joints(glb: Glb) -> None:
    """At rest they are in the bind pose, which is what modelling programs assume."""
    for name in JOINTS:
        children = [index for index, joint in enumerate(JOINTS.values()) if joint.parent == name]
        node: Json = {"name": name} | ({"children": children} if children else {})
        glb.add("nodes", node | dict(zip(CHANNELS, map(list, bound(name)), strict=True)))
    unbinding = np.tile(np.eye(4), (len(JOINTS), 1, 1))
    unbinding[:, 3, :3] = [-joint.at for joint in JOINTS.values()]
    skin = {"joints": list(range(len(JOINTS))), "inverseBindMatrices": glb.accessor(unbinding)}
    glb.add("skins", skin)


def _primitive(glb: Glb, atlas: Atlas) -> Json:
    roughness = glb.texture(atlas.roughness(coats.ROUGHNESS, coats.GLOSSY))
    for name, palette in coats.PALETTES.items():
        glb.material(name, atlas.colours(palette), roughness)
    glb.json["extensionsUsed"] = [VARIANTS]
    glb.json["extensions"] = {VARIANTS: {"variants": [{"name": name} for name in coats.PALETTES]}}
    mappings = [{"material": coat, "variants": [coat]} for coat in range(len(coats.PALETTES))]
    primitive = glb.primitive(atlas, 0) | {"extensions": {VARIANTS: {"mappings": mappings}}}

    unweighted = np.zeros(len(atlas.uvs))
    shares = np.column_stack([atlas.weights.get(name, unweighted) for name in JOINTS])
    joints = np.argsort(-shares, axis=1, kind="stable")[:, :4]
    strongest = np.take_along_axis(shares, joints, axis=1)
    strongest[strongest < 0.003] = 0
    strongest /= strongest.sum(axis=1, keepdims=True)
    primitive["attributes"] |= {
        "JOINTS_0": glb.accessor(joints * (strongest > 0), "uint8", VERTICES),
        "WEIGHTS_0": glb.accessor(strongest, target=VERTICES),
    }
    return primitive


def _animation(glb: Glb, seconds: float, rate: int, motion: Motion) -> Json:
    shares = np.linspace(0, 1, max(round(seconds * rate), FEWEST_KEYS) + 1)
    poses = [motion(share).transforms() for share in shares]
    every_key, ends = glb.accessor(shares * seconds), glb.accessor(shares[[0, -1]] * seconds)
    animation: Json = {"channels": [], "samplers": []}
    for node, name in enumerate(JOINTS):
        for index, channel in enumerate(CHANNELS):
            keys = np.array([pose[name][index] for pose in poses])
            if np.allclose(keys, bound(name)[index], atol=1e-6):
                continue
            is_still = np.allclose(keys, keys[0], atol=1e-6)
            keys, times = (keys[[0, -1]], ends) if is_still else (keys, every_key)
            target = {"node": node, "path": channel}
            animation["channels"].append({"sampler": len(animation["samplers"]), "target": target})
            animation["samplers"].append({"input": times, "output": glb.accessor(keys)})
    return animation
