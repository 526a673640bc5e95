"""Which model gets which job, and what its calls cost."""

import pytest

from masthead import project
from masthead.adapters.panel.files import read_panel
from masthead.domain.errors import MastheadError
from masthead.domain.llm.choice import models_for
from masthead.domain.llm.estimate import priced
from masthead.domain.llm.models import HAIKU, JOBS, LIST_PRICES, SONNET, ModelChoice, Price, Tokens, Usage
from masthead.domain.llm.usual_week import readings
from masthead.domain.panel.panel import JobSetting

PANEL = read_panel(project.panel_folder("newsletter"))
FIRST, SECOND = PANEL.judges[:2]


def with_own_model(model):
    members = [member.model_copy(update={"model": model}) if member == FIRST else member for member in PANEL.members]
    return PANEL.model_copy(update={"members": tuple(members)})


@pytest.mark.parametrize(
    ("preset", "on_haiku"),
    [
        ("claude", {"classify", "first_reading"}),
        ("thorough", {"classify"}),
        ("thrifty", {"classify", "first_reading", "verdict"}),
    ],
)
def test_a_preset_gives_some_jobs_to_haiku_and_the_rest_to_sonnet(preset, on_haiku):
    models = models_for(PANEL, preset)
    assert [models.choose(job).name for job in JOBS] == [HAIKU if job in on_haiku else SONNET for job in JOBS]


@pytest.mark.parametrize("model", ["claude", "thrifty", "openai:qwen3"])
def test_a_job_has_the_effort_that_the_panel_sets(model):
    panel = PANEL.model_copy(update={"models": {"verdict": JobSetting(effort="high")}})
    assert models_for(panel, model).choose("verdict").effort == "high"


def test_a_panel_that_names_its_verdict_model_gets_no_other_reader_unless_it_names_one():
    local = {"verdict": JobSetting(model="openai:qwen3")}
    for settings, first in (local, "openai:qwen3"), (local | {"first_reading": JobSetting(model=HAIKU)}, HAIKU):
        assert models_for(PANEL.model_copy(update={"models": settings}), "claude").choose("first_reading").name == first


def test_a_default_effort_is_not_sent_to_a_model_that_may_refuse_it():
    assert {choice.effort for choice in models_for(PANEL, "openai:qwen3").jobs.values()} == {None}
    assert models_for(with_own_model("openai:qwen3"), "claude").choose("verdict", FIRST.id).effort is None


def test_one_large_model_for_every_job_thinks_no_more_than_each_job_needs():
    models = models_for(PANEL, "claude-opus-5-6")
    assert [models.choose(job).effort for job in ("classify", "verdict", "edit")] == ["none", "low", "medium"]


def test_a_persona_keeps_its_own_model_except_where_no_network_is_promised():
    panel = with_own_model("openai:qwen3")
    assert models_for(panel, "claude").choose("debate", FIRST.id) == ModelChoice(name="openai:qwen3")
    assert models_for(panel, "claude").choose("debate", SECOND.id).name == SONNET
    assert models_for(panel, "extractive").choose("verdict", FIRST.id).provisional


@pytest.mark.parametrize("name", ["gpt", "openai:", ""])
def test_an_unknown_model_is_refused_with_the_choices(name):
    with pytest.raises(MastheadError, match="claude, thorough, thrifty, extractive"):
        models_for(PANEL, name)


def test_a_model_with_no_price_is_never_free():
    unknown = Usage.of_call("openai:qwen3", Tokens(input=1_000), LIST_PRICES)
    known = Usage.of_call(SONNET, Tokens(output=100_000), LIST_PRICES)
    assert unknown.cost == "price unknown for openai:qwen3"
    assert (known + unknown).cost == "$1.00, plus price unknown for openai:qwen3"


def test_a_long_prompt_raises_every_one_of_haikus_rates():
    assert LIST_PRICES[HAIKU].of(Tokens(input=200_000, output=1_000_000)) == pytest.approx(5 * (0.02 + 0.50))


def test_a_price_with_no_cache_rate_gives_no_discount():
    assert Price(input=3, output=9).of(Tokens(cache_read=1_000_000)) == 3


def test_the_estimate_charges_a_cache_write_for_each_model_that_reads_an_article():
    def written(panel):
        models, personas = models_for(panel, "thorough"), {judge.id: 500 for judge in panel.judges}
        return priced(readings(panel, models, [2_000] * 120, 0, personas), models, LIST_PRICES).usage.tokens

    assert written(PANEL).cache_write == pytest.approx(120 * 2_000, rel=0.06)
    assert written(with_own_model(HAIKU)).cache_write == pytest.approx(2 * 120 * 2_000, rel=0.06)
