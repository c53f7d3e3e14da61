"""Write one list of essays in each of the layouts that users bring."""

import csv
import json
from itertools import product

import pytest

from firstlang.corpus.new_texts import read_texts
from firstlang.corpus.read import read_corpus
from firstlang.corpus.texts import context_for
from firstlang.errors import UserError
from firstlang.settings import load_settings

FIELDS = ["id", "text", "l1", "author", "prompt", "proficiency", "split"]
TABLE_SUFFIXES = [".csv", ".tsv", ".jsonl", ".parquet", ".xlsx"]


def settings(**overrides):
    return load_settings(overrides).corpus_settings()


def read(path, **overrides):
    return read_corpus(path, settings(**overrides))


def chunks_of(path, **overrides):
    chosen = settings(**overrides)
    return list(read_texts(path, chosen, context_for(chosen, labelled=False)))


def notes(corpus):
    return " ".join(map(str, corpus.info.notes))


def refusal(path, **overrides):
    with pytest.raises(UserError) as caught:
        read(path, **overrides)
    assert "\n" not in str(caught.value)
    return str(caught.value)


def essays(l1s=("FRE", "KOR"), each=8):
    """Of each L1's essays, the last is in the test split and the one before it in dev."""
    return [
        {
            "id": f"{number:05}",
            "text": f'Essay {number} isn\'t long; it says "café", and stops.\nHere is its second line.',
            "l1": l1,
            "author": f"w{number}",
            "prompt": f"P{place % 2 + 1}",
            "proficiency": ["low", "medium", "high"][place % 3],
            "split": {each - 1: "test", each - 2: "dev"}.get(place, "train"),
        }
        for number, (l1, place) in enumerate(product(l1s, range(each)), 1)
    ]


def only(rows, *fields):
    return [{field: row[field] for field in fields} for row in rows]


def write(path, text, encoding="utf-8"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text.encode(encoding))
    return path


def table(path, rows):
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.suffix in (".jsonl", ".json"):
        return write(path, "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows))
    if path.suffix in (".xlsx", ".parquet"):
        import pandas as pd

        frame = pd.DataFrame(rows)
        (frame.to_excel if path.suffix == ".xlsx" else frame.to_parquet)(path, index=False)
        return path
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, rows[0], delimiter="," if path.suffix == ".csv" else "\t")
        writer.writeheader()
        writer.writerows(rows)
    return path


def listing_table(path, rows):
    for row in rows:
        write(path.parent / "texts" / f"{row['id']}.txt", row["text"])
    return table(path, [{"id": row["id"], "File": f"texts/{row['id']}.txt", "l1": row["l1"]} for row in rows])


def folder_per_l1(root, rows):
    for row in rows:
        write(root / row["l1"] / f"{row['id']}.txt", row["text"])
    return root


def _index(path, rows, fields, header=""):
    write(path, header + "".join(",".join(field.format(**row) for field in fields) + "\n" for row in rows))


def _of(rows, split):
    return [row for row in rows if row["split"] == split]


def _both_copies(folder, rows):
    for row in rows:
        write(folder / "tokenized" / f"{row['id']}.txt", row["text"])
        write(folder / "original" / f"{row['id']}.txt", "not tokenized")


INDEX = ["{id}.txt", "{prompt}", "{l1}", "{proficiency}"]


def ldc(root, rows):
    folder = root / "data/text"
    _both_copies(folder / "responses", rows)
    _index(folder / "index.csv", rows, INDEX, "Filename,Prompt,Language,Score Level\n")
    _index(folder / "index-training.csv", _of(rows, "train"), INDEX)
    _index(folder / "index-dev.csv", _of(rows, "dev"), INDEX)
    _index(folder / "index-test.csv", _of(rows, "test"), INDEX[:2] + INDEX[3:])
    return root


def nli_2013(root, rows):
    for split, part, index in (
        ("train", "Training", "index-training.csv"),
        ("dev", "Development", "index-dev.csv"),
        ("test", "Test", "index_test_public_with_L1s.csv"),
    ):
        _both_copies(root / f"NLI_2013_{part}_Data", _of(rows, split))
        _index(root / f"NLI_2013_{part}_Data" / index, _of(rows, split), INDEX)
    return root


def nli_2017(root, rows):
    for split in ("train", "dev", "test"):
        _both_copies(root / "data/essays" / split, _of(rows, split))
        name = "essay.labels.test.csv" if split == "test" else f"labels.{split}.csv"
        header = "test_taker_id,speech_prompt,essay_prompt,L1\n"
        _index(root / "data/labels" / split / name, _of(rows, split), ["{id}", "P9", "{prompt}", "{l1}"], header)
    return root


def inli(root, rows):
    for row in rows:
        comments = "".join(f"  <comment>{line}</comment>\n" for line in row["text"].split("\n"))
        folder = "INLI_Test" if row["split"] == "test" else "INLI_Training"
        write(root / folder / f"{row['id']}.xml", f'<?xml version="1.0"?>\n<user n="1">\n{comments}</user>\n')
    write(root / "truth.txt", "".join(f"{row['id']}.xml\t{row['l1']}\n" for row in rows if row["l1"]))
    return root


def icnale(root, rows):
    """Each writer has two essays in a row."""
    for number, row in enumerate(rows):
        name = f"WE_{row['l1']}_{['PTJ', 'SMK'][number % 2]}0_{number // 2:03}_B1_1.txt"
        write(root / "WE_0_Unclassified_Unmerged" / name, row["text"], "utf-8-sig")
        write(root / "WE_1_Classified_Unmerged" / row["l1"] / name, row["text"], "utf-8-sig")
    return root


def merlin(root, rows, language="German"):
    for row in rows:
        header = (
            f"METADATA\n\nGeneral:\nAuthor ID: {row['author']}\nTest language: {language}\nTask : {row['prompt']}\n"
            f"Mother tongue: {row['l1']}\nGender: {row.get('gender', 'female')}\n\nRating:\n"
            f"Overall CEFR rating: {row['proficiency']}\n\n----------------\n\nLearner text: \n\n"
        )
        write(root / "meta_ltext" / language.lower() / f"{row['id']}.txt", header + row["text"])
    return root


def pelic(path, rows):
    names = {"answer_id": "id", "anon_id": "author", "L1": "l1", "level_id": "proficiency", "question_id": "prompt"}
    rows = [
        {name: row[field] for name, field in names.items()} | {"version": row.get("version", 1), "text": row["text"]}
        for row in rows
    ]
    return table(path, rows)


def fce(root, rows):
    """Each script has two answers in a row, where the split allows."""
    records = [
        {"text": row["text"], "age": "16-20", "q": str(1 + n % 2), "script-s": "30", "edits": [[0, [[1, 2, "a"]]]]}
        | {"l1": row["l1"], "id": f"TR{n // 2}*0100", "answer-s": "4.1"}
        for n, row in enumerate(rows)
    ]
    for split in ("train", "dev", "test"):
        table(
            root / "json" / f"fce.{split}.json",
            [each for each, row in zip(records, rows, strict=True) if row["split"] == split],
        )
    write(root / "readme.txt", "About this release.")
    write(root / "licence.txt", "Its terms.")
    write(root / "m2" / "fce.train.gold.bea19.m2", "S A sentence .")
    return root
