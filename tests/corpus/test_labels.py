"""Labels are L1s, and no text holds its own."""

import openpyxl
import pytest
from corpus_layouts import essays, folder_per_l1, notes, only, read, refusal, table, write

ROWS = only(essays(("Korean", "Spanish"), each=12), "id", "text", "l1")


def with_label(label, count=6):
    return ROWS + [{"id": f"x{n}", "text": f"Another text, number {n}.", "l1": label} for n in range(count)]


@pytest.mark.parametrize(
    "mark",
    ["NA", "n/a", "#N/A", "?", "-", "NaN", "NULL", "Unknown", "other", "Other (please specify)", "0", "4 or more"],
)
def test_marks_for_no_l1_are_left_out_and_listed(tmp_path, mark):
    corpus = read(table(tmp_path / "t.csv", with_label(mark)))
    assert corpus.table[["id", "text", "l1"]].to_dict("records") == ROWS
    assert corpus.left_out.values.tolist() == [[f"x{n}", mark, "no L1 is named"] for n in range(6)]


@pytest.mark.parametrize("label", ["no", "nan", "Norwegian", "Group B"])
def test_real_labels_stay(tmp_path, label):
    assert label in read(table(tmp_path / "t.csv", with_label(label))).table["l1"].tolist()


def test_groupings_that_the_user_chooses_work(tmp_path):
    path = table(tmp_path / "t.csv", [row | {"year": str(n % 3)} for n, row in enumerate(with_label("other"))])
    assert set(read(path, l1_column="year").table["l1"]) == {"0", "1", "2"}
    assert set(read(path, study={"groups": {"Rest": ["other", "Spanish"]}}).table["l1"]) == {"Korean", "Rest"}


def test_a_given_test_split_keeps_its_hidden_labels(tmp_path):
    rows = [row | {"split": "test" if row["l1"] == "?" else "train"} for row in with_label("?")]
    assert read(table(tmp_path / "t.csv", rows)).table.query("l1 == '' and split == 'test'").shape[0] == 6


def test_error_cells_are_empty(tmp_path):
    book = openpyxl.Workbook()
    for cells in [
        ["id", "text", "l1"],
        ["bad", "#NAME?", "Korean"],
        *(list(row.values()) for row in with_label("#N/A")),
    ]:
        book.active.append(cells)
    book.save(tmp_path / "t.xlsx")
    corpus = read(tmp_path / "t.xlsx")
    assert corpus.table[["id", "text", "l1"]].to_dict("records") == ROWS
    assert corpus.left_out["reason"].value_counts().to_dict() == {"no L1 is named": 6, "an empty text": 1}


@pytest.mark.parametrize(
    ("label", "words"),
    [
        ("kor", "study.groups to {Korean: [Korean, kor]}"),
        ("es", "study.groups to {Spanish: [Spanish, es]}"),
        ("Korean/English", "name two languages"),
        ("Spanish and Catalan", "name two languages"),
    ],
)
def test_doubtful_labels_get_a_note_with_the_setting(tmp_path, label, words):
    assert words in notes(read(table(tmp_path / "t.csv", with_label(label, 2))))
    assert not notes(read(table(tmp_path / "t.csv", with_label("Swiss German"))))


@pytest.mark.parametrize(
    ("folders", "words", "pattern"),
    [
        ("{level}", "B1, C2+ are levels", None),
        ("{level}/{l1}", "are levels", "{proficiency}/{l1}/*"),
        ("{kind}/{l1}", "corrected, raw text are kinds of file", "raw text/{l1}/*"),
        ("{l1}/{kind}", "are kinds of file", "{l1}/raw text/*"),
        ("{task}/{l1}", "are something else", "*/{l1}/*"),
    ],
)
def test_folders_that_are_not_l1s_stop_the_run(tmp_path, folders, words, pattern):
    for n, row in enumerate(ROWS):
        own = {"level": ["B1", "C2+"], "kind": ["raw text", "corrected"], "task": ["Homework", "Entrance test"]}
        write(
            tmp_path / folders.format(l1=row["l1"], **{k: v[n % 2] for k, v in own.items()}) / f"{n}.txt", row["text"]
        )
    message = refusal(tmp_path)
    assert words in message
    if pattern:
        assert f"'{pattern}'" in message
        assert set(read(tmp_path, reading={"name_pattern": pattern}).table["l1"]) == {"Korean", "Spanish"}
    else:
        assert set(read(tmp_path, reading={"name_pattern": "{l1}/*"}).table["l1"]) == {"B1", "C2+"}


def test_a_placement_test_is_not_the_test_split(tmp_path):
    for n, row in enumerate(ROWS):
        write(tmp_path / row["l1"] / ["Homework", "Placement test", "Test"][n % 3] / f"{n}.txt", row["text"])
    assert set(read(tmp_path).table["split"]) == {"train"}


@pytest.mark.parametrize("code", [False, True])
def test_texts_that_hold_their_own_label_stop_the_run(tmp_path, code):
    rows = [
        row | {"text": f"L1: {row['l1'].upper()}\n{row['text']}", "l1": row["l1"][: 3 if code else 9]} for row in ROWS
    ]
    assert "nearly every text holds its own label" in refusal(folder_per_l1(tmp_path, rows))
    assert len(read(tmp_path, reading={"check_labels": False}).table) == 24


def test_a_label_that_is_an_everyday_word_does_not(tmp_path):
    rows = [row | {"text": f"No, it is not {row['id']}.", "l1": {"K": "no", "S": "it"}[row["l1"][0]]} for row in ROWS]
    assert len(read(table(tmp_path / "t.csv", rows)).table) == 24
