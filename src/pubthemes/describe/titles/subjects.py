"""A possible part of a title, and what the rules for titles ask about it."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from pubthemes.describe.titles.evidence import concept_named, role_of
from pubthemes.describe.titles.phrases import Phrase, Use
from pubthemes.describe.titles.scope import MOST, SOME, Scope
from pubthemes.describe.titles.topics import FIRST_UMBRELLA, Topic
from pubthemes.describe.titles.words import POPULATIONS, Keys

RECALL = 0.55
"""Its weight against precision."""

_APART = 1.5
"""A subject sets some papers apart if they are so many times as much about it."""
_ALONE = 0.125
"""The share of a word's uses in which it is a whole noun phrase of a title."""


def score(recall: float, precision: float, wording: float) -> float:
    """How well a title does as a search for its papers, and how well it is put."""
    return float(wording * recall**RECALL * precision ** (1 - RECALL))


class Subject:
    """A phrase that papers word, or else a topic."""

    def __init__(
        self,
        scope: Scope,
        keys: Keys,
        weights: np.ndarray,
        wording: float,
        *,
        phrase: Phrase | None = None,
        topic: Topic | None = None,
    ) -> None:
        """`wording` is how well it is put, as a factor of the score."""
        self.scope, self.keys, self.weights, self.wording = scope, keys, weights, wording
        self.phrase, self.topic, self.concept = phrase, topic, phrase.concept if phrase else None
        self.uses: Sequence[Use] = phrase.uses if phrase else ()
        self.fit = fit = scope.fit(weights)
        self.score = score(fit.recall, fit.precision, wording)
        self.is_true = fit.share >= MOST
        self.sets_apart = fit.recall >= _APART * fit.background
        self.is_everywhere = fit.background >= SOME and not self.sets_apart
        """It only restates the search or, for a sub-theme, its theme."""
        self.is_a_name = len(keys) > 1 or not phrase or bool(phrase.concept) or phrase.is_acronym
        """It is more than one word that the vocabulary does not know."""
        self.is_aspect = bool(topic and topic.link)
        self.is_umbrella = bool(topic and topic.number >= FIRST_UMBRELLA)

    @cached_property
    def usual(self) -> Use | None:
        return self.phrase.usual() if self.phrase else None

    @cached_property
    def stands_alone(self) -> bool:
        """One word beside "and" is filler unless titles have it by itself: "DNA and region"."""
        alone = (use.opens and use.closes for use in self.uses)
        return self.is_a_name or sum(alone) >= _ALONE * len(self.uses)

    @cached_property
    def long_keys(self) -> Keys:
        """With those of the long forms of its abbreviations."""
        return self.scope.evidence.spelled_out(self.keys)

    @cached_property
    def role(self) -> str | None:
        """That of what it ends in: "intrathecal baclofen" is an intervention."""
        if self.topic:
            return "aspect" if self.is_aspect else self.topic.role
        if self.keys[-1] in POPULATIONS:
            return "population"
        endings = (concept_named(" ".join(self.keys[at:])) for at in range(len(self.keys)))
        concept = self.concept or next(filter(None, endings), None)
        return role_of(concept) if concept else None
