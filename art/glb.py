"""Writes binary glTF 2.0."""

import io
import json
import struct
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from .atlas import Atlas
from .fields import Array

Json = dict[str, Any]

VERTICES, INDICES = 34962, 34963
COMPONENT_TYPES = {"uint8": 5121, "uint16": 5123, "float32": 5126}
SHAPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}


class Glb:
    def __init__(self) -> None:
        self.json: Json = {"asset": {"version": "2.0", "generator": "Hearthling"}, "scene": 0}
        self._bytes = bytearray()

    def add(self, collection: str, entry: Json) -> int:
        self.json.setdefault(collection, []).append(entry)
        return len(self.json[collection]) - 1

    def accessor(self, values: Array, dtype: str = "float32", target: int | None = None) -> int:
        rows = np.ascontiguousarray(values, dtype).reshape(len(values), -1)
        entry = {
            "bufferView": self._view(rows.tobytes(), target),
            "componentType": COMPONENT_TYPES[dtype],
            "count": len(rows),
            "type": SHAPES[rows.shape[1]],
        }
        if rows.shape[1] in (1, 3):
            entry |= {"min": rows.min(axis=0).tolist(), "max": rows.max(axis=0).tolist()}
        return self.add("accessors", entry)

    def indices(self, faces: Array) -> int:
        return self.accessor(faces.ravel(), "uint16", INDICES)

    def texture(self, image: Image.Image) -> Json:
        png = io.BytesIO()
        image.save(png, "PNG", optimize=True)
        source = self.add(
            "images", {"bufferView": self._view(png.getvalue()), "mimeType": "image/png"}
        )
        return {"index": self.add("textures", {"source": source})}

    def material(self, name: str, colours: Image.Image, roughness: Json) -> int:
        surface = {
            "baseColorTexture": self.texture(colours),
            "metallicRoughnessTexture": roughness,
            "metallicFactor": 0,
        }
        return self.add("materials", {"name": name, "pbrMetallicRoughness": surface})

    def primitive(self, atlas: Atlas, material: int, pieces: range | None = None) -> Json:
        """Of all the atlas's pieces, or of some."""
        first, end = atlas.starts[[pieces.start, pieces.stop] if pieces else [0, -1]]
        columns = {
            "POSITION": atlas.surface.points[first:end],
            "NORMAL": atlas.surface.normals[first:end],
            "TEXCOORD_0": atlas.uvs[first:end],
        }
        faces = atlas.surface.faces
        faces = faces[(first <= faces[:, 0]) & (faces[:, 0] < end)] - first
        return {
            "attributes": {
                name: self.accessor(values, target=VERTICES) for name, values in columns.items()
            },
            "indices": self.indices(faces),
            "material": material,
        }

    def save(self, path: Path) -> None:
        document = self.json | {"buffers": [{"byteLength": len(self._bytes)}]}
        text = json.dumps(document, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        chunks = b"".join(
            struct.pack("<I", len(chunk)) + kind + chunk
            for kind, chunk in ((b"JSON", text), (b"BIN\0", bytes(self._bytes)))
        )
        path.write_bytes(b"glTF" + struct.pack("<II", 2, 12 + len(chunks)) + chunks)

    def _view(self, data: bytes, target: int | None = None) -> int:
        view = {"buffer": 0, "byteOffset": len(self._bytes), "byteLength": len(data)}
        self._bytes += data + b"\0" * (-len(data) % 4)
        return self.add("bufferViews", view | ({"target": target} if target else {}))
