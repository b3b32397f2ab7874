"""The dragon, in metres and glTF's axes: +Z ahead, +Y up and +X to its left."""
