"""From bytes to text, and the one normal form of a text."""

import unicodedata


def normalise(text: str) -> str:
    return unicodedata.normalize("NFC", text.replace("\r\n", "\n").replace("\r", "\n")).strip()
