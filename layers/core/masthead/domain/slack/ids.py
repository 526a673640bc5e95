"""Slack's ids, which people mistake names for."""

import re


def is_channel_id(text: str) -> bool:
    return bool(re.fullmatch(r"[CG][A-Z]*\d[A-Z\d]*", text))


def is_member_id(text: str) -> bool:
    return bool(re.fullmatch(r"[UW][A-Z]*\d[A-Z\d]*", text))
