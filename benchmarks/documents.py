"""`python -m benchmarks.documents DATA PDF...`: character errors and time on pages of manuals, beside other engines.

Pages are drawn at 100 and 200 dots an inch, and judged against the PDF's own text. The other engines are found as in
`benchmarks.speed`.
"""

import json
import re
import subprocess
import sys
import tempfile
import time
import unicodedata
from pathlib import Path

import pypdfium2
from rapidfuzz.distance import Levenshtein

from benchmarks.speed import engines

PAGES = (0.3, 0.6)  # how far through each manual
PLAIN = str.maketrans("‘’`“”–—−\ufffe\x02", "'''\"\"-----")


def comparable(text: str) -> str:
    """Engines differ in quotes, dashes, ligatures and line ends, and none of that is counted."""
    text = " ".join(unicodedata.normalize("NFKC", text).translate(PLAIN).split())
    return re.sub(r"(?<=\w)- ", "-", text)


def drawn(manuals: list[str], dots: int, folder: Path) -> dict[str, str]:
    """Each page's file and text."""
    pages = {}
    for manual in manuals:
        document = pypdfium2.PdfDocument(manual)
        for share in PAGES:
            page, file = document[int(share * len(document))], folder / f"{Path(manual).stem}-{share}-{dots}.png"
            page.render(scale=dots / 72, grayscale=True).to_pil().save(file)
            pages[str(file)] = comparable(page.get_textpage().get_text_range())
    return pages


def main(data: Path, manuals: list[str]) -> None:
    for dots in (100, 200):
        with tempfile.TemporaryDirectory() as scratch:
            pages = drawn(manuals, dots, Path(scratch))
            for name, command in engines(data).items():
                began = time.perf_counter()
                done = subprocess.run([*command, "read", "font", "--json", *pages], capture_output=True, check=False)
                seconds = (time.perf_counter() - began) / len(pages)
                read = {one["source"]: one.get("text", "") for one in map(json.loads, done.stdout.splitlines())}
                errors = sum(Levenshtein.distance(comparable(read.get(file, "")), text) for file, text in pages.items())
                rate = errors / sum(map(len, pages.values()))
                print(f"{dots} dots an inch, {name}: error rate {rate:.4f}, {seconds:.2f} s a page", flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
