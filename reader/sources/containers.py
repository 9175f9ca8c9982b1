"""What a video file's own bytes tell. OpenCV never says why it cannot read one, nor that one ended too soon."""

import io
import re
import struct
from typing import BinaryIO

MATROSKA, SEGMENT = b"\x1a\x45\xdf\xa3", b"\x18\x53\x80\x67"
STILL_BRANDS = rb"hei[cxms]|hev[cxms]|mif[12]|msf1|avi[fs]|crx "  # pictures that are packed like an MP4
# Only these reach FFmpeg. It would also follow a playlist, to other files or onto the network.
RECORDING = re.compile(
    rb"....(ftyp(?!%b)|moov|mdat|wide)|RIFF....(AVI |WAVE)|%b|OggS|ID3|fLaC|\0\0\x01\xba|\x30\x26\xb2\x75"
    % (STILL_BRANDS, MATROSKA),
    re.DOTALL,
)
SOUND_TRACK = re.compile(
    rb"hdlr.{8}soun|strh.{4}auds|\x86.A_[A-Z]{3}|\x01vorbis|OpusHead|^(ID3|fLaC|.{8}WAVE)", re.DOTALL
)
PICTURE_TRACK = re.compile(rb"hdlr.{8}vide|strh.{4}vids|\x86.V_[A-Z]{2}|\x80theora", re.DOTALL)
TRACK_LIST = 4_000_000  # bytes from either end of a file, within which its tracks are listed


def is_recording(start: bytes) -> bool:
    return bool(RECORDING.match(start))


def only_sound(file: BinaryIO) -> bool:
    file.seek(max(0, file.seek(0, io.SEEK_END) - TRACK_LIST))
    tail = file.read()
    file.seek(0)
    ends = file.read(TRACK_LIST) + tail
    return bool(SOUND_TRACK.search(ends)) and not PICTURE_TRACK.search(ends)


def cut_off(file: BinaryIO) -> bool:
    """Whether the file is shorter than it says. A count of frames cannot tell: for many files it is an estimate."""
    size = file.seek(0, io.SEEK_END)
    file.seek(0)
    start = file.read(256)
    if start.startswith(b"RIFF"):
        return size < 8 + int.from_bytes(start[4:8], "little")
    if start.startswith(MATROSKA):
        return size < segment_end(start)
    return start[4:8] == b"ftyp" and size < boxes_end(file)


def segment_end(start: bytes) -> int:
    """Of a Matroska or WebM file; 0 if it was recorded without a length."""
    before, _, rest = start.partition(SEGMENT)
    if not rest:
        return 0
    width = 9 - rest[0].bit_length()
    unknown = (1 << 7 * width) - 1
    length = int.from_bytes(rest[:width]) & unknown
    return 0 if length == unknown else len(before) + len(SEGMENT) + width + length


def boxes_end(file: BinaryIO) -> int:
    """Of an MP4 or QuickTime file, up to any trailer that a phone has added."""
    end = file.seek(0)
    while len(head := file.read(16)) == 16:
        short, name, long = struct.unpack(">I4sQ", head)
        length = long if short == 1 else short
        if not name.isalpha() or not 8 <= length < 1 << 48:
            break
        end += length
        file.seek(min(end, file.seek(0, io.SEEK_END)))
    return end
