"""The plain sentences that open the report."""

from typing import Any

from firstlang.report.table import p_value

Rows = list[dict[str, Any]]
LEVEL = 0.05


def best_system(scores: Rows, comparisons: Rows, evaluation: str, method: str) -> list[str]:
    own = [row for row in scores if row["evaluation"] == evaluation]
    best = max((row for row in own if row["system"] != "majority"), key=lambda row: row["accuracy"])
    majority = next(row for row in own if row["system"] == "majority")
    rivals = [row for row in comparisons if row["first"] == best["system"]]
    close = [row["second"] for row in rivals if row["p_holm"] > LEVEL]
    sentences = [
        f"The best system is {best['system']}. It names the first language of {best['accuracy']:.1%} of "
        f"{best['texts']:,} texts {method} (macro-F1 {best['macro_f1']:.1%}). "
        f"Always answering the commonest L1 gets {majority['accuracy']:.1%}.",
        f"With other writers like these, its accuracy would probably lie between {best['accuracy_low']:.1%} and "
        f"{best['accuracy_high']:.1%} (95% interval).",
    ]
    if close:
        sentences[1] += f" Its lead over {_listed(close)} could be chance."
    elif rivals:
        worst = p_value(max(row["p_holm"] for row in rivals))
        sentences[1] += f" Its lead over every other system is unlikely to be chance (largest corrected p: {worst})."
    return sentences


def best_pair(pairs: Rows) -> str:
    def either_right(pair: dict[str, Any]) -> float:
        right = pair["both_right"] + pair["only_first_right"] + pair["only_second_right"]
        return right / (right + pair["same_mistake"] + pair["different_mistakes"])

    best = max(pairs, key=either_right)
    return (
        f"The pair that covers most is {best['first']} and {best['second']}: "
        f"at least one of them is right on {either_right(best):.1%} of the texts."
    )


def audit_findings(audit: Rows) -> tuple[str, list[str]]:
    """Return a sentence on the audit as a whole, and each of its warnings."""
    systems = list(dict.fromkeys(row["system"] for row in audit if row["system"]))
    warnings = [
        f"{row['system']}: {row['finding']}" if row["system"] and len(systems) > 1 else row["finding"]
        for row in audit
        if row["status"] == "warning"
    ]
    unchecked = list(dict.fromkeys(row["check"] for row in audit if row["status"] == "not checked"))
    count = {0: "no warning", 1: "one warning"}.get(len(warnings), f"{len(warnings)} warnings")
    gaps = f" It could not check {_listed(unchecked)} on this corpus." if unchecked else ""
    return f"The audit of {_listed(systems)} raised {count}.{gaps}", warnings


def _listed(names: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))
