"""Which letters each language's tiles have."""

import numpy as np

from reader.languages import ACCENTED_TILES, without_region
from reader.tiles.faces import LETTERS
from reader.vision.arrays import Floats

SELDOM = {"fi": "CFQWXZÅ", "it": "JKWXY", "es": "KW", "sv": "QW", "pt": "KWY"}  # missing from some sets
FOREIGN_ODDS, SELDOM_ODDS = 0.01, 0.1  # against a usual letter; a clear face outweighs either


def alphabet(language: str) -> str:
    return LETTERS[:26] + ACCENTED_TILES.get(without_region(language), "")


def letter_odds(language: str) -> Floats:
    own, seldom = alphabet(language), SELDOM.get(without_region(language), "")
    return np.array([FOREIGN_ODDS if c not in own else SELDOM_ODDS if c in seldom else 1 for c in LETTERS])
