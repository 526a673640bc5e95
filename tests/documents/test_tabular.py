import pytest

from masthead.adapters.documents.tabular import blocks_from_csv, blocks_from_json

CLEAN = 'account,arr,note\nAlder,"42,000",renewed\nBirch,900,\n'
ROWS = ["account: Alder; arr: 42,000; note: renewed", "account: Birch; arr: 900"]


def rows(blocks):
    return [block.sentences[0] for block in blocks if block.kind == "row"]


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN,
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\n,,\n\n"),
        "account;arr;note\nAlder;42,000;renewed\nBirch;900;\n",
        "sep=;\naccount;arr;note\nAlder;42,000;renewed\nBirch;900;\n",
        "account\tarr\tnote\nAlder\t42,000\trenewed\nBirch\t900\n",
        "Renewals,,\n\n" + CLEAN,
        'account, arr, note,,\nAlder, "42,000", renewed,,\naccount, arr, note,,\nBirch, 900,,,\n',
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(saved):
    assert rows(blocks_from_csv(saved)) == ROWS


@pytest.mark.parametrize(
    ("saved", "cause"),
    [
        ("account,arr\nAlder,42,000\nBirch,900\n", "more cells than the header"),
        ("Alder,42000\nBirch,900\n", "column names"),
        ('account,arr\n"Alder,42000\nBirch,900\n', "not closed"),
        ("Client,Fernlow\nRegion,North\n\nName,Role\nAnn,CFO\nBob,CEO\n", "may be its header"),
        ("Deal,Amount,Seats\nAsh,large,many\nBirch,5,6\nCedar,7,8\n", "may be its header"),
    ],
)
def test_a_table_that_could_be_misread_is_refused_with_the_cause(saved, cause):
    with pytest.raises(ValueError, match=cause):
        blocks_from_csv(saved)


def test_json_fields_and_rows_carry_their_own_labels_and_digits():
    text = '{"deal": {"arr": 42000.50, "signed": false, "risks": []}, "calls": [{"with": "CFO", "minutes": 30}]}'

    assert rows(blocks_from_json(text)) == [
        "deal > arr: 42000.50",
        "deal > signed: false",
        "deal > risks: none",
        "calls: with: CFO; minutes: 30",
    ]


def test_json_lines_read_like_a_list_and_a_repeated_key_loses_nothing():
    assert blocks_from_json('{"a": 1}\n{"a": 2}\n') == blocks_from_json('[{"a": 1}, {"a": 2}]')
    assert rows(blocks_from_json('{"a": 1, "a": 2}')) == ["a: 1", "a: 2"]


def test_broken_json_is_refused_with_its_line():
    with pytest.raises(ValueError, match="line 2"):
        blocks_from_json('{"a": 1,\n b: 2}')


def test_a_header_whose_first_column_has_no_name_is_still_the_header():
    assert rows(blocks_from_csv(",stage\nAlder,won\nBirch,lost\n")) == ["Alder; stage: won", "Birch; stage: lost"]


def test_a_stray_comma_in_a_single_column_is_not_taken_for_a_header():
    with pytest.raises(ValueError, match="more cells than the header"):
        blocks_from_csv("notes\nGood call\nPrice, not features, is the issue\nChampion left\n")


def test_a_long_field_is_cited_by_its_sentences():
    [block] = blocks_from_json('{"transcript": "%s"}' % ("The buyer asked about price. " * 100))

    assert block.sentences[:2] == ("transcript: The buyer asked about price.", "The buyer asked about price.")


@pytest.mark.parametrize(
    "above",
    [
        "Report,Monthly revenue\nOwner,Sales ops\n\n",
        "Report,Monthly revenue\nOwner,Sales ops\n",
        '"Account:","Fernlow"\n"Period:","Q3"\n\n',
        "# ------\n# Traffic report\n# Start date: 20261101\n# ------\n\n",
        "Churn by month\nExported 2026-12-01\n",
    ],
)
@pytest.mark.parametrize("more", ["", ",Owner"])
def test_lines_above_the_header_are_never_its_labels(above, more):
    blocks = blocks_from_csv(f"{above}Month,Churned accounts{more}\nJuly,12\nAugust,13\n")

    assert rows(blocks) == ["Month: July; Churned accounts: 12", "Month: August; Churned accounts: 13"]
    assert blocks[0].kind == "heading"


@pytest.mark.parametrize(
    ("saved", "first"),
    [
        (
            ",Q1,,Q2,\nPlan,Won,Lost,Won,Lost\nTeam,5,6,7,8\n",
            "Plan: Team; Q1 Won: 5; Q1 Lost: 6; Q2 Won: 7; Q2 Lost: 8",
        ),
        ("Plan,Revenue,Churn\n,USD,%\nTeam,5,6\nSolo,7,8\n", "Plan: Team; Revenue USD: 5; Churn %: 6"),
        ("Cohort,0,1,2\nJuly,100,80,70\nAugust,100,85,\n", "Cohort: July; 0: 100; 1: 80; 2: 70"),
        ("Plan,2025,2026\nTeam,5,6\n", "Plan: Team; 2025: 5; 2026: 6"),
    ],
)
def test_a_header_may_have_two_rows_or_be_numbers(saved, first):
    assert rows(blocks_from_csv(saved))[0] == first


def test_a_second_table_has_its_own_labels():
    saved = "Month,Won\nJuly,12\nAugust,13\n\nRegion,Lost\nNorth,3\nSouth,4\n"
    assert rows(blocks_from_csv(saved))[2:] == ["Region: North; Lost: 3", "Region: South; Lost: 4"]


def test_a_table_of_words_alone_is_found_under_the_lines_about_its_export():
    saved = "Report,Contacts\nOwner,Sales ops\n\nName,Role\nAnn,CFO\nBob,CEO\n"
    assert rows(blocks_from_csv(saved)) == ["Name: Ann; Role: CFO", "Name: Bob; Role: CEO"]
