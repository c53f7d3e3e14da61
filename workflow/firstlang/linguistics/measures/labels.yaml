# Plain names for Universal Dependencies' tags. Each is a measure too, such as pos:DET or feature:Case=Dat.

pos:
  DET: determiners
  NOUN: nouns
  PROPN: proper nouns
  PRON: pronouns
  VERB: main verbs
  AUX: auxiliary verbs
  ADJ: adjectives
  ADV: adverbs
  ADP: prepositions and postpositions
  CCONJ: coordinating conjunctions
  SCONJ: subordinating conjunctions
  PART: particles
  NUM: numerals
  INTJ: interjections
  PUNCT: punctuation marks

feature:
  Definite=Def: definite forms
  Definite=Ind: indefinite forms
  Definite=Cons: nouns in the construct state
  Case=Nom: nominatives
  Case=Acc: accusatives
  Case=Dat: datives
  Case=Gen: genitives
  Case=Ins: instrumentals
  Case=Loc: locatives
  Case=Voc: vocatives
  Case=Abl: ablatives
  Case=Par: partitives
  Case=Erg: ergatives
  Gender=Masc: masculine forms
  Gender=Fem: feminine forms
  Gender=Neut: neuter forms
  Number=Sing: singular forms
  Number=Plur: plural forms
  Number=Dual: dual forms
  Person=1: first-person forms
  Person=2: second-person forms
  Person=3: third-person forms
  Tense=Pres: present-tense forms
  Tense=Past: past-tense forms
  Tense=Imp: imperfects
  Tense=Fut: future-tense forms
  Aspect=Imp: imperfective verbs
  Aspect=Perf: perfective verbs
  Mood=Ind: indicatives
  Mood=Imp: imperatives
  Mood=Sub: subjunctives
  Mood=Cnd: conditionals
  Mood=Jus: jussives
  Voice=Pass: passive verb forms
  VerbForm=Fin: finite verbs
  VerbForm=Inf: infinitives
  VerbForm=Part: participles
  VerbForm=Ger: gerunds
  VerbForm=Conv: converbs
  Degree=Cmp: comparatives
  Degree=Sup: superlatives
  Polarity=Neg: negations
  Polite=Form: polite forms
  Poss=Yes: possessives
  Reflex=Yes: reflexives
  PronType=Prs: personal pronouns
  PronType=Dem: demonstratives
  PronType=Int: question words
  PronType=Ind: indefinite pronouns and determiners
  PronType=Tot: words for “all” and “every”
  PronType=Neg: negative pronouns and determiners
  PronType=Rcp: reciprocals
  PronType=Emp: emphatic pronouns
  NumType=Ord: ordinals

relation:
  nsubj: subjects
  obj: direct objects
  iobj: indirect objects
  obl: noun phrases as adverbials
  csubj: clauses as subjects
  ccomp: complement clauses
  xcomp: complements with no subject of their own
  advcl: adverbial clauses
  acl: clauses that modify a noun
  advmod: adverbs as modifiers
  amod: attributive adjectives
  nmod: nouns and possessives that modify a noun
  nummod: numerals that modify a noun
  appos: appositions
  compound: parts of compounds
  cop: copulas
  aux: auxiliaries of a verb
  expl: dummy subjects and objects
  mark: words that open a clause
  conj: coordinated items
  parataxis: clauses set side by side
  fixed: words in fixed expressions
  discourse: discourse markers
  vocative: forms of address
  dislocated: dislocated phrases
