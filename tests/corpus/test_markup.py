"""XML, M2 and CoNLL-U: only the learner's words are text."""

import pytest
from corpus_layouts import chunks_of, essays, notes, read, refusal, table, write

from firstlang.corpus import limits
from firstlang.corpus.info import CONLLU
from firstlang.tagging.conllu import ConlluFile, tokens_in

ROWS = [row | {"text": row["text"].replace("\n", " ")} for row in essays(("Danish", "Thai"), each=6)]
CODES = {"Danish": "da", "Thai": "th"}
OWN = '<?xml version="1.0"?>\n<!DOCTYPE item [<!ENTITY e "é">]>\n<item by="{author}"><facts><tongue>{l1}</tongue></facts><story>{text}</story></item>'  # noqa: E501


def each_in_a_file(root, template, folder="{l1}", suffix="xml", encoding="utf-8"):
    for row in ROWS:
        own = row | {"code": CODES[row["l1"]], "half": int(row["id"]) % 2}
        write(root / folder.format(**own) / f"{row['id']}.{suffix}", template.format(**own), encoding)
    return root


def pairs(corpus):
    return sorted(corpus.table[["text", "l1"]].itertuples(index=False, name=None))


EXPECTED = sorted((row["text"], row["l1"]) for row in ROWS)


@pytest.mark.parametrize(("suffix", "encoding"), [("xml", "utf-8"), ("xml", "utf-16"), ("txt", "cp1252")])
def test_unknown_xml_stops_and_is_then_read_by_its_elements(tmp_path, suffix, encoding):
    each_in_a_file(tmp_path, OWN, suffix=suffix, encoding=encoding)
    assert "item, by, facts, tongue, story" in refusal(tmp_path)
    for l1 in ("tongue", "facts/tongue", None):  # with none named, the folders serve
        assert pairs(read(tmp_path, text_column="story", l1_column=l1)) == EXPECTED
    assert read(tmp_path, text_column="Story", author_column="by").table["author"].nunique() == 12
    assert "holds its own label" in refusal(tmp_path, text_column="item")
    assert "no element 'essay'" in refusal(tmp_path, text_column="essay")


def test_the_folders_of_xml_files_are_l1s_only_if_they_name_languages(tmp_path):
    message = refusal(each_in_a_file(tmp_path, OWN, folder="term {half}"), text_column="story")
    assert "facts.tongue" in message and "l1_column" in message


def test_one_xml_file_may_hold_every_writer_and_text(tmp_path):
    writers = "".join(
        f'<learner name="{row["author"]}"><meta name="L1" value="{row["l1"]}"/>'
        + "".join(f'<essay id="{row["id"]}{n}"><p>Fish & chips&nbsp;{n}</p><p>{row["text"]}</p></essay>' for n in "ab")
        + "</learner>"
        for row in ROWS
    )
    path = write(tmp_path / "all.xml", f"<corpus>{writers}</corpus>")
    assert "author_column='learner.name'" in refusal(path, text_column="essay")
    for element in ("essay", "p"):
        found = read(path, text_column=element, author_column="learner@name").table
        assert found.loc[1, ["text", "l1", "author"]].tolist() == [f"Fish & chips b\n{ROWS[0]['text']}", "Danish", "w1"]
        assert len(found) == 24


def test_tei_needs_no_settings(tmp_path):
    template = """<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><author>The project</author>
        <langKnown level="L2" tag="en"/><langKnown level="L1" tag="{code}"/></teiHeader>
        <text><body><p>I <choice><sic>goed</sic><corr>went</corr></choice> <hi>ho</hi>me<note>good!</note>.</p>
        <p>{text}</p></body></text></TEI>"""
    corpus = read(each_in_a_file(tmp_path, template, folder="batch {half}"))
    assert pairs(corpus) == [(f"I goed home.\n{text}", CODES[l1]) for text, l1 in EXPECTED]
    assert (corpus.info.format, corpus.info.has_authors) == ("TEI", False)
    assert corpus.other_columns["corrected"][0].startswith("I went home.\n")


def test_fces_original_release_is_read_as_the_learners_wrote_it(tmp_path):
    answer = """<answer{n}><question_number>{n}</question_number><exam_score>4.1</exam_score><coded_answer>
        <p>She <NS type="TV"><i><NS type="S"><i>rite</i><c>write</c></NS></i><c>wrote</c></NS> <NS><c>a</c></NS> note
        <NS><c>today</c></NS>.</p><p>{{text}} {n}</p></coded_answer></answer{n}>"""
    template = (
        '<learner><head sortkey="same"><candidate><personnel><language>{l1}</language></personnel><score>30</score>'
        f"</candidate><text>{answer.format(n=1)}{answer.format(n=2)}</text></head></learner>"
    )
    each_in_a_file(tmp_path, template, folder="dataset/010{half}_2000_6")
    each_in_a_file(tmp_path, template, folder="outliers/scrambled")
    corpus = read(tmp_path)
    assert pairs(corpus) == [(f"She rite note.\n{text} {n}", l1) for text, l1 in EXPECTED for n in (1, 2)]
    assert corpus.table[["author", "prompt"]].nunique().tolist() == [12, 2]
    assert corpus.other_columns["corrected"][0].startswith("She wrote a note today.\n")


@pytest.mark.parametrize("suffix", ["m2", "txt"])
def test_m2_gives_its_sentences_and_not_their_edits(tmp_path, suffix):
    template = (
        "S He go to to school {id}\nA 1 2|||R:VERB|||goes|||REQUIRED|||-NONE-|||0\n"
        "A 2 3|||U:PREP||||||REQUIRED|||-NONE-|||0\nA 0 1|||R:PRON|||They|||REQUIRED|||-NONE-|||1\n\n"
        "S Fine .\nA -1 -1|||noop|||-NONE-|||REQUIRED|||-NONE-|||0\n"
    )
    corpus = read(each_in_a_file(tmp_path, template, suffix=suffix))
    assert corpus.table["text"][0] == "He go to to school 00001\nFine ."
    assert corpus.other_columns["corrected"][0] == "He goes to school 00001\nFine ."
    assert corpus.info.pretokenized


def words(*forms):
    return "".join(f"{n}\t{form}\t{form}\tNOUN\t_\t_\t_\t_\t_\t_\n" for n, form in enumerate(forms, 1)) + "\n"


def test_conllu_is_a_corpus_with_its_own_tags(tmp_path):
    contraction = "1-2\tzum" + "\t_" * 7 + "\tSpaceAfter=No\n" + words("zu", "dem", "!")
    documents = (
        f"# newdoc id = {row['id']}\n# meta::L1 = {row['l1']}\n{words('A', row['id'])}{contraction}" for row in ROWS
    )
    corpus = read(write(tmp_path / "t.conllu", "".join(documents)))
    assert corpus.table.loc[6, ["id", "text", "l1"]].tolist() == ["00007", "A 00007 zum!", "Thai"]
    assert corpus.info.has_tags
    assert tokens_in(corpus.other_columns[CONLLU].tolist()).text_lengths().tolist() == [5] * 12
    assert chunks_of(tmp_path / "t.conllu")[0][CONLLU].equals(corpus.other_columns[CONLLU])


def test_a_treebank_with_the_l1_and_the_writer_inside_its_sentence_ids(tmp_path):
    ids = [f"{row['l1']}-{row['author']}-{n}" for row in ROWS for n in (1, 2, 3)]
    path = write(tmp_path / "t.conllu", "".join(f"# sent_id = {name}\n{words('So', n)}" for n, name in enumerate(ids)))
    assert "'{l1}-{author}-*'" in refusal(path)
    corpus = read(path, reading={"name_pattern": "{l1}-{author}-*"})
    assert (len(corpus.table), corpus.table["author"].nunique()) == (36, 12)
    assert "each sentence is a text" in notes(corpus)


def test_spacys_whitespace_tokens_are_not_words(tmp_path):
    space = "\t{0}\t{0}\tSPACE\t_SP\t_\t1\tdep\t_\t_\n"
    body = (
        "# text = Hi\n\nyou  two\n"
        + words("Hi")[:-1]
        + "2"
        + space.format("\n\n")
        + words("x", "x", "you")[:-1].split("\n", 2)[2]
    )
    body += "4" + space.format(" ") + "5\ttwo\ttwo\tNUM\t_\t_\t_\t_\t_\t_\n\n"
    path = write(tmp_path / "t.conllu", f"# newdoc id = a\n{body}".replace("\n", "\r\n"))
    tokens = ConlluFile.read(path).tokens_of(["a"], ["Hi you two"])
    assert [tokens.distinct_words()[word].form for word in tokens.words] == ["Hi", "you", "two"]
    assert tokens.sentence_lengths.tolist() == [3]
    assert chunks_of(path)[0]["text"][0].split() == ["Hi", "you", "two"]


def test_a_table_may_list_xml_files(tmp_path):
    each_in_a_file(tmp_path, OWN, folder="texts")
    table(tmp_path / "list.csv", [{"name": row["id"], "l1": row["l1"]} for row in ROWS])
    assert pairs(read(tmp_path, text_column="story")) == EXPECTED


def test_xml_that_is_broken_expands_or_reaches_outside_is_refused(tmp_path, monkeypatch):
    secret = write(tmp_path / "secret", "private")
    doubling = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
    for declarations, body, cause in (
        ("", "<text>\n<b></text>", "line 2: this is not well-formed"),
        (f'<!ENTITY e0 "ha">{doubling}', "<text>&e12;</text>", "expands past the limits"),
        (f'<!ENTITY x SYSTEM "{secret.as_uri()}">', "<text>&x;</text>", "not well-formed"),
    ):
        assert cause in refusal(write(tmp_path / "t.xml", f"<!DOCTYPE a [{declarations}]><a>{body}</a>"))
    monkeypatch.setattr(limits, "MAX_XML_BYTES", 10)
    assert "10 bytes for an XML file" in refusal(tmp_path / "t.xml")
