import json
from itertools import islice

import pytest

from masthead.adapters.storage.sqlite import SqliteTable
from masthead.domain.errors import MastheadError, Outage
from masthead.ports import Item
from masthead.steps.runs.attempts import begin_attempt
from masthead.store.backup.transfer import Imported, export_to, import_from
from masthead.store.repository import FORMAT
from tests.support.aws.cloudformation import STACK
from tests.support.aws.deployed import deployed, masthead
from tests.support.week import Week

ITEMS = [Item(f"p{n % 3}", f"k{n:02}", json.dumps({"n": f"é\u2028{n}"}, ensure_ascii=False), FORMAT) for n in range(9)]


@pytest.fixture
def file(tmp_path):
    full = SqliteTable(":memory:")
    full.put_all(ITEMS)
    export_to(full, tmp_path / "backup.jsonl")
    return tmp_path / "backup.jsonl"


def test_a_week_goes_from_a_laptop_to_a_stack_and_back_byte_for_byte(tmp_path, monkeypatch):
    (tmp_path / "home").mkdir()
    record = Week(3, table=SqliteTable(tmp_path / "home" / "masthead.db")).play()
    laptop, stack, back = (tmp_path / name for name in ("laptop", "stack", "back"))
    masthead("export", laptop)
    with deployed() as cloud:
        masthead("import", laptop, "--stack", STACK)
        assert cloud.context.runs.open(record.run.id).record() == record
        masthead("export", stack, "--stack", STACK)
    monkeypatch.setenv("MASTHEAD_HOME", str(tmp_path / "another home"))
    masthead("import", stack)
    masthead("export", back)
    assert laptop.read_bytes() == stack.read_bytes() == back.read_bytes()


def test_importing_twice_changes_nothing_and_keeps_what_else_is_there(table, file):
    table.put(own := Item("marks", "mine", "{}", FORMAT))
    assert import_from(table, file, overwrite=False) == Imported(added=9, replaced=0, same=0)
    assert import_from(table, file, overwrite=False) == Imported(added=0, replaced=0, same=9)
    assert set(table.scan()) == {own, *ITEMS}


def test_a_disagreement_imports_nothing_unless_overwriting_is_asked_for(table, file):
    table.put(newer := Item("p2", "k08", '{"n": "newer"}', FORMAT))
    with pytest.raises(MastheadError, match=r"disagree on 1 item .* p2 k08"):
        import_from(table, file, overwrite=False)
    assert list(table.scan()) == [newer]
    assert import_from(table, file, overwrite=True) == Imported(added=8, replaced=1, same=0)
    assert set(table.scan()) == set(ITEMS)


def test_a_file_cut_anywhere_imports_nothing(table, file):
    whole = file.read_bytes()
    for length in range(len(whole) - 2, -1, -1):
        file.write_bytes(whole[:length])
        with pytest.raises(MastheadError, match=r"cut short|not a Masthead export"):
            import_from(table, file, overwrite=False)
    assert not list(table.scan())


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ('"masthead_export": 1', '"masthead_export": 2', "newer Masthead"),
        (f'"k08", "format": {FORMAT}', f'"k08", "format": {FORMAT + 1}', "newer Masthead"),
        ("u20288", "u20289", "checksum"),
        ('"k08"', '"k00"', "out of order"),
        ('"k08"', '""', "cannot be read"),
    ],
)
def test_a_newer_or_changed_file_imports_nothing(table, file, old, new, cause):
    file.write_text(file.read_text().replace(old, new))
    with pytest.raises(MastheadError, match=cause):
        import_from(table, file, overwrite=True)
    assert not list(table.scan())


def test_a_file_that_windows_has_saved_imports_the_same(table, file):
    file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n") + b"\r\n")
    import_from(table, file, overwrite=False)
    assert set(table.scan()) == set(ITEMS)


def test_a_laptop_takes_all_of_an_import_or_none(table):
    def failing():
        yield from ITEMS
        raise OSError("The drive was pulled out")

    with pytest.raises(OSError, match="pulled out"):
        table.put_all(failing())
    assert not list(table.scan())


def test_an_import_that_a_stack_dropped_halfway_stops_runs_until_it_is_finished(file, tmp_path):
    class Dropping(SqliteTable):
        def put_all(self, items):
            super().put_all(islice(items, 4))
            raise Outage("The connection was lost.")

    week = Week(1, table=Dropping(tmp_path / "db"))
    run = week.freeze()
    with pytest.raises(Outage, match="did not finish"):
        import_from(week.context.table, file, overwrite=False)
    for refused in (lambda: begin_attempt(week.context, run), lambda: export_to(week.context.table, tmp_path / "half")):
        with pytest.raises(MastheadError, match=r"backup\.jsonl did not finish"):
            refused()
    assert import_from(SqliteTable(tmp_path / "db"), file, overwrite=False) == Imported(added=6, replaced=0, same=3)
    assert begin_attempt(week.context, run)


def test_export_replaces_neither_another_file_nor_a_backup_with_nothing(table, file, tmp_path):
    (notes := tmp_path / "notes.md").write_text("Mine")
    for path, cause in ((notes, "is not an export"), (file, "store is empty")):
        before = path.read_bytes()
        with pytest.raises(MastheadError, match=cause):
            export_to(table, path)
        assert path.read_bytes() == before
    assert set(tmp_path.iterdir()) == {notes, file}
