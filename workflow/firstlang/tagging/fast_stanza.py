"""Stanza's own networks, fed with arrays in place of its objects. No other module uses Stanza's internals.

The output is that of the public pipeline called on each text, which tests/tagging/test_tagger.py checks.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, groupby, pairwise
from pathlib import Path
from typing import Any
from unittest import mock

import numpy as np
import torch
from torch.nn.utils.rnn import pack_padded_sequence
from ufal.chu_liu_edmonds import chu_liu_edmonds

from firstlang.arrays import Array
from firstlang.tagging import pipeline
from firstlang.tagging.dense_lstm import densify
from firstlang.tagging.pipeline import Multiword, Sentence, Tags
from firstlang.tagging.tokens import Word

# isort: split
from stanza.models.common import utils
from stanza.models.common.vocab import ROOT_ID, VOCAB_PREFIX_SIZE, CompositeVocab
from stanza.models.tokenization import data
from stanza.models.tokenization.utils import update_pred_regex

# The tokenizer's labels for the last character of a token. Other characters have 0.
SENTENCE_END, MULTIWORD_END, MULTIWORD_SENTENCE_END = 2, 3, 4
TOKENIZER_FEATURES = ["space_before", "capitalized", "numeric", "end_of_para", "start_of_para"]
SPACES = re.compile(r"\s+")
# Stanza's pattern for email and web addresses takes quadratic time, so it gets only short stretches that hold a hint.
STRETCH = re.compile(r"\S{1,2000}")
ADDRESS_HINT = re.compile(r"@|://|www\.|\.(?:gov|org|edu|net|com|co)\.")
CHARACTERS_PER_BATCH = 16_000
WORDS_PER_BATCH = 4_000
ARCS_AT_ONCE = 128  # so that their products stay in the processor's cache


def load(folder: Path, language: str, processors: tuple[str, ...]) -> Any:
    """Load a pipeline without the optimizers that Stanza builds for training, whose imports are slow."""
    with mock.patch.object(utils, "dispatch_optimizer"):
        return pipeline.load(folder, language, processors)


def lemmas_need_context(nlp: Any) -> bool:
    return "lemma" in nlp.processors and nlp.processors["lemma"].trainer.has_contextual_lemmatizers()


def batches(lengths: Array, size: int) -> Iterator[Array]:
    """Yield the indices of sequences of like length, longest first, in batches of about `size` elements."""
    order = np.argsort(-lengths, kind="stable")
    while len(order):
        batch, order = np.split(order, [max(1, size // lengths[order[0]])])
        yield batch


def padded_places(starts: Array, lengths: Array, width: int) -> Array:
    """Return a row for each sequence with the places of its elements, then -1 up to `width`."""
    steps = np.arange(width)
    return np.where(steps < lengths[:, None], starts[:, None] + steps, -1)


def code_points(text: str) -> Array:
    return np.frombuffer(text.encode("utf-32-le"), np.uint32)


@dataclass
class Paragraph:
    text: str
    owner: int  # The index of the text that it is from.
    start: int = 0  # Its place among all the paragraphs' characters.
    done: int = 0  # How many of its characters have their labels.

    @property
    def left(self) -> int:
        return len(self.text) - self.done


class FastTokenizer:
    """Does the work of `pipeline.tokenize`, on the paragraphs of many texts at once."""

    def __init__(self, nlp: Any) -> None:
        processor = nlp.processors["tokenize"]
        self.model, self.vocab, self.device = processor.trainer.model.eval(), processor.vocab, nlp.device
        self.window = max(1000, processor.config["max_seqlen"])
        self.stanza_batch = processor.trainer.args["batch_size"]
        densify(self.model)

    @staticmethod
    def covers(nlp: Any) -> bool:
        """Tokenizers with a dictionary, a character language model or rules for one language are not covered."""
        trainer = nlp.processors["tokenize"].trainer
        extras = [trainer.args.get(name) for name in ("use_dictionary", "skip_newline", "charlm_forward_file")]
        special_language = trainer.vocab.lang_replaces_spaces or trainer.args["shorthand"] == "la_ittb"
        return trainer.args["feat_funcs"] == TOKENIZER_FEATURES and not any(extras) and not special_language

    def __call__(self, texts: Sequence[str]) -> list[list[Sentence]]:
        paragraphs = [
            Paragraph(SPACES.sub(" ", part.rstrip()), owner)
            for owner, text in enumerate(texts)
            for part in data.NEWLINE_WHITESPACE_RE.split(text)
            if part.strip()
        ]
        for before, paragraph in pairwise(paragraphs):
            paragraph.start = before.start + len(before.text)
        labels = self.label(paragraphs)
        sentences: list[list[Sentence]] = [[] for _ in texts]
        for paragraph in paragraphs:
            own_labels = labels[paragraph.start : paragraph.start + len(paragraph.text)]
            sentences[paragraph.owner] += self.decode(paragraph.text, own_labels)
        return sentences

    def encode(self, paragraphs: list[Paragraph]) -> tuple[Array, Array]:
        """Return each character's number and features, with one more row, of zeros, for padding."""
        alphabet, letters = np.unique(code_points("".join(p.text for p in paragraphs)), return_inverse=True)
        characters = [chr(point) for point in alphabet]
        units = np.append(np.array(self.vocab.map(characters), np.int64)[letters], 0)
        features = np.zeros((len(units), len(TOKENIZER_FEATURES)), np.float32)
        for column, name in enumerate(TOKENIZER_FEATURES[:3]):
            features[:-1, column] = np.array([data.PER_CHAR_FEAT_FUNCS[name](c) for c in characters])[letters]
        features[[p.start + len(p.text) - 1 for p in paragraphs], 3] = 1
        features[[p.start for p in paragraphs], 4] = 1
        return units, features

    def label(self, paragraphs: list[Paragraph]) -> Array:
        """Label every character. A long paragraph is read in windows, each starting after a sentence's end."""
        units, features = self.encode(paragraphs)
        labels = np.zeros(len(units), np.int8)
        windows = [(paragraph, min(paragraph.left + 1, self.window)) for paragraph in paragraphs]
        groups = self.padding_groups(paragraphs)
        while windows:
            widths = np.array([width for _, width in windows])
            starts, lengths = np.array([(p.start + p.done, p.left) for p, _ in windows]).T
            for batch in batches(widths, CHARACTERS_PER_BATCH):
                places = padded_places(starts[batch], lengths[batch], widths[batch[0]])
                inputs = [torch.from_numpy(values[places]).to(self.device) for values in (units, features)]
                labels[places] = self.model(*inputs, widths[batch].tolist()).cpu().numpy().argmax(2)
            for paragraph, _ in windows:
                self.advance(paragraph, labels)
            groups = [unfinished for group in groups if (unfinished := [p for p in group if p.left])]
            windows = [(p, min(max(q.left for q in group), self.window)) for group in groups for p in group]
        return labels

    def padding_groups(self, paragraphs: list[Paragraph]) -> list[list[Paragraph]]:
        """Group paragraphs as Stanza batches one text's: it pads later windows to the widest, and reads the padding."""
        texts = [sorted(own, key=lambda p: -len(p.text)) for _, own in groupby(paragraphs, lambda p: p.owner)]
        return [own[n : n + self.stanza_batch] for own in texts for n in range(0, len(own), self.stanza_batch)]

    def advance(self, paragraph: Paragraph, labels: Array) -> None:
        """Accept the labels of the window just read, up to its last sentence's end."""
        if paragraph.left <= self.window:
            paragraph.done += paragraph.left
            return
        window = labels[paragraph.start + paragraph.done :][: self.window]
        ends = np.flatnonzero((window == SENTENCE_END) | (window == MULTIWORD_SENTENCE_END))
        paragraph.done += int(ends[-1]) + 1 if len(ends) else self.window

    @staticmethod
    def decode(text: str, labels: Array) -> list[Sentence]:
        """Cut a paragraph at its labels, keeping addresses whole."""
        labels[-1] = MULTIWORD_SENTENCE_END if labels[-1] >= MULTIWORD_END else SENTENCE_END
        for stretch in STRETCH.finditer(text) if ADDRESS_HINT.search(text) else ():
            if ADDRESS_HINT.search(stretch[0]):
                update_pred_regex(stretch[0], labels[stretch.start() : stretch.end()])
        ends = np.flatnonzero(labels)
        sentences: list[Sentence] = [[]]
        for (start, end), label in zip(pairwise([0, *(ends + 1).tolist()]), labels[ends].tolist(), strict=True):
            if token := text[start:end].lstrip():
                sentences[-1].append(Multiword(token) if label >= MULTIWORD_END else token)
                if label in (SENTENCE_END, MULTIWORD_SENTENCE_END):
                    sentences.append([])
        return [sentence for sentence in sentences if sentence]


class FastTagger:
    """Does the work of `pipeline.tag`, reading the letters of each distinct word once."""

    def __init__(self, nlp: Any) -> None:
        processor = nlp.processors["pos"]
        self.model, self.vocab, self.device = processor.trainer.model.eval(), processor.vocab, nlp.device
        self.pretrain = processor.pretrain if self.model.args["pretrain"] else None
        densify(self.model)
        # The network would read a word's letters each time it met the word. It is handed the result instead.
        self.read_letters = self.model.charmodel
        del self.model.charmodel
        self.model.charmodel = lambda spellings, _mask, _order, lengths, _sizes: pack_padded_sequence(
            spellings, lengths, batch_first=True
        )

    @staticmethod
    def covers(nlp: Any) -> bool:
        """Character language models, which read the whole sentence, are not covered."""
        return hasattr(nlp.processors["pos"].trainer.model, "charmodel")

    def __call__(self, sentences: Sequence[Sentence]) -> Tags:
        numbers: dict[str, int] = {}
        words = np.array([numbers.setdefault(form, len(numbers)) for form in chain.from_iterable(sentences)])
        inputs = self.encode([form for (form,) in utils.simplify_punct([[[form] for form in numbers]])[0]])
        lengths = np.array([len(sentence) for sentence in sentences])
        starts = lengths.cumsum() - lengths
        columns = np.empty((len(Tags._fields), len(words)), object)
        for batch in batches(lengths, WORDS_PER_BATCH):
            places = padded_places(starts[batch], lengths[batch], lengths[batch[0]])
            known, spellings, pretrained = (values[words[places]] for values in inputs)
            _, found = self.model(known, None, spellings, None, None, pretrained, None, lengths[batch], None, None)
            real = places >= 0
            for column, name in zip(columns, Tags._fields, strict=True):
                column[places[real]] = self.tag_names(name, found[self.model.tag_index[name]].cpu().numpy()[real])
        return Tags(*columns.tolist())

    def encode(self, forms: list[str]) -> list[Any]:
        """Return each form's number in the vocabulary, what its letters say, and its number among the word vectors."""
        known = self.vocab["word"].map(forms)
        pretrained = self.pretrain.vocab.map([form.lower() for form in forms]) if self.pretrain is not None else known
        return [values.to(self.device) for values in (torch.tensor(known), self.spell(forms), torch.tensor(pretrained))]

    def spell(self, forms: list[str]) -> Any:
        letters = np.array(self.vocab["char"].map("".join(forms)))
        lengths = np.array([len(form) for form in forms])
        starts = lengths.cumsum() - lengths
        order, spellings = list(batches(lengths, CHARACTERS_PER_BATCH)), []
        for batch in order:
            rows = torch.from_numpy(letters[padded_places(starts[batch], lengths[batch], lengths[batch[0]])])
            # Each word is passed as a sentence of its own would be, but in one piece.
            read = self.read_letters(rows.to(self.device), None, range(len(batch)), [len(batch)], lengths[batch])
            spellings.append(read.data)
        return torch.cat(spellings)[np.concatenate(order).argsort()]

    def tag_names(self, column: str, numbers: Array) -> Array:
        """Name each word's tag. A tag made of parts, as FEATS is, has a row of numbers."""
        distinct, places = np.unique(numbers, axis=0 if numbers.ndim > 1 else None, return_inverse=True)
        names = self.vocab[column].unmap(distinct.tolist())
        return np.array(["" if name == "_" else name for name in names], object)[places.ravel()]


class FastParser:
    """Does the work of `pipeline.parse`. It scores relations only for the arcs that are chosen."""

    def __init__(self, nlp: Any) -> None:
        processor = nlp.processors["depparse"]
        self.model, self.vocab, self.device = processor.trainer.model.eval(), processor.vocab, nlp.device
        densify(self.model)

    @staticmethod
    def covers(nlp: Any) -> bool:
        """Only a biaffine parser that reads words, lemmas and plain tags is covered."""
        processor = nlp.processors["depparse"]
        model, is_plain = processor.trainer.model, not isinstance(processor.vocab["xpos"], CompositeVocab)
        extras = ("char", "pretrain", "use_ufeats", "linearization", "distance", "reversed")
        return is_plain and hasattr(model, "unlabeled") and not any(map(model.args.get, extras))

    def __call__(self, sentences: Sequence[Sequence[Word]]) -> tuple[Array, Array]:
        numbers: dict[Word, int] = {}
        words = np.array([numbers.setdefault(word, len(numbers)) for word in chain.from_iterable(sentences)])
        forms, lemmas, upos, xpos, _ = zip(*numbers, strict=True)
        simple = [form for (form,) in utils.simplify_punct([[[form] for form in forms]])[0]]
        columns = {"word": simple, "lemma": lemmas, "upos": upos, "xpos": xpos}
        codes = np.array([self.vocab[name].map(list(values)) for name, values in columns.items()])[:, words]
        lengths = np.array([len(sentence) for sentence in sentences])
        starts, heads, relations = lengths.cumsum() - lengths, np.empty_like(words), np.empty_like(words)
        for batch in batches(lengths, WORDS_PER_BATCH):
            places = padded_places(starts[batch], lengths[batch], lengths[batch[0]])
            inputs = torch.from_numpy(np.insert(codes[:, places], 0, ROOT_ID, axis=2)).to(self.device)
            heads[places[places >= 0]], relations[places[places >= 0]] = self.parse(inputs, lengths[batch])
        names = self.vocab["deprel"].unmap(range(VOCAB_PREFIX_SIZE, len(self.vocab["deprel"])))
        return heads, np.array(names, object)[relations]

    def parse(self, inputs: Any, lengths: Array) -> tuple[Array, Array]:
        """`inputs` is (4, sentences, 1 + words), with the root first. The results have no padding."""
        (word, lemma, upos, xpos), model, unused = inputs, self.model, (None,) * 3
        states = model.embed(word, *unused, upos, xpos, None, None, lemma, *unused, lengths + 1, None, None)
        arcs = model.unlabeled(states, states).squeeze(3).cpu().numpy()  # (sentences, dependents, heads)
        heads = _best_trees(arcs, lengths)
        sentence, dependent = np.nonzero(np.arange(heads.shape[1] - 1) < lengths[:, None])
        head, scorer = heads[sentence, dependent + 1], model.deprel
        # The score of relation r is [d, 1] W[:, :, r] [h, 1]ᵀ + b[r].
        sides = (scorer.W1(states[sentence, dependent + 1]), scorer.W2(states[sentence, head]))
        d, h = (torch.nn.functional.pad(scorer.hidden_func(side), (0, 1), value=1.0) for side in sides)
        weights, bias = scorer.scorer.W_bilin.weight, scorer.scorer.W_bilin.bias
        pieces = zip(d.split(ARCS_AT_ONCE), h.split(ARCS_AT_ONCE), strict=True)
        scores = [(h[:, None] @ (d @ weights.flatten(1)).unflatten(1, weights.shape[1:]))[:, 0] for d, h in pieces]
        return head, (torch.cat(scores) + bias).argmax(1).cpu().numpy()


def _best_trees(arcs: Array, lengths: Array) -> Array:
    """Return each place's head in the best tree. A root costs more than any tree can gain, so there is only one."""
    heads, arcs = np.zeros(arcs.shape[:2], int), arcs.astype(float)
    arcs[:, :, 0] -= np.ptp(arcs) * arcs.shape[1]
    for row, size in enumerate((lengths + 1).tolist()):
        heads[row, :size] = chu_liu_edmonds(np.ascontiguousarray(arcs[row, :size, :size]))[0]
    return heads
