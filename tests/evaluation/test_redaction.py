"""What is kept out of the features and lines that are shown."""

import pytest

from firstlang.evaluation.names.redaction import redacted
from firstlang.patterns.documents import Documents


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Write to olwen.brisk@uni-ex.edu soon.", "Write to Xxx soon."),
        ("See https://myblog.io/a?b=1 or www.myblog.de or myblog.com now", "See Xxx or Xxx or Xxx now"),
        ("Ring +1 412 555-0199 in 2019.", "Ring Xxx in 2019."),
        ("Thanks.\nTarquel", "Thanks.\nXxx"),
        ("i am nimbrel and i recieve it.Then we go", "i am Xxx and i recieve it.Then we go"),
    ],
)
def test_what_is_redacted(text, shown):
    assert redacted(Documents("en", [text]), [], ["Nimbrel_07"]).texts == [shown]
