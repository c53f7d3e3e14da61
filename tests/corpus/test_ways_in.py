"""Folders of tables, nested fields, names as fields, Word files, other spreadsheets, and zip files."""

import io
import shutil
import sys
import zipfile
from xml.sax.saxutils import escape

import corpus_layouts as layouts
import docx
import pandas as pd
import pytest
from corpus_layouts import chunks_of, essays, notes, only, read, refusal, table, write
from docx.oxml import parse_xml

import firstlang
from firstlang.corpus import limits
from firstlang.errors import UserError

ROWS = only(essays(("Finnish", "Español"), each=6), "id", "text", "l1")
TEXTS = sorted(only(ROWS, "text", "l1"), key=str)


def texts(corpus):
    return sorted(corpus.table[["text", "l1"]].to_dict("records"), key=str)


def test_a_folder_of_tables_with_the_same_columns(tmp_path):
    table(tmp_path / "autumn.csv", [row | {"age": "20", "group": "a"} for row in ROWS[::2]])
    table(
        tmp_path / "Placement test.xlsx",
        [{"L1": row["l1"], "ID": row["id"], "Text": row["text"]} for row in ROWS[1::2]],
    )
    table(tmp_path / "codebook.csv", [{"column": "age", "meaning": "in years"}])
    write(tmp_path / "notes.txt", "Collected in two terms.")
    assert texts(read(tmp_path)) == TEXTS
    assert "[codebook.csv, notes.txt]" in notes(read(tmp_path))
    found = firstlang.read_corpus(tmp_path).set_index("id")
    assert found.loc["00001", ["source_file", "age", "source_group", "split"]].tolist() == [
        "autumn.csv",
        "20",
        "a",
        "train",
    ]


@pytest.mark.parametrize("suffix", [".jsonl", ".parquet"])
def test_nested_fields(tmp_path, suffix):
    rows = [{"essay": {"text": row["text"]}, "meta": {"id": "same", "tongue": row["l1"]}} for row in ROWS]
    path = table(tmp_path / f"t{suffix}", rows)
    assert "meta.tongue" in refusal(path)
    assert texts(read(path, l1_column="meta.tongue")) == TEXTS


def test_a_table_may_list_files_without_their_suffix(tmp_path):
    for row in ROWS:
        write(tmp_path / f"{row['id']}.txt", row["text"])
    path = table(tmp_path / "list.tsv", [{"file": row["id"], "l1": row["l1"]} for row in ROWS])
    assert texts(read(path)) == texts(read(tmp_path)) == TEXTS


def test_an_l1_in_the_files_names(tmp_path):
    for row in ROWS:
        write(tmp_path / f"{row['l1'][:3].upper()}_{row['id']}.txt", row["text"])
    assert "reading.name_pattern to '{l1}_*.txt'" in refusal(tmp_path)
    write(tmp_path / "notes.txt", "About these.")
    assert "reading.name_pattern to '{l1}_*.txt'" in refusal(tmp_path)
    corpus = read(tmp_path, reading={"name_pattern": "{l1}_{number}.txt"})
    assert corpus.table["l1"].value_counts().to_dict() == {"ESP": 6, "FIN": 6}
    assert corpus.left_out.values.tolist() == [["notes.txt", "", "a name that does not fit reading.name_pattern"]]
    assert "no name fits" in refusal(tmp_path, reading={"name_pattern": "{l1}-{author}"})
    assert "Name each field once" in refusal(tmp_path, reading={"name_pattern": "{l1}_{l1}"})


def test_icnales_modules_are_kept_apart(tmp_path):
    layouts.icnale(tmp_path, essays(("CHN", "JPN"), each=12))
    for name in [path.stem for path in tmp_path.glob("WE_0*/*")]:
        for other in (f"W{name[2:]}_ORIG", f"W{name[2:]}_EDIT", f"SM{name[2:]}"):
            write(tmp_path / other[:2] / f"{other}.txt", f"Another text, {len(other)} {name[-8:]}.")
    corpus = read(tmp_path)
    assert (set(corpus.table["id"].str[:3]), len(corpus.table), len(corpus.left_out)) == ({"WE_"}, 24, 72)
    assert read(tmp_path / "W_").table["id"].str.endswith("_ORIG").tolist() == [True] * 24
    assert set(read(tmp_path, study={"keep": {"module": "SM"}}).table["id"].str[:3]) == {"SM_"}


def test_essays_from_east_asian_keyboards_are_read_rightly_or_refused(tmp_path):
    for row in ROWS:
        encoding = "gbk" if row["l1"] == "Finnish" else "utf-8"
        write(tmp_path / row["l1"] / f"{row['id']}.txt", "Plain words, and many of them. " * 30 + "I don’t.", encoding)
    assert "garbled as Windows-1252" in refusal(tmp_path)
    assert read(tmp_path, reading={"encoding": "gbk"}).table["text"].str.endswith("I don't.").all()


@pytest.mark.parametrize("text", ["¡Él está aquí! ¡¡Sí!! «Déjà» £5…", "Größe, Grüße und määräää", "Perché è così"])
def test_windows_1252_still_opens(tmp_path, text):
    path = write(tmp_path / "t.txt", f"This is what they wrote on the wall of the school: {text}", "cp1252")
    assert text[:10] in chunks_of(path)[0]["text"][0]


@pytest.mark.parametrize("separator", ["\t", ";", "|"])
def test_a_quotation_mark_swallows_no_rows(tmp_path, separator):
    rows = [row | {"text": {2: '"So it began.', 7: 'He said go"'}.get(n, f"Text {n}.")} for n, row in enumerate(ROWS)]
    lines = [
        separator.join(cells)
        for cells in [["id", "l1", "text"], *([row["id"], row["l1"], row["text"]] for row in rows)]
    ]
    assert read(write(tmp_path / "t.tsv", "\n".join(lines))).table["text"].tolist() == [row["text"] for row in rows]


def test_word_files_give_their_bodies_before_any_tracked_changes(tmp_path):
    namespace = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    for row in ROWS:
        document = docx.Document()
        document.sections[0].header.paragraphs[0].text = row["l1"]
        first, second = row["text"].split("\n")
        paragraph = document.add_paragraph(first)._p
        paragraph.append(parse_xml(f"<w:ins {namespace}><w:r><w:t>the teacher's</w:t></w:r></w:ins>"))
        paragraph = document.add_paragraph()._p
        paragraph.append(parse_xml(f"<w:del {namespace}><w:r><w:delText>{second}</w:delText></w:r></w:del>"))
        (tmp_path / row["l1"]).mkdir(exist_ok=True)
        document.save(tmp_path / row["l1"] / f"{row['id']}.docx")
    assert texts(read(tmp_path)) == TEXTS
    write(tmp_path / "Finnish/broken.docx", "not a zip")
    assert "broken.docx is not a Word file" in refusal(tmp_path)


def ods(path, rows, repeats=1):
    def line(cells, repeats=1):
        paragraphs = ("".join(f"<text:p>{escape(part)}</text:p>" for part in cell.split("\n")) for cell in cells)
        content = "".join(
            f'<table:table-cell office:value-type="string">{own}</table:table-cell>' for own in paragraphs
        )
        return f'<table:table-row table:number-rows-repeated="{repeats}">{content}</table:table-row>'

    names = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "table", "text")
    )
    sheet = line(["A title"]) + line(rows[0]) + "".join(line(row.values(), repeats) for row in rows)
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f'<office:document-content {names}><office:body><office:spreadsheet><table:table table:name="S">{sheet}'
            "</table:table></office:spreadsheet></office:body></office:document-content>",
        )
    return path


def test_ods(tmp_path):
    assert texts(read(ods(tmp_path / "t.ods", ROWS))) == TEXTS


def test_xls(tmp_path):
    import xlwt

    book = xlwt.Workbook()
    sheet = book.add_sheet("Essays")
    for number, cells in enumerate([["text", "l1"], *([row["text"], row["l1"]] for row in ROWS)]):
        sheet.write(number + 2, 1, cells[0])
        if number in (0, 1, 7):
            sheet.write_merge(number + 2, number + (7 if number else 2), 2, 2, cells[1])
    book.save(tmp_path / "t.xls")
    corpus = read(tmp_path / "t.xls")
    assert (texts(corpus), notes(corpus)) == (TEXTS, "")


@pytest.mark.parametrize(
    "build",
    [
        layouts.folder_per_l1,
        lambda root, rows: table(root / "t.xlsx", rows),
        lambda root, rows: layouts.listing_table(root / "t.csv", rows),
    ],
)
def test_any_corpus_may_be_zipped(tmp_path, build):
    build(tmp_path / "in/my corpus", ROWS)
    path = tmp_path / shutil.make_archive(tmp_path / "corpus", "zip", tmp_path / "in")
    assert texts(read(path)) == TEXTS
    assert len(pd.concat(chunks_of(path))) == 12


def test_bad_archives_get_one_line_about_the_archive(tmp_path, monkeypatch):
    path = tmp_path / "t.zip"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("../../t.csv", "text,l1\nwell, no,B\n" + " " * 100_000)
    assert refusal(path).startswith(f"{path}/t.csv, line 2")
    assert not (tmp_path.parents[1] / "t.csv").exists()
    workbook = table(tmp_path / "t.xlsx", [ROWS[0] | {"text": "a" * 30_000}])
    monkeypatch.setattr(limits, "MAX_BYTES", 20_000)
    for large in (path, workbook):
        assert "unpacks to more than the limit of 20,000 bytes" in refusal(large)
    assert "not a zip file" in refusal(write(path, "text"))


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".xlsx", ".parquet", ".jsonl"])
def test_a_piped_table_is_read_as_its_path_is(tmp_path, monkeypatch, suffix):
    path = table(tmp_path / f"t{suffix}", [{"name": row["id"], "essay": row["text"]} for row in ROWS])

    def piped(**overrides):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(path.read_bytes())))
        return chunks_of("-", **overrides)[0]

    assert piped(text_column="essay").equals(chunks_of(path, text_column="essay")[0])
    with pytest.raises(UserError, match="Standard input has no column 'text'; its columns are name, essay"):
        piped()
