"""One writer is never on both sides of a fold."""

import random

import openpyxl
import planted
import pytest
from corpus_layouts import notes, only, read, refusal, table, write

import firstlang
from firstlang.corpus.summary import describe

L1S = dict(zip(planted.L1S, ("Korean", "Spanish", "Turkish"), strict=True))
ROWS = planted.essays(0, writers=30, each=4).replace({"l1": L1S}).drop(columns=["split", "fold"]).to_dict("records")
NUMBERS = [int(row["author"][1:]) // 3 + 1 for row in ROWS]  # from 1 in each L1


def renamed(heading, values):
    return [{"text": row["text"], "l1": row["l1"], heading: value} for row, value in zip(ROWS, values, strict=True)]


def test_rare_l1s_do_not_hide_the_writers(tmp_path):
    rare = [{"text": f"A text {n}.", "l1": f"Rare {n}", "code": f"x{n}"} for n in range(25)]
    rows = renamed("code", [row["author"] for row in ROWS]) + rare
    assert "author_column='code'" in refusal(table(tmp_path / "t.csv", rows))


@pytest.mark.parametrize(("heading", "shuffled"), [("student_id", True), ("Nr.", False), ("学生", True)])
def test_numbers_that_start_again_in_each_l1(tmp_path, heading, shuffled):
    rows = renamed(heading, NUMBERS)
    if shuffled:
        random.Random(0).shuffle(rows)
    path = table(tmp_path / "t.csv", rows)
    assert f"author_column='{heading}'" in refusal(path)
    assert read(path, author_column=heading).table["author"].nunique() == 30


def test_one_writer_may_have_several_labels_that_are_not_languages(tmp_path):
    rows = [row | {"author": row["author"][1:]} for row in ROWS]
    corpus = read(table(tmp_path / "t.csv", rows), l1_column="prompt")
    assert corpus.table["author"].nunique() == 30


@pytest.mark.parametrize(
    ("heading", "values"),
    [
        ("also speaks", [["Czech", "Thai", "Welsh", "Greek"][n % 4] + f", {row['l1']}" for n, row in enumerate(ROWS)]),
        (
            "x",
            [
                {"K": ["Thai", "Welsh", "Greek"], "S": ["Czech", "Dutch", "Danish"], "T": ["Polish", "Hindi", "Urdu"]}[
                    row["l1"][0]
                ][n % 3]
                for n, row in enumerate(ROWS)
            ],
        ),
        ("student age", [18 + number for number in NUMBERS]),
        ("week", NUMBERS),
        ("x", [n % 6 + 1 for n in range(len(ROWS))]),
    ],
)
def test_other_columns_are_not_taken_for_writers(tmp_path, heading, values):
    corpus = read(table(tmp_path / "t.csv", renamed(heading, values)))
    assert "120 texts, writers unknown, 3 L1s" in describe(corpus)


@pytest.mark.parametrize("blanked", [["author"], ["l1"], ["author", "l1", "proficiency"]])
def test_named_on_the_first_row_only(tmp_path, blanked):
    rows = [row | dict.fromkeys(blanked if n % 4 else (), "") for n, row in enumerate(ROWS)]
    corpus = read(table(tmp_path / "t.csv", rows))
    assert corpus.table[list(ROWS[0])].to_dict("records") == ROWS
    assert "repeating the one above (90 rows)" in notes(corpus)


def test_a_hidden_writer_named_on_the_first_row_only(tmp_path):
    rows = renamed("who", ["" if n % 4 else row["author"] for n, row in enumerate(ROWS)])
    assert "author_column='who'" in refusal(table(tmp_path / "t.csv", rows))


def test_empty_cells_that_mean_unknown_stay_empty(tmp_path):
    rows = [
        row | {"author": "" if n % 7 == 3 else row["author"], "l1": "" if n >= 100 else row["l1"]}
        for n, row in enumerate(ROWS)
    ]
    corpus = read(table(tmp_path / "t.csv", rows))
    assert corpus.table[list(ROWS[0])].to_dict("records") == rows
    assert "30 writers (unknown for 17 texts)" in describe(corpus)


def workbook(path, edit):
    book = openpyxl.Workbook()
    for cells in [list(ROWS[0]), *(list(row.values()) for row in ROWS)]:
        book.active.append(cells)
    edit(book.active)
    book.save(path)
    return path


def test_merged_cells_hold_for_all_their_rows(tmp_path):
    def merge(sheet):
        for first in range(2, 122, 4):
            sheet.merge_cells(f"D{first}:D{first + 3}")
        sheet.merge_cells("F2:F5")

    assert read(workbook(tmp_path / "t.xlsx", merge)).table[list(ROWS[0])].to_dict("records") == ROWS


def test_formulas_without_values_are_refused(tmp_path):
    message = refusal(workbook(tmp_path / "t.xlsx", lambda sheet: sheet.cell(7, 4, "=LEFT(A7, 2)")))
    assert "cell D7: the workbook holds formulas without their values" in message


@pytest.mark.parametrize(
    ("name", "pattern"),
    [
        ("{author}_essay{n}.txt", "{author}_*.txt"),
        ("task{n}-{number:02}.txt", "*-{author}.txt"),
        ("2019 {author}{letter}.txt", "* {author}?.txt"),
    ],
)
def test_a_writer_in_the_files_names(tmp_path, name, pattern):
    for n, (row, number) in enumerate(zip(ROWS, NUMBERS, strict=True)):
        write(tmp_path / row["l1"] / name.format(n=n % 4, letter="abcd"[n % 4], number=number, **row), row["text"])
    assert f"reading.name_pattern to '{pattern}'" in refusal(tmp_path)
    assert read(tmp_path, reading={"name_pattern": pattern}).table["author"].nunique() == 30
    assert not read(tmp_path, author_column="none").info.has_authors


@pytest.mark.parametrize("name", ["essay_{n}.txt", "2019-{month}-{n}.txt", "{kind}/{n}.txt"])
def test_ordinary_file_names_name_no_writer(tmp_path, name):
    for n, row in enumerate(ROWS):
        write(
            tmp_path / row["l1"] / name.format(n=n, month=n % 11 + 1, kind=["exam", "home", "blog"][n % 4 % 3]),
            row["text"],
        )
    assert len(read(tmp_path).table) == 120


def test_a_table_beside_the_folders_gives_their_writers(tmp_path):
    for row in ROWS:
        write(tmp_path / row["l1"] / f"{row['id']}.txt", row["text"])
    table(tmp_path / "metadata.xlsx", only(ROWS, "id", "author"))
    assert read(tmp_path).table[["id", "l1", "author"]].to_dict("records") == only(ROWS, "id", "l1", "author")


def test_drawn_folds_keep_redrafts_with_their_first_drafts(tmp_path):
    draw = random.Random(0)
    drafts = [[draw.choice(planted.WORDS) for _ in range(80)] for _ in range(40)]
    redrafts = [[word if draw.random() > 0.08 else "changed" for word in words] + ["and"] * 9 for words in drafts]
    rows = [{"text": " ".join(words), "l1": "AB"[n % 2]} for n, words in enumerate(drafts + redrafts)]
    corpus = firstlang.read_corpus(table(tmp_path / "t.csv", rows))
    assert corpus["fold"][:40].tolist() == corpus["fold"][40:].tolist()
    assert corpus[["group", "fold"]].nunique().tolist() == [40, 10]


def test_the_wording_of_an_exercise_does_not_tie_everyone_together(tmp_path):
    rows = [
        {"text": f"Every morning before school I like to eat {n} eggs with my family.", "l1": "AB"[n % 2]}
        for n in range(30)
    ]
    assert firstlang.read_corpus(table(tmp_path / "t.csv", rows))["group"].nunique() == 30
