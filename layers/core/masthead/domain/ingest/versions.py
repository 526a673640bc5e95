"""Two versions of what stands at one link: an article that was edited, or a link that was used again."""

import datetime as dt
import re
from typing import NamedTuple

from masthead.domain.articles.stories import phrases

# How much of the shorter text the other must hold, for the two to be one article.
_UNDER_ONE_HEADLINE = 0.3
_UNDER_TWO_HEADLINES = 0.7

_TAG = re.compile(r"<[^<>]*>")


class Version(NamedTuple):
    title: str
    published: dt.datetime | None
    text: str  # plain, or HTML


def is_another_article(one: Version, other: Version) -> bool:
    """It has another date (or, without dates, another headline) and says something else."""
    if one.published and other.published:
        return one.published != other.published and not say_the_same(one, other)
    return one.title != other.title and not say_the_same(one, other)


def say_the_same(one: Version, other: Version) -> bool:
    """Where either has next to no text, the headline decides."""
    shorter, longer = sorted((phrases(_TAG.sub(" ", version.text)) for version in (one, other)), key=len)
    if not shorter:
        return one.title == other.title
    return len(shorter & longer) / len(shorter) >= (
        _UNDER_ONE_HEADLINE if one.title == other.title else _UNDER_TWO_HEADLINES
    )
