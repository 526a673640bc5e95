"""The extractive model, on a subject that no shipped panel has."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from masthead.adapters.models.extractive import Extractive
from masthead.adapters.models.extractive.quotable import stands_alone
from masthead.adapters.models.extractive.signals import Cue, signals
from masthead.adapters.models.extractive.terms import TermIndex, stems
from masthead.domain.articles.documents import Block, Document, passage
from masthead.domain.articles.marks import Mark
from masthead.domain.articles.sentences import split_sentences
from masthead.domain.debate.disputes import Dispute, Side
from masthead.domain.evidence.checks import check_opinion
from masthead.domain.evidence.flags import rejections
from masthead.domain.evidence.prose import Paragraph
from masthead.domain.issue.draft import Section
from masthead.domain.issue.plan import PlannedPiece
from masthead.domain.llm.models import EXTRACTIVE, ModelChoice
from masthead.domain.panel.panel import NEUTRAL_MODERATOR, Panel, Pillar
from masthead.domain.panel.sections import SectionSetting
from masthead.ports import Declined
from masthead.prompts.ask.answer import AnswerAlone
from masthead.prompts.debate.disputes import Argue
from masthead.prompts.evaluation.verdict import Judge, SurveyPool
from masthead.prompts.ingest.classify import Classify
from masthead.prompts.issue.piece import WritePiece


def member(name, role, *lens):
    return NEUTRAL_MODERATOR.model_copy(update={"id": name, "name": name.title(), "role": role, "lens": lens})


def article(title, text, *extra):
    blocks = (Block(sentences=tuple(split_sentences(line))) for line in text.strip().split("\n"))
    return Document(title=title, publisher="Field Notes", blocks=(*extra, *blocks))


VET = member("vet", "scorer", "mite", "colony", "treatment", "winter")
SELLER = member("seller", "scorer", "jar", "market stall", "label", "price")
DOUBTER = member("doubter", "contrarian", "failure", "mistake", "lost", "waste")
PANEL = Panel(
    id="bees",
    name="Bees",
    audience="Beekeepers",
    question="What should a beekeeper change?",
    pillars=(
        Pillar(name="Selling honey", terms=("honey", "jar", "market stall", "label")),
        Pillar(name="Bee health", terms=("mite", "colony", "treatment", "brood")),
    ),
    members=(VET, SELLER, DOUBTER),
    reviewer=member("reviewer", "reviewer"),
)
TRIAL = article(
    "A winter mite treatment saved colonies",
    """
We treated 40 colonies for mites in December, and winter deaths fell from 30% to 10%. This surprised everybody here.
A winter treatment reaches more mites because no sealed brood is left to hide in. Each hive took about 15 minutes.
We counted the mites on sticky boards under every colony for 12 weeks. Subscribe to get mite treatment news by email.
Our sample is small, and all of the apiaries lie in one sheltered valley. Stronger queens may not be the explanation.
Weigh the evidence as you like:
Check your colonies for brood on a mild day before giving any treatment.
""",
    Block(kind="heading", sentences=("We treated 40 colonies for mites with great results.",)),
    Block(kind="code", sentences=("Print the mite treatment for 40 colonies in winter.",)),
    Block(kind="quote", sentences=("We lost 90 colonies to a winter mite treatment last year.",)),
    Block(kind="item", sentences=("A winter mite treatment for colonies of 20 frames.",)),
)
FAILURE = article(
    "Our treatment failed",
    """
We lost 22 colonies after a mite treatment failed in a cold snap. Our mistake was to open the hives in frost.
We wasted 300 hours on a remedy that did not work. Spring brought a second failure when the survivors lost their queens.
""",
)
HYPE = article(
    "The end of mites",
    """
MiteAway is a revolutionary treatment for every colony. Beekeeping becomes effortless from the very first morning.
Honey yields skyrocket in all climates and all seasons. Old remedies are obsolete, and doubters will be left behind.
A game-changing formula protects the brood for ever. Perfect health is guaranteed for hives of any size.
""",
)
OFF_TOPIC = article("Tuning a piano", "We tuned 12 pianos in a cold hall. A colony of moths had eaten the felt.")
EVIDENCE = {"trial": TRIAL, "failure": FAILURE, "hype": HYPE}


def ask(kind, **fields):
    question = kind(**{"panel": PANEL} | fields)
    reply = Extractive().reply(question, None, ModelChoice(name=EXTRACTIVE), lambda: None)
    return question.form.model_validate_json(reply.text)


def judge(document, who, mark=None):
    return ask(Judge, member=who, document=document, mark=mark or Mark())


def argue(stance, affirm, deny=None):
    dispute = Dispute(
        origin="contradiction" if deny else "flagged",
        articles=(affirm, deny) if deny else (affirm,),
        proposition="It holds.",
        affirm=Side(member="vet", first_position="", backs=affirm),
        deny=Side(member="doubter", first_position="", backs=deny),
    )
    return ask(Argue, evidence=EVIDENCE, dispute=dispute, stance=stance, turns=(), closing=True)


def write(style, columnist=None, written=()):
    """The sentences that a piece on TRIAL quotes."""
    section = SectionSetting(key="k", title="T", style=style, member=columnist and columnist.id)
    reply = ask(
        WritePiece,
        panel=PANEL.model_copy(update={"members": (columnist,)}) if columnist else PANEL,
        run=None,
        piece=PlannedPiece.of(section, ["trial"]),
        section=section,
        evidence={"trial": TRIAL},
        sources={},
        verdicts={},
        written=written,
    )
    return [line.sentence(EVIDENCE) for paragraph in reply.paragraphs for line in paragraph.sentences]


def texts(sentences):
    return {sentence.text for sentence in sentences}


def test_a_term_is_found_in_any_case_or_ending_and_a_phrase_only_whole():
    index = TermIndex(stems("Pricing the COLONIES at a market near the stall; we shipped boxes"))
    assert set(index.found(["price", "colony", "market stall", "marketing", "ship", "box"])) == {
        "price",
        "colony",
        "ship",
        "box",
    }


def test_one_passing_mention_does_not_make_an_article_relevant():
    assert ask(Classify, document=OFF_TOPIC).relevance < PANEL.rules.relevance
    assert ask(Classify, document=TRIAL).relevance >= PANEL.rules.relevance


def test_a_description_has_the_nearest_pillar_and_a_quotation_for_its_summary():
    description = ask(Classify, document=TRIAL)
    assert description.pillar == "Bee health"
    assert description.summary.startswith("“We treated 40 colonies for mites in December")
    assert (description.credibility, ask(Classify, document=HYPE).credibility) == ("medium", "low")


def test_members_judge_through_their_own_lenses():
    assert judge(TRIAL, VET).act == "STRONG_PICK"
    assert judge(TRIAL, SELLER).skip_kind == "not_for_me"


def test_a_lens_may_follow_the_pillars_terms():
    assert judge(TRIAL, member("follower", "scorer", "the pillars")).act != "SKIP"


def test_the_contrarian_backs_trouble_and_objects_to_results_that_their_author_doubts():
    assert judge(FAILURE, DOUBTER).act == "STRONG_PICK"
    assert judge(TRIAL, DOUBTER).skip_kind == "objection"


def test_hype_draws_an_objection_from_the_contrarian_and_from_those_whose_ground_it_is():
    assert [judge(HYPE, who).skip_kind for who in (DOUBTER, VET, SELLER)] == ["objection", "objection", "not_for_me"]


def test_only_the_contrarian_gives_a_case_against_and_only_for_what_was_marked_up():
    up = Mark(vote="up")
    assert "Our sample is small" in judge(TRIAL, DOUBTER, up).case_against
    assert not judge(TRIAL, DOUBTER).case_against
    assert not judge(TRIAL, VET, up).case_against


@pytest.mark.parametrize("who", PANEL.members, ids=lambda who: who.id)
def test_an_assessment_is_long_enough_quotes_what_it_cites_and_passes_the_checks(who):
    verdict = judge(TRIAL, who)
    assert len(verdict.assessment.split()) >= PANEL.rules.assessment_words
    assert len(verdict.from_article) >= 2
    assert all(f"“{TRIAL.sentence(number)}”" in verdict.assessment for number in verdict.from_article)
    assert rejections(check_opinion(verdict.assessment, [TRIAL])) == []


def test_a_table_is_judged_on_its_rows():
    rows = tuple(Block(kind="row", sentences=(text,)) for text in ("month: May | mites: 14", "hive: 2 | jars: 30"))
    assert judge(Document(title="Counts", publisher="counts.csv", blocks=rows), VET).from_article == [1, 2]


def test_the_denying_side_stands_on_admitted_limits_or_bare_boasts_and_otherwise_withdraws():
    limits = argue("deny", "trial")
    assert (limits.exit, limits.basis, limits.point, limits.argument) == ("stand", "evidence", "", "")
    assert all(Cue.CAVEAT in signals(passage(citation, EVIDENCE)) for citation in limits.citations)
    assert (argue("deny", "hype").exit, argue("deny", "hype").basis) == ("stand", "absence")
    assert argue("deny", "failure").exit == "withdraw"


def test_the_affirming_side_cannot_stand_on_hype():
    assert [argue("affirm", source).exit for source in ("trial", "hype")] == ["stand", "withdraw"]


def test_in_a_contradiction_each_side_cites_its_own_source():
    for stance, own in (("affirm", "trial"), ("deny", "failure")):
        assert [citation.article for citation in argue(stance, "trial", "failure").citations] == [own, own]


def test_a_deep_dive_has_the_result_the_reason_the_limit_and_the_advice():
    third_words = [sentence.text.split()[2] for sentence in write("deep_dive")]
    assert 4 <= len(third_words) <= 5
    assert {"40", "treatment", "is", "colonies"} <= set(third_words)


def test_headings_code_other_peoples_words_and_fragments_are_never_quoted():
    assert not texts(write("deep_dive")) & set(TRIAL.sentences[:4])


def test_a_sentence_that_the_issue_already_quotes_is_passed_over():
    first = write("links")
    written = [Section(kind="reading_stack", paragraphs=(Paragraph(sentences=tuple(first)),))]
    assert 1 <= len(first) <= 2
    assert not texts(write("links", written=written)) & texts(first)


def test_a_column_is_quoted_through_its_columnists_lens():
    inspector = member("inspector", "scorer", "check", "mild day")
    assert any(text.startswith("Check your") for text in texts(write("column", columnist=inspector)))
    assert not any(text.startswith("Check your") for text in texts(write("column", columnist=VET)))


@pytest.mark.parametrize(
    "sentence",
    [
        "This is why the colonies died over the winter.",
        "They had no stores left by the end of February.",
        "However, the second apiary did rather better.",
        "We saw the same in all of these hives last year.",
        "There are three reasons for treating in winter.",
        "Beekeepers should bring the right kit:",
        "Why do so many colonies die in the spring?",
        "Let's look at how mites spread between hives.",
        "Thanks for reading, and see you next season.",
        "Call count_mites() on each of the boards.",
        "and then the swarm left for the church tower.",
        'One keeper said "the bees were all gone by March.',
    ],
)
def test_a_sentence_that_leans_on_its_page_does_not_stand_alone(sentence):
    assert not stands_alone(sentence)


@pytest.mark.parametrize(
    "sentence",
    ["It is hard to count mites on a windy day.", "Honey prices rose by 12% this year, and they may rise further."],
)
def test_a_pronoun_that_needs_no_other_sentence_is_no_bar(sentence):
    assert stands_alone(sentence)


@pytest.mark.parametrize(
    ("sentence", "mistaken_for"),
    [
        ("Imagine that you sell 200 jars.", Cue.FIGURE),
        ("In 2019 beekeepers used version 2.10 of it.", Cue.FIGURE),
        ("The remedy is not revolutionary.", Cue.HYPE),
        ("Test results arrived late.", Cue.ADVICE),
    ],
)
def test_a_look_alike_is_not_a_signal(sentence, mistaken_for):
    assert mistaken_for not in signals(sentence)


def answer(question, who, **evidence):
    reply = ask(AnswerAlone, member=who, question=question, evidence=evidence, view=None)
    assert not reply.answer
    return [passage(claim.citations[0], evidence) for claim in reply.claims]


def test_an_answer_from_a_table_has_the_row_that_the_question_names_and_the_tables_ends():
    rows = [f"year: {year} | mite_count: {year % 7}" for year in range(1990, 2020)]
    table = Document(title="Counts", publisher="x.csv", blocks=tuple(Block(kind="row", sentences=(r,)) for r in rows))
    assert {rows[0], rows[17], rows[-1]} <= set(answer("What was the mite count in 2007?", VET, table=table))


def test_an_answer_draws_on_every_document_and_follows_the_members_lens():
    prices = article(
        "Stall", "Rain kept most of the visitors away on Sunday. We put the price of a jar up to 9 pounds."
    )
    quoted = answer("Did the treatment work?", SELLER, trial=TRIAL, failure=FAILURE, prices=prices)
    assert prices.sentence(2) in quoted
    assert set(quoted) & set(TRIAL.sentences)
    assert set(quoted) & set(FAILURE.sentences)


def test_every_other_question_is_declined():
    with pytest.raises(Declined, match="no language model took part"):
        ask(SurveyPool, sources=(), recent_leads={})


def test_threads_get_the_same_answers_while_the_cache_turns_over():
    documents = [article(f"Mites {number}", f"We treated {number} colonies for mites.") for number in range(200)]
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(lambda document: judge(document, VET), documents))
    assert together == [judge(document, VET) for document in documents]


@given(st.lists(st.tuples(st.sampled_from(["prose", "code", "row", "heading"]), st.text(min_size=1)), max_size=5))
def test_any_document_gets_answers_in_range_that_cite_only_real_sentences(blocks):
    document = Document(title="", publisher="", blocks=tuple(Block(kind=k, sentences=(text,)) for k, text in blocks))
    verdict = judge(document, DOUBTER)
    assert 1 <= ask(Classify, document=document).relevance <= 10
    assert ask(Classify, document=document).pillar in {pillar.name for pillar in PANEL.pillars}
    assert 0 <= verdict.confidence <= 100
    assert all(map(document.has, verdict.from_article))
