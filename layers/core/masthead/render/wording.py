"""What a week, a question and a ranking call their parts."""

from dataclasses import dataclass
from typing import assert_never

from masthead.domain.runs.run import Run


@dataclass(frozen=True)
class Wording:
    output: str
    conclusion: str
    quoted_only: str  # the output, when no language model took part
    first_views: str  # the record's topic that has what each member said alone


def wording(run: Run) -> Wording:
    match run.kind:
        case "week":
            return Wording("issue", "Thesis", "A reading list", "verdicts")
        case "ask":
            return Wording("report", "Your own view" if run.view else "Conclusion", "Passages", "positions")
        case "each":
            return Wording("ranking", "Ranking", "Passages", "ranking")
    assert_never(run.kind)
