"""Mentions of any kind: those of the vocabulary, and the genes and species of the facets."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace

from pubthemes.concepts.finder import Finder
from pubthemes.concepts.kinds import CLINICAL_KINDS, KINDS, kind_spelled
from pubthemes.concepts.mentions import Mention
from pubthemes.errors import UsageError
from pubthemes.facets.genes import gene_mentions
from pubthemes.facets.species import species_mentions
from pubthemes.records import Record
from pubthemes.text.document import Document, documents

_READERS: dict[str, Callable[[Document], list[Mention]]] = {
    "gene": gene_mentions,
    "species": species_mentions,
}


class MentionFinder:
    """Finds the mentions of some kinds; with none given, of diseases, symptoms and treatments."""

    def __init__(self, finder: Finder, kinds: Iterable[str]) -> None:
        asked = (kind_spelled(kind) for typed in kinds for kind in typed.split(","))
        self.kinds = tuple(dict.fromkeys(asked)) or CLINICAL_KINDS
        known = list(dict.fromkeys([*KINDS, *finder.facets]))
        if unknown := [kind for kind in self.kinds if kind not in known]:
            raise UsageError(
                f"There is no kind {unknown[0]!r}. The kinds are {', '.join(known)}; "
                "a vocabulary of your own can add others."
            )
        self._finder = finder
        annotated = finder.annotations.kinds if finder.annotations else frozenset()
        self._readers = [_READERS[k] for k in self.kinds if k in _READERS and k not in annotated]

    def mentions(self, records: Iterable[Record]) -> Iterator[tuple[Record, list[Mention]]]:
        """Each paper with its mentions, in the order of its text."""
        return ((document.record, self._of(document)) for document in documents(records))

    def _of(self, document: Document) -> list[Mention]:
        found = [each for each in self._finder.mentions(document) if each.kind in self.kinds]
        taken = {(each.start, each.kind) for each in found}
        found += [
            replace(each, negated=document.is_negated(each.start, each.end))
            for read in self._readers
            for each in read(document)
            if (each.start, each.kind) not in taken
        ]
        return sorted(found, key=lambda each: (each.start, each.end))

    def ancestors(self, id: str) -> tuple[str, ...]:
        """The ids of the broader concepts. The built-in genes and species have none."""
        try:
            return self._finder.concept(id).ancestors
        except KeyError:
            return ()
