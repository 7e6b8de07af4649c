"""A possible part of a title, and what the rules for titles ask about it."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property

import numpy as np

from pubthemes.concepts.mentions import Concept
from pubthemes.describe.titles.evidence import concept_named, role_of
from pubthemes.describe.titles.links import links_between
from pubthemes.describe.titles.phrases import Phrase, Use
from pubthemes.describe.titles.scope import MOST, SOME, Scope
from pubthemes.describe.titles.topics import Topic
from pubthemes.describe.titles.words import POPULATIONS, Keys

RECALL = 0.55
"""Its weight against precision."""

_APART = 1.5
"""A subject sets some papers apart if they are so many times as much about it."""
_ALONE = 0.125
"""The share of a word's uses in which it is a whole noun phrase of a title."""
NEARLY_ALL = 0.75
"""A name that this share of the papers mention is not too narrow for them."""
_OF_ITS_CLASS = 0.65
"""The share of its class that a drug needs, to stand for it."""


class Subject:
    """A phrase that papers word, or else a class or topic, which has a `name`."""

    def __init__(
        self,
        scope: Scope,
        keys: Keys,
        weights: np.ndarray,
        wording: float,
        *,
        concept: Concept | None = None,
        phrase: Phrase | None = None,
        topic: Topic | None = None,
        name: str = "",
    ) -> None:
        """`wording` is how well it is put, as a factor of the score."""
        self.scope, self.keys, self.weights, self.wording = scope, keys, weights, wording
        self.concept, self.phrase, self.topic, self.name = concept, phrase, topic, name
        self.uses: Sequence[Use] = phrase.uses if phrase else ()
        self.fit = fit = scope.fit(weights)
        self.score: float = wording * fit.recall**RECALL * fit.precision ** (1 - RECALL)
        self.is_true = fit.share >= MOST
        self.sets_apart = fit.recall >= _APART * fit.background
        self.is_everywhere = fit.background >= SOME and not self.sets_apart
        """It only restates the search or, for a sub-theme, its theme."""
        self.is_a_name = len(keys) > 1 or bool(concept or topic or (phrase and phrase.is_acronym))
        """It is more than one word that the vocabulary does not know."""
        self.is_aspect = bool(topic and topic.link)
        self._links: dict[Subject, Counter[str]] = {}

    def links_to(self, other: "Subject") -> Counter[str]:
        """How many headlines join it to another, later subject by each link."""
        if other not in self._links:
            self._links[other] = links_between(self.uses, other.uses)
        return self._links[other]

    @cached_property
    def usual(self) -> Use | None:
        return self.phrase.usual() if self.phrase else None

    @cached_property
    def stands_alone(self) -> bool:
        """One word beside "and" is filler unless titles have it by itself: "DNA and region"."""
        alone = (use.headline.is_title and use.opens and use.closes for use in self.uses)
        return self.is_a_name or sum(alone) >= _ALONE * len(self.uses)

    @cached_property
    def topics(self) -> frozenset[int]:
        """The numbers of those that it is, or is a cue of."""
        if self.topic:
            return frozenset({self.topic.number})
        return self.scope.evidence.topics.cued_by(" ".join(self.keys))

    @property
    def is_one_of_several(self) -> bool:
        """A drug is too narrow a subject if many of the papers are on others of its class."""
        if self.fit.share >= NEARLY_ALL or self.topic or not self.topics:
            return False
        weights = self.scope.evidence.topics.weights
        widest = max(self.scope.fit(weights[topic]).recall for topic in self.topics)
        return self.fit.recall < _OF_ITS_CLASS * widest and self.role == "intervention"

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
