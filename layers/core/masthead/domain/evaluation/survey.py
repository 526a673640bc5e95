"""The moderator's map of the pool: themes, gaps, and stories that contradict each other."""

from collections.abc import Iterable

from pydantic import Field

from masthead.domain.runs.run import Source
from masthead.domain.values import Value


class Contradiction(Value):
    first: str
    second: str
    about: str


class Survey(Value):
    themes: dict[str, str] = Field(default_factory=dict)  # by source id
    gaps: tuple[str, ...] = ()
    contradictions: tuple[Contradiction, ...] = ()
    renamed: dict[str, str] = Field(default_factory=dict)  # a theme that carries on a recent lead's, and that one

    def theme(self, source: Source) -> str:
        """Where the moderator named no theme the pillar stands in, or else the story is its own."""
        return self.themes.get(source.id) or source.pillar or source.title


def merged(surveys: Iterable[Survey]) -> Survey:
    """Join the surveys of a large pool's blocks."""
    parts = list(surveys)
    return Survey(
        themes={source: theme for part in parts for source, theme in part.themes.items()},
        gaps=tuple(dict.fromkeys(gap for part in parts for gap in part.gaps)),
        contradictions=tuple(pair for part in parts for pair in part.contradictions),
        renamed={new: old for part in parts for new, old in part.renamed.items()},
    )
