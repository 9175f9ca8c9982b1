"""`python -m training.braille.pairs DATA`: count which cell follows which, in many languages.

Needs `training/fetch`, and `lou_translate` from liblouis.
"""

import subprocess
import sys
from pathlib import Path

import numpy as np

from reader.braille.cells import BLANK, CELLS
from reader.braille.fluency import cell_numbers
from reader.vision.arrays import Floats
from training.sets import train_labels

PROSE = Path("runs/braille-prose/usr/share/games/fortunes")
# A name, the files of prose, and the liblouis table that turns them into braille.
LANGUAGES = [
    ("english-1", "[lpw]*.u8", "en-ueb-g1.ctb"),
    ("english-2", "[lpw]*.u8", "en-ueb-g2.ctb"),
    ("english-old", "[lpw]*.u8", "en-us-g2.ctb"),
    ("czech", "cs/*.u8", "cs-g1.ctb"),
    ("german-1", "de/*.u8", "de-g1.ctb"),
    ("german-2", "de/*.u8", "de-g2.ctb"),
    ("italian", "it/*.u8", "it-it-comp6.utb"),
    ("portuguese", "brasil", "pt-pt-g1.utb"),
    ("russian", "ru/*.u8", "ru-litbrl.ctb"),
    ("spanish", "es/*.u8", "es-g1.ctb"),
]
# A name, a labelled set, and a word in the names of its files.
PAGES = [
    ("russian-books", "angelina", "books"),
    ("russian-school", "angelina", "handwritten"),
    ("chinese", "dsbi", ""),
]
LINES = 3000  # of each language
SLIPS = 0.04  # the share of cells taken to be random, so that no pair rules a reading out


def pair_table(lines: list[str]) -> Floats:
    counts = np.zeros((64, 64))
    for line in lines:
        cells = cell_numbers(line)
        np.add.at(counts, (cells[:-1], cells[1:]), 1)
    counts += 20 * counts.sum(0) / counts.sum()  # a rare cell is followed by the common ones
    return np.log((1 - SLIPS) * counts / counts.sum(1, keepdims=True) + SLIPS / 64).astype(np.float16)


def embossed(pattern: str, table: str) -> list[str]:
    prose = [line for file in sorted(PROSE.glob(pattern)) for line in file.read_text("utf-8", "ignore").splitlines()]
    prose = [" ".join(line.split()) for line in prose if len(line) > 30 and line.isprintable() and "\\" not in line]
    text = "\n".join(prose[:: max(1, len(prose) // LINES)])
    command = ["lou_translate", f"unicode.dis,{table}"]
    braille = subprocess.run(command, input=text, capture_output=True, encoding="utf-8", check=True).stdout
    lines = [line for line in braille.replace(" ", BLANK).splitlines() if set(line) <= set(CELLS)]
    if len(lines) < LINES / 3:
        sys.exit(f"Too little braille from {PROSE / pattern} with {table}.")
    return lines


def main(data: Path) -> None:
    tables = {name: pair_table(embossed(pattern, table)) for name, pattern, table in LANGUAGES}
    for name, folder, word in PAGES:
        pages = [label["braille"] for label in train_labels(data / "braille" / folder) if word in label["file"]]
        tables[name] = pair_table([line for page in pages for line in page.splitlines()])
    np.savez("models/braille-pairs.npz", allow_pickle=False, **tables)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
