"""Copying may set a file's whole size aside first. Decoders take zeros for a lower part, but notice a short file."""

import io
import re
from typing import BinaryIO

PLAIN = re.compile(rb"BM|II[*+]\0|MM\0[*+]|P[1-7f]")  # BMP, TIFF and Netpbm, in which zeros may be black
UNFILLED = 1024  # zero bytes at the end of a file, from which it is suspect
OWN = 64  # zero bytes that a whole file may end in
BLOCK = 4096  # bytes; a copy stops at a multiple of this, and a black area hardly ever begins at one


def ends_in_zeros(file: BinaryIO) -> bool:
    file.seek(max(0, file.seek(0, io.SEEK_END) - UNFILLED))
    return not any(file.read())


def as_far_as_written(content: bytes) -> bytes:
    """A whole file that has been padded stays whole."""
    written = len(content.rstrip(b"\0"))
    return content if PLAIN.match(content) and written % BLOCK else content[: written + OWN]
