"""Joins a replay's pictures into one animated WebP."""

import argparse
from pathlib import Path

from PIL import Image

SIZE = (640, 360)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pictures", type=Path)
    parser.add_argument("film", type=Path)
    parser.add_argument("--fps", type=float, required=True)
    parser.add_argument("--skip", type=int, default=0, help="pictures to leave off the start")
    arguments = parser.parse_args()
    files = sorted(arguments.pictures.glob("*.png"))[arguments.skip :]
    first, *rest = (Image.open(file).resize(SIZE, Image.Resampling.LANCZOS) for file in files)
    duration = round(1000 / arguments.fps)
    first.save(
        arguments.film, save_all=True, append_images=rest, duration=duration, quality=60, method=6
    )


if __name__ == "__main__":
    main()
