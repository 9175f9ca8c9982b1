"""The pages of a PDF, one at a time."""

import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path

import pypdfium2
from PIL import Image

from reader.errors import InputError
from reader.sources.picture import Picture, first_decoded, usual_scale

PIXELS_PER_POINT = 300 / 72  # a page counts as a 300 dpi scan
LONGEST_SIDE = 8000  # pixels; a poster-sized page gets fewer dots per inch
PDFIUM = threading.Lock()  # PDFium must not be entered from two threads, even for different documents


def pdf_pages(source: str, data: Path | bytes) -> Iterator[Picture]:
    @contextmanager
    def opened() -> Iterator[pypdfium2.PdfDocument]:
        try:
            with PDFIUM, closing(pypdfium2.PdfDocument(data)) as document:
                yield document
        except pypdfium2.PdfiumError as error:
            locked = error.err_code == pypdfium2.raw.FPDF_ERR_PASSWORD
            cause = "needs a password: save a copy without one" if locked else "is cut off or damaged: copy it again"
            raise InputError(f"{source} {cause}.") from error

    def render(index: int, full_scale: float, mode: str, scale: float) -> Image.Image:
        with opened() as document, closing(document[index].render(full_scale * min(1, 1.5 * scale))) as bitmap:
            return bitmap.to_pil().convert(mode)

    with opened() as document:
        sizes = [document.get_page_size(index) for index in range(len(document))]
    for index, (width, height) in enumerate(sizes):
        full_scale = min(PIXELS_PER_POINT, LONGEST_SIDE / max(width, height))
        size = max(1, round(width * full_scale)), max(1, round(height * full_scale))
        page = partial(render, index, full_scale)
        yield first_decoded(source, index + 1, len(sizes), size, page, page("RGB", usual_scale(size)))
