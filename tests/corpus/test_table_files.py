"""Tables, as people save them."""

import csv
import io
import json
import unicodedata

import openpyxl
import pandas as pd
import pytest
from corpus_layouts import (
    FIELDS,
    TABLE_SUFFIXES,
    chunks_of,
    essays,
    listing_table,
    notes,
    only,
    read,
    refusal,
    table,
    write,
)
from hypothesis import given
from hypothesis import settings as trials
from hypothesis import strategies as st

from firstlang.corpus import limits
from firstlang.corpus.corpus import Corpus
from firstlang.corpus.files import rows as chunking
from firstlang.corpus.files.decoding import normalise
from firstlang.results import Results

ROWS = essays(("Français", "Korean"))


def as_csv(rows=ROWS, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows([list(rows[0]), *(row.values() for row in rows)])
    return text.getvalue()


def records(corpus):
    return corpus.table[FIELDS].to_dict("records")


@pytest.mark.parametrize("suffix", TABLE_SUFFIXES)
def test_every_kind_of_table_gives_its_rows_back(tmp_path, suffix, monkeypatch):
    monkeypatch.setattr(chunking, "CHUNK_ROWS", 5)
    assert records(read(table(tmp_path / "a b [1] 文: x" / f"essays{suffix}", ROWS))) == ROWS


@pytest.mark.parametrize("suffix", TABLE_SUFFIXES)
def test_words_for_nothing_are_real_values(tmp_path, suffix):
    words = ["NA", "no", "nan", "null", "None"]
    rows = [{"id": f"00{n}", "text": word, "l1": ["no", "nan"][n // 5]} for n, word in enumerate(words * 2)]
    assert read(table(tmp_path / f"t{suffix}", rows)).table[["id", "text", "l1"]].to_dict("records") == rows


SAVED = {
    "bom": (as_csv(), "utf-8-sig"),
    "windows": (as_csv(delimiter=";"), "cp1252"),
    "utf-16": (as_csv(delimiter="\t"), "utf-16"),
    "utf-16 with no mark": (as_csv(), "utf-16-be"),
    "title": ("Essays; spring term\n\n" + as_csv(), "utf-8"),
    "separator line": ("sep=;\n" + as_csv(delimiter=";"), "utf-8"),
    "empty rows": (as_csv().replace("\r\n", "\r\n,,,,,,\r\n\r\n  \r\n"), "utf-8"),
    "old mac": (as_csv().replace("\r\n", "\r").replace("\n", "\r"), "utf-8"),
    "trailing separator": (as_csv().replace("\r\n", ",\r\n"), "utf-8"),
    "spaced": (as_csv(delimiter="|").replace("|", ", "), "utf-8"),
    "headings": (as_csv().replace("id,text,l1", " ID,Text ,L 1", 1), "utf-8"),
    "decomposed": (unicodedata.normalize("NFD", as_csv()), "utf-8"),
    "word processor": (
        as_csv().replace("'", "’").replace('""café""', "“café”").replace("is its", "is\xa0its"),
        "cp1252",
    ),
    "label case": (as_csv().replace("Korean", "KOREAN", 1).replace("Korean", " korean. ", 2), "utf-8"),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_table_reads_the_same_however_it_was_saved(tmp_path, way):
    assert records(read(write(tmp_path / "t.csv", *SAVED[way]))) == ROWS


@pytest.mark.parametrize(
    ("way", "note"), [("windows", "Windows-1252"), ("title", "line 3"), ("label case", "'KOREAN'")]
)
def test_what_was_inferred_is_noted(tmp_path, way, note):
    assert note in notes(read(write(tmp_path / "t.csv", *SAVED[way])))


@pytest.mark.parametrize(
    ("word", "encoding"),
    [
        ("Москва", "cp1251"),
        ("don’t", "mac_roman"),
        ("don’t", "gbk"),
        ("“so”", "cp949"),
        ("well，no", "big5"),
        ("北京", "gbk"),
        ("私は東京に住んでいます", "shift_jis"),
        ("była", "cp1250"),
    ],
)
def test_another_code_page_must_be_named(tmp_path, word, encoding):
    rows = [row | {"text": f"I wrote {word} in essay {row['id']}."} for row in essays()]
    path = write(tmp_path / "t.csv", as_csv(rows), encoding)
    assert "reading.encoding" in refusal(path)
    assert read(path, reading={"encoding": encoding}).table["text"][0] == normalise(rows[0]["text"])


def test_a_stray_byte_far_into_utf8_is_not_taken_for_windows(tmp_path):
    rows = [row | {"text": row["text"] + " word" * 20_000} for row in ROWS]
    (tmp_path / "t.csv").write_bytes(as_csv(rows).encode() + b"x,caf\xe9,Korean,,,,\r\n")
    assert "reading.encoding" in refusal(tmp_path / "t.csv")


def test_tabs_without_quoting_keep_their_quotation_marks(tmp_path):
    rows = [row | {"text": f'"Go {row["id"]}," she said'} for row in ROWS]
    path = write(tmp_path / "t.tsv", as_csv(rows, delimiter="\t", quoting=csv.QUOTE_NONE, quotechar=None))
    assert records(read(path)) == rows


@trials(derandomize=True, deadline=None, max_examples=40)
@given(st.lists(st.text(st.sampled_from("ab é,;\t|\"'\n\r\\😀\u0301"), max_size=12), min_size=1, max_size=5))
def test_any_text_survives_csv_and_json(tmp_path_factory, texts):
    rows = [{"id": str(number), "text": text} for number, text in enumerate(texts)]
    for suffix in (".csv", ".tsv", ".jsonl"):
        path = table(tmp_path_factory.getbasetemp() / f"any{suffix}", rows)
        assert pd.concat(chunks_of(path))["text"].tolist() == [normalise(text) for text in texts]


@trials(derandomize=True, deadline=None)
@given(st.text())
def test_normalising_twice_changes_nothing(text):
    assert normalise(normalise(text)) == normalise(text)


def test_a_workbook_is_read_as_it_is_shown(tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.append(["Notes on the data"])
    sheet = workbook.create_sheet("Essays")
    for cells in [["Spring term"], [], [None, "id", "text", "l1"]]:
        sheet.append(cells)
    for number in range(10):
        sheet.append([None, number, f"One_x000D_\ntwo {number}", "AB"[number % 2]])
        sheet.cell(sheet.max_row, 2).number_format = "000"
    workbook.save(tmp_path / "t.xlsx")
    assert read(tmp_path / "t.xlsx").table.loc[7, ["id", "text"]].tolist() == ["007", "One\ntwo 7"]

    workbook.copy_worksheet(sheet)
    workbook.save(tmp_path / "t.xlsx")
    assert "reading.sheet" in refusal(tmp_path / "t.xlsx")
    assert len(read(tmp_path / "t.xlsx", reading={"sheet": "Essays"}).table) == 10


def test_json_may_be_an_array_with_numbers_gaps_and_broken_escapes(tmp_path):
    rows = [{"id": number, "text": f"text {number} \ud83d", "l1": number % 2} for number in range(10)]
    corpus = read(write(tmp_path / "t.json", json.dumps([*rows, {"id": 10, "text": "new", "l1": None}], indent=1)))
    assert corpus.table.loc[1, ["id", "text", "l1"]].tolist() == ["1", "text 1 \ufffd", "1"]
    assert corpus.table.loc[10, ["l1", "split"]].tolist() == ["", "test"]


@pytest.mark.parametrize("suffix", TABLE_SUFFIXES)
def test_a_table_may_name_a_file_for_each_text(tmp_path, suffix):
    path = listing_table(tmp_path / f"index{suffix}", ROWS)
    for given_path in (path, tmp_path):
        assert read(given_path).table["text"].tolist() == [row["text"] for row in ROWS]
    (tmp_path / "texts/00003.txt").unlink()
    assert "texts/00003.txt" in refusal(path)


def test_columns_can_be_named(tmp_path):
    rows = [{"Essay": row["text"], "Mother tongue": row["l1"], "id": row["author"], "split": "?"} for row in ROWS]
    path = table(tmp_path / "t.csv", rows)
    names = {"text_column": "essay", "l1_column": "mother_tongue", "author_column": "id"}
    corpus = read(path, **names, reading={"split_column": "none"})
    assert corpus.table.loc[2, ["id", "l1", "author", "split"]].tolist() == ["3", "Français", "w3", "train"]
    assert corpus.info.columns["l1"] == "the column 'Mother tongue', as set in l1_column"


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("t.csv", "", "is empty"),
        ("t.csv", "text,l1\n", "no texts"),
        ("t.csv", "text,label\na,b\n", "l1_column"),
        ("t.csv", "essay;l1\na;b\n", "its columns are essay, l1. Name one in text_column"),
        ("t.csv", "text,Text,l1\na,b,c\n", "2 columns"),
        ("t.csv", "text,l1\nfine,A\nwell, no,B\n", "line 3"),
        ("t.csv", "l1,text\nA,one\nand more\n", "line 3"),
        ("t.csv", 'text,l1\nfine,A\n"cut off', "line 3"),
        ("t.csv", "id,text,l1\n7,a,A\n7 ,b,B\n", "repeated: 7"),
        ("t.csv", "text,l1,split\na,A,later\n", "reading.split_column"),
        ("t.csv", "text,l1,fold\na,A,1\nb,B,n/a\n", "'n/a'"),
        ("t.csv", as_csv(essays(["KOR"])), "only one L1"),
        ("t.csv", as_csv(essays(each=4)), "study.min_writers"),
        ("t.jsonl", '{"text": "a", "l1": "A"}\n{"text": \n', "line 2"),
        ("t.xlsx", "text,l1\n", "not an xlsx"),
        ("t.parquet", "text,l1\n", "not a Parquet"),
        ("t.xls", "", "not an xls"),
        ("t.pdf", "", "save it as"),
        ("t.csv", "version https://git-lfs.github.com/spec/v1\noid sha256:0\n", "Git LFS pointer"),
    ],
)
def test_bad_tables_get_one_line(tmp_path, name, content, words):
    message = refusal(write(tmp_path / name, content))
    assert name in message
    assert words in message


def test_a_missing_file_and_impossible_settings_get_one_line(tmp_path):
    assert "no such file" in refusal(tmp_path / "absent.csv")
    path = write(tmp_path / "t.csv", as_csv(), "cp1252")
    assert "reading.encoding" in refusal(path, reading={"encoding": "klingon"})
    assert "reading.separator" in refusal(path, reading={"separator": ";;"})
    assert "no column 'writer'" in refusal(path, author_column="writer")


def test_long_texts_and_many_l1s_are_within_the_limits(tmp_path):
    rows = only(essays([f"L{number}" for number in range(100)], each=5), "text", "l1")
    rows[0]["text"] = "wordy " * 99_999 + "x" * 10_000
    corpus = read(table(tmp_path / "t.csv", rows))
    assert corpus.table["l1"].nunique() == 100
    assert corpus.table["text"][0] == rows[0]["text"]


def test_each_limit_is_refused(tmp_path, monkeypatch):
    path = table(tmp_path / "t.csv", [*ROWS, ROWS[0] | {"id": "x", "text": "x" * (limits.MAX_TEXT_CHARACTERS + 1)}])
    assert "5,000,000 characters" in refusal(path)
    many = [{"text": f"text {number}", "l1": f"L{number}"} for number in range(limits.MAX_L1S + 1)]
    assert "501 L1s" in refusal(table(tmp_path / "many.csv", many), study={"min_writers": 1})
    monkeypatch.setattr(limits, "MAX_TEXTS", 10)
    assert "10 texts" in refusal(path)
    monkeypatch.setattr(limits, "MAX_BYTES", 1000)
    assert "1,000 bytes" in refusal(path)


def test_a_saved_corpus_loads_and_has_the_same_bytes_each_time(tmp_path):
    path = table(tmp_path / "t.csv", ROWS)
    for name in ("a:1", "b"):
        read(path).save(Results(tmp_path).corpus(name))
    assert {file.name: file.read_bytes() for file in (tmp_path / "work/a:1").iterdir()} == {
        file.name: file.read_bytes() for file in (tmp_path / "work/b").iterdir()
    }
    loaded = Corpus.load(Results(tmp_path).corpus("a:1"))
    assert (records(loaded), loaded.info, list(loaded.left_out)) == (ROWS, read(path).info, ["id", "l1", "reason"])


def test_the_fingerprint_follows_the_content_alone(tmp_path):
    edited = [ROWS[0] | {"text": "Another."}, *ROWS[1:]]
    paths = [table(tmp_path / "a.csv", ROWS), table(tmp_path / "b.jsonl", ROWS), table(tmp_path / "c.csv", edited)]
    first, same, other = (read(path).info.fingerprint for path in paths)
    assert first == same != other
