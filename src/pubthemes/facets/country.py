"""The country of the first author."""

import re
from functools import cache

from pubthemes.facets.names import plain_words
from pubthemes.facets.scan import cue_phrases
from pubthemes.facets.study import Value
from pubthemes.records import Record

_ASIDE = re.compile(r"\[[^\]]*\]|\((?!mainland)[^)]*\)")
"""Brackets hold the names of authors."""
_EMAIL = re.compile(r"(?i:e-?mail|electronic address)\b.*|(?<!\S)\S+@.*", re.DOTALL)
_STATE_CODE = re.compile(r", ?([A-Z]{2})(,? \d{5}(?:-\d{4})?)?$")
_LONGEST_NAME = 7
_LONGEST_AFFILIATION = 1000
_ALSO_ELSEWHERE = frozenset({"georgia", "WA", "SC", "MS", "MT", "AL", "DE", "IN", "ID", "NL", "PE"})
"""States that are also a country, a state in Australia or Brazil, or the code of a country."""


def read_country(record: Record) -> tuple[Value, ...]:
    """The country, or the US or Canadian state, that ends the first author's first address."""
    affiliation = record.affiliations[0][:_LONGEST_AFFILIATION] if record.affiliations else ""
    for part in _ASIDE.sub("", affiliation).split(";") if affiliation else ():
        address = (_EMAIL.sub("", part) if "@" in part else part).strip(" .,")
        if country := _country_ending(address):
            return (Value(country, "affiliation", ",".join(address.split(",")[-2:]).strip()),)
    return ()


def _country_ending(address: str) -> str | None:
    words = [word for word in plain_words(address[-80:]) if word.isalpha()]
    places = _places()
    for length in range(min(_LONGEST_NAME, len(words)), 0, -1):
        if country := places.get(" ".join(words[-length:])):
            return country
    state = _STATE_CODE.search(address)
    if state and state[2] and state[1] in _ALSO_ELSEWHERE:  # A ZIP code settles it.
        return places["usa"]
    return places.get(state[1]) if state else None


def country_named(name: str) -> str | None:
    """The usual English name of the country that a user means."""
    key = " ".join(plain_words(name)).removeprefix("the ")
    return _countries().get(key)


@cache
def _countries() -> dict[str, str]:
    import pycountry

    usual = {c.alpha_2: getattr(c, "common_name", c.name) for c in pycountry.countries}
    names = [
        (country.alpha_2, getattr(country, field, country.name))
        for country in pycountry.countries
        for field in ("name", "official_name", "common_name")
    ]
    pairs = [*names, *cue_phrases("countries")]
    return {" ".join(plain_words(name)): usual[code] for code, name in pairs}


@cache
def _places() -> dict[str, str]:
    """The country of each place that may end an address. The codes of states are in capitals."""
    places = dict(_countries())
    for country, state in cue_phrases("states"):
        code, name = state.split(maxsplit=1)
        places[" ".join(plain_words(name))] = places[code] = places[country]
    return {name: country for name, country in places.items() if name not in _ALSO_ELSEWHERE}
