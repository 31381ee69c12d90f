import csv
import json
import math
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sayso
from sayso.errors import DataError
from sayso.formats.rows import to_row, to_utterance


def said(*pairs, text="transcript", score="confidence"):
    return [{text: words} | ({} if n is None else {score: n}) for words, n in pairs]


def segment(text, log_chance, no_speech=0.01, packed=0.9):
    scores = {"avg_logprob": log_chance, "no_speech_prob": no_speech, "compression_ratio": packed}
    return {"id": 0, "text": text, "tokens": [1, 2], **scores}


def whisper(*segments):
    return {"text": "".join(s["text"] for s in segments), "segments": list(segments)}


def google(*pairs, **more):
    return {"alternatives": said(*pairs), **more}


def live(text, final):
    return {"type": "Results", "is_final": final, "channel": google((text, 0.8))}


def azure(*pairs):
    return {
        "RecognitionStatus": "Success",
        "NBest": said(*pairs, text="Lexical", score="Confidence"),
    }


def batch(**file):
    return {"results": {"gs://calls/1.wav": file}, "totalBilledDuration": "2s"}


def turn(text, final, formatted=False, order=0, unsettled=()):
    settled = [{"text": word, "confidence": 0.7, "word_is_final": True} for word in text.split()]
    others = [{"text": word, "confidence": 0.1, "word_is_final": False} for word in unsettled]
    flags = {"end_of_turn": final, "turn_is_formatted": formatted, "end_of_turn_confidence": 0.2}
    said = {"transcript": text, "utterance": "gas", "words": settled + others}
    return {"type": "Turn", "turn_order": order, **flags, **said}


def assembly(text, *words, status="completed"):
    scored = {"text": text, "confidence": 0.6, "words": list(words)}
    return {"status": status, "audio_url": "https://example.com/1.wav", "error": None, **scored}


def items(*pairs):
    kinds = ["punctuation" if word == "." else "pronunciation" for word, _ in pairs]
    return [
        {"type": kind, "alternatives": said(pair, text="content")}
        for kind, pair in zip(kinds, pairs, strict=True)
    ]


def aws(text, **results):
    return {"jobName": "j", "results": {"transcripts": [{"transcript": text}], **results}}


def aws_live(text, partial, channel="ch_0"):
    scores = [
        {"Type": "pronunciation", "Confidence": 0.7},
        {"Type": "punctuation", "Confidence": 0},
    ]
    best = {"Transcript": text, "Items": scores}
    result = {"IsPartial": partial, "ChannelId": channel, "Alternatives": [best]}
    return {"Transcript": {"Results": [result]}}


def speechmatics(*pairs, **more):
    results = [
        item | {"start_time": 0.1, "type": item["type"].replace("pronunciation", "word")}
        for item in items(*pairs)
    ]
    return {"format": "2.9", "metadata": {}, "results": results, **more}


PAY_GAS = ("Pay", "0.9"), ("gas", "0.5"), (".", "0.0")
AWS_CHOICES = [
    {"transcript": word, "items": [{"type": "pronunciation", "confidence": score}]}
    for word, score in (("gas", "0.8"), ("cash", "0.3"))
]
COSTS = said(("pay gas", 200 + math.log(3)), ("pay cash", 200.0), text="text")
CPP_TOKENS = said(("[_BEG_]", 0.1), (" Pay", 0.9), (" gas", 0.7), text="text", score="p")
WORDS = said(("pay", 1.000001), ("gas", 0.6), text="word", score="conf")
PHRASE = {"channel": 0, "nBest": said(("pay gas", 0.7), text="lexical")}
FINAL = {
    "vosk": ({"text": "pay gas"}, "pay gas", None, []),
    "vosk words": ({"result": WORDS, "text": "pay gas"}, "pay gas", 0.8, []),
    "vosk list": ({"alternatives": COSTS}, "pay gas", 0.75, ["pay gas", "pay cash"]),
    "vosk one cost": ({"alternatives": COSTS[:1]}, "pay gas", None, []),
    "vosk silence": ({"alternatives": [{"text": "", "confidence": 1.0}]}, "", None, []),
    "vosk unknown": ({"result": WORDS, "text": "[unk]"}, "", None, []),
    "whisper": (
        whisper(segment(" Pay gas,", math.log(0.9)), segment(" please.", math.log(0.6))),
        *("Pay gas, please.", 0.8, []),
    ),
    "whisper silence": (whisper(segment(" Thank you.", -1.2, no_speech=0.9)), "", None, []),
    "whisper doubt": (whisper(segment(" Thank you.", 0.0, no_speech=0.9)), "Thank you.", 0.1, []),
    "whisper loop": (whisper(segment(" no no", -0.1, packed=9.0)), "no no", 0, []),
    "whisper corrected": (whisper(segment(" Pay cash", -2)) | {"text": "Pay"}, "Pay", None, []),
    "whisper tokens": ({"text": "Pay", "logprobs": [{"logprob": math.log(0.5)}]}, "Pay", 0.5, []),
    "faster-whisper": ({"segments": [segment(" Pay", math.log(0.5))]}, "Pay", 0.5, []),
    "whisper.cpp": (
        {
            "result": {"language": "en"},
            "transcription": [{"text": " Pay gas", "tokens": CPP_TOKENS}],
        },
        *("Pay gas", 0.8, []),
    ),
    "whisper.cpp silence": ({"transcription": [{"text": " [BLANK_AUDIO]"}]}, "", None, []),
    "google": (
        {"results": [google(("pay gas", 0.9), ("pay cash", None)), google((" now", 0.6))]},
        *("pay gas now", 0.8, ["pay gas now", "pay cash now"]),
    ),
    "google unset": (
        {"results": [google(("pay", 0.0), is_final=True, stability=0)]},
        "pay",
        None,
        [],
    ),
    "google operation": (
        {"done": True, "response": {"results": [google(("pay", 0.5))]}},
        "pay",
        0.5,
        [],
    ),
    "google 1 silence": ({"totalBilledTime": "2s", "requestId": "7"}, "", None, []),
    "google 2 silence": ({"metadata": {"total_billed_duration": "2s"}}, "", None, []),
    "google no words": ({"results": [{"alternatives": [{}], "languageCode": "en"}]}, "", None, []),
    "deepgram": (
        {"results": {"channels": [google(("", 0.0)), google(("pay", 0.9))]}},
        "pay",
        0.9,
        [],
    ),
    "deepgram stereo": ({"results": {"channels": [google(("pay", 0.9))] * 2}}, "pay", 0.9, []),
    "deepgram live": (live("pay", True), "pay", 0.8, []),
    "deepgram turn": (
        {"event": "EndOfTurn", "transcript": "pay", "end_of_turn_confidence": 0.1}
        | {"words": said(("pay", 0.9), text="word")},
        *("pay", 0.9, []),
    ),
    "azure": ({"RecognitionStatus": "Success", "DisplayText": "Pay."}, "Pay.", None, []),
    "azure list": (
        azure(("pay gas", 0.4), ("pay cash", 0.9)),
        "pay gas",
        0.4,
        ["pay gas", "pay cash"],
    ),
    "azure list of silence": (azure(("", 0.0), ("cancel", 0.9)), "", None, []),
    "azure unset": (azure(("pay", 0)), "pay", None, []),
    "azure fast unset": (
        {"combinedPhrases": [], "phrases": said(("Pay.", 0), text="text")},
        "Pay.",
        None,
        [],
    ),
    "azure translation": (
        {"RecognitionStatus": "Success", "Text": "pay", "Offset": 0},
        "pay",
        None,
        [],
    ),
    "google batch": (
        batch(inlineResult={"transcript": {"results": [google(("pay", 0.5))]}}),
        "pay",
        0.5,
        [],
    ),
    "google batch operation": (
        {"done": True, "response": batch(transcript={"results": [google(("pay", 0))]}, uri="")},
        *("pay", None, []),
    ),
    "google batch silence": (batch(inline_result={}, error={"code": 0}), "", None, []),
    "assemblyai": (assembly("Pay.", {"text": "Pay.", "confidence": 0.6}), "Pay.", 0.6, []),
    "assemblyai silence": (assembly(""), "", None, []),
    "assemblyai turn": (turn("pay gas", True), "pay gas", 0.7, []),
    "aws": (aws("Pay gas.", items=items(*PAY_GAS)), "Pay gas.", 0.7, []),
    "aws silence": (aws("", items=[]), "", None, []),
    "aws list": (aws("gas", segments=[{"alternatives": AWS_CHOICES}]), "gas", 0.8, ["gas", "cash"]),
    "aws stereo": (
        aws("Pay gas. Pay gas.", channel_labels={"channels": [{"items": items(*PAY_GAS)}] * 2}),
        *("Pay gas.", 0.7, []),
    ),
    "aws live": (aws_live("Pay.", False), "Pay.", 0.7, []),
    "aws event": ({"TranscriptEvent": aws_live("Pay.", False)}, "Pay.", 0.7, []),
    "speechmatics": (
        speechmatics(("Pay", 0.9), ("gas", 0.5), (".", 1.0), job={}),
        "Pay gas.",
        0.7,
        [],
    ),
    "speechmatics silence": (speechmatics(job={}), "", None, []),
    "speechmatics live": (speechmatics(("pay", 0.9), message="AddTranscript"), "pay", 0.9, []),
    "deepgram turn unset": (
        {"event": "EndOfTurn", "transcript": "pay", "end_of_turn_confidence": 0.9}
        | {"words": said(("pay", 0), text="word")},
        *("pay", None, []),
    ),
    "azure silence": ({"RecognitionStatus": "InitialSilenceTimeout", "Offset": 0}, "", None, []),
    "azure batch": ({"recognizedPhrases": [PHRASE] * 2}, "pay gas pay gas", 0.7, []),
    "azure fast": (
        {"combinedPhrases": [], "phrases": said(("Pay.", 0.6), text="text")},
        "Pay.",
        0.6,
        [],
    ),
}
INTERIM = [
    {"partial": "pay"},
    {"results": [google(("pay", None), stability=0.9)]},
    {"results": [google(("pay", None), isFinal=False)]},
    live("pay", False),
    {"event": "Update", "transcript": "pay", "words": [], "end_of_turn_confidence": 0.1},
    {"Text": "pay", "Offset": 0, "Duration": 9},
    turn("pay", False, unsettled=["ca"]),
    speechmatics(("pay", 0.0), message="AddPartialTranscript"),
    aws_live("pay", True, channel=None),
]


@pytest.mark.parametrize("name", FINAL)
def test_an_output_gives_the_same_row_wherever_it_stands(name, tmp_path):
    output, text, confidence, nbest = FINAL[name]
    (tmp_path / "a.json").write_text(json.dumps(output, indent=2))
    (tmp_path / "b.jsonl").write_text(json.dumps(output) + "\n" + json.dumps({"asr": output}))
    with (tmp_path / "c.csv").open("w", newline="") as file:
        csv.writer(file).writerows([["ASR", "intent"], [json.dumps(output), "pay"]])
    rows = [*sayso.read(tmp_path), to_utterance(output), to_utterance({"asr": json.dumps(output)})]
    assert len(rows) == 6
    for row in rows:
        assert (row.text, [h.text for h in row.nbest], row.transcript) == (text, nbest, None)
        assert row.asr_confidence == pytest.approx(confidence)
        assert to_utterance(to_row(row)) == row


def test_vosk_costs_become_shares():
    row = to_utterance({"asr": {"alternatives": COSTS}, "state": "which"})
    assert [h.score for h in row.nbest] == pytest.approx([0.75, 0.25])
    assert (row.state, row.extra) == ("which", {})


@pytest.mark.parametrize("output", INTERIM)
def test_an_interim_result_counts_until_a_later_one_replaces_it(output, tmp_path):
    assert to_utterance({"asr": output}).text == "pay"
    stream = [output, {"text": "pay gas"}, output, output, {"type": "UtteranceEnd"}]
    assert to_utterance({"asr": stream}).text == "pay gas pay"
    (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, stream)))
    corpus = sayso.read(tmp_path / "a.jsonl")
    assert [row.text for row in corpus] == ["pay gas"]
    assert "a.jsonl:1 and 3 more: left out" in corpus.notes[0]


PAY, MY, MY_BILL = google(("pay", 0.9), isFinal=True), google((" my", None)), (" my bill", 0.9)
STREAMS = {
    "google": [
        {"results": [PAY, MY | {"stability": 0.1}]},
        {"results": [MY | {"stability": 0.9}, google((" pill", None), stability=0.1)]},
        {"speechEventType": "END_OF_SINGLE_UTTERANCE"},
        {"results": [google(MY_BILL, isFinal=True)]},
    ],
    "google unmarked": [
        {"results": [PAY, MY]},
        {"results": [google(MY_BILL, is_final=True), MY]},
        {"results": [google(("", None), isFinal=True)]},
    ],
    "assemblyai": [
        {"type": "Begin", "id": "a", "expires_at": 9},
        *(
            turn("", False),
            turn("pay", False),
            turn("pay", True),
            turn("pay", True, formatted=True),
        ),
        *(turn("my", False, order=1), turn("my bill", True, formatted=True, order=1)),
        {"type": "Termination"},
    ],
    "aws": [
        {"Transcript": {"Results": []}},
        *(aws_live("pay", True), aws_live("pay", False)),
        *(aws_live("my", True), aws_live("my bill", False)),
    ],
    "speechmatics": [
        {"message": "RecognitionStarted", "id": "a"},
        {"message": "Info", "type": "recognition_quality", "reason": "telephony"},
        speechmatics(("pay", 0.9), message="AddTranscript"),
        speechmatics(("my", 0), message="AddPartialTranscript"),
        speechmatics(("my", 0.9), ("bill", 0.9), message="AddTranscript"),
        {"message": "EndOfTranscript"},
    ],
}


@pytest.mark.parametrize("name", STREAMS)
def test_a_stream_gives_each_word_once(name, tmp_path):
    assert to_utterance({"asr": STREAMS[name]}).text == "pay my bill"
    (tmp_path / "a.jsonl").write_text("\n".join(map(json.dumps, STREAMS[name])))
    assert [row.text for row in sayso.read(tmp_path / "a.jsonl") if row.text] == ["pay", "my bill"]


def test_a_stream_that_was_cut_short_keeps_its_last_interim_results():
    assert to_utterance({"asr": STREAMS["google"][:3]}).text == "pay my pill"
    assert to_utterance({"asr": [{"results": [MY]}, {"results": [PAY]}]}).text == "pay"
    assert to_utterance({"asr": turn("pay", False, unsettled=["ca"])}).asr_confidence == 0.7


def test_a_silent_channel_replaces_nothing_on_another():
    stream = [
        live("pay", False) | {"channel_index": [0, 2]},
        live("", True) | {"channel_index": [1, 2]},
    ]
    assert to_utterance({"asr": stream}).text == "pay"


def test_a_later_hypothesis_cannot_outvote_azures_result():
    row = to_utterance({"asr": azure(("pay gas", 0.4), ("pay cash", 0.9))})
    assert [hypothesis.score for hypothesis in row.nbest] == [None, None]


@pytest.mark.parametrize(
    "output",
    [
        {"results": [{"text": "pay"}]},
        {"results": [{"alternatives": [{"words": "pay"}]}]},
        {"results": [google(("pay", 0.9), final=False)], "result_index": 0},
        {"results": {"channels": [{"text": "pay"}]}},
        {"results": {"gs://calls/1.wav": {"transcript": {"results": [{"text": "pay"}]}}}},
        {"response": {"results": ["pay"]}},
        {"channel": {"alternatives": [{"text": "pay"}]}},
        {"alternatives": [{"content": "pay"}]},
        {"RecognitionStatus": "Success", "Results": [{"name": "pay"}]},
        {"recognizedPhrases": [{"text": "pay"}]},
        {"monologues": [{"elements": [{"value": "pay"}]}]},
        {"message_type": "PartialTranscript", "text": "pay", "confidence": 0.1},
        {"name": "7", "done": False, "metadata": {"progressPercent": 5}},
    ],
)
def test_an_unknown_shape_is_refused_and_is_never_silence(output, tmp_path):
    for row in {"asr": output}, {"asr": [output]}, {"asr": json.dumps(output), "text": ""}:
        with pytest.raises(DataError, match="`asr"):
            to_utterance(row)
    if "text" not in output:
        (tmp_path / "a.json").write_text(json.dumps(output))
        with pytest.raises(DataError, match=r"a\.json"):
            sayso.read(tmp_path / "a.json")


@pytest.mark.parametrize("note", ["google", {"engine": "vosk"}])
def test_a_silent_turn_may_name_its_recogniser(note):
    assert to_utterance({"text": "", "asr": note}).extra == {"asr": note}


@pytest.mark.parametrize(
    "extra",
    [
        {"asr": "google"},
        {"asr": {"engine": "vosk"}},
        {"asr": {"text": "other words", "result": WORDS}},
        {"result": [{"ok": True}], "confidence": 0.1, "alternatives": ["a"], "results": []},
        {"segments": [{"words": ["pay"]}], "partial": "yes"},
    ],
)
@pytest.mark.parametrize("key", ["text", "sentence"])
def test_keys_that_only_look_like_an_output_pass_through(key, extra, tmp_path):
    (tmp_path / "a.jsonl").write_text(json.dumps({key: "pay gas"} | extra))
    (row,) = sayso.read(tmp_path / "a.jsonl")
    assert (row.text, row.asr_confidence, row.extra) == ("pay gas", None, extra)


def test_the_rows_own_keys_outrank_the_output():
    output = {"text": "pay gas", "result": WORDS}
    assert to_utterance({"text": " pay gas", "asr": output}).text == " pay gas"
    assert to_utterance({"text": "pay gas", "asr": output}).asr_confidence == 0.8
    assert to_utterance({"asr": output, "asr_confidence": 0.0}).asr_confidence == 0


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        (3, "`asr` must be an object"),
        ("{pay", "`asr` must be a recogniser's JSON, but is not valid JSON"),
        ({"words": "pay"}, "`asr` is no output of .* 'words'"),
        (
            {"results": [google(("pay", 90))]},
            r"`asr.results\[0\].alternatives\[0\].confidence` must",
        ),
        ([{"text": "a"}, {"text": 1}], r"`asr\[1\].text` must be a string"),
        ({"RecognitionStatus": "Error"}, r"the recogniser reports a failure \('Error'\)"),
        ({"error": {"code": 400, "message": "bad rate"}}, "the recogniser .*'bad rate'"),
        ({"results": [google((w, 1), channelTag=w) for w in "12"]}, "the rec.* on 2 channels"),
        (
            [live(w, True) | {"channel_index": [n, 2]} for n, w in enumerate("ab")],
            "the.* 2 channels",
        ),
        ([aws_live(word, False, channel=word) for word in "ab"], "the rec.* on 2 channels"),
        (assembly("a b", *({"text": w, "channel": w} for w in "ab")), "the rec.* on 2 channels"),
        (
            [speechmatics((w, 1), message="AddTranscript", channel=w) for w in "ab"],
            "the.* 2 channels",
        ),
        (assembly(None, status="queued"), "AssemblyAI's transcript is 'queued'"),
        (assembly(None, status="error") | {"error": "no audio"}, "the recogniser .*'no audio'"),
        ({"message": "Error", "type": "quota", "reason": "spent"}, "the recogniser .*'spent'"),
        ({"type": "Error", "code": "X", "description": "late"}, "the recogniser .*'late'"),
        ({"RecognitionStatus": "Error", "DisplayText": ""}, "the recogniser .*'Error'"),
        (batch(error={"code": 3, "message": "bad rate"}), "the recogniser .*'bad rate'"),
        (batch(cloudStorageResult={"uri": "gs://calls/1.json"}), "`asr.*only names a file"),
        ({"results": {name: {"transcript": {}} for name in "ab"}}, "`asr.results` .* 2 recordings"),
        ([{"text": "word " * 3000}] * 2, "`the joined text` has 29,999 characters"),
    ],
)
def test_a_fault_names_its_place_and_cause(output, cause):
    with pytest.raises(DataError, match=f"^row 3: {cause}"):
        to_utterance({"asr": output}, "row 3")


def keys_of(value):
    if isinstance(value, dict):
        return {*value, *keys_of(list(value.values()))}
    return {key for item in value for key in keys_of(item)} if isinstance(value, list) else set()


OUTPUTS = [*(case[0] for case in FINAL.values()), *INTERIM]
LEAVES = st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=4)
KEYS = st.sampled_from(sorted(keys_of(OUTPUTS) | {"asr", "error", "type", "partial_result"}))
JSON = st.recursive(
    LEAVES, lambda v: st.lists(v, max_size=3) | st.dictionaries(KEYS, v, max_size=4), max_leaves=8
)
ODD = [None, True, -1, 1e308, -1e308, 10**400, math.nan, "", "\ud800", [], [[]], [None], {}, [{}]]


def damaged(value):
    """Every way to put something odd in one place."""
    yield from ODD
    if isinstance(value, dict):
        for key, item in value.items():
            yield {k: v for k, v in value.items() if k != key}
            yield from (value | {key: other} for other in damaged(item))
    elif isinstance(value, list) and value:
        yield from ([other, *value[1:]] for other in damaged(value[0]))


def reads_or_is_refused(output):
    for item in (output, {"asr": output}, {"asr": output, "text": "pay"}):
        with suppress(DataError):
            row = to_utterance(item)
            assert to_utterance(json.loads(json.dumps(to_row(row), allow_nan=False))) == row


def test_a_damaged_output_reads_or_is_refused():
    for output in OUTPUTS:
        for other in damaged(output):
            reads_or_is_refused(other)


@settings(derandomize=True, deadline=None, max_examples=300, database=None)
@given(JSON)
def test_any_json_reads_or_is_refused(output):
    reads_or_is_refused(output)
