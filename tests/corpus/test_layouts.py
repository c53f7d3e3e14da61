"""Folders and the learner corpora, and texts to be predicted."""

import io
import os
import sys
from pathlib import Path

import corpus_layouts as layouts
import pandas as pd
import pytest
from corpus_layouts import chunks_of, essays, notes, only, read, table, write

from firstlang.corpus.files import rows as chunking
from firstlang.corpus.info import INLI, LDC, NLI_2013, NLI_2017
from firstlang.corpus.papers import paper_of
from firstlang.corpus.submission import submission_text
from firstlang.errors import UserError

ROWS = essays(("HIN", "KOR"), each=12)
INDIAN = essays(("HI", "TA"))


def litter(root):
    for folder in [root, *(path for path in root.rglob("*") if path.is_dir())]:
        for name in (".DS_Store", "._00001.txt", "Thumbs.db", "__MACOSX/00001.txt"):
            write(folder / name, "\x00\x05\xff", "latin-1")
    return root


def assert_rows(corpus, rows, *fields):
    def key(row):
        return row["text"]

    assert sorted(corpus.table[list(fields)].to_dict("records"), key=key) == sorted(only(rows, *fields), key=key)


def predicted(path, **overrides):
    return pd.concat(chunks_of(path, **overrides)).values.tolist()


@pytest.mark.parametrize(
    ("build", "name", "fields"),
    [
        (layouts.ldc, LDC, "id text l1 prompt proficiency split"),
        (layouts.nli_2013, NLI_2013, "id text l1 prompt proficiency split"),
        (layouts.nli_2017, NLI_2017, "id text l1 prompt split"),
        (layouts.merlin, "MERLIN", "id text l1 author prompt proficiency"),
        (layouts.icnale, "ICNALE", "text l1"),
        (layouts.fce, "FCE", "text l1 split"),
        (layouts.folder_per_l1, "a folder for each L1", "text l1"),
        (
            lambda root, rows: layouts.pelic(root / "PELIC_compiled.csv", rows).parent,
            "PELIC",
            "id text l1 author prompt",
        ),
    ],
)
def test_each_layout_is_recognised_even_when_wrapped_and_littered(tmp_path, build, name, fields):
    root = litter(build(tmp_path / "étude [1]", ROWS))
    before = {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")}
    for path in (root, tmp_path):
        corpus = read(path)
        assert (corpus.info.format, corpus.info.paper, corpus.info.synthetic) == (name, None, False)
        assert corpus.info.pretokenized == name.startswith("TOEFL11")
        assert_rows(corpus, ROWS, *fields.split())
        assert predicted(path) == corpus.table[["id", "text"]].values.tolist()
    assert before == {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")}


@pytest.mark.parametrize("build", [layouts.icnale, layouts.fce])
def test_two_essays_share_a_writer(tmp_path, build):
    authors = read(build(tmp_path, ROWS)).table.set_index("text")["author"][[row["text"] for row in ROWS]].tolist()
    assert authors[::2] == authors[1::2]
    assert len(set(authors)) == len(ROWS) // 2


def test_official_folds_are_found_by_their_values(tmp_path):
    layouts.nli_2013(tmp_path, ROWS)
    folds = {row["id"]: str(number % 3 + 1) for number, row in enumerate(ROWS) if row["split"] != "test"}
    path = tmp_path / "NLI_2013_Test_Data/folds_ids_public.csv"
    for header, line in (("", "{0}.txt,{1}\n"), ("Fold,Prompt,File\n", "{1},P1,{0}\n")):
        write(path, header + "".join(line.format(*pair) for pair in folds.items()))
        assert read(tmp_path).table.query("fold != ''").set_index("id")["fold"].to_dict() == folds
    write(path, "00001.txt,1\n")
    assert "folds_ids_public.csv was not used" in notes(read(tmp_path))


@pytest.mark.parametrize(
    ("build", "index", "separator"),
    [(layouts.nli_2013, "NLI_2013_Training_Data/index-training.csv", ","), (layouts.inli, "truth.txt", "\t")],
)
def test_an_index_with_no_header_may_have_its_columns_in_any_order(tmp_path, build, index, separator):
    before = read(build(tmp_path, INDIAN)).table
    lines = (tmp_path / index).read_text().splitlines()
    write(tmp_path / index, "".join(";".join(line.split(separator)[::-1]) + "\r\n" for line in lines), "utf-16")
    assert read(tmp_path).table.equals(before)


def test_hidden_test_labels_leave_texts_to_be_predicted(tmp_path):
    layouts.nli_2017(tmp_path / "2017", [row | {"l1": "X"} if row["split"] == "test" else row for row in ROWS])
    (layouts.nli_2013(tmp_path / "2013", ROWS) / "NLI_2013_Test_Data/index_test_public_with_L1s.csv").unlink()
    for name in ("2013", "2017"):
        assert read(tmp_path / name).table.query("l1 == ''")["id"].tolist() == ["00012", "00024"]


@pytest.mark.parametrize("build", [layouts.ldc, layouts.nli_2013, layouts.nli_2017])
def test_a_listed_text_that_is_missing_is_refused(tmp_path, build):
    next(build(tmp_path, ROWS).rglob("tokenized/00003.txt")).unlink()
    with pytest.raises(UserError, match="3"):
        read(tmp_path)


def test_only_the_papers_own_sizes_name_a_paper():
    def sized(counts):
        return pd.DataFrame([key for key, count in counts.items() for _ in range(count)], columns=["l1", "split"])

    l1s = ["ARA", "DEU", "FRA", "HIN", "ITA", "JPN", "KOR", "SPA", "TEL", "TUR", "ZHO"]
    toefl = sized({(l1, split): 900 if split == "train" else 100 for l1 in l1s for split in ("train", "dev", "test")})
    assert [paper_of(name, toefl) for name in (LDC, NLI_2013, NLI_2017, "PELIC")] == ["cuni", "cuni", None, None]
    assert paper_of(LDC, toefl[1:]) is paper_of(LDC, toefl.replace("ARA", "RUS")) is None
    train = {"TA": 207, "HI": 211, "KA": 203, "MA": 200, "BE": 202, "TE": 210}
    inli = sized({(l1, "train"): count for l1, count in train.items()} | {("HI", "test"): 783})
    assert (paper_of(INLI, inli), paper_of(INLI, inli[:-1])) == ("mangalore", None)


def test_inli_takes_labels_from_a_truth_file_or_from_folders(tmp_path):
    assert_rows(
        read(layouts.inli(tmp_path / "a", INDIAN)),
        [row | {"split": row["split"].replace("dev", "train")} for row in INDIAN],
        "id",
        "text",
        "l1",
        "split",
    )
    for row in INDIAN:
        xml = f"<u><language>{row['l1']}</language><c>Q&A <3 &amp;&copy 😀</c><c><![CDATA[<b> {row['id']}]]></c></u>"
        write(tmp_path / "b" / row["l1"] / f"{row['id']}.xml", xml)
    assert read(tmp_path / "b").table.loc[0, ["id", "text", "l1"]].tolist() == [
        "00001",
        "Q&A <3 &&copy 😀\n<b> 00001",
        "HI",
    ]


def test_submissions_have_each_tasks_form():
    def submitted(name):
        return submission_text(name, ["007", "8"], ["ZHO", "HI"])

    assert submitted(LDC) == "007.txt,CHI\n8.txt,HI\n"
    assert submitted("PELIC") == submitted(NLI_2013) == "007.txt,ZHO\n8.txt,HI\n"
    assert submitted(NLI_2017) == "test_taker_id,prediction\n007,ZHO\n8,HI\n"
    assert submitted(INLI) == "007.xml\tZHO\n8.xml\tHI\n"


def test_merlin_is_chosen_by_language_and_its_non_labels_are_left_out(tmp_path):
    unnamed = [ROWS[0] | {"id": l1, "l1": l1} for l1 in ("EMPTY", "not reported", "other")]
    layouts.merlin(tmp_path, ROWS + unnamed)
    layouts.merlin(tmp_path, INDIAN, "Italian")
    assert_rows(read(tmp_path, language="it"), INDIAN, "text", "l1")
    german = read(tmp_path / "meta_ltext/german", language="de")
    assert german.left_out["id"].tolist() == ["EMPTY", "not reported", "other"]
    assert predicted(tmp_path / "meta_ltext/german/00001.txt") == [["00001.txt", ROWS[0]["text"]]]
    with pytest.raises(UserError, match="language=de or language=it"):
        read(tmp_path)


def test_pelic_loses_redrafts_and_exercise_answers(tmp_path):
    shared = "Every student in the class copied out this very same long sentence."
    more = [
        ROWS[0] | {"id": "redraft", "version": 2, "text": ROWS[0]["text"] + " Mended."},
        ROWS[0] | {"id": "only draft", "version": 2, "prompt": "P7", "text": ROWS[0]["text"] + " New."},
        ROWS[0] | {"id": "short", "text": "Yes, I do."},
        *(row | {"id": f"copy {row['id']}", "text": shared} for row in ROWS[:2]),
    ]
    path = layouts.pelic(tmp_path / "p.csv", ROWS + more)
    assert read(path).left_out["id"].tolist() == ["redraft", "short", "copy 00001", "copy 00002"]
    assert "short" in read(path, study={"min_words": 1}).table["id"].tolist()


def test_folders_may_name_splits_and_hold_other_things(tmp_path):
    for row in ROWS:
        write(
            tmp_path / row["split"] / row["l1"] / f"{row['id']}.txt",
            row["text"],
            ["utf-16", "cp1252"][row["l1"] == "KOR"],
        )
    write(tmp_path / "test/new.txt", "Whose is this?")
    write(tmp_path / "notes.txt", "Collected in spring.")
    write(tmp_path / "train/KOR/scan.pdf", "%PDF")
    write(tmp_path / "results/x/log.txt", "done")
    (tmp_path / "train/loop").symlink_to(tmp_path)
    corpus = read(tmp_path)
    assert_rows(corpus, [*ROWS, {"text": "Whose is this?", "l1": "", "split": "test"}], "text", "l1", "split")
    assert corpus.left_out["id"].tolist() == ["notes.txt"]
    assert "scan.pdf" in notes(corpus)


def test_deeper_folders_are_not_taken_to_be_harmless(tmp_path):
    for number, row in enumerate(ROWS):
        write(tmp_path / row["l1"] / f"student {number // 2}" / f"{row['id']}.txt", row["text"])
    with pytest.raises(UserError, match="author_column='folder'"):
        read(tmp_path)
    assert read(tmp_path, author_column="folder").table["author"].nunique() == 12


def test_folders_that_hold_no_corpus_are_refused(tmp_path):
    with pytest.raises(UserError, match="holds nothing"):
        read(tmp_path)
    for name in ("a.csv", "b.csv"):
        table(tmp_path / name, only(ROWS, "text", "l1", *["author"] * (name == "a.csv")))
    with pytest.raises(UserError, match=r"several tables with different columns.*author"):
        read(tmp_path)


@pytest.mark.parametrize("suffix", layouts.TABLE_SUFFIXES)
def test_texts_to_predict_come_in_chunks_with_nothing_dropped(tmp_path, suffix, monkeypatch):
    monkeypatch.setattr(chunking, "CHUNK_ROWS", 5)
    rows = only([ROWS[0] | {"text": ""}, *ROWS[1:]], "text", "l1")
    path = table(tmp_path / f"t{suffix}", rows)
    chunks = list(chunks_of(path))
    assert [len(chunk) for chunk in chunks] == [5, 5, 5, 5, 4]
    assert pd.concat(chunks).values.tolist() == [["1", ""], *read(path).table[["id", "text"]].values.tolist()]


def test_texts_to_predict_need_no_labels(tmp_path):
    path = table(tmp_path / "t.csv", [{"text": "One, two"}, {"text": ""}, {"text": "NA"}])
    assert predicted(path, l1_column="absent") == [["1", "One, two"], ["2", ""], ["3", "NA"]]
    write(tmp_path / "a.txt", "")
    write(tmp_path / "b.txt", "It’s\r\nhere")
    assert predicted(tmp_path) == [["a.txt", ""], ["b.txt", "It's\nhere"]]


@pytest.mark.parametrize(
    ("piped", "expected"),
    [
        ("", [["stdin", ""]]),
        ("I read a book, text, and more.\nThe end.", [["stdin", "I read a book, text, and more.\nThe end."]]),
        ("id;text\n007;café\n", [["007", "café"]]),
        ('{"text": "one"}\n{"text": "two"}\n', [["1", "one"], ["2", "two"]]),
    ],
)
def test_standard_input_is_a_text_or_a_table(monkeypatch, piped, expected):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(piped.encode())))
    assert predicted("-") == expected


@pytest.mark.skipif("FIRSTLANG_CORPORA" not in os.environ, reason="needs the public corpora")
def test_public_corpora_match_a_plain_count():
    corpora = Path(os.environ["FIRSTLANG_CORPORA"])
    source = pd.read_csv(corpora / "pelic/PELIC_subset.csv")
    pelic = read(corpora / "pelic/PELIC_subset.csv")
    assert len(pelic.table) == len(source.drop_duplicates(["anon_id", "question_id"]))
    assert len(pelic.table) + len(pelic.left_out) == len(source)
    files = [path.read_text("utf-8") for path in (corpora / "merlin/meta_ltext/german").glob("*.txt")]
    german = read(corpora / "merlin", language="de")
    assert (german.table["l1"] == "Polish").sum() == sum("Mother tongue: Polish" in text for text in files)
    assert len(german.table) + len(german.left_out) == len(files)
    assert not german.table["text"].str.contains("Mother tongue").any()
