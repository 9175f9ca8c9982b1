"""`python -m benchmarks.kinds DATA [EVERY]`: how often the kind is worked out, and how long that takes."""

import sys
import time
from collections import Counter
from pathlib import Path

import reader
from reader.api import Kind
from training.sets import labels_of

SETS: dict[Kind, tuple[str, ...]] = {  # those of whole pictures, not crops
    "braille": ("angelina", "angelina-uploads", "dsbi", "english-book", "phone-letters", "wild"),
    "digits": ("meters", "fuel-pumps", "gas-pumps-us", "displays", "house-numbers"),
    "tiles": ("finnish-loose", "english-loose", "dice", "grids"),
    "font": ("screens",),
}


def main(data: Path, every: int) -> None:
    for kind, names in SETS.items():
        found: Counter[str] = Counter()
        unnamed = named = 0.0
        for folder in (data / kind / name for name in names):
            shown = [one for one in labels_of(folder, "val") if "" not in (one.get("text"), one.get("letters"))]
            for label in shown[::every]:
                began = time.perf_counter()
                found[reader.read(folder / label["file"]).kind] += 1
                between = time.perf_counter()
                reader.read(folder / label["file"], kind)
                unnamed, named = unnamed + between - began, named + time.perf_counter() - between
        print(f"{kind}: {found[kind]} of {found.total()} right, in {unnamed / named:.2f} times the time; {dict(found)}")


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(sys.argv[2]) if len(sys.argv) > 2 else 1)
