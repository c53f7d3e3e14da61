# The measures that a query can express, by family. Of two that say nearly the same, a report prefers the earlier.
#
# A `query` is counted per 1,000 words, or as a share `of` one of the `wholes`. In place of a query, `where` gives a
# condition on that whole's tokens. Either may be given for each language; with no `other`, it exists only in those.

wholes:
  sentences: '<s> []'
  words: '[word=".*[\p{L}\p{N}].*"]'
  singular nouns: '[pos="NOUN" & Number="Sing" & relation!="compound(:.*)?|flat(:.*)?|fixed"]'
  nouns: '[pos="NOUN"]'
  finite clauses: '[(VerbForm="Fin" | has(relation="aux(:.*)?|cop" & VerbForm="Fin")) & relation!="aux(:.*)?|cop"]'
  finite verbs: '[VerbForm="Fin"]'
  subjects: '[relation="nsubj(:pass)?"]'
  objects: '[relation="obj"]'
  attributive adjectives: '[relation="amod" & pos="ADJ"]'
  determiners and adjectives: '[relation="det(:.*)?|amod" & head.pos="NOUN"]'
  adverbs of a verb: '[relation="advmod" & pos="ADV" & head.pos="VERB"]'
  adverbial clauses: '[relation="advcl" & has(relation="mark" & pos="SCONJ")]'
  relative clauses: '[relation="acl:relcl"]'

length:
  short-sentences:
    label: sentences of up to 8 words and marks
    query: '<s> []{2,8} </s>'
    of: sentences
  long-sentences:
    label: sentences of over 30 words and marks
    query: '<s> []{31}'
    of: sentences
  long-words:
    label: words of 8 letters or more
    where: 'word="[\p{L}\p{M}]{8,}"'
    of: words

word classes:
  articles:
    label: articles
    query: '[pos="DET" & PronType="Art"]'
  relative-pronouns:
    label: relative pronouns
    query: '[pos="PRON|DET" & PronType="Rel"]'
  modal-verbs:
    label: modal verbs
    query:
      en: '[pos="AUX" & lemma="can|could|may|might|must|shall|should|will|would"]'
      de: '[lemma="können|müssen|sollen|wollen|dürfen|mögen|möchten"]'
      it: '[lemma="potere|dovere|volere" & pos="AUX|VERB"]'
      es: '[lemma="poder|deber|querer" & pos="AUX|VERB"]'
      pt: '[lemma="poder|dever|querer" & pos="AUX|VERB"]'
      fr: '[lemma="pouvoir|devoir|vouloir" & pos="AUX|VERB"]'
      nl: '[lemma="kunnen|moeten|mogen|willen|zullen"]'
      cs: '[lemma="moci|muset|smět|chtít"]'
  first-person-singular:
    label: first-person singular pronouns
    query: '[pos="PRON" & Person="1" & Number="Sing"]'
  first-person-plural:
    label: first-person plural pronouns
    query: '[pos="PRON" & Person="1" & Number="Plur"]'
  second-person:
    label: second-person pronouns
    query: '[pos="PRON" & Person="2"]'
  third-person:
    label: third-person pronouns
    query: '[pos="PRON" & Person="3"]'
  content-words:
    label: content words
    where: 'pos="NOUN|PROPN|VERB|ADJ|ADV"'
    of: words

morphology:
  plural-nouns:
    label: plural nouns
    where: 'Number="Plur"'
    of: nouns
  past-tense:
    label: verbs in a past tense
    where: 'Tense="Past|Imp|Pqp"'
    of: finite verbs
  progressives:
    label: progressives
    query:
      en: '[lemma="be"] [pos="ADV|PART"]* [tag="VBG"]'
      it: '[lemma="stare"] [pos="ADV"]* [VerbForm="Ger"]'
      es: '[lemma="estar"] [pos="ADV"]* [VerbForm="Ger"]'
  perfects:
    label: perfects with “have”
    query:
      en: '[lemma="have"] [pos="ADV|PART"]* [tag="VBN"]'
      de: '[lemma="haben" & pos="AUX"] [pos!="PUNCT|CCONJ"]* [VerbForm="Part"]'
      it: '[lemma="avere"] [pos="ADV"]* [VerbForm="Part"]'
      es: '[lemma="haber"] [pos="ADV"]* [VerbForm="Part"]'
      fr: '[lemma="avoir"] [pos="ADV"]* [VerbForm="Part"]'
  contractions:
    label: contractions
    query:
      en: '[word=".*(n''t|''m|''re|''ve|''ll|''d)|(it|that|he|she|there|what|let)''s"]'
  possessive-s:
    label: possessives in ’s
    query:
      en: '[tag="POS"]'
  nominalisations:
    label: nouns with an abstract suffix
    query:
      en: '[word=".{3,}(tion|sion|ment|ness|ity|ance|ence)s?|.{3,}ities"]'
      de: '[word=".{3,}(ung|heit|keit|schaft|tion|ität)(en)?"]'
      it: '[word=".{3,}(zion[ei]|ment[oi]|ità|ezz[ae])"]'
      es: '[word=".{3,}(ción|ciones|mientos?|dad|dades)"]'

syntax:
  bare-singular-nouns:
    label: singular nouns with no determiner
    where: '!has(relation="det(:.*)?|nmod:poss|nummod")'
    of: singular nouns
  verbs-without-subject:
    label: clauses with no subject
    where: 'relation!="conj" & Mood!="Imp" & !has(relation="[nc]subj(:.*)?|expl(:.*)?")'
    of: finite clauses
  subject-verb-disagreement:
    label: subjects that disagree with their verb in number
    where:
      # The treebank copies a verb's number from its subject, so in English the Penn tags tell.
      en: >-
        !has(relation="conj") & (
        (tag="NN|NNP" | word="he|she|it") & head(tag="VBP" | has(relation="aux.*|cop" & tag="VBP"))
        | (tag="NNS" | word="i|we|you|they") & head(tag="VBZ" | has(relation="aux.*|cop" & tag="VBZ")))
      other: >-
        !has(relation="conj") & (
        Number="Sing" & head(VerbForm="Fin" & Number="Plur" | has(relation="aux.*|cop" & Number="Plur"))
        | Number="Plur" & head(VerbForm="Fin" & Number="Sing" | has(relation="aux.*|cop" & VerbForm="Fin" & Number="Sing")))
    of: subjects
  noun-phrase-disagreement:
    label: determiners and adjectives that disagree with their noun
    where:
      en: 'word="a|an|this|that|each|every|another" & head.Number="Plur" | word="these|those|many|several|few" & head.Number="Sing"'
      other: 'Number!=head.Number | Gender!=head.Gender | Case!=head.Case'
    of: determiners and adjectives
  relative-clauses:
    label: relative clauses
    query: '[relation="acl:relcl"]'
  relatives-without-pronoun:
    label: relative clauses with no relative word
    where: '!has(PronType="Rel|Int" | relation="mark" | has(PronType="Rel|Int"))'
    of: relative clauses
  subordinate-clauses:
    label: subordinate clauses
    where: 'relation="(advcl|ccomp|csubj|acl)(:.*)?"'
    of: finite clauses
  coordinated-clauses:
    label: coordinated clauses
    where: 'relation="conj" & has(relation="cc")'
    of: finite clauses
  fronted-adverbial-clauses:
    label: adverbial clauses before the main clause
    where: 'side="before"'
    of: adverbial clauses
  subordinate-fragments:
    label: subordinate clauses that stand as a sentence
    query: '[relation="root" & has(relation="mark" & pos="SCONJ")]'
    of: sentences
  verbless-sentences:
    label: sentences with no main verb
    query: '[relation="root" & pos!="VERB|AUX" & !has(relation="cop|aux.*")]'
    of: sentences
  comma-splices:
    label: clauses joined by a comma alone
    query: >-
      [relation="parataxis|conj" & side="after" & has(relation="nsubj.*") & has(word="," & side="before")
      & !has(relation="cc|mark") & head.relation="root"]
  passives:
    label: passives
    query: '[has(relation="aux:pass|nsubj:pass|expl:pass")]'
  subject-after-verb:
    label: subjects after their verb
    where: 'side="after"'
    of: subjects
  pronoun-subjects:
    label: pronouns as subjects
    where: 'pos="PRON"'
    of: subjects
  object-before-verb:
    label: objects before their verb
    where: 'side="before"'
    of: objects
  adjective-after-noun:
    label: adjectives after their noun
    where: 'side="after"'
    of: attributive adjectives
  adverb-before-verb:
    label: adverbs before their verb
    where: 'side="before"'
    of: adverbs of a verb
  adverb-between-verb-and-object:
    label: adverbs between a verb and its object
    query: '[pos="VERB" & has(relation="obj" & side="after")] [relation="advmod" & head.pos="VERB" & side="after"]'
  stacked-adjectives:
    label: adjectives in a row
    query: '[pos="ADJ"] [pos="ADJ"]'
  stranded-prepositions:
    label: prepositions after their noun, or with none
    query: '[pos="ADP" & (relation="case" & side="after" | relation="obl")]'
  sentence-initial-conjunctions:
    label: sentences that start with a coordinating conjunction
    query: '<s> [pos="CCONJ"]'
    of: sentences
  sentence-initial-adverbs:
    label: sentences that start with an adverb
    query: '<s> [pos="ADV"]'
    of: sentences
  sentence-initial-prepositions:
    label: sentences that start with a preposition
    query: '<s> [pos="ADP"]'
    of: sentences
  verb-not-second:
    label: pronoun subjects between a fronted adverb and the verb
    query:
      de: &verb-third '<s> [pos="ADV"] ","? [pos="PRON"] [VerbForm="Fin"]'
      nl: *verb-third
      sv: *verb-third
      da: *verb-third
      "no": *verb-third
  verb-not-last:
    label: subordinate clauses with the verb straight after the subject
    query:
      de: '"dass|daß|weil|wenn|ob|obwohl" [pos="PRON"] [VerbForm="Fin"] [pos!="PUNCT|CCONJ"]'

punctuation:
  commas: {label: commas, query: '"[,،，、]"'}
  full-stops: {label: full stops, query: '"[.。।۔]"'}
  question-marks: {label: question marks, query: '"[?؟？]+"'}
  exclamation-marks: {label: exclamation marks, query: '"[!！]+"'}
  semicolons: {label: semicolons, query: '"[;؛；]"'}
  colons: {label: colons, query: '"[:：]"'}
  dashes: {label: dashes, query: '"[-–—]+"'}
  brackets: {label: brackets, query: '"[(（\[]"'}
  quotation-marks: {label: quotation marks, query: '"[\"“”„«»「」]"'}
  ellipses: {label: ellipses, query: '"\.\.+|…"'}
  commas-before-that:
    label: commas before a word for “that”
    query:
      {en: '"," "that"', de: '"," "dass|daß"', it: '"," "che"', es: '"," "que"', fr: '"," "que"', cs: '"," "že"'}
  commas-before-and:
    label: commas before a word for “and”
    query: {en: '"," "and"', de: '"," "und"', it: '"," "e|ed"', es: '"," "y"', fr: '"," "et"', cs: '"," "a"'}
  commas-after-first-word:
    label: commas after a sentence's first word
    query: '<s> [] "[,،，]"'
    of: sentences
  lower-case-sentences:
    label: sentences that start in lower case
    query: '<s> "\p{Ll}.*"%C'
    of: sentences
  lower-case-i:
    label: uses of “i” for “I”
    query: {en: '"i|i''.*"%C'}
  digits:
    label: numbers in digits
    query: '"\d.*"'

spelling:
  misspellings: {label: misspellings, query: '[spelling=".+"]'}
  wrong-accents: {label: missing or wrong accents, query: '[spelling="accent"]'}
  undoubled-letters: {label: double letters written single, query: '[spelling="undoubled"]'}
  doubled-letters: {label: single letters written double, query: '[spelling="doubled"]'}
  missing-vowels: {label: missing vowels, query: '[spelling="missing vowel"]'}
  missing-consonants: {label: missing consonants, query: '[spelling="missing consonant"]'}
  extra-vowels: {label: extra vowels, query: '[spelling="extra vowel"]'}
  extra-consonants: {label: extra consonants, query: '[spelling="extra consonant"]'}
  wrong-vowels: {label: wrong vowels, query: '[spelling="wrong vowel"]'}
  wrong-consonants: {label: wrong consonants, query: '[spelling="wrong consonant"]'}
  swapped-letters: {label: swapped letters, query: '[spelling="swapped"]'}

corrections:
  missing-words: {label: places where a word is missing, query: '[missing=".+"]'}
  unnecessary-words: {label: unnecessary words, query: '[unnecessary=".+"]'}
  replaced-words: {label: words that had to be replaced, query: '[replaced=".+"]'}
