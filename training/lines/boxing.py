"""`python -m training.lines.boxing DATA`: find where the labelled number lies in each real `train` photo.

The photos have a text label and no box. The models in models/ propose lines, and one is kept if it may read as the
label. The recipes then learn from those lines too.
"""

import json
import re
import sys
from pathlib import Path
from typing import Any

from reader.digits.lines import FINEST, MARGIN, read
from reader.sources.files import pages_of
from reader.vision.finder import find_lines
from reader.vision.slots import readings
from reader.vision.warps import Pyramid
from training.lines.photos import BOXES
from training.sets import train_labels

SETS = ("digits/meters", "digits/fuel-pumps")
CLEAR = 0.8  # among the readings that the label confirms
LEAST_CHANCE = 0.01  # of the label; the lines that the model finds hard are the ones that teach it


def agreed(text: str, label: dict[str, Any]) -> str | None:
    """What to learn, if the label confirms this reading."""
    if not label.get("whole_part_only"):
        return label["text"] if text.replace(".", "") == label["text"].replace(".", "") else None
    # These labels are whole litres, sometimes rounded up. The two decimals are the model's own.
    number = re.fullmatch(r"(\d+)\.(\d\d)", text)
    return text if number and label["text"] in (number[1], str(int(float(text) + 0.5))) else None


def box_of(folder: Path, label: dict[str, Any]) -> dict[str, Any] | None:
    pyramid = Pyramid(next(pages_of(str(folder / label["file"]))))
    found = sorted(find_lines(pyramid, FINEST / 2 / pyramid.picture.side), key=lambda line: -line.band.length)[:5]
    choices = []
    for line, seen in zip(
        found, read(pyramid, [line.band.widened(MARGIN, MARGIN) for line in found], stretch=1.25), strict=True
    ):
        fitting = [
            (chance, text, texts)
            for texts, chance in readings(seen.slots, 30)
            if (text := agreed("".join(texts).strip(), label))
        ]
        if fitting and fitting[0][0] > LEAST_CHANCE:
            _, text, texts = fitting[0]
            if sum(chance for chance, other, _ in fitting if other == text) > CLEAR * sum(one[0] for one in fitting):
                marks = [slot for slot, mark in zip(seen.slots, texts, strict=True) if mark.strip()]
                choices.append(
                    (
                        fitting[0][0] * line.fitness**4 * len(text) ** 3,
                        text,
                        line.band.between(seen.band.at(marks[0].start), seen.band.at(marks[-1].end)),
                    )
                )
    if not choices:
        return None
    _, text, band = max(choices, key=lambda choice: choice[0])
    ends = {"start": [band.start.real, band.start.imag], "end": [band.end.real, band.end.imag]}
    return {"file": label["file"], "text": text, "cap": band.cap, **ends}


def main(data: Path) -> None:
    boxes = []
    for name in SETS:
        labels = train_labels(data / name)
        found = [box | {"set": name} for label in labels if (box := box_of(data / name, label))]
        print(f"{name}: {len(found)} of {len(labels)}")
        boxes += found
    BOXES.write_text(json.dumps(boxes))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
