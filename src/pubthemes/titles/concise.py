"""The default title: a theme's main subject, and a second one where that says more."""

from collections.abc import Iterator, Sequence

from pubthemes.titles.subjects import Subject

MAX_WORDS = 8
_SECOND_SCORE = 0.4
_SECOND_SHARE = 0.25
_STEM = 6


def stems(key: str) -> frozenset[str]:
    """Rough roots, enough to see that "spastic" repeats "spasticity"."""
    return frozenset(word[:_STEM] for word in key.split())


def repeats(one: Subject, other: Subject) -> bool:
    """Whether two subjects share a word, or one abbreviates the other."""
    long_forms = one.library.evidence.corpus.long_forms

    def roots(subject: Subject) -> frozenset[str]:
        return stems(" ".join(f"{w} {long_forms.get(w, '')}" for w in subject.key.split()))

    return not roots(one).isdisjoint(roots(other))


def choices(subjects: Sequence[Subject]) -> Iterator[tuple[Subject, ...]]:
    """The subjects that a title could be made of, best choice first."""
    for lead in subjects:
        if lead.everywhere or not lead.use:
            continue
        others = [
            other
            for other in subjects
            if not repeats(lead, other) and len(f"{lead.key} {other.key}".split()) < MAX_WORDS
        ]
        strong = [
            other
            for other in others
            if other.score >= _SECOND_SCORE * lead.score and other.share >= _SECOND_SHARE
        ]
        yield from ((lead, other) for other in strong if other.use)
        if " " in lead.key:
            yield (lead,)
        yield from ((lead, other) for other in others if other.share >= 0.15 and other.use)
        yield (lead,)
