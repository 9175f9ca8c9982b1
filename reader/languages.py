"""Language codes, and the letters that each language's games have."""

import re

# The accented letters that have tiles of their own. Other accents are dropped in play.
ACCENTED_TILES = {
    "bg": "Й",
    "ca": "Ç",
    "de": "ÄÖÜ",
    "eo": "ĈĜĤĴŜŬ",
    "es": "Ñ",
    "et": "ÄÖÜ",
    "ga": "ÁÉÍÓÚ",
    "pl": "ĄĆĘŃÓŚŹŻ",
    "pt": "Ç",
    "uk": "ЙЇ",
    **dict.fromkeys(("da", "nb", "nn", "no"), "Å"),
    **dict.fromkeys(("fi", "sv"), "ÄÖÅ"),
}


def without_region(language: str) -> str:
    """en for en-GB."""
    return re.split("[-_.]", language.strip())[0].lower()
