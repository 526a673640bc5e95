"""A backtest's results, for a person and for a script."""

from collections.abc import Iterator, Sequence

from masthead.cli.columns import say_table
from masthead.cli.terminal import say, say_json
from masthead.domain.history.backtest import Result, chance_recall, issue_size
from masthead.domain.history.summary import Share
from masthead.steps.history.backtest import Backtest


def as_text(plan: Backtest, results: Sequence[Result]) -> None:
    say_table(
        ("Selector", "Recall of your picks", "Themes a week", "Repeated themes", "Repeated leads", "Cost"),
        ((r.selector, r.recall, f"{r.themes:.1f}", r.repeats, r.repeated_leads, r.usage.cost) for r in results),
    )
    say()
    for note in _notes(plan):
        say(note)


def as_json(plan: Backtest, results: Sequence[Result]) -> None:
    weeks = plan.past.weeks
    say_json(
        {
            "model": plan.models.name,
            "panel": plan.panel.id,
            "weeks": [{"date": str(w.date), "pool": len(w.sources), "curator_picks": len(w.wanted)} for w in weeks],
            "selectors": [
                {
                    "selector": r.selector,
                    "recall": _rate(r.recall),
                    "themes": round(r.themes, 2),
                    "repeats": _rate(r.repeats),
                    "repeated_leads": _rate(r.repeated_leads),
                    "calls": r.usage.calls,
                    "usd": None if r.usage.unpriced else round(r.usage.usd, 4),
                    "picks": [
                        [week.sources[article].url for article in chosen.picks]
                        for week, chosen in zip(weeks, r.weeks, strict=True)
                    ],
                }
                for r in results
            ],
            "notes": list(_notes(plan)),
        }
    )


def _notes(plan: Backtest) -> Iterator[str]:
    if (chance := chance_recall(plan.past.weeks, issue_size(plan.panel))) is None:
        yield "Nothing in these weeks is marked up, so recall cannot be measured. See `masthead mark`."
    else:
        yield f"Picking blindly would recall {chance:.0%}."
    if len(plan.past.weeks) < 2:
        yield "Repeats need two weeks or more."
    if plan.models.provisional:
        yield "No language model took part. One prompt and the full panel need one: add --model claude."


def _rate(share: Share) -> float | None:
    return round(share.rate, 4) if share.whole else None
