"""Every test runs on SQLite and on a real PostgreSQL."""

import random
import select
import time
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from sqlalchemy import event, text

from sayso.bot import feedback, monitor
from sayso.bot.store import (
    Store,
    answers,
    clusters,
    counters,
    erasure,
    evidence,
    files,
    labels,
    queue,
    renames,
    tables,
    tallies,
    transfer,
    turns,
    versions,
)
from sayso.errors import ConflictError, MissingError, OptionError, StoreError
from sayso.formats.rows import to_utterance
from sayso.masking import Masker
from sayso.parse import Candidate, Parse
from sayso.threads import chunks
from sayso.utterance import Feedback, Slot, Utterance

INTENTS = ("pay", "cancel", "move")
RANKING = (Candidate("pay", 0.6), Candidate("cancel", 0.3), Candidate("move", 0.05))
PAY, REJECT = Parse("pay", 0.6, "confirm", RANKING), Parse(None, 0.9, "reject", RANKING)


@pytest.fixture(params=["sqlite", "postgres"])
def address(request, tmp_path):
    if request.param == "sqlite":
        return tmp_path / "store.sqlite"
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def store(address):
    opened = Store(address)
    yield opened
    opened.close()


def write(store, change, *given, **named):
    with store.writing() as connection:
        return change(connection, *given, **named)


def keep(store, *names, parse=PAY, version=1, when=None, words="pay it", **fields):
    rows = [Utterance(words, id=str(name), **fields) for name in names]
    new = [
        turns.MaskedTurn.of(row, Masker("en"), when or time.time(), parse, version) for row in rows
    ]
    return write(store, turns.keep, new)


def say(store, name, answer, proposed=None):
    return write(store, feedback.answer, str(name), answer, INTENTS, proposed)


def label(store, name, intent, slots=None):
    with store.writing() as connection:
        turn = turns.find(connection, str(name))
        return labels.put(connection, [(turn, labels.TurnLabel(intent, slots))], Masker("en"))


def rows(store):
    return {row["id"]: row for row in evidence.export(store)}


def said(store, name):
    return [(said["proposed"], said["answer"]) for said in rows(store)[name].get("feedback", ())]


def counts(store, version=1):
    return +write(store, tallies.by_version, [version])[version]


def add_version(store, watched=False):
    fields = {"through": 0, "sources": "", "files": {"model": "x"}, "report": {}}
    number = write(store, versions.add, "waiting", "", **fields)
    write(store, versions.promote, number, watched=watched)
    return number


def test_the_migrations_build_the_tables_that_the_code_uses(store):
    with store.reading() as connection:
        context = MigrationContext.configure(connection, opts={"version_table": "sayso_version"})
        assert compare_metadata(context, tables.metadata) == []


def test_replicas_that_start_together_migrate_once(address):
    stores = [Store(address) for _ in range(4)]
    with ThreadPoolExecutor(4) as pool:
        keys = set(pool.map(lambda store: write(store, counters.read).key, stores))
    assert len(keys) == 1


def test_a_newer_store_is_refused(store, address):
    write(
        store,
        lambda connection: connection.execute(text("UPDATE sayso_version SET version_num = '99'")),
    )
    with pytest.raises(ConflictError, match=r"format 99.*Upgrade"):
        write(Store(address), counters.read)


@pytest.mark.parametrize("url", ["mysql://x/y", "postgresql://me:secret@host:port/db"])
def test_a_bad_url_is_refused_without_being_quoted(url):
    with pytest.raises(OptionError) as error:
        Store(url)
    assert "secret" not in str(error.value)


@settings(
    derandomize=True,
    deadline=None,
    max_examples=25,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(st.text(st.characters(exclude_categories=["Cs", "N"])), st.booleans())
def test_any_text_comes_back(store, words, in_nbest):
    row = to_utterance({"id": turns.new_id(), "text": words, "nbest": [words] * in_nbest})
    write(store, turns.keep, [turns.MaskedTurn.of(row, Masker("en"), 1.0, PAY, 1)])
    back = to_utterance(rows(store)[row.id])
    assert (back.text, back.nbest) == (words.replace("\0", " "), row.nbest)
    assert not back.labelled and back.extra["predicted"]["intent"] == "pay"


def test_a_retry_is_kept_and_counted_once(store):
    first, twin = keep(store, "a", "a")
    (again,) = keep(store, "a", version=2)
    (other,) = keep(store, "a", words="something else")
    assert first is None and twin.id == "a" and turns.parse_of(again) == PAY
    assert isinstance(other, ConflictError)
    assert counts(store) == {"confirm": 1} and not counts(store, 2)


def test_a_callers_number_is_found_but_not_stored(store):
    keep(store, "a", dialogue="+14155550123")
    assert "4155550123" not in str(rows(store))
    assert erasure.erase_dialogue(store, "+14155550123") == 1


def test_a_derived_id_gives_no_number_away(store):
    rows = [Utterance(f"my pin is {pin}", dialogue="+14155550123") for pin in ("1234", "9876")]
    (name,) = {turns.MaskedTurn.of(row, Masker("en"), 0).derived_id() for row in rows}
    keep(store, name)
    assert write(store, turns.find, name).id.startswith("masked-")


def test_a_no_names_the_next_intent_and_a_yes_then_goes_to_it(store):
    keep(store, "a")
    first, retry = say(store, "a", "no"), say(store, "a", "no")
    assert first.next == retry.next == ("cancel", pytest.approx(0.75))
    assert (first.recorded, retry.recorded) == (True, False)
    assert say(store, "a", "no", "cancel").next == ("move", pytest.approx(0.5))
    assert say(store, "a", "yes").recorded and not say(store, "a", "yes").recorded
    assert said(store, "a") == [("pay", "no"), ("cancel", "no"), ("move", "yes")]
    assert counts(store) == {"confirm": 1, "explicit no": 1}


def test_a_caller_can_take_a_yes_back(store):
    keep(store, "a")
    say(store, "a", "yes")
    say(store, "a", "no")
    assert said(store, "a") == [("pay", "no")]
    assert counts(store) == {"confirm": 1, "explicit no": 1}


def test_an_answer_needs_a_real_proposal(store):
    keep(store, "a", parse=REJECT)
    with pytest.raises(ConflictError, match="proposed"):
        say(store, "a", "yes")
    with pytest.raises(MissingError, match="pya"):
        say(store, "a", "yes", "pya")
    assert say(store, "a", "yes", "pay").recorded


def test_an_outcome_never_overrules_an_answer(store):
    keep(store, "a", dialogue="d")
    keep(store, "b", dialogue="d", words="my other bill as well")
    say(store, "a", "no")
    assert not write(store, feedback.outcome, "a", "completed", INTENTS).recorded
    assert [write(store, feedback.ending, "d", "completed", "en") for _ in range(2)] == [1, 0]
    assert (said(store, "a"), said(store, "b")) == ([("pay", "no")], [("pay", "yes")])


def test_a_dialogues_label_goes_to_the_request_of_its_last_call(store):
    def request(intent, number=None):
        return write(store, feedback.request_of, "d", "en", number, intent).id

    greeting = Parse("greet", 0.9, "accept", (Candidate("greet", 0.9), Candidate("other", 0.1)))
    keep(store, "old", dialogue="d", words="a long request in an earlier call", when=1000.0)
    keep(store, "hello", dialogue="d", words="hello", parse=greeting, turn=0)
    keep(store, "long", dialogue="d", words="it is about my things", parse=greeting)
    keep(store, "pay", dialogue="d")
    keep(store, "yes", dialogue="d", words="yes")
    assert [request("pay"), request("other"), request("pay", 0)] == ["pay", "long", "hello"]
    label(store, "pay", "pay")
    assert request("other") == "pay"
    with pytest.raises(MissingError):
        request("pay", 4)


def test_answers_given_at_once_are_counted_once(store):
    keep(store, *range(10))
    with ThreadPoolExecutor(4) as pool:
        receipts = list(pool.map(lambda n: say(store, n // 4, "yes"), range(40)))
    assert sum(receipt.recorded for receipt in receipts) == 10 == counts(store)["explicit yes"]


def test_answers_given_together_end_as_they_do_one_by_one(store):
    lots = random.Random(0)
    kinds = INTENTS[:2], ("yes", "no"), ("explicit", "implicit")
    given = [(lots.randrange(6), Feedback(*map(lots.choice, kinds))) for _ in range(40)]
    ends = []
    for version, size in (1, 1), (2, 7), (3, 40):
        names = [f"v{version}n{number}" for number in range(6)]
        keep(store, *names, version=version, dialogue=f"v{version}")
        stored = write(store, turns.find_all, names)
        replies = [answers.CallerAnswer(stored[number], feedback) for number, feedback in given]
        changes = sum(write(store, answers.record, part) for part in chunks(replies, size))
        ends.append((changes, counts(store, version), [said(store, name) for name in names]))
    assert ends[0] == ends[1] == ends[2]
    assert sum(ends[0][1].values()) == 6 + 3  # the turns, and as many answers as a call counts for
    assert write(store, counters.read).evidence == 3 * ends[0][0]


def test_many_labels_take_no_more_statements_than_a_few(store):
    def statements(names):
        keep(store, *names)
        with store.writing() as connection:
            sent = []
            event.listen(connection, "before_execute", lambda *call: sent.append(call))
            stored = turns.find_all(connection, names)
            for intent in "pay", "move":
                given = [
                    (turn, labels.TurnLabel(name)) for turn in stored for name in ("cancel", intent)
                ]
                assert labels.put(connection, given, Masker("en")) == len(names)
        return len(sent)

    assert statements(["33612345678"]) == statements([f"3369876{n:04}" for n in range(300)])
    assert write(store, labels.sizes) == {"move": 301}
    assert counts(store, 0) == {"label": 301}


def test_a_label_replaces_the_last_and_can_be_removed(store):
    keep(store, "a")
    assert label(store, "a", "cancel") and not label(store, "a", "cancel")
    label(store, "a", None, (Slot("what", "it", 4, 6),))
    row = to_utterance(rows(store)["a"])
    assert (row.intent, row.slots) == (None, (Slot("what", "it", 4, 6),))
    assert counts(store, 0) == {"label": 1}
    write(store, lambda connection: labels.remove(connection, [turns.find(connection, "a")]))
    assert "intent" not in rows(store)["a"] and not counts(store, 0)


def test_labels_and_answers_follow_renames_merges_and_retirement(store):
    keep(store, "a", "b", "c")
    label(store, "a", "pay")
    say(store, "b", "no")
    say(store, "b", "yes", "move")
    write(store, renames.rename, "pay", "settle", INTENTS)
    assert rows(store)["a"]["intent"] == rows(store)["a"]["predicted"]["intent"] == "settle"
    assert said(store, "b") == [("settle", "no"), ("move", "yes")]
    write(store, renames.rename, "cancel", "settle", ["settle", "cancel", "move"])
    assert said(store, "b") == [("move", "yes")]  # the caller may have meant the other half
    assert rows(store)["a"]["predicted"]["confidence"] == 0.9
    say(store, "c", "no")
    assert said(store, "c") == [("settle", "no")]
    write(store, renames.rename, "settle", None, ["settle", "move"])
    assert rows(store)["a"]["intent"] is None and said(store, "c") == []
    write(store, renames.restore, "pay")
    assert rows(store)["a"]["intent"] == "pay"


def test_a_name_can_go_back_but_not_to_another_intent_until_it_is_freed(store):
    write(store, renames.rename, "pay", "settle", INTENTS)
    with pytest.raises(ConflictError, match="now means 'settle'"):
        write(store, renames.rename, "move", "pay", INTENTS)
    write(store, renames.rename, "settle", "pay", ["settle"])
    assert write(store, renames.read) == renames.Renames({"settle": "pay"})


def test_a_freed_name_means_what_it_meant_when_it_was_written(store):
    for name, to in ("a", "settle"), ("b", None), ("c", "last"):
        keep(store, name)
        label(store, name, "pay")
        say(store, name, "yes")
        write(store, renames.rename, "pay", to, INTENTS)
        write(store, renames.free, "pay", ())
    write(store, renames.rename, "settle", "first", ["settle"])
    assert [row["intent"] for row in rows(store).values()] == ["first", None, "last"]
    assert [row["predicted"]["intent"] for row in rows(store).values()] == ["first", None, "last"]
    assert [said(store, name) for name in "abc"] == [[("first", "yes")], [], [("last", "yes")]]
    assert label(store, "c", "pay") and rows(store)["c"]["intent"] == "pay"
    assert write(store, labels.sizes) == {"first": 1, None: 1, "pay": 1}


def test_a_merge_still_drops_older_noes_once_its_name_is_freed(store):
    keep(store, "a")
    say(store, "a", "no")
    write(store, renames.rename, "cancel", "pay", INTENTS)
    write(store, renames.free, "cancel", ())
    assert said(store, "a") == []


def test_people_who_label_at_once_get_different_rows(store):
    keep(store, *range(400))
    write(store, queue.draw_audit, 0, 1)
    write(store, queue.refill, dict.fromkeys(range(1, 101), 1), {})
    with ThreadPoolExecutor(4) as pool:
        claims = list(pool.map(lambda name: write(store, queue.claim, name, 25), "abcd"))
    assert len({row.id for claim in claims for row in claim}) == 100
    assert 15 <= sum(row.audit for claim in claims for row in claim) <= 20
    label(store, claims[0][0].id, "pay")
    write(store, queue.skip, claims[0][1].seq, True)
    assert write(store, queue.claim, "a", 23) == claims[0][2:]
    write(store, queue.release, "b")
    assert {row.id for row in claims[1]} <= {r.id for r in write(store, queue.claim, "e", 100)}


def test_audits_are_drawn_from_unseen_turns_and_give_the_error(store):
    keep(store, *range(1, 401))
    write(store, queue.draw_audit, 300, 1)
    drawn = [audit for audit in evidence.gather(store) if audit.audit]
    assert len(drawn) == 5 and all(audit.seq > 300 for audit in drawn)
    for audit, intent in zip(drawn, ["pay", "pay", "move"], strict=False):
        label(store, audit.row.id, intent)
    assert (counts(store)["audit right"], counts(store)["audit wrong"]) == (2, 1)
    write(store, renames.rename, "move", "pay", INTENTS)  # undoing takes back what was counted
    write(
        store,
        lambda connection: labels.remove(connection, [turns.find(connection, drawn[2].row.id)]),
    )
    assert (counts(store)["audit right"], counts(store)["audit wrong"]) == (2, 0)


def test_erasure_takes_all_that_hangs_on_a_turn(store):
    keep(store, "old", when=1000.0, words="zanzibar")
    keep(store, "new")
    say(store, "old", "yes")
    label(store, "old", "pay")
    write(store, clusters.add, [1, 2], ["zanzibar"], None)
    write(store, versions.add_changes, 1, {1: ("pay", None)})
    assert erasure.erase_before(store, 2000.0) == 1
    assert list(rows(store)) == ["new"]
    with store.reading() as connection:
        for table in tables.answers, tables.labels, tables.clusters, tables.changes:
            assert connection.execute(table.select()).all() == []
        assert erasure.set_aside(connection)[0] == {"zanzibar"}


def test_files_come_back_whole_or_not_at_all(store, tmp_path):
    (source := tmp_path / "big").write_bytes(bytes(range(256)) * 3000)
    digest = files.put(store, source)
    assert files.fetch(store, digest, tmp_path / "a").read_bytes() == source.read_bytes()
    files.keep_only(store, ["another"])
    with pytest.raises(StoreError, match="missing or damaged"):
        files.fetch(store, digest, tmp_path / "b")
    assert not list((tmp_path / "b").iterdir())


def test_only_one_replica_works_at_a_time(store, address):
    other = Store(address)
    with store.working() as held:
        assert held and other.is_busy()
    assert not other.is_busy()


def test_the_training_lock_outlasts_the_idle_session_timeout(postgres):
    address = postgres.new_database()
    impatient = f"{address}?options=-cidle_session_timeout%3D1500"
    store, other = Store(impatient), Store(address)
    with store.working() as held, psycopg.connect(impatient) as idler:
        select.select([idler], [], [], 120)  # until the server ends this younger session
        with pytest.raises(psycopg.OperationalError):
            idler.execute("SELECT 1")
        assert held and other.is_busy() and add_version(store) == 1


def test_a_holder_that_lost_the_training_lock_writes_nothing(postgres):
    address = postgres.new_database()
    store, other = Store(address), Store(address)
    cut = "SELECT pg_terminate_backend(pid, 60000) FROM pg_locks WHERE locktype = 'advisory'"
    with store.working():
        write(other, lambda connection: connection.execute(text(cut)))
        with other.working() as held:
            for _ in range(2):  # the second try must not find a new connection
                with pytest.raises(StoreError):
                    add_version(store)
            assert held and add_version(other) == 1
    with store.working() as held:
        assert held and add_version(store) == 2


def test_rollbacks_walk_back_and_old_models_are_let_go(store):
    for _ in range(10):
        add_version(store)
    assert [write(store, versions.roll_back).number for _ in range(2)] == [9, 8]
    write(store, versions.retire_files)
    assert list(write(store, versions.with_files)) == [1, *range(3, 11)]
    assert write(store, counters.read).caution == versions.Caution.HELD
    with pytest.raises(ConflictError, match="too old"):
        write(store, versions.roll_back, to=2)


def test_a_few_ever_older_versions_are_kept_for_the_gate(store):
    for _ in range(70):
        add_version(store)
        write(store, versions.retire_files)
    landmarks = write(store, versions.landmarks)
    assert landmarks[:2] == [70, 67] and landmarks[-1] == 1 and len(landmarks) == 5
    assert len(write(store, versions.with_files)) <= 9
    write(store, versions.promote, 66)
    assert write(store, versions.landmarks) == [66]


def traffic(store, version, yeses, noes, unasked=0, dialogue=None):
    names = [turns.new_id() for _ in range(yeses + noes + unasked)]
    keep(store, *names, version=version, dialogue=dialogue)
    with store.writing() as connection:
        for name, answer in zip(names, ["no"] * noes + ["yes"] * yeses, strict=False):
            given = answers.CallerAnswer(turns.find(connection, name), Feedback("pay", answer))
            answers.record(connection, [given])


@pytest.mark.parametrize(
    ("after", "live"),
    [
        ({"yeses": 25, "noes": 25}, 1),
        ({"yeses": 42, "noes": 8}, 2),
        ({"yeses": 25, "noes": 25, "unasked": 400}, 2),  # it asks far less often
        ({"yeses": 0, "noes": 50, "dialogue": "one caller"}, 2),
    ],
)
def test_a_watched_version_is_undone_only_if_noes_rise(store, after, live):
    traffic(store, add_version(store), 90, 10)
    traffic(store, add_version(store, watched=True), **after)
    monitor.watch(store)
    now = write(store, versions.live_number), write(store, counters.read).caution
    assert now == (live, versions.Caution.WARY if live == 1 else 0)


def test_a_quiet_line_is_watched_across_versions(store):
    traffic(store, add_version(store), 90, 10)
    for _ in range(9):
        traffic(store, add_version(store, watched=True), 1, 2)
        write(store, versions.retire_files)
        if monitor.watch(store):
            break
    assert write(store, versions.live_number) == 1


def test_noes_alone_are_watched_per_turn(store):
    for watched, noes in (False, 3), (True, 30):
        names = [turns.new_id() for _ in range(100)]
        keep(store, *names, version=add_version(store, watched))
        for name in names[:noes]:
            write(store, feedback.outcome, name, "hung_up", INTENTS)
    assert monitor.watch(store).number == 1


@pytest.fixture
def filled(tmp_path):
    """A closed SQLite store, and its rows."""
    store = Store(tmp_path / "store.sqlite")
    keep(store, "a", "B", dialogue="+14155550123")
    say(store, "a", "no")
    label(store, "a", "move")
    add_version(store)
    with store.working():
        before = rows(store)
    store.close()
    return store, before


def test_a_store_moves_whole_to_postgresql_and_leaves_no_copy(filled, postgres, tmp_path):
    (store, before), target = filled, Store(postgres.new_database())
    transfer.move(store.file, target)
    assert rows(target) == before and write(target, versions.live).number == 1
    assert list(tmp_path.iterdir()) == []
    assert keep(target, "c") == [None] and erasure.erase_dialogue(target, "+14155550123") == 2
    with pytest.raises(ConflictError, match="already holds"):
        transfer.move(tmp_path / "another.sqlite", target)


def test_a_store_that_a_service_has_open_is_not_moved(filled, postgres):
    (store, before), target = filled, Store(postgres.new_database())
    assert rows(store) == before  # which leaves it open, and idle
    with pytest.raises(ConflictError, match="Stop `sayso serve`"):
        transfer.move(store.file, target)
    assert rows(target) == {} and keep(store, "c") == [None]


@pytest.mark.parametrize(
    ("sabotage", "cause"),
    [("RAISE 'the disk is full'", "disk is full"), ("RETURN NULL", "changed the labels")],
)
def test_a_move_that_fails_halfway_loses_nothing(filled, postgres, sabotage, cause):
    (store, before), target = filled, Store(postgres.new_database())
    trigger = (
        f"CREATE FUNCTION f() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN {sabotage}; END $$;"
        "CREATE TRIGGER t BEFORE INSERT ON labels FOR EACH ROW EXECUTE FUNCTION f()"
    )
    write(target, lambda connection: connection.exec_driver_sql(trigger))
    with pytest.raises(StoreError, match=cause):
        transfer.move(store.file, target)
    assert rows(store) == before and rows(target) == {}


def test_a_move_that_was_stopped_before_deleting_can_be_finished(filled, postgres):
    (store, before), target = filled, Store(postgres.new_database())
    content = store.file.read_bytes()
    transfer.move(store.file, target)
    store.file.write_bytes(content)
    transfer.move(store.file, target)
    assert rows(target) == before and not store.file.exists()


def test_drift_shows_rising_rejects(store):
    keep(store, *range(800))
    assert not any(trend.rising for trend in write(store, monitor.drift).values())
    keep(store, *range(800, 860), parse=REJECT)
    trends = write(store, monitor.drift)
    assert trends["rejects"].rising and not trends["noes"].rising
