"""No personal detail leaves work/."""

import re

import pytest
from corpus_layouts import table
from helpers import firstlang
from planted import essays

from firstlang.evaluation.names.redaction import redacted
from firstlang.patterns.documents import Documents

SECRETS = ["olwen", "brisk", "tarquel", "vondrik", "nimbrel", "uni-ex", "myblog", "555-01"]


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


def test_a_default_run_names_no_writer_and_no_address(tmp_path):
    rows = essays(0, writers=45, habit=0.9).drop(columns=["split", "fold"])
    rows.loc[rows["l1"] == "Alpha", "text"] += (
        " Ask Olwen Brisk at olwen.brisk@uni-ex.edu, www.myblog.org or 412-555-0199."
    )
    rows.loc[:3, "author"] = ["Tarquel Vondrik", "tarquel vondrik", "Nimbrel", "Tarquel Vondrik"]
    rows.loc[4, ["id", "text"]] = "Nimbrel's essay", ""
    table(tmp_path / "essays/essays.csv", rows.to_dict("records"))
    (tmp_path / "essays/Tarquel Vondrik.pdf").touch()
    settings = [
        "markers={examples: true}",
        "audit={mask: [Nimbrel]}",
        "systems={mine: {patterns: chars-6+n, learner: bayes}}",
    ]
    firstlang(tmp_path, "run", "--config", "corpus=essays", "cross_validation={folds: 3}", *settings)
    results = tmp_path / "results/essays"
    assert "Ask Xxx Xxx at Xxx" in (results / "tables/markers.csv").read_text()
    for path in results.rglob("*"):
        # left-out.csv is the key from ids to reasons, and a model holds only hashes.
        if path.is_file() and path.relative_to(results).parts[0] not in ("work", "left-out.csv", "models"):
            content = path.read_bytes().lower() if path.suffix not in (".png", ".pdf") else b""
            content = re.sub(rb"base64,[^\"]*", b"", content)
            assert not [secret for secret in SECRETS if secret.encode() in content], path
