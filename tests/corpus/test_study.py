"""Which texts take part, and what is said of the rest."""

import random

import pytest
from corpus_layouts import essays, notes, only, read, table

from firstlang.corpus.language import guess_language, refuse_other_language
from firstlang.corpus.summary import describe, l1_by, left_out_by_reason, texts_by_l1
from firstlang.errors import UserError

ROWS = essays(("Czech", "French", "Polish"), each=12)


@pytest.fixture
def reading(tmp_path):
    return lambda rows, **overrides: read(table(tmp_path / "t.csv", rows), **overrides)


def test_every_text_is_kept_or_left_out_with_a_reason(reading):
    more = [
        ROWS[0] | {"id": "empty", "text": " "},
        ROWS[0] | {"id": "emoji", "text": "😀"},
        ROWS[0] | {"id": "empty test", "text": "", "split": "test"},
        ROWS[0] | {"id": "unlabelled", "l1": ""},
        ROWS[0] | {"id": "unseen", "l1": "Welsh", "split": "test"},
        *(ROWS[0] | {"id": f"rare {number}", "l1": "Manx", "author": f"m{number % 4}"} for number in range(9)),
    ]
    corpus = reading(ROWS + more)
    assert corpus.table[["id", "split"]][len(ROWS) :].values.tolist() == [
        ["emoji", "train"],
        ["empty test", "test"],
        ["unlabelled", "test"],
        ["unseen", "test"],
    ]
    assert left_out_by_reason(corpus)[["reason", "texts", "l1s"]].values.tolist() == [
        ["an L1 with fewer than 5 writers (study.min_writers)", 9, "Manx"],
        ["an empty text", 1, "Czech"],
    ]
    assert all(
        words in notes(corpus) for words in ("no L1 (1)", "Welsh", "one fold. [w1]", "flatters the scores. [w1]")
    )


def test_keep_and_min_words_match_a_loop(reading):
    rows = [row | {"Age group": str(n % 2), "text": f"{n} " + "word " * (n % 5)} for n, row in enumerate(ROWS)]
    study = {"keep": {"age_group": 1, "proficiency": ["LOW", "high"]}, "min_words": 3, "min_writers": 1}
    corpus = reading(rows, study=study)
    wanted = [
        row["id"]
        for row in rows
        if row["Age group"] == "1" and row["proficiency"] != "medium" and len(row["text"].split()) >= 3
    ]
    assert corpus.table["id"].tolist() == wanted
    assert sorted(wanted + corpus.left_out["id"].tolist()) == [row["id"] for row in rows]


def test_groups_are_merged_before_writers_are_counted(reading):
    corpus = reading(ROWS[:3] + ROWS[12:27], study={"groups": {"Slavic": ["polish", "Czech", "Russian"]}})
    assert corpus.table["l1"].value_counts().to_dict() == {"French": 12, "Slavic": 6}
    assert "Russian" in notes(corpus)


@pytest.mark.parametrize(
    ("study", "words"),
    [
        ({"keep": {"age": "9"}}, "no column 'age'"),
        ({"keep": {"proficiency": "B1"}}, "high, low, medium"),
        ({"groups": {"Nordic": ["Danish"]}}, "Czech, French, Polish"),
        ({"groups": {"A": ["Czech"], "B": ["Czech"]}}, "both A and B"),
        ({"groups": {"All": ["Czech", "French", "Polish"]}}, "only one L1"),
        ({"min_words": 500}, "study.min_words"),
    ],
)
def test_a_study_that_cannot_be_meant_is_refused(reading, study, words):
    with pytest.raises(UserError, match=words):
        reading(ROWS, study=study)


def test_a_column_that_behaves_like_an_author_must_be_settled(reading):
    rows = [row | {"Lerner-ID": f"s{number // 2}"} for number, row in enumerate(only(ROWS, "text", "l1"))]
    with pytest.raises(UserError, match="author_column='Lerner-ID'"):
        reading(rows)
    assert reading(rows, author_column="Lerner-ID").info.has_authors
    assert not reading(rows, author_column="none").info.has_authors


@pytest.mark.parametrize("weights", [(1, 1), (95, 5)])
def test_ordinary_columns_are_not_taken_for_authors(reading, weights):
    draw = random.Random(0)
    rows = [
        {"text": f"text {number}", "l1": l1, "country": l1 * draw.randint(1, 2), "age": draw.randrange(60), "n": number}
        for number, l1 in enumerate(draw.choices("AB", weights, k=400))
    ]
    assert len(reading(rows).table) == 400


def test_the_summary_counts_what_the_table_holds(reading):
    rows = [row | {"author": f"w{number // 2}", "prompt": f"Q{number % 18}"} for number, row in enumerate(ROWS)]
    corpus = reading(rows)
    assert texts_by_l1(corpus).iloc[0].to_dict() == {
        "l1": "Czech",
        "texts": 12,
        "writers": 6,
        "median_words": 14,
        "train": 10,
        "dev": 1,
        "test": 1,
    }
    assert l1_by(corpus, "proficiency").iloc[1].to_dict() == {"l1": "French", "low": 4, "medium": 4, "high": 4}
    prompts = l1_by(corpus, "prompt").set_index("l1")
    assert (prompts.columns[-1], prompts.sum(axis=1).tolist()) == ("(7 others)", [12, 12, 12])
    assert "36 texts, 18 writers, 3 L1s" in describe(corpus)
    assert "L1 by prompt" not in describe(reading(only(rows, "text", "l1")))


SAMPLES = {
    "en": "i am very like go to the school becuse my freinds is there and we was play footbal, it make me happy. "
    "My mather she dont want that i playing all day but for me is importent thing in life.",
    "de": "Ich bin seit zwei Jahre in diese Stadt und ich habe eine Wohnung mit mein Bruder, weil es ist billig. "
    "Wir gehen am Abend in die Kino oder zu den Freunde, aber das ist auch nicht billig.",
    "ru": "Я живу в этом городе уже два года, и мне очень нравится, что у нас есть парк. Мы с братом ходим туда, "
    "когда он не на работе, но это бывает только по субботам.",
    "ko": "저는 서울에서 두 해 동안 살았고 지금은 학교에서 영어를 공부하고 있습니다 " * 4,
}


@pytest.mark.parametrize("language", SAMPLES)
def test_only_another_language_is_refused(language):
    texts = [SAMPLES[language]] * 3
    assert guess_language(texts) == language
    refuse_other_language(texts, language)
    for other in SAMPLES.keys() - {language}:
        with pytest.raises(UserError, match=rf"language={language}.*tagger\.check_language"):
            refuse_other_language(texts, other)


def test_doubt_is_no_ground_for_refusing():
    refuse_other_language(["", "😀 123", "ok"], "en")
    refuse_other_language([SAMPLES["en"]] * 8 + [SAMPLES["de"]] * 4, "en")
    refuse_other_language([SAMPLES["de"]], "lb")
    assert guess_language(["", "😀"]) is None
