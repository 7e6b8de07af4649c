"""Keeping one of each family of terms: "heart failure", and not also "heart" and "failure"."""

from collections import Counter
from collections.abc import Iterator, Mapping

_USUAL_SHARE = 0.7
"""A phrase stands for one of its parts when it has this share of the part's papers."""
_FRAGMENT_SHARE = 0.95
_EMPTY_ENDS = frozenset("patient group subject study associated related induced based".split())
_ENDINGS = frozenset(
    ["", *"a e y s c n d r m ed ing ion on ation ic tic al ive ve sis ia ous ity er ary".split()]
)


def without_repeats(
    papers: Mapping[str, int], long_forms: Mapping[str, str]
) -> Iterator[tuple[str, str]]:
    """Each term that says something new, with the fuller term to show for it.

    `papers` holds the candidates, best first, with the number of the theme's papers that have each.
    """
    before, after = Counter[str](), Counter[str]()
    phrases: dict[str, list[str]] = {}
    for key, count in papers.items():
        before[key.partition(" ")[2]] += count
        after[key.rpartition(" ")[0]] += count
        if " " in key and key.rpartition(" ")[2] not in _EMPTY_ENDS:
            for word in key.split():
                phrases.setdefault(word, []).append(key)
    said = _Said()
    for key, count in papers.items():
        longer = [other for other in phrases.get(key.split()[0], ()) if f" {key} " in f" {other} "]
        if (long_form := long_forms.get(key, "")) in papers and long_form.count(" ") < 4:
            longer = [long_form]
        usual = [other for other in longer if papers[other] >= _USUAL_SHARE * count]
        full = max([key, *usual], key=lambda other: other.count(" "))
        # "Density lipoprotein" is nearly always the end of a longer phrase.
        is_fragment = max(before[full], after[full]) >= _FRAGMENT_SHARE * papers[full]
        if " " in full and (is_fragment or full.rpartition(" ")[2] in _EMPTY_ENDS):
            continue
        forms = {full, long_forms.get(full, full)}
        if not any(map(said.covers, forms)):
            for form in forms:
                said.add(form)
            yield key, full


class _Said:
    """The terms so far."""

    def __init__(self) -> None:
        self._with_word: dict[str, list[list[str]]] = {}
        self._with_stem: dict[str, list[str]] = {}
        self._joined: set[str] = set()

    def add(self, key: str) -> None:
        self._joined.add(key.replace(" ", ""))
        for word in key.split():
            self._with_word.setdefault(word, []).append(key.split())
            self._with_stem.setdefault(word[:5], []).append(word)

    def covers(self, key: str) -> bool:
        """Whether a term is part of an earlier one, holds or continues one, or respells one."""
        words = key.split()
        for earlier in (term for word in words for term in self._with_word.get(word, ())):
            nested = set(words) <= set(earlier) or set(earlier) <= set(words)
            if nested or _runs_into(words, earlier) or _runs_into(earlier, words):
                return True
        return "".join(words) in self._joined or all(map(self._has_relative, words))

    def _has_relative(self, word: str) -> bool:
        """As "arthroscopic" has in "arthroscopy"."""
        for other in self._with_stem.get(word[:5], ()):
            stem = max(size for size in range(len(word) + 1) if other.startswith(word[:size]))
            if word[stem:] in _ENDINGS and other[stem:] in _ENDINGS:
                return True
        return False


def _runs_into(first: list[str], second: list[str]) -> bool:
    """Whether one phrase ends with the words that the other starts with."""
    return any(first[-size:] == second[:size] for size in range(1, len(first)))
