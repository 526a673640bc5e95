"""Stories that the curator wants in one piece."""

from collections.abc import Iterable, Mapping

from masthead.domain.runs.run import Source

MOST_IN_A_PIECE = 4  # stories


def partners(source: Source, sources: Iterable[Source]) -> list[Source]:
    """A pair holds while both stories are marked up and name each other, so clearing either one ends it."""
    return [other for other in sources if other.id != source.id and _names(source, other) and _names(other, source)]


def paired_groups(sources: Mapping[str, Source]) -> list[tuple[str, ...]]:
    """Pairs that share a story are one group."""
    paired = [source for source in sources.values() if source.mark.pairs]
    groups: list[list[Source]] = []
    for source in paired:
        if not any(source in group for group in groups):
            groups.append(group := [source])
            for member in group:  # which grows as partners are found
                group += [other for other in partners(member, paired) if other not in group]
    return [tuple(source.id for source in group) for group in groups if len(group) > 1]


def _names(source: Source, other: Source) -> bool:
    return source.mark.up and not {other.id, *other.copies}.isdisjoint(source.mark.pairs)


def groups_by_story(sources: Mapping[str, Source]) -> dict[str, tuple[str, ...]]:
    """Each paired story's group, itself included."""
    return {article: group for group in paired_groups(sources) for article in group}
