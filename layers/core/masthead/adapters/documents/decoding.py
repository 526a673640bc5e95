"""A saved file's bytes as text."""

from bs4.dammit import UnicodeDammit


def decoded(data: bytes, declared: str | None = None) -> str:
    """As Excel and Notepad save it: UTF-8, UTF-16 or Windows-1252, with any line ends."""
    text = UnicodeDammit(data, user_encodings=["utf-8", declared or "windows-1252"]).unicode_markup or ""
    return text.replace("\r\n", "\n").replace("\r", "\n")
