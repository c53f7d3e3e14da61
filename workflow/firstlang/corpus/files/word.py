"""The words of a Word file's body. Its headers, footers and comments are not the essay."""

from pathlib import Path

from firstlang.corpus import limits
from firstlang.corpus.files.archives import refuse_large_archive
from firstlang.corpus.files.context import Context
from firstlang.corpus.files.rows import damaged
from firstlang.errors import UserError

# A text box is stored twice, for newer and older programs.
PARAGRAPHS = ".//w:p[not(ancestor::w:txbxContent)]"
# A teacher's tracked changes are undone: what they inserted is skipped, and what they deleted is kept.
PIECES = """.//w:r[not(ancestor::w:ins or ancestor::w:moveTo or ancestor::w:txbxContent)]
    /*[self::w:t or self::w:delText or self::w:tab or self::w:br or self::w:cr or self::w:noBreakHyphen]"""
MARKS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}


def read_docx(path: Path | str, context: Context) -> str:
    import docx

    with context.opened(path) as file:
        try:
            refuse_large_archive(file, path, limits.MAX_XML_BYTES)
            body = docx.Document(file).element.body
        except UserError:
            raise
        except Exception as error:  # A damaged file fails in the ZIP, XML or python-docx layer, each in its own way.
            raise damaged(path, "a Word file", error) from None
    if body.xpath(".//w:ins | .//w:del"):
        context.note("Word files with tracked changes were read as they were before those.", [Path(path).name])
    return "\n".join(
        "".join(MARKS.get(piece.tag.partition("}")[2]) or piece.text or "" for piece in paragraph.xpath(PIECES))
        for paragraph in body.xpath(PARAGRAPHS)
    )
