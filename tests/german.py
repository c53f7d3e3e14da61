"""A small generated German corpus with its own tags, which are STTS and not Penn's."""

import numpy as np
import pandas as pd

# Each would do harm in a page, a plot, LaTeX, Markdown or a spreadsheet that did not keep it as text.
L1S = ["<script>alert(1)</script>", "=1+1", "a_b & 50% $x$ a/b 한국어"]
PROMPTS = ["@SUM(A1) | [x](y)", "\\input{x} #1", "Köln"]
ARTICLES = ["der/der/DET/ART/Definite=Def", "ein/ein/DET/ART/Definite=Ind"]
NOUNS = [f"{noun}/{noun}/NOUN/NN/_" for noun in ("Hund", "Lehrer", "Garten", "Zug", "Brief", "Tisch", "Bär", "Freund")]
VERBS = [f"{stem}t/{stem}en/VERB/VVFIN/_" for stem in ("such", "lieb", "kauf", "hör", "mal", "brauch")]
ADVERBS = [f"{adverb}/{adverb}/ADV/ADV/_" for adverb in ("gern", "oft", "doch")]


def sentence(random, l1):
    """Each L1 has a favourite adverb, and the second drops most of its articles."""
    subject, thing = (
        [random.choice(ARTICLES), random.choice(NOUNS)][l1 == 1 and random.random() < 0.6 :] for _ in "12"
    )
    adverb = ADVERBS[l1 if random.random() < 0.7 else random.integers(3)]
    return [word.split("/") for word in (*subject, random.choice(VERBS), adverb, *thing, "././PUNCT/$./_")]


def write(folder, name="german", seed=0, writers=45, l1s=L1S):
    random, rows, lines = np.random.default_rng(seed), [], []
    for number in range(2 * writers):
        writer, lines = number // 2, [*lines, f"# newdoc id = {number:03}"]
        sentences = [sentence(random, writer % 3) for _ in range(random.integers(2, 5))]
        for words in sentences:
            lines += [*("\t".join([str(n), *word, *"____"]) for n, word in enumerate(words, 1)), ""]
        text = " ".join(word[0] for words in sentences for word in words).replace(" .", ".")
        rows.append(
            (f"{number:03}", text, l1s[writer % 3], f"w{writer}", random.choice(PROMPTS), "AB"[writer % 2] + "1")
        )
    table = pd.DataFrame(rows, columns=["id", "text", "l1", "author", "prompt", "proficiency"])
    table.to_csv(folder / f"{name}.csv", index=False)
    (folder / f"{name}.conllu").write_text("\n".join(lines) + "\n")
    return table
