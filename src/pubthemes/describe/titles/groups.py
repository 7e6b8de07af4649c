"""The subjects that themes can stand under, and the titles that are true of a whole group."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, combinations, product

import numpy as np

from pubthemes.describe.titles.candidates import Candidate
from pubthemes.describe.titles.filters import is_vague
from pubthemes.describe.titles.links import AND
from pubthemes.describe.titles.pairing import are_akin, are_of_one_class, is_aspect_of
from pubthemes.describe.titles.scope import MOST, SOME, even_sample
from pubthemes.describe.titles.subjects import Subject, score
from pubthemes.describe.titles.weights import IN_TITLE, REPEATED
from pubthemes.describe.titles.words import FUNCTION_WORDS
from pubthemes.text.tokens import keys_of

OWN, UMBRELLA, LOOSE = 1.15, 0.85, 0.93
"""For a subject that its themes' titles have, for an umbrella, and for each loose theme."""
ONE_CLASS, THIRD, UNLIKE = 0.5, 0.8, 0.1
"""Left to a list of one class, to one of three, and to oddments, which only a user can group."""

_STRESSED = (np.arange(IN_TITLE + 1) / IN_TITLE) ** 1.6
"""What each weight of a paper counts for here. A reader checks a heading against the titles."""
_APART, _WIDE = 1.2, 0.4
"""A firm theme's least recall: so many times the set's, and this for an umbrella's many cues."""
_NEAR = 0.25
"""The share of a loose theme's papers that stress the subject."""
_SEARCH = 0.8
"""A subject that turns up in this share of the themes only restates the search."""
_PART = 0.1
"""The least share of a group's papers that a part of a list is there for."""
_LENT, _PAPERS_READ = 4, 200
"""Phrases that a theme offers, and papers by which it is judged."""


class Headings:
    """Knows which subjects are true of which themes. A theme is given by its place in the lists."""

    def __init__(
        self,
        members: Sequence[np.ndarray],
        titles: Sequence[str],
        subjects: Sequence[Sequence[Subject]],
        topics: Iterable[Subject],
    ) -> None:
        offered = sorted(chain(*map(_offered, subjects, titles)), key=lambda one: len(one.uses))
        # Of the themes that share a phrase, the one that uses it most knows best how to word it.
        self._subjects = every = [*{one.keys: one for one in offered}.values(), *topics]
        self.titles, self._sizes = titles, np.array(list(map(len, members)))
        weights = np.array([one.weights for one in every])
        recall, stressed, share, worded, cued = _measured(every, weights, members, titles)
        whole = weights[:, even_sample(np.arange(weights.shape[1]), 10 * _PAPERS_READ)]
        usual = _STRESSED[whole].mean(axis=1, keepdims=True)
        self._papers, self._excess = recall * self._sizes, recall - usual

        # Of each subject: whether it can head a group, and also themes that do not name it.
        is_search = ((share >= SOME).mean(axis=1) >= _SEARCH) & ((whole > 0).mean(axis=1) >= MOST)
        is_plain = np.array([not one.is_umbrella for one in every])
        is_able = ~is_search & [one.is_umbrella or not is_vague(one.keys) for one in every]
        # A theme on one drug is not on another that its trials compare it with.
        is_open = is_able & [bool(one.topic) or one.role != "intervention" for one in every]

        # Of each subject and theme: the title names it, the papers stress it, or they mention it.
        self._is_on, may_name = share >= MOST, is_able[:, None] & (share >= SOME)
        self._worded, self._named = may_name & (worded > 0), may_name & (worded + cued > 0)
        least = np.maximum(_APART * usual, _WIDE * ~is_plain[:, None])
        self._firm = self._named | (is_open[:, None] & (stressed >= MOST) & (recall >= least))
        is_loose = (is_open & is_plain)[:, None] & self._is_on & (stressed >= _NEAR)
        self._true = self._firm | is_loose

        self.profiles = self._excess[self._firm.any(axis=1) & is_plain].T
        """How much more than the whole set each theme is about each subject."""
        search = (at for at in np.flatnonzero(is_search).tolist() if every[at].uses)
        self._search = sorted(search, key=lambda at: -len(every[at].uses))
        is_part = [one.is_a_name and not one.is_aspect and AND not in one.keys for one in every]
        self._is_part = is_plain & is_part
        self._as_list = cache(lambda cover: _as_list([every[at] for at in cover]))

    def is_true_of(self, title: str, theme: int) -> bool:
        """Whether a title that a group already has lists a subject of a theme, and all of it."""
        true = [self._subjects[at].keys for at in np.flatnonzero(self._true[:, theme])]
        search = (self._subjects[at].keys for at in self._search)
        linked = ({*keys, *whole} - FUNCTION_WORDS for keys, whole in product(true, search))
        is_listed = any(_parts(" ".join(keys)) <= _parts(title) for keys in true)
        return is_listed or set(keys_of(title)) - FUNCTION_WORDS in linked

    def candidates(self, themes: Sequence[int], oddments: bool = True) -> list[Candidate]:
        """The titles that are true of each theme, best first. Lists only if they could be best."""
        able = [theme for theme in themes if self._sizes[theme]]
        shares = self._sizes[able] / self._sizes[able].sum()
        made = list(self._singles(able, shares))
        if all(one.score < ONE_CLASS for one in made):
            made += self._lists(able, shares, 0 if oddments else UNLIKE)
        return sorted(made, key=lambda candidate: -candidate.score)

    def _singles(self, themes: list[int], shares: np.ndarray) -> Iterator[Candidate]:
        """Firm themes have most of the papers. A phrase with no role is from their titles."""
        is_true = self._true[:, themes].all(axis=1) & (self._firm[:, themes] @ shares >= MOST)
        for at in np.flatnonzero(is_true).tolist():
            one, worded = self._subjects[at], self._worded[at, themes]
            if one.role or (worded.any() if one.is_a_name else worded.all()):
                yield from self._with_search(self._scored([at], themes), themes)

    def _with_search(self, made: Candidate, themes: list[int]) -> list[Candidate]:
        """Adds the search where it belongs: "Genetics of gout", "Statins in diabetes"."""
        (one,) = made.subjects
        for at in (at for at in self._search if self._is_on[at, themes].all()):
            search = self._subjects[at]
            if one.topic and is_aspect_of(one, search):
                return [Candidate((one, search), one.topic.link, made.score)]
            is_drugs = search.role == "intervention" and search.usual and search.usual.is_plural
            if is_drugs and one.role == "condition":
                both = [made, Candidate((search, one), "in", made.score)]
                return both[::-1] if self._excess[at, themes] @ self._sizes[themes] > 0 else both
        return [made]

    def _lists(self, themes: list[int], shares: np.ndarray, over: float) -> Iterator[Candidate]:
        """Each part is in a theme's title, and is there for a fair share of the papers."""
        is_part = self._is_part & (self._named[:, themes] @ shares >= _PART)
        parts = np.flatnonzero(is_part & ~self._true[:, themes].all(axis=1)).tolist()
        firm = self._firm[:, themes]
        under = {at: set(np.flatnonzero(firm[at]).tolist()) for at in parts}
        for cover in chain(combinations(parts, 2), combinations(parts, 3)):
            if len(set().union(*map(under.__getitem__, cover))) == len(themes):
                if (form := self._as_list(cover)) <= over:
                    continue
                only = firm[cover, :] & (firm[cover, :].sum(axis=0) == 1)
                if (only @ shares).min() >= _PART:
                    made = self._scored(list(cover), themes)
                    yield made._replace(score=min(made.score, 1) * form)

    def _scored(self, cover: list[int], themes: list[int]) -> Candidate:
        """As one search for the group's papers. The subject of the most papers comes first."""
        cells = np.ix_(cover, themes)
        papers = self._papers[cells] * self._true[cells]
        order = np.argsort(-papers.sum(axis=1), kind="stable")
        listed = [self._subjects[cover[at]] for at in order]
        wordings = [one.wording * UMBRELLA**one.is_umbrella for one in listed]
        wording = np.prod(wordings) ** (1 / len(listed)) * OWN ** self._worded[cells].any(0).mean()
        wording *= LOOSE ** (~self._firm[cells].any(axis=0)).sum()
        recall = papers.max(axis=0).sum() / self._sizes[themes].sum()
        value = score(recall, papers.sum() / self._papers[cover].sum(), wording)
        return Candidate(tuple(listed), AND if listed[1:] else "", value)


def _measured(
    subjects: Sequence[Subject],
    weights: np.ndarray,
    members: Sequence[np.ndarray],
    titles: Sequence[str],
) -> np.ndarray:
    """Five tables of subjects by themes.

    They have the recall; the share of the papers that stress the subject, and that mention it; and
    whether the theme's title has its words, or a cue of it.
    """
    recall, stressed, share, worded, cued = tables = np.zeros((5, len(subjects), len(members)))
    numbers = [one.topic.number if one.topic and not one.is_aspect else -1 for one in subjects]
    for theme in np.flatnonzero(list(map(len, members))).tolist():
        own = weights[:, even_sample(members[theme], _PAPERS_READ)]
        recall[:, theme] = _STRESSED[own].mean(axis=1)
        stressed[:, theme], share[:, theme] = (own >= REPEATED).mean(1), (own > 0).mean(1)
        words = set(keys := keys_of(titles[theme]))
        topics = subjects[-1].scope.evidence.topics.cued_in(keys)
        worded[:, theme] = [words.issuperset(one.keys) for one in subjects]
        cued[:, theme] = [number in topics for number in numbers]
    return tables


def _as_list(parts: Sequence[Subject]) -> float:
    """How well some subjects read as a list."""
    if any(are_akin(*two) for two in combinations(parts, 2)):
        return 0
    return (ONE_CLASS if are_of_one_class(parts) else UNLIKE) * THIRD ** (len(parts) - 2)


def _parts(title: str) -> set[tuple[str, ...]]:
    return set(map(keys_of, re.split(f"[,;] | {AND} ", title)))


def _offered(subjects: Sequence[Subject], title: str) -> Iterator[Subject]:
    """The phrases of a theme's title, and its best other names that are spelled out."""
    words = set(keys_of(title))
    for rank, one in enumerate(subjects):
        is_main = one.is_true and one.is_a_name and rank < _LENT and one.long_keys == one.keys
        if not one.topic and (is_main or words.issuperset(one.keys)):
            yield one
