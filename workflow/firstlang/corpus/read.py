"""Read a corpus to train on: from its source's rows to the checked table."""

from hashlib import sha256
from pathlib import Path

import pandas as pd

from firstlang.corpus import paths
from firstlang.corpus.columns import describe_columns, find_column, find_columns, matching_columns, no_column
from firstlang.corpus.corpus import Corpus
from firstlang.corpus.files.context import Context
from firstlang.corpus.files.decoding import normalise
from firstlang.corpus.files.rows import Chunks
from firstlang.corpus.formats.essay_files import PLAIN, TEXT_ID
from firstlang.corpus.formats.registry import opened_corpus
from firstlang.corpus.formats.source import SOURCE_FILE, Source
from firstlang.corpus.formats.table import LISTED_FILE
from firstlang.corpus.info import COLUMNS, CONLLU, CORRECTED, CorpusInfo
from firstlang.corpus.labels import refuse_labels_in_texts
from firstlang.corpus.limits import refuse_large_corpus
from firstlang.corpus.name_pattern import fields_from
from firstlang.corpus.names import heading_key, printable
from firstlang.corpus.papers import paper_of
from firstlang.corpus.study import apply_study, refuse_unusable
from firstlang.corpus.texts import context_for, texts_of
from firstlang.corpus.tidying import note_oddities, tidied
from firstlang.corpus.writers import refuse_hidden_writers
from firstlang.errors import UserError
from firstlang.settings import CorpusSettings


def read_corpus(path: Path, settings: CorpusSettings, context: Context | None = None) -> Corpus:
    path, context = Path(path), context or context_for(settings, labelled=True)
    if path.is_file():
        refuse_large_corpus(path, size=path.stat().st_size)
    with opened_corpus(path, context) as source:
        rows = _whole(source.chunks, path)
        names = _names(rows, source, settings)
        reasons = _add_fields_from_names(rows, names, source, settings, path)
        found = find_columns(list(rows.columns), source.columns, settings, path)
        if "l1" not in found:
            _refuse_unlabelled(rows, names, source, path)
        if "." in found.get("author", "") and not settings.author_column and rows[found["author"]].nunique() == 1:
            del found["author"]  # a header's one author is the corpus's maker
        texts = _whole(texts_of(rows, found, source.folder, path, context), path)
    table = pd.DataFrame({role: rows[found[role]] if role in found else "" for role in COLUMNS}, rows.index, dtype=str)
    table = tidied(table.assign(id=texts["id"], text=texts["text"]), path, context)
    rows = rows.assign(**texts.drop(columns=["id", "text"]), **{found.get("text", "text"): table["text"]})
    if source.leave_out:
        reasons = reasons.where(reasons != "", source.leave_out(rows, settings.study))
    kept, left_out = apply_study(table, rows, reasons, settings.study, settings.seed, path, context)
    others = _with_corrections(_other_columns(rows.loc[kept.index], found), settings, path)
    if len(kept) and not settings.author_column and (kept["author"] == "").all():
        unused = others.drop(columns=[SOURCE_FILE, CONLLU, CORRECTED], errors="ignore")
        refuse_hidden_writers(kept, unused, [] if source.published else names, path)
    refuse_unusable(kept, left_out, path, context)
    if settings.reading.check_labels:
        refuse_labels_in_texts(kept, path)
    note_oddities(kept, context)
    is_whole = not (source.synthetic or settings.study.groups) and left_out.empty
    used = {role: heading for role, heading in found.items() if role == "file" or (table[role] != "").any()}
    info = CorpusInfo(
        format=source.format,
        path=printable(str(path)),
        language=settings.language,
        fingerprint=_fingerprint(kept),
        synthetic=source.synthetic,
        pretokenized=source.pretokenized,
        has_authors=bool((kept["author"] != "").any()),
        has_ids="id" in used,
        has_tags=CONLLU in others and bool((others[CONLLU] != "")[kept["text"] != ""].all()),
        paper=paper_of(source.format, kept) if is_whole else None,
        columns=describe_columns(used, settings, from_table=source.format.startswith(("table", "PELIC"))),
        notes=list(context.notes.values()),
    )
    return Corpus(kept.reset_index(drop=True), left_out, info, others.reset_index(drop=True))


def _whole(chunks: Chunks, path: Path) -> pd.DataFrame:
    gathered, count, size = [], 0, 0
    for chunk in chunks:
        gathered.append(chunk)
        count, size = count + len(chunk), size + sum(chunk[name].str.len().sum() for name in chunk)
        refuse_large_corpus(path, count, size)
    if not count:
        raise UserError(f"{path} has a header, but no texts. Put one text on each row below it.")
    return pd.concat(gathered, ignore_index=True).fillna("")


def _names(rows: pd.DataFrame, source: Source, settings: CorpusSettings) -> "list[pd.Series[str]]":
    """Return the ways in which the texts are named: by their files, and by their ids."""
    wanted = (
        settings.reading.file_column or source.columns.get("file", "file"),
        SOURCE_FILE,
        settings.reading.id_column or source.columns.get("id", "id"),
    )
    columns = [rows[heading] for name in wanted for heading in matching_columns(name, rows.columns, nested=False)[:1]]
    return [names for place, names in enumerate(columns) if not any(map(names.equals, columns[:place]))]


def _add_fields_from_names(
    rows: pd.DataFrame, names: "list[pd.Series[str]]", source: Source, settings: CorpusSettings, path: Path
) -> "pd.Series[str]":
    """Add what reading.name_pattern and the folders say. Return the reason to leave each text out, or ""."""
    reasons = pd.Series("", rows.index, dtype=str)
    if pattern := settings.reading.name_pattern:
        fields = max((fields_from(pattern, own) for own in names), key=lambda own: own.count().sum(), default=None)
        if fields is None or not fields.count().sum():
            example = f"such as '{names[0].iloc[0]}'" if names else "as the table has no column file or id"
            raise UserError(f"{path}: no name fits reading.name_pattern ('{pattern}'), {example}. Mend the pattern.")
        reasons[fields.isna().any(axis="columns")] = "a name that does not fit reading.name_pattern"
        for field in fields.columns:
            rows[next(iter(matching_columns(field, rows.columns, nested=False)), field)] = fields[field].fillna("")
            source.columns.pop(heading_key(field), None)
    if source.published or not names or names[0].name == TEXT_ID or not names[0].str.contains(r"[/\\]").any():
        return reasons
    folders, splits = paths.folder_fields(names[0])
    has_l1 = settings.l1_column or matching_columns("l1", rows.columns)
    # Files with fields of their own are sorted by exam or by year as often as by L1.
    is_bare = source.format in (PLAIN, "M2")
    if not has_l1 and len(folders.columns) and (is_bare or paths.are_languages(folders[0])):
        paths.refuse_folders_that_are_not_l1s(folders, path)
        rows["l1"] = folders[0]
        reasons[(rows["l1"] == "") & (splits == "") & (reasons == "")] = "not in an L1's folder"
    if SOURCE_FILE in rows and "split" not in map(heading_key, rows.columns):
        rows["split"] = splits
    if len(folders.columns) > (0 if has_l1 else 1) and "folder" not in map(heading_key, rows.columns):
        rows["folder"] = ["/".join(filter(None, own)) for own in folders.itertuples(index=False)]
    return reasons


def _refuse_unlabelled(rows: pd.DataFrame, names: "list[pd.Series[str]]", source: Source, path: Path) -> None:
    for own in names:
        paths.refuse_l1_in_names(own, path)
    if source.format in (PLAIN, "M2"):
        raise UserError(
            f"{path} does not say which L1 each text has. Give a folder with a sub-folder for each L1, or a table "
            "with the columns text and l1."
        )
    raise no_column(path, "l1", "l1", rows.columns.drop([TEXT_ID, SOURCE_FILE, CONLLU], errors="ignore"))


def _other_columns(rows: pd.DataFrame, found: dict[str, str]) -> pd.DataFrame:
    """Return the columns that play no role. One that has the name of ours is called source_NAME."""
    playing = [heading for role, heading in found.items() if role != "file" and heading != SOURCE_FILE]
    others = rows.drop(columns=[*playing, TEXT_ID, LISTED_FILE], errors="ignore")
    if "text" in others and others["text"].equals(rows[found.get("text", "text")]):
        del others["text"]
    return others.rename(columns=lambda name: f"source_{name}" if name in (*COLUMNS, "group") else name)


def _with_corrections(others: pd.DataFrame, settings: CorpusSettings, path: Path) -> pd.DataFrame:
    """Call the corrected texts CORRECTED. Unless the user names it, a column of marks such as "yes" is not they."""
    chosen = settings.reading.corrected_column
    heading = find_column(chosen or CORRECTED, others.columns, path, nested=bool(chosen))
    if chosen and not heading:
        raise no_column(path, chosen, CORRECTED, others.columns)
    if heading is None:
        return others
    if not chosen and not others[heading].str.contains(r"\S\s+\S|\S{20}").any():
        return others.rename(columns={CORRECTED: f"source_{CORRECTED}"})
    return others.assign(**{CORRECTED: others[heading].map(normalise)})


def _fingerprint(table: pd.DataFrame) -> str:
    digest = sha256()
    for column in COLUMNS:
        for start in range(0, len(table), 1000):
            digest.update("\0".join([*table[column].iloc[start : start + 1000].tolist(), ""]).encode())
    return digest.hexdigest()
