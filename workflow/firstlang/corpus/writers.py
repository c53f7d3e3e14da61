"""Who wrote each text, where the source does not plainly say. A writer on both sides of a fold inflates every score."""

from pathlib import Path

import pandas as pd

from firstlang.corpus.corpus import folded
from firstlang.corpus.files.context import Context
from firstlang.corpus.language_names import is_language_or_country, language_of
from firstlang.corpus.name_pattern import name_parts, pattern_of
from firstlang.corpus.names import words_in
from firstlang.errors import UserError

# Words in a heading, or in the values themselves, that speak for or against a column of writers.
WRITER_WORDS = """author writer student learner participant speaker candidate pupil informant person respondent user
    anon pseudonym lerner autor verfasser schüler teilnehm proband apprendente estudiante alumn aprendiz étudiant
    apprenant élève 学生 学习者 学習者 作者 학생 학습자"""
PROPERTY_WORDS = """age ages level grade score scores mark rating task topic prompt question week term semester year
    years month day date time class course unit lesson school teacher rater country nationality region city language
    languages gender sex length words count version draft genre type aufgabe thema alter niveau"""
TEXT_WORDS = "essay text doc document file part page sentence line answer t p q"
FEWEST_NAMED, FEWEST_NUMBERED = 3, 5  # writers in a typical L1


def filled_down(table: pd.DataFrame, context: Context) -> pd.DataFrame:
    """Read a writer or an L1 that is named on its first row only as holding for the rows below."""
    below = _rows_below(table["author"], table["l1"])
    if not below.any():
        below = _rows_below(table["l1"], table["author"], by_writer=all(table["author"]))
    below &= table["split"] != "test"
    columns = [name for name in ("author", "l1", "prompt", "proficiency", "fold") if not table[name][below].any()]
    columns = [name for name in columns if table[name].any()] if below.any() else []
    if columns:
        context.note(
            f"Empty cells under {' and '.join(columns)} were read as repeating the one above ({below.sum():,} rows)."
        )
    return table.assign(**{name: table[name].mask(below).ffill() for name in columns})


def _rows_below(named: "pd.Series[str]", other: "pd.Series[str]", by_writer: bool = False) -> "pd.Series[bool]":
    """Mark the empty cells of a column that names each value once, at the top of its rows. Otherwise, mark none.

    Those rows must agree on the `other` column. An L1 may also be named anew for each writer.
    """
    empty, none = named == "", pd.Series(False, named.index)
    if empty.iloc[0] or not empty.any():
        return none
    block = (~empty).cumsum()
    # Unlabelled texts at the end of a table are there to be predicted, and make only one block with empty cells.
    if block[empty].nunique() < max(2, block.max() / 4):
        return none
    agrees = (other == "") | (other == other.groupby(block).transform("first"))
    if by_writer and agrees.all():
        return empty
    is_once = named[~empty].duplicated().mean() < 0.1
    return empty if is_once and (agrees.all() or by_writer) else none


def told_apart(table: pd.DataFrame, context: Context) -> "pd.Series[str]":
    """Return the authors, with their L1s in their names if the numbering starts again in each L1.

    With labels that are not languages, such as levels, one person may well have several, so they are left as one.
    """
    codes = {l1: language_of(l1) for l1 in table["l1"].unique()}
    l1s = table["l1"].map(lambda l1: codes[l1] or l1)  # Korean and ko are one L1 here
    known = (table["author"] != "") & (l1s != "")
    if table["l1"][known].map(codes).notna().sum() <= known.sum() / 2:
        return table["author"]
    pairs = table.assign(l1=l1s)[known][["author", "l1"]].drop_duplicates()
    beyond_largest = len(pairs) - pairs["l1"].value_counts().max()
    if pairs["author"].duplicated().sum() <= beyond_largest / 2 or not _is_numbering(pairs["author"], pairs["l1"], 2):
        return table["author"]
    context.note("The authors' numbers start again in each L1, so the same number in two L1s is two writers.")
    return (l1s + "/" + table["author"]).where(known, table["author"])


def refuse_hidden_writers(table: pd.DataFrame, unused: pd.DataFrame, names: "list[pd.Series[str]]", path: Path) -> None:
    """Stop if an unused column, or a part of the files' names, behaves like the writer."""
    # Copies of a text agree on everything, whoever wrote them.
    table = table[~table["text"].map(folded).duplicated()]
    for heading in unused.columns:
        values = unused[heading][table.index].str.strip()
        if heading == "folder":  # its path holds the L1, which would make any sub-folder look like one L1's own
            values = values.str.rpartition("/")[2]
        below = _rows_below(values, table["l1"])
        l1s = table["l1"].mask(below & (table["l1"] == "")).ffill()
        if _names_writers(heading, values.mask(below).ffill(), l1s, table["prompt"]):
            raise UserError(
                f"{path}: the column '{heading}' looks as if it names the writers: its values repeat within an L1. "
                f"If it does, set author_column='{heading}'; if not, set author_column=none."
            )
    for own in (each[table.index] for each in names):
        if found := writer_in_names(own, table["l1"]):
            raise UserError(
                f"{path}: a part of names such as '{own.iloc[0]}' looks as if it names the writers. If it does, set "
                f"reading.name_pattern to '{pattern_of(found[0], {found[1]: 'author'}, own.iloc[0])}'; "
                "if not, set author_column=none."
            )


def writer_in_names(names: "pd.Series[str]", l1s: "pd.Series[str]") -> tuple[list[str], int] | None:
    """Return the pieces of a pattern for the names, and the place of the one that stands for the writer."""
    parts = [part for part in name_parts(names[l1s != ""]) if part[2].nunique() > 1] if (l1s != "").any() else []
    l1s = l1s[l1s != ""]
    # If no part tells the texts of an L1 apart alone, then they are known by a writer and something else.
    is_compound = all(_repeats(values, l1s).any() for _, _, values in parts)
    found = [part for part in parts if _names_writers("", part[2], l1s, is_compound=is_compound)]
    return max(found, key=lambda part: part[2].nunique())[:2] if found else None


def _names_writers(
    heading: str,
    values: "pd.Series[str]",
    l1s: "pd.Series[str]",
    prompts: "pd.Series[str] | None" = None,
    is_compound: bool = False,
) -> bool:
    known = (values != "") & (l1s != "")
    values, l1s = values[known], l1s[known]
    if not _repeats(values, l1s).any() or _in_typical_l1(values, l1s) < FEWEST_NAMED:
        return False
    sample = values.drop_duplicates()[:200].tolist()
    shared_words = set.intersection(*(set(words_in(value)) for value in sample))
    words = {*words_in(heading.rpartition(".")[2]), *shared_words}
    if words & set(PROPERTY_WORDS.split()) or sum(map(_is_place_or_language, sample)) > len(sample) / 2:
        return False
    hints = " ".join([heading.lower(), *shared_words])
    if words == {"name"} or any(word in hints for word in WRITER_WORDS.split()) or _keeps_to_one_l1(values, l1s):
        return True
    if words & set(TEXT_WORDS.split()) or not _is_numbering(values, l1s, FEWEST_NUMBERED):
        return False
    pairs = l1s + "\0" + values
    in_runs = (pairs != pairs.shift()).sum() < 1.1 * pairs.nunique()
    once_a_prompt = prompts is not None and prompts.nunique() > 1 and not _repeats(prompts[known], pairs).any()
    return is_compound if not heading else bool(in_runs or once_a_prompt)


def _is_place_or_language(value: str) -> bool:
    """Short codes are left out, as initials would pass for them."""
    first = value.replace("/", ",").replace(";", ",").partition(",")[0].strip()
    return len(first) > 3 and is_language_or_country(first)


def _repeats(values: "pd.Series[str]", within: "pd.Series[str]") -> "pd.Series[bool]":
    return pd.DataFrame({"value": values, "within": within}).duplicated()


def _in_typical_l1(values: "pd.Series[str]", l1s: "pd.Series[str]") -> float:
    """Count the distinct values in the median text's L1, so that rare L1s have no say."""
    return float(values.groupby(l1s).transform("nunique").median())


def _keeps_to_one_l1(values: "pd.Series[str]", l1s: "pd.Series[str]") -> bool:
    agreeing = (l1s == l1s.groupby(values).transform("first"))[values.duplicated()]
    # Where one L1 has most of the texts, the rows of any value agree by chance.
    chance = (l1s.value_counts(normalize=True) ** 2).sum()
    return bool(1 - agreeing.mean() <= 0.25 * (1 - chance) and chance ** agreeing.sum() < 0.01)


def _is_numbering(values: "pd.Series[str]", l1s: "pd.Series[str]", fewest: int) -> bool:
    """Say whether each L1's values count up from the start, with few gaps, as in 1, 2, 3 or S01, S02, S04."""
    numbers = pd.to_numeric(values.str.extract(r"^\D*(\d{1,6})$")[0])
    if numbers.isna().mean() > 0.1 or _in_typical_l1(values, l1s) < fewest:
        return False
    by_l1 = numbers.groupby(l1s)
    return bool((by_l1.transform("max") <= 2 * by_l1.transform("nunique")).mean() > 0.5)
