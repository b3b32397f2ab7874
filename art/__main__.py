"""Makes the named assets, or all of them."""

import argparse
from pathlib import Path

from . import belongings, finds, hand, hatchery, play_sounds, props, sounds, toys  # noqa: F401
from .dragon import export

# Importing `play_sounds` adds its sounds to the others.
MAKERS = {
    "dragon.glb": export.write,
    "ball.glb": props.write_ball,
    "food.glb": props.write_food,
    "egg.glb": hatchery.write,
    "hand.glb": hand.write,
    "belongings.glb": belongings.write,
    "finds.glb": finds.write,
    "sounds": sounds.write,
} | toys.MAKERS


def main() -> None:
    parser = argparse.ArgumentParser(prog="scripts/art", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(MAKERS))
    parser.add_argument("--into", type=Path, default=Path(__file__).parent.parent / "assets")
    arguments = parser.parse_args()
    for name in set(arguments.names) - set(MAKERS):
        parser.error(f"{name} is not one of {', '.join(MAKERS)}")
    arguments.into.mkdir(parents=True, exist_ok=True)
    for name in arguments.names or MAKERS:
        print(f"Making {arguments.into / name}", flush=True)
        MAKERS[name](arguments.into / name)


main()
