"""What the real SDK sends of a persona's memory."""

import datetime as dt
from dataclasses import replace

import pytest

from masthead.prompts.evaluation.verdict import Judge
from masthead.store.history import History
from tests.support.llm.messages_server import MessagesServer
from tests.support.season import Season, tree, verdict
from tests.support.week import TREES, shipped

PANEL = shipped("starter")


def own_favourite(question):
    """Each member has a story of its own to love and another to object to, so no two memories are alike."""
    seat = PANEL.judges.index(question.member)
    acts = {TREES[seat]: "STRONG_PICK", TREES[(seat + 1) % 3]: "objection"}
    return verdict(question, acts.get(tree(question.document), "RECOMMEND"), 80)


def on_the_wire(season):
    """Freeze next week, and play it against the loopback server. Gives the run and its requests."""
    run_id, scripted_room = season.turn().freeze(), season.context
    with MessagesServer() as server:
        claude = server.model()
        season.context = replace(scripted_room, model=lambda provider: claude)
        run = season.play(run_id).run
    season.context = scripted_room
    season.context.runs.change(run_id, decision="rejected")  # so that the server's answers teach nothing
    return run, server.requests


def repeat(season, issues, until):
    """Let the same issues come round again, which is quicker than playing them."""
    history = History(season.context.table)
    while season.number < until:
        state = issues[season.number % len(issues)].state
        season.number, season.present = season.number + 1, season.present + dt.timedelta(weeks=1)
        dated = {"date": season.present.date(), "frozen_at": season.present}
        copy = state.model_copy(update=dated | {"id": f"week-{season.number}", "cutoff": season.present})
        digest = history.summaries.need(state.id)
        history.summaries.put(renamed(digest, str(state.date), str(copy.date)).model_copy(update=dated), copy.id)
        season.context.runs.states.put(copy, copy.id)


def renamed(digest, old, new):
    """Every title holds its date, so this makes each week's calls new ones."""
    return type(digest).model_validate_json(digest.model_dump_json().replace(old, new))


@pytest.fixture(scope="module")
def weeks():
    season = Season(4, {Judge: own_favourite}, panel=PANEL)
    played = season.weeks(4)
    repeat(season, played, until=9)
    tenth = on_the_wire(season)
    repeat(season, played, until=49)
    return tenth, on_the_wire(season)


def test_each_memory_reaches_its_own_persona_alone(weeks):
    run, requests = weeks[1]
    members = (*PANEL.judges, PANEL.moderator)
    for member in members:
        others = {line for other in members if other != member for line in run.memory.members[other.id]}
        private = set(run.memory.members[member.id]) - others
        holding = [request for request in requests if any(line in request.text for line in private)]
        assert holding
        assert all(member.prior in request.text for request in holding)
        assert not any(other.prior in request.text for request in holding for other in members if other != member)
    for request in (request for request in requests if request.form == "Judgment"):
        [member] = (judge for judge in PANEL.judges if judge.prior in request.text)
        assert all(
            line in request.body["messages"][-1]["content"][-1]["text"] for line in run.memory.members[member.id]
        )


@pytest.mark.parametrize("form", ["Judgment", "Overview"])
def test_the_prompt_is_no_larger_in_week_50_than_in_week_10(weeks, form):
    tenth, fiftieth = (max(len(r.text) for r in requests if r.form == form) for _, requests in weeks)
    print(form, tenth, fiftieth)
    assert fiftieth <= tenth
