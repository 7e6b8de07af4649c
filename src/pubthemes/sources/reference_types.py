"""RIS's types of reference, by their names in EndNote, RefWorks, BibTeX, CSL and the databases."""

from functools import lru_cache

_NAMES = {
    "JOUR": "journal article, article, article journal, journal, journal electronic",
    "EJOUR": "electronic article",
    "BOOK": "book, book whole, monograph, booklet, reference book, manual",
    "EDBOOK": "edited book, book edited",
    "EBOOK": "electronic book",
    "CHAP": "book section, book chapter, chapter, inbook, incollection, book part, "
    "electronic book section",
    "CONF": "conference proceedings, conference proceeding, proceedings",
    "CPAPER": "conference paper, proceedings paper, proceedings article, paper conference, "
    "inproceedings, conference",
    "THES": "thesis, dissertation, dissertation/thesis, phdthesis, mastersthesis",
    "RPRT": "report, techreport",
    "UNPB": "unpublished, unpublished work, unpublished material, manuscript, posted content",
    "ELEC": "web page, online, electronic",
    "NEWS": "newspaper article, article newspaper",
    "MGZN": "magazine article, article magazine",
    "PAT": "patent",
    "DATA": "dataset",
    "COMP": "computer program, software",
    "GOVDOC": "government document",
    "ENCYC": "encyclopedia, encyclopedia article",
    "STAND": "standard",
    "SER": "serial",
    "GEN": "generic, misc",
}


def _key(name: str) -> str:
    return "".join(filter(str.isalpha, name.lower()))


_TYPES = {_key(name): kind for kind, names in _NAMES.items() for name in (kind, *names.split(","))}


@lru_cache(maxsize=1024)
def reference_type(name: str) -> str:
    """The type that `name` stands for, if any."""
    return _TYPES.get(_key(name), "")
