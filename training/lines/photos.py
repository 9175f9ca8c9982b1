"""Real pictures of writing: crops of words, and the displays in which `training.lines.boxing` found the label."""

import json
from collections import Counter
from pathlib import Path

from reader.vision.alphabet import ALPHABET
from reader.vision.strips import Band, filling
from training.lines.panels import Panel, Written
from training.sets import load_grey, train_labels

BOXES = Path("runs/boxed-displays.json")


def cropped_words(data: Path) -> list[Panel]:
    panels = []
    for folder in (data / "digits/scene-words", data / "digits/scene-numbers"):
        for label in train_labels(folder):
            if set(label["text"]) <= set(ALPHABET):
                grey = load_grey(folder, label)
                panels.append(Panel(grey, [Written(filling(grey.shape[::-1]), label["text"])]))
    return panels


def boxed_displays(data: Path) -> list[Panel]:
    """None before the first models have been trained."""
    panels = []
    boxes = json.loads(BOXES.read_text()) if BOXES.exists() else []
    sizes = Counter(box["set"] for box in boxes)
    for box in boxes:
        band = Band(complex(*box["start"]), complex(*box["end"]), box["cap"])
        panel = Panel(load_grey(data / box["set"], box), [Written(band, box["text"], True)], partial=True)
        panels += [panel] * round(max(sizes.values()) / sizes[box["set"]])  # each set counts alike
    return panels
