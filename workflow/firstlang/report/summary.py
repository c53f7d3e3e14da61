"""The plain sentences that answer a study's three questions."""

from typing import NamedTuple

from firstlang.corpus.names import listed
from firstlang.evaluation.audit.findings import NO_SIGN, WARNING
from firstlang.report import audit
from firstlang.report.profiles import Profile
from firstlang.report.study import Row, Study, described

LEVEL = 0.05
MOST_L1S = 3  # that the first screen has room for


class Answer(NamedTuple):
    verdict: str
    sentences: list[str]
    points: tuple[str, ...] = ()


def _scores(study: Study, system: str) -> tuple[Row, float]:
    found, guessing = study.score(system, "cv"), study.score("majority", "cv")
    assert found and guessing
    return found, guessing["accuracy"]


def detection(study: Study) -> Answer:
    found, guessing = _scores(study, study.best)
    writers = "by writers it had not seen" if study.info.has_authors else "that it had not seen"
    if study.rows("audit", check="shared-authors", status=WARNING):
        writers = "that it had not seen"
    sentences = [
        f"The best system names the right one of {len(study.rows('by-l1', system=study.best))} L1s for "
        f"{found['accuracy']:.1%} of {found['texts']:,} texts {writers} (95% interval {found['accuracy_low']:.1%} to "
        f"{found['accuracy_high']:.1%}). Always guessing the commonest L1 gets {guessing:.1%}."
    ]
    if test := study.score(study.best, "test"):
        sentences.append(f"On the {test['texts']:,} texts of the test split it gets {test['accuracy']:.1%}.")
    for row in study.rows("by-writer", system=study.best):
        sentences.append(f"With each writer's texts together, it is right for {row['accuracy']:.1%} of the writers.")
    if found["accuracy_low"] <= guessing:
        return Answer("Not clearly.", sentences)
    return Answer("Yes." if found["accuracy"] >= 0.5 else "Yes, but for under half of the texts.", sentences)


def language_or_not(study: Study) -> Answer:
    rows = [row for row in study.rows("audit") if row["system"] in (study.audited, "")]
    by_check = {row["check"]: row for row in rows}
    found, guessing = _scores(study, study.audited)
    doubts, gaps = audit.subjects(rows, WARNING), audit.unchecked(rows)
    harder = {"unseen-prompts": "on prompts that it never saw", "masked": "with names and places hidden"}
    left = {words: by_check[check] for check, words in harder.items() if by_check[check]["accuracy"] is not None}
    subject = "The system" if study.audited == study.best else f"The audited system, {study.audited},"
    scores = listed(f"{row['accuracy']:.1%} {words}" for words, row in left.items())
    sentences = [f"{subject} gets {scores}, against {found['accuracy']:.1%} otherwise."]
    if doubts:
        sentences.append(f"Part of its score may come from {listed(doubts)}.")
    elif clear := [name for name in audit.subjects(rows, NO_SIGN) if name in ("topic", "names", "level", "length")]:
        sentences.append(f"No check points to {listed(clear).replace(' and ', ' or ')}.")
    if gaps:
        sentences.append(f"The corpus does not allow a check for {listed(gaps).replace(' and ', ' or ')}.")
    if found["accuracy_low"] <= guessing:
        return Answer("There is no clear score to explain.", sentences)
    if "a leak" in doubts or any(row["accuracy_low"] <= guessing for row in left.values()):
        return Answer("It may well not be language." if doubts else "There are too few texts to tell.", sentences)
    if doubts:
        # Of the lead over guessing, how much is left under the hardest check.
        kept = (min(row["accuracy"] for row in left.values()) - guessing) / (found["accuracy"] - guessing)
        is_mostly = kept > 2 / 3 and not gaps and set(doubts) <= {"topic", "names", "copied texts"}
        return Answer("Mostly language, but not only." if is_mostly else "Not only language.", sentences)
    return Answer("Language, as far as could be checked." if gaps else "It looks like language.", sentences)


def differences(profiles: list[Profile]) -> Answer:
    having = sorted((own for own in profiles if own.firm), key=lambda own: -abs(own.firm[0].size))
    if not having:
        doubtful = sum(len(own.doubtful) for own in profiles)
        leads = f" {doubtful} weaker leads are listed, to be tested on other texts." if doubtful else ""
        return Answer(
            "No difference is firm.", [f"No measure passes once prompt, level and length are allowed for.{leads}"]
        )
    count = sum(len(own.firm) for own in having)
    where = f"all {len(having)} L1s" if len(having) == len(profiles) else f"{len(having)} of the {len(profiles)} L1s"
    shown: dict[str, str] = {}  # one L1's excess is often another's lack, and need not be told twice
    for own in having[:MOST_L1S]:
        habit = next((habit for habit in own.firm if habit.label not in shown), own.firm[0])
        shown.setdefault(habit.label, f"{own.name}: {habit.phrase}")
    return Answer(
        f"{count} firm difference{'s' * (count > 1)}, over {where}.",
        ["Some of the largest, each against the other L1s:"],
        tuple(shown.values()),
    )


def ranking(study: Study) -> str:
    """Say which system is best, and whether that could be chance."""
    pairs = [row for row in study.rows("comparisons") if study.best in (row["first"], row["second"])]
    where = "On the test split" if pairs and pairs[0]["evaluation"] == "test" else "There"
    close = [row["second" if row["first"] == study.best else "first"] for row in pairs if row["p_holm"] > LEVEL]
    better = [row["first"] for row in pairs if row["second"] == study.best and row["p_holm"] <= LEVEL]
    found = f"The best system in cross-validation is {study.best}, {described(study.best)}."
    if better:
        return f"{found} {where}, it is beaten by {listed(better)}."
    if close:
        return f"{found} {where}, its difference from {listed(close)} could be chance."
    return f"{found} {where}, its lead over every other system is unlikely to be chance."


def best_pair(pairs: list[Row]) -> str:
    def either_right(pair: Row) -> float:
        right = pair["both_right"] + pair["only_first_right"] + pair["only_second_right"]
        return right / (right + pair["same_mistake"] + pair["different_mistakes"])

    best = max(pairs, key=either_right)
    return (
        f"The pair that covers most is {best['first']} and {best['second']}: "
        f"at least one of them is right on {either_right(best):.1%} of the texts."
    )
