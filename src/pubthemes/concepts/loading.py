"""From a user's vocabulary and annotation files to a `Finder`."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TypeVar

from pubthemes.concepts.annotation_files import read_annotations
from pubthemes.concepts.annotations import Annotations, AnnotationsByPaper, concept_of, locate
from pubthemes.concepts.entries import by_facet, parent_id
from pubthemes.concepts.entry_files import read_entries
from pubthemes.concepts.finder import Finder
from pubthemes.concepts.mentions import Concept, Place
from pubthemes.concepts.vocabulary import Vocabulary
from pubthemes.errors import InputError
from pubthemes.progress import SILENT, Progress
from pubthemes.records import Record
from pubthemes.sources.content import read_text

T = TypeVar("T")


def load_finder(
    records: Iterable[Record],
    *,
    vocabularies: Sequence[Path] = (),
    annotations: Sequence[Path] = (),
    progress: Progress = SILENT,
) -> Finder:
    """A finder for these papers."""
    added = [entry for path in vocabularies for entry in _read(path, read_entries)]
    finder = Finder(tuple(dict.fromkeys(added)))
    unknown = {
        parent
        for kind, own in by_facet(added).items()
        for entry in own
        for parent in entry.parents
        if not parent_id(parent, (), finder.facets.get(kind, finder.vocabulary))
    }
    if unknown:
        progress.note(f"Ignored parents that no vocabulary has: {_some(sorted(unknown))}.")
    if facets := sorted(by_facet(added).keys() - {""}):
        progress.note(f"These kinds are facets, and do not shape the themes: {', '.join(facets)}.")
    _check_ids(finder)
    if not annotations:
        return finder

    annotated: AnnotationsByPaper = {}
    for path in annotations:
        for id, found in _read(path, read_annotations).items():
            annotated.setdefault(id, []).extend(found)
    tied = _tie(annotated, list(records), finder.vocabulary, progress)
    if not any(tied.places.values()):
        raise InputError(
            f"{', '.join(map(str, annotations))}: no disease, symptom or treatment is annotated in "
            "these papers. Diseases are MetaMap's types dsyn and neop, and PubTator's type Disease."
        )
    if not tied.is_clinical:
        progress.note(
            "The annotations have no disease, symptom or treatment, so the built-in vocabulary "
            "finds those."
        )
    return Finder(finder.entries, tied)


def _check_ids(finder: Finder) -> None:
    """A concept belongs to one facet, or to none."""
    seen = {entry.id for entry in by_facet(finder.entries)[""]}
    for kind, vocabulary in finder.facets.items():
        if shared := sorted(seen & vocabulary.concepts.keys()):
            raise InputError(
                f"The vocabulary gives {_some(shared)} the kind {kind} and another kind. "
                "Use a different id for each kind."
            )
        seen.update(vocabulary.concepts)


def _read(path: Path, parse: Callable[[str], T]) -> T:
    text = read_text(Path(path))
    try:
        return parse(text)
    except InputError as error:
        raise InputError(f"{path}: {error}.") from None


def _tie(
    annotated: AnnotationsByPaper, records: list[Record], vocabulary: Vocabulary, progress: Progress
) -> Annotations:
    """Match the annotations to the papers by id, PMID or DOI, and then to their text."""
    ids = {
        record.id: id
        for record in records
        for id in (record.doi, record.pmid, record.id)
        if id in annotated
    }
    if not ids:
        raise InputError(
            f"The annotations are for other papers: their ids ({_some(sorted(annotated))}) match "
            f"none of the papers' ids ({_some(sorted(record.id for record in records))})."
        )
    places: dict[str, list[Place]] = {}
    concepts: dict[str, Concept] = {}
    astray: list[str] = []
    for record in sorted((record for record in records if record.id in ids), key=lambda r: r.id):
        found = annotated[ids[record.id]]
        here = set()
        for annotation, span in zip(found, locate(found, record.text), strict=True):
            if concept := concept_of(annotation, vocabulary):
                if span:
                    here.add((*span, concepts.setdefault(concept.id, concept).id))
                else:
                    astray.append(f"{annotation.name} in {record.id}")
        places[record.id] = sorted(here)
    if astray and not concepts:
        raise InputError(f"The annotations do not fit the papers' text: {_some(astray)}.")

    if spare := sorted(annotated.keys() - set(ids.values())):
        progress.note(f"Ignored annotations for ids that are not among the papers: {_some(spare)}.")
    if bare := sorted(record.id for record in records if record.id not in ids):
        progress.note(f"These papers have no annotations, and so no concepts: {_some(bare)}.")
    if astray:
        progress.note(
            f"Ignored annotations that are not in the title or abstract: {_some(astray)}."
        )
    return Annotations(places, concepts)


def _some(items: Sequence[str]) -> str:
    more = f" and {len(items) - 3:,} more" if len(items) > 3 else ""
    return ", ".join(items[:3]) + more
