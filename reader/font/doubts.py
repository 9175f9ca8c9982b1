"""Why a text might be read wrong, and where."""

import unicodedata
from difflib import SequenceMatcher

import numpy as np

from reader.font.only import Only
from reader.font.pieces import Piece
from reader.font.words import Word
from reader.sentences import listed
from reader.vision.quality import crowded_edges

NO_TEXT = "No text found. Get the text level, sharp and well lit, and at least 10 pixels high."
SURE = 0.85  # probability of a word
MOST_NAMED = 5  # further doubtful words are only counted
CROPPED = 0.3  # of the picture's shorter side
CUT = -0.15  # heights between a line's capitals and the picture's edge


def about_words(lines: list[list[Word]], only: Only | None) -> list[str]:
    sentences = []
    for number, words in enumerate(lines, 1):
        for word in words:
            if only and (strangers := only.strangers(word.text)):
                sentences.append(f"Line {number}: {word.text} has {listed(dict.fromkeys(strangers))}, outside --only.")
            elif word.confidence < SURE:
                sentences.append(f"Line {number}: {difference(word.text, word.rival)}.")
    if len(sentences) > MOST_NAMED + 1:
        return [
            *sentences[:MOST_NAMED],
            f"{len(sentences) - MOST_NAMED} more words are doubtful. Use a larger or sharper picture.",
        ]
    return sentences


def difference(text: str, rival: str | None) -> str:
    """Names the characters in which they differ, since a voice says I0 and lO much alike."""
    if rival is None:
        return f"{text} is unclear"
    changes = SequenceMatcher(None, text, rival).get_opcodes()
    _, same, end, rival_start, rival_end = next(change for change in changes if change[0] != "equal")
    ours, theirs = (" ".join(map(named, part)) for part in (text[same:end], rival[rival_start:rival_end]))
    if not ours:
        return f"{text} may lack {theirs} after character {same}"
    return f"in {text}, character {same + 1}, {ours}, may be {theirs or 'nothing'}"


def named(character: str) -> str:
    if character.isalpha():
        return f"{'capital' if character.isupper() else 'small'} {character}"
    return f"digit {character}" if character.isdigit() else unicodedata.name(character).lower()


def unread(count: int) -> list[str]:
    lines = "One line is" if count == 1 else f"{count} lines are"
    return [f"{lines} too unclear to read, and left out. Use a larger or sharper picture."] if count else []


def cut_off(pieces: list[Piece], picture_size: tuple[int, int]) -> list[str]:
    """A line that fills the picture was cropped on purpose, and is meant to touch the edges."""
    if all(piece.band.cap > CROPPED * min(picture_size) for piece in pieces):
        return []
    corners = np.stack([piece.band.widened(0.25, 0.25).corners() + 0.5 for piece in pieces])
    edges = crowded_edges(corners, CUT * np.array([piece.band.cap for piece in pieces]), picture_size)
    return [f"The {listed(edges)} of the text may be cut off. Take in more around it."] if edges else []
