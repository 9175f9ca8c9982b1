"""Language codes."""

import re


def without_region(language: str) -> str:
    """en for en-GB."""
    return re.split("[-_.]", language.strip())[0].lower()
