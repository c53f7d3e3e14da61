"""The figures that the two papers print, with shares in percent. They are shown only on the papers' corpora."""

CUNI_CAVEAT = (
    "Published figures are from Hladká, Holub and Kríž (2013). They used the Stanford tagger, which is a few points "
    "more accurate than our compact model; tagged=FILE brings in CoreNLP's tags. They seem to have selected features "
    "outside the folds, so their cross-validation figures may be slightly optimistic against ours."
)
MANGALORE_CAVEAT = "Published figures are from Nayel and Shashirekha (2017), whose folds and vote weights are unknown."

CUNI_2 = {
    "l": ["picture", "to see", "you be not"],
    "n": ["picture", "to see", "you are not"],
    "p": ["not", "<PRP>", "you <VBP>", "<JJ> to <VB>"],
    "s1": ["you not", "able see", "to see in", "to things in"],
    "s2": ["are see", "you see", "you are see", "you able see", "you to see"],
    "sp": ["not", "<PRP>", "you <V>", "<J> to <V>"],
}
CUNI_3 = {
    "l": (2_078_105, 156_722, 2_827),
    "n": (2_411_516, 163_939, 2_840),
    "p": (1_116_986, 161_681, 2_467),
    "s1": (4_794_702, 242_969, 1_877),
    "s2": (7_632_011, 382_881, 4_566),
    "sp": (781_018, 123_431, 933),
    "a": (181, 111, 111),
    "r": (48, 48, 48),
}
CUNI_4 = {  # cross-validation, its ±, DevTest
    "l+a": (72.97, 0.76, 71.09),
    "n+a": (72.45, 0.98, 63.00),
    "l+sp+a": (72.00, 0.72, 70.64),
    "l+sp": (71.09, 0.72, 71.45),
    "n+sp": (70.38, 0.69, 52.27),
    "l": (71.67, 0.57, 70.18),
    "n": (71.27, 0.84, 68.72),
    "l+p": (71.17, 2.41, 71.27),
    "n+s1": (69.90, 1.04, 66.72),
    "n+s2": (68.75, 1.50, 67.63),
    "n+s1+s2": (67.97, 0.96, 66.81),
}
CUNI_5 = {"vote": 72.5, "l+a": 71.6, "l+p": 71.6, "l+sp": 69.7, "l+sp+a": 71.1}
CUNI_6 = {"vote": 74.2, "l+a": 73.4, "l+p": 73.9, "l+sp": 73.1, "l+sp+a": 72.9}
CUNI_7 = {  # precision, recall, F
    "ARA": (67, 72, 69.6),
    "CHI": (71, 78, 74.3),
    "FRE": (74, 73, 73.7),
    "GER": (83, 83, 83.0),
    "HIN": (68, 75, 71.4),
    "ITA": (85, 83, 83.8),
    "JPN": (65, 70, 67.6),
    "KOR": (70, 64, 67.0),
    "SPA": (70, 66, 68.0),
    "TEL": (72, 68, 69.7),
    "TUR": (72, 65, 68.4),
}
CUNI_9 = {
    "2-3": (707, 161, 81, 81, 70),
    "2-4": (717, 215, 71, 50, 47),
    "2-5": (745, 242, 43, 37, 33),
    "3-4": (701, 183, 87, 66, 63),
    "3-5": (710, 181, 78, 72, 59),
    "4-5": (732, 250, 35, 50, 33),
}
# Tables 10 and 11, from the highest band down. The paper lists FRE twice for "low".
CUNI_BANDS = {
    "overall": ("", "GER ITA", "CHI FRE HIN", "TEL ARA TUR SPA JPN KOR"),
    "high": ("", "GER ITA", "CHI HIN FRE", "KOR TUR SPA TEL ARA JPN"),
    "medium": ("", "ITA GER FRE TEL", "CHI ARA SPA TUR", "JPN KOR HIN"),
    "low": ("GER", "ITA FRE JPN", "ARA", "KOR TEL HIN TUR SPA CHI FRE"),
    "P1": ("GER ITA", "FRE HIN ARA TEL", "CHI KOR TUR", "SPA JPN"),
    "P2": ("GER FRE ITA TEL", "ARA HIN JPN", "SPA KOR CHI", "TUR"),
    "P3": ("GER", "CHI KOR", "HIN ITA", "FRE JPN TUR ARA SPA TEL"),
    "P4": ("", "ITA", "CHI TUR HIN FRE", "TEL SPA GER JPN ARA KOR"),
    "P5": ("ITA", "TUR JPN GER", "FRE TEL KOR", "HIN CHI SPA ARA"),
    "P6": ("", "ITA CHI SPA", "KOR ARA JPN", "HIN FRE TEL GER TUR"),
    "P7": ("", "ITA CHI TUR", "SPA GER HIN FRE", "ARA JPN KOR TEL"),
    "P8": ("", "ARA", "GER TEL SPA ITA", "FRE HIN KOR JPN TUR CHI"),
}
CUNI_12 = {
    "tokens": (18, "JPN", 25.8, "SPA"),
    "punctuation": (1.5, "HIN, TEL", 2.1, "SPA"),
    "capitalised nouns": (0.1, "CHI", 0.3, "HIN"),
    "definite articles": (0.6, "KOR", 1.2, "ITA, SPA, TEL"),
    "indefinite articles": (0.3, "JPN, KOR", 0.7, "ITA, SPA"),
}

MANGALORE_1 = {"TA": 207, "HI": 211, "KA": 203, "MA": 200, "BE": 202, "TE": 210}
MANGALORE_SCORES = {  # precision, recall, F1
    "mangalore-svm": {
        "BE": (54.0, 84.9, 66.0),
        "HI": (60.0, 7.2, 12.8),
        "KA": (40.4, 54.1, 46.2),
        "MA": (42.7, 66.3, 51.9),
        "TA": (58.0, 58.0, 58.0),
        "TE": (32.5, 48.1, 38.8),
    },
    "mangalore-ensemble": {
        "BE": (56.5, 79.5, 66.1),
        "HI": (60.7, 6.8, 12.2),
        "KA": (38.4, 58.1, 46.2),
        "MA": (40.4, 70.7, 51.4),
        "TA": (58.0, 58.0, 58.0),
        "TE": (32.8, 49.4, 39.4),
    },
}
MANGALORE_ACCURACY = {"mangalore-svm": 47.6, "mangalore-ensemble": 47.3}
MANGALORE_4 = {
    "mangalore-svm": (88.09, 84.80, 90.32, 91.06, 89.43, 79.68, 86.18, 88.52, 90.98, 89.34),
    "mangalore-ensemble": (87.30, 84.80, 90.32, 91.06, 86.18, 80.49, 90.24, 89.34, 90.16, 91.80),
}
