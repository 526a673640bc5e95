"""What an issue is said to have cost."""

from masthead.domain.curation.revisions import Changes
from masthead.steps.curation.revise import revise
from tests.support.season import Season
from tests.support.week import shipped


def test_each_week_is_charged_for_classifying_its_own_articles_and_a_revision_for_none():
    season = Season(3, panel=shipped("starter"))
    first, second = season.turn().play(), season.turn().play()
    before = len(season.model.calls)
    revision = season.play(revise(season.context, second.run.id, Changes(instruction="Shorter.")).id)
    assert (first.classification.calls, second.classification.calls) == (3, 3)
    assert revision.bill == f"$0.00 for {len(season.model.calls) - before} calls"
