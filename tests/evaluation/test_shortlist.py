from hypothesis import given
from hypothesis import strategies as st

from masthead.domain.articles.marks import Mark
from masthead.domain.evaluation.shortlist import score, shortlist
from masthead.domain.evaluation.verdicts import Verdict, calibrate, contested, reading_order
from masthead.domain.evidence.flags import Flag
from masthead.domain.panel.panel import Panel, Rules
from masthead.domain.panel.sections import SectionSetting
from masthead.domain.runs.run import Source
from tests.support.week import shipped

PANEL = shipped()
SCORERS = [member.id for member in PANEL.scorers]
ACTS = {"S": "STRONG_PICK", "R": "RECOMMEND", "C": "CONDITIONAL", "-": "SKIP", "X": "SKIP"}


def source(name="a", vote=None, note=""):
    return Source(id=name, document="", title=name, publisher=name, mark=Mark(vote=vote, note=note))


def verdicts(letters, confidence=70, article="a"):
    """Five scorers and then the contrarian. X is an objection, and - is "not for me"."""
    return [
        Verdict(
            article=article,
            member=member,
            act=ACTS[letter],
            skip={"X": "objection", "-": "not_for_me"}.get(letter),
            stated_confidence=confidence,
            confidence=confidence,
            assessment="",
        )
        for member, letter in zip([*SCORERS, "contrarian"], letters, strict=False)
    ]


def total(letters, confidence=70, **mark):
    return score(source(**mark), verdicts(letters, confidence), PANEL).total


any_verdicts = st.builds(verdicts, st.text("SRC-X", max_size=6), st.integers(0, 100))


@given(any_verdicts, st.sampled_from(["", "a note"]))
def test_track_two_never_passes_70(given_verdicts, note):
    assert 15 <= score(source(note=note), given_verdicts, PANEL).total <= 70


@given(any_verdicts, st.sampled_from(["", "a note"]))
def test_track_one_never_falls_below_60(given_verdicts, note):
    assert 60 <= score(source(vote="up", note=note), given_verdicts, PANEL).total <= 100


def test_each_track_pays_its_own_points():
    assert total("SRC---") == 15 + 12 + 8 + 3
    assert total("SRC---", vote="up", note="underrated") == 60 + 5 + 3 + 5
    assert total("SRC---", note="underrated") == total("SRC---")


def test_the_contrarian_counts_only_when_it_dissents():
    assert total("R----S") - total("R-----") == 20
    assert total("RR---S") == total("RR----")
    assert total("RRR--X") - total("RRR---") == 10
    assert total("RR---X") == total("RR----")


def test_contested_takes_a_backer_and_an_objector_both_above_75():
    assert total("RX----", confidence=76) - total("RX----", confidence=75) == 10
    assert not contested(verdicts("S-----", confidence=99), Rules())


def test_confidence_is_capped_by_its_evidence():
    invented = [Flag(kind="figure", detail="", rejects=True)]
    assert [calibrate(95, citations, [], Rules()) for citations in (0, 1, 2)] == [50, 75, 95]
    assert calibrate(95, 3, invented, Rules()) == 50
    assert calibrate(40, 0, [], Rules()) == 40


def seats(pool):
    sources = {name: source(name, vote) for name, (_, vote) in pool.items()}
    given_verdicts = {name: verdicts(letters, article=name) for name, (letters, _) in pool.items()}
    return shortlist(sources, given_verdicts, PANEL).articles


def test_seats_are_kept_for_marked_articles_and_lone_finds():
    favourites = {f"favourite{n}": ("SSSSS-", None) for n in range(20)}
    marked = {f"marked{n}": ("------", "up") for n in range(7)}
    lone = {f"lone{n}": ("S-----", None) for n in range(5)}
    seated = seats(favourites | marked | lone)

    assert [sum(name.startswith(kind) for name in seated) for kind in ("favourite", "marked", "lone")] == [7, 5, 3]


@given(st.permutations([f"a{n:02}" for n in range(20)]))
def test_ties_break_the_same_way_in_whatever_order_the_pool_comes(names):
    assert seats(dict.fromkeys(names, ("RR----", None))) == sorted(names)[:15]


@given(st.integers(1, 400), st.integers(0, 5))
def test_every_member_reads_every_article_once(size, seat):
    assert sorted(reading_order(range(size), seat, 6)) == list(range(size))


def test_members_start_at_their_own_offsets_within_equal_blocks():
    assert [reading_order(range(120), seat, 6)[0] for seat in range(6)] == [0, 20, 40, 60, 80, 100]
    assert sorted(reading_order(range(130), 3, 6)[:65]) == list(range(65))


def test_a_story_that_everyone_skipped_takes_no_seat_unless_it_is_marked_up():
    sources = {"skipped": source("skipped"), "marked": source("marked", "up"), "unread": source("unread")}
    given = {name: verdicts("--X---", article=name) for name in ("skipped", "marked")}

    assert shortlist(sources, given, PANEL).articles == ["marked", "unread"]


def test_a_paired_story_brings_its_partner():
    sources = {f"m{n}": source(f"m{n}", "up") for n in range(20)}
    given = {name: verdicts("RRR---", article=name) for name in sources}
    for name, partner, letters in ("best", "worst", "SSSSS-"), ("worst", "best", "------"):
        sources[name] = Source(id=name, document="", title="", publisher="", mark=Mark(vote="up", pairs=(partner,)))
        given[name] = verdicts(letters, article=name)

    seated = shortlist(sources, given, PANEL).articles

    assert (seated[0], seated[-1], len(seated)) == ("best", "worst", PANEL.seats)


def test_an_issue_of_twenty_links_has_more_than_twenty_seats():
    panel = Panel(**dict(PANEL) | {"sections": (SectionSetting(key="links", title="Links", most=20),)})
    sources = {f"s{n}": source(f"s{n}") for n in range(40)}

    assert len(shortlist(sources, {name: verdicts("R", article=name) for name in sources}, panel).seats) == 25
