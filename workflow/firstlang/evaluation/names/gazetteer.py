"""What is known of names before any corpus is read: from Unicode's CLDR, GeoNames, Faker and a dictionary."""

import gzip
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import regex
from babel import Locale, localedata
from babel.languages import get_territory_language_info

from firstlang.linguistics.dictionary import lemma

WORD = regex.compile(r"[\p{L}\p{M}\p{N}]+")
CONTINENTS = ("002", "019", "142", "150")  # CLDR's codes for Africa, the Americas, Asia and Europe
NOT_NAMES = ("ZZ", "und", "mul", "zxx")  # such as "Unknown Region"
LARGE = 1_000_000  # people, for a country, language or city that learners anywhere might name
LISTS = Path(__file__).parent / "lists"  # written by scripts/make_name_lists.py
SHORTEST_STEM = 4

# What turns the stem of a country or a language into its people or their adjective: Brazil-ian, Pol-in, ital-iana.
ENDINGS = {
    "en": "s an ans ian ians ese ish vian vians",
    "de": "s er ers ern in innen erin erinnen e en isch ische ischen ischer isches ischem"
    " aner anern anerin anisch ianer ianern ianerin ianisch ese esen esin esisch",
    "it": "ano ana ani ane iano iana iani iane ese esi ino ina ini ine eno ena eni ene",
    "es": "ano ana anos anas iano iana ianos ianas és esa eses esas ense enses eño eña eños eñas ino ina eno ena",
    "pt": "ano ana anos anas iano iana ianos ianas ês esa eses esas ense enses eiro eira eiros eiras ino ina eno ena",
    "fr": "s ais aise aises ois oise oises ien ienne iens iennes ain aine ains aines",
    "nl": "s se aan aans aanse anen iaan iaans iaanse ees ese ezen er ers",
}
# Everyday names that CLDR has only inside a longer one, and peoples that no ending gives.
IRREGULAR = {
    "en": "korea america arabia england britain scotland wales holland turkey usa uk british scottish irish welsh swiss"
    " turk turks arab arabs spaniard spaniards saudi saudis iraqi iraqis israeli israelis pakistani pakistanis"
    " bangladeshi kuwaiti omani qatari emirati yemeni afghan argentine mandarin cantonese",
    "de": "korea england großbritannien holland usa britisch brite franzose französin pole polin türke türkin araber"
    " europäer europäisch asiatisch mexikanisch marokkanisch",
    "it": "corea america inghilterra olanda britannico svizzero europeo asiatico austriaco egiziano",
    "es": "corea inglaterra holanda británico suizo europeo asiático estadounidense israelí marroquí iraní iraquí",
    "pt": "coreia inglaterra holanda britânico suíço europeu asiático",
    "fr": "corée amérique angleterre hollande britannique belge européen asiatique",
    "nl": "korea engeland holland brits europees aziatisch",
}
# Words that often stand right before a name, and seldom before a common noun without its article.
CUES = {
    "en": "in from near mr mrs ms",
    "de": "in aus nach herr herrn frau",
    "it": "in da signor signora",
    "es": "en desde señor señora",
    "pt": "em senhor senhora",
    "fr": "à monsieur madame",
    "nl": "in uit naar meneer mevrouw",
}


@dataclass(frozen=True)
class Gazetteer:
    """Single words, in lower case."""

    peoples: frozenset[str]  # continents, large countries and languages, and what rules derive from them
    misspelt_peoples: frozenset[str]  # their `slips`
    cities: frozenset[str]  # the large ones
    towns: frozenset[str]  # and small countries and languages, and the words of longer names
    given_names: frozenset[str]
    family_names: frozenset[str]
    calendar: frozenset[str]  # capitalised in some languages, but not names


def is_ordinary(key: str, language: str) -> bool:
    """Say whether the dictionary has a word in lower case, other than as a slip for a capitalised one."""
    found = lemma(key, language)
    return found is not None and not found[0].isupper()


def words_of(names: Iterable[str]) -> frozenset[str]:
    return frozenset(WORD.findall(" ".join(names).lower()))


def single_words(names: Iterable[str]) -> frozenset[str]:
    return frozenset(name.lower() for name in names if WORD.fullmatch(name))


def demonyms(names: Iterable[str], language: str) -> frozenset[str]:
    """Add each of the language's endings to each name, and to what is left without its own ending."""
    stems = {stem for name in names for stem in (name, regex.sub(r"(isch|i?en|ia|ie|[aeouy])$", "", name))}
    endings = ENDINGS.get(language, "").split()
    return frozenset(stem + ending for stem in stems if len(stem) >= SHORTEST_STEM for ending in endings)


def slips(word: str) -> set[str]:
    """Return a long word less each of its letters. Two words that share one of these differ by a slip of the pen."""
    return {word, *(word[:place] + word[place + 1 :] for place in range(1, len(word)))} if len(word) > 6 else set()


@cache
def gazetteer(language: str) -> Gazetteer:
    english = Locale("en")
    locale = Locale.parse(language) if localedata.exists(language) else english
    peoples = _peoples(locale)
    # CLDR spells each time zone's city in the corpus's language.
    zones = single_words(zone["city"] for zone in locale.time_zones.values() if "city" in zone)
    named = [pair for source in (locale, english) for pair in (*source.territories.items(), *source.languages.items())]
    return Gazetteer(
        peoples=peoples | demonyms(peoples, language),
        misspelt_peoples=frozenset(slip for word in peoples for slip in slips(word)),
        cities=_listed("cities") | zones,
        towns=_listed("towns") | words_of(name for code, name in named if not code.isdigit() and code not in NOT_NAMES),
        given_names=_listed("given-names"),
        family_names=_listed("family-names"),
        calendar=words_of([*locale.months["format"]["wide"].values(), *locale.days["format"]["wide"].values()]),
    )


def _peoples(locale: Locale) -> frozenset[str]:
    sizes = {code: int(size) for code, size in map(str.split, _listed("countries"))}
    languages = {
        code.split("_")[0]
        for land, size in sizes.items()
        for code, use in get_territory_language_info(land).items()
        if use["official_status"] and size * float(use["population_percent"] or 0) / 100 >= LARGE
    }
    countries = [locale.territories.get(code, "") for code in (*sizes, *CONTINENTS)]
    names = [*countries, *(locale.languages.get(code, "") for code in languages)]
    return single_words([*names, *IRREGULAR.get(locale.language, "").split()])


@cache
def _listed(name: str) -> frozenset[str]:
    return frozenset(gzip.decompress((LISTS / f"{name}.txt.gz").read_bytes()).decode().splitlines())
