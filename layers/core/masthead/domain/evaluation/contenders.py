"""Which stories get a close reading: those that could reach the shortlist."""

from collections.abc import Mapping, Sequence

from masthead.domain.evaluation.shortlist import Shortlist, could_run, is_lone_find, ranked
from masthead.domain.evaluation.verdicts import Verdict, contested
from masthead.domain.panel.panel import Panel
from masthead.domain.runs.run import Source
from masthead.domain.values import Value


class Contenders(Value):
    articles: tuple[str, ...] = ()  # in the order in which they were let in
    passed_over: int = 0  # stories that could have run, and were left out for want of room

    @property
    def near_the_cut(self) -> tuple[str, ...]:
        """The last quarter to be let in. If picks often come from here, the cut is too tight."""
        return self.articles[len(self.articles) * 3 // 4 :] if self.passed_over else ()


def contenders(
    sources: Mapping[str, Source], verdicts: Mapping[str, Sequence[Verdict]], panel: Panel, provisional: Shortlist
) -> Contenders:
    """`provisional` is the shortlist that the first reading would give. It and the curator's stories are all let in."""
    order = [score.article for score in ranked(sources.values(), verdicts, panel)]
    curators = [article for article in order if sources[article].mark.up or sources[article].mark.note]
    certain = dict.fromkeys([*curators, *provisional.articles])
    rest = [a for a in order if a not in certain and could_run(sources[a], verdicts.get(a, ()))]
    rest.sort(key=lambda a: (not is_lone_find(verdicts.get(a, ())), not contested(verdicts.get(a, ()), panel.rules)))
    room = max(0, panel.close_readings - len(certain))
    return Contenders(articles=(*certain, *rest[:room]), passed_over=len(rest[room:]))
