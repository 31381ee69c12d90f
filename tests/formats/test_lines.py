import gzip
import io
import json
import sys
import tracemalloc

import pytest

from sayso.errors import DataError, OptionError
from sayso.formats import read, stream
from sayso.utterance import UNKNOWN


def lines(*rows):
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def pairs(rows):
    return [(row.text, row.intent) for row in rows]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.jsonl", '\n{"text": "pay it", "intent": "pay"}\r\n\n'),
        ("a.txt", '{"text": "pay it", "intent": "pay"}'),
        ("a.json", '[{"text": "pay it", "intent": "pay"}]'),
        ("a.jsonl", '{\n "text": "pay it",\n "intent": "pay"\n}\n'),
        ("a.jsonl", '{"Utterance": "pay it", "label": "pay"}'),
        ("a.txt", "__label__pay pay it"),
        ("a.train", "pay __label__pay\tit"),
        ("a.txt", "__label__pay\xa0pay it"),
        ("a.txt", "text\tintent\npay it\tpay"),
        ("a", 'version: "3.1"\nnlu:\n- intent: pay\n  examples: |\n    - pay it'),
    ],
)
def test_the_format_is_recognised(save, name, content):
    assert pairs(read(save(name, content))) == [("pay it", "pay")]


def test_plain_text_is_unlabelled_whatever_it_looks_like(save):
    texts = ["[noise] hello", "text", "yes, the label", "{cough} no", "a\u2028b"]
    assert pairs(read(save("a.txt", "\n\n".join(texts)))) == [(text, UNKNOWN) for text in texts]


def test_fasttext_joins_labels_and_knows_reject(save):
    found = read(save("a.txt", "__label__b __label__a x\n__label__oos y\nz"))
    assert pairs(found) == [("x", "a+b"), ("y", None), ("z", UNKNOWN)]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('{"text": "a"', "not valid JSON"),
        ('{"text": "a", "x": NaN}', "finite"),
        ('{"text": "a", "x": ' + "[" * 100_000, "nested"),
        ('{"text": "a", "x": ' + "1" * 5000 + "}", "digits"),
        ('{"words": "a"}', "'words'.*--text-column"),
        ("12", "an object"),
    ],
    ids=range(6),
)
def test_a_bad_row_has_file_line_and_cause(save, line, cause):
    with pytest.raises(DataError, match=f"a.jsonl:3: .*{cause}"):
        read(save("a.jsonl", '{"text": "ok"}\n\n' + line))


def test_labels_under_another_key(save):
    path = save("a.jsonl", lines({"text": "a", "label": "x"}))
    assert "--intent-column label" in read(path).notes[0]
    assert pairs(read(path, intent_column="label")) == [("a", "x")]
    with pytest.raises(OptionError, match="lable"):
        read(path, intent_column="lable")


def test_stream_gives_every_row_and_no_metadata(save):
    path = save("a.jsonl", lines({"language": "fr"}, {"text": ""}, {"concept": {"name": "c"}}, "b"))
    assert [row.text for row in stream(path)] == ["", "b"]
    assert list(stream(save("empty.jsonl", ""))) == []
    assert (read(path).language, read(path).concepts[0].name) == ("fr", "c")


def test_stream_takes_constant_memory(tmp_path):
    path = tmp_path / "a.jsonl.gz"
    path.write_bytes(gzip.compress(lines({"text": "word " * 400}).encode() * 5000))
    tracemalloc.start()
    count = sum(1 for _ in stream(path))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 5000
    assert peak < 2_000_000


@pytest.mark.parametrize("first", ["hello\n", '{"text": "hello"}\n', "hellé\n"])
@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_standard_input_is_answered_line_by_line(monkeypatch, first, encoding):
    text, first = first[:-1] if "é" in first else "hello", first.encode(encoding)

    class Pipe(io.RawIOBase):
        sent = False

        def readable(self):
            return True

        def readinto(self, buffer):
            assert not self.sent, "waited for a second line"
            self.sent, buffer[: len(first)] = True, first
            return len(first)

    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(Pipe())))
    row = next(stream("-"))
    assert (row.text, row.place) == (text, "standard input:1")


def massive(locale, marked, plain):
    return {"id": "1", "locale": locale, "intent": "alarm", "utt": plain, "annot_utt": marked}


def test_massive_spans_and_languages(save):
    french = massive("fr-FR", "réveil à [time : 9 : 30] [date : demain]", "réveil à 9 : 30 demain")
    path = save("m.jsonl", lines(french, massive("en-US", "wake me", "wake me")))
    corpus = read(path, language="French")
    [row] = corpus
    assert (row.text, row.intent, corpus.language) == (french["utt"], "alarm", "fr-FR")
    spans = [(slot.name, row.text[slot.start : slot.end]) for slot in row.slots]
    assert spans == [("time", "9 : 30"), ("date", "demain")]
    with pytest.raises(DataError, match="several languages"):
        read(path)


def test_slurp_labels_come_from_their_parts(save):
    row = {"slurp_id": 9, "sentence": "play jazz", "sentence_annotation": "play [genre : jazz]"}
    row |= {"scenario": "play", "action": "music", "intent": "music"}
    [found] = read(save("s.jsonl", lines(row)))
    assert (found.id, found.intent, found.slots[0].start) == ("9", "play_music", 5)


def test_files_and_folders_merge(save, tmp_path, caplog):
    concept = {"name": "city", "values": {"Lyon": ["lion"]}}
    save("d/a.jsonl", lines({"text": "a"}, {"concept": concept}))
    save("d/sub/b.csv", "text,intent\nb,oos\nc,oos")
    for ignored in ("d/README.txt", "d/.hidden.csv", "d/~$b.xlsx", "d/call.wav"):
        save(ignored, "no")
    other = save("e.jsonl", lines({"concept": concept | {"values": {"Lyon": ["lyons"]}}}))
    corpus = read(tmp_path / "d", other, other)
    assert pairs(corpus) == [("a", UNKNOWN), ("b", None), ("c", None)]
    assert [c.values for c in corpus.concepts] == [{"Lyon": ("lion", "lyons")}]
    assert caplog.messages == list(corpus.notes)
    assert sum("b.csv:2 and 1 more" in note for note in corpus.notes) == 1
