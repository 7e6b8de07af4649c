"""Every setting, with its default, range and help declared once."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields
from itertools import combinations
from typing import TYPE_CHECKING, Any

from pubthemes.errors import SettingError

if TYPE_CHECKING:
    import numpy as np

_OWN_TITLER = {"consensus": "phrases", "pav-em": "equation-3"}


def _setting(
    default: Any,
    help: str,
    *,
    between: tuple[float, float] | None = None,
    choices: tuple[str, ...] | None = None,
) -> Any:
    return field(default=default, metadata={"help": help, "between": between, "choices": choices})


@dataclass(frozen=True)
class Settings:
    """What decides the result. Whatever only decides the speed, such as `jobs`, is not here."""

    method: str = _setting(
        "consensus",
        "How themes are found. consensus places nearly every paper; pav-em, as Kim, Yeganova and "
        "Wilbur published it, gives tighter themes and leaves most papers out.",
        choices=("consensus", "pav-em"),
    )
    detail: float = _setting(
        1.0, "Below 1 gives fewer, broader themes; above 1, more and finer.", between=(0.25, 4)
    )
    seed: int = _setting(
        0, "Sets the random draws; the same number gives the same result.", between=(0, 2**32 - 1)
    )
    start_clusters: int = _setting(
        50,
        "Random piles that each sorting of the papers starts from (q); fewer for small sets.",
        between=(2, 1000),
    )
    runs: int = _setting(
        100, "How many times the papers are sorted (n, the EM runs).", between=(2, 1000)
    )
    subject_terms: int = _setting(
        30, "Terms that mark each pile in a sorting (n_U).", between=(2, 200)
    )
    probability: float = _setting(
        0.9, "A paper is core to its theme if its confidence is above this.", between=(0, 0.999)
    )
    min_size: int = _setting(
        10, "A pav-em theme has more papers than this; fewer for small sets.", between=(1, 100_000)
    )
    sample: int = _setting(
        12_000,
        "The most papers to sort at once; larger sets are sorted in stages.",
        between=(300, 100_000),
    )
    n_themes: int | None = _setting(
        None,
        "Number of themes, to within one; chosen from the data if left out.",
        between=(2, 1000),
    )
    stop_words: tuple[str, ...] = _setting(
        (), "A word or phrase to leave out of terms and titles. Can be repeated."
    )
    seed_themes: tuple[tuple[str, tuple[str, ...]], ...] = _setting(
        (), 'A theme of your own, as "TITLE: term, term". Can be repeated.'
    )
    titler: str | None = _setting(
        None,
        "How titles are made; equation-3 is the published way, and the default for pav-em.",
        choices=("phrases", "equation-3"),
    )
    parser: str | None = _setting(
        None, "For equation-3 titles: the name or folder of a spaCy model to parse with."
    )
    k: int | None = _setting(
        None,
        "Number of disease clusters, not of themes; chosen from the data if left out.",
        between=(1, 10_000),
    )
    scheme: str = _setting(
        "ontology",
        "How disease clusters are made. ontology knows the names of diseases; the others are "
        "Shah and Luo's.",
        choices=("ontology", "tfidf", "word", "term"),
    )
    kinds: tuple[str, ...] = _setting(
        ("disease",),
        "Kinds of concept to cluster by.",
        choices=("disease", "symptom", "treatment"),
    )
    threshold: float | None = _setting(
        None,
        "For word and term: how alike two concepts must be to count together; chosen if left out.",
        between=(0, 1),
    )

    @property
    def titler_name(self) -> str:
        """The titler that was chosen, or else the method's own."""
        return self.titler or _OWN_TITLER[self.method]

    def random(self, purpose: str) -> "np.random.Generator":
        """A stream of random numbers that depends on the seed and the purpose alone."""
        import numpy as np

        return np.random.default_rng([self.seed, *purpose.encode()])

    def __post_init__(self) -> None:
        object.__setattr__(
            self, "stop_words", tuple(sorted(set(_phrases("stop_words", self.stop_words))))
        )
        object.__setattr__(self, "seed_themes", _seed_themes(self.seed_themes))
        for setting in fields(self):
            value = getattr(self, setting.name)
            if value is None and setting.default is None:
                continue
            between, choices = setting.metadata["between"], setting.metadata["choices"]
            if between:
                whole = setting.type in (int, int | None)
                is_number = hasattr(value, "__index__" if whole else "__float__")
                if not is_number or not between[0] <= value <= between[1]:
                    raise SettingError(
                        setting.name,
                        f"must be a {'whole ' if whole else ''}number "
                        f"from {between[0]:,} to {between[1]:,}, not {value!r}.",
                    )
                object.__setattr__(self, setting.name, int(value) if whole else float(value))
            if choices:
                several = isinstance(setting.default, tuple)
                given = (_listed(value) if several else []) or [value]
                chosen = sorted({_choice(setting.name, one, choices) for one in given})
                object.__setattr__(self, setting.name, tuple(chosen) if several else chosen[0])


def _listed(given: Any) -> list[Any]:
    several = isinstance(given, Iterable) and not isinstance(given, str)
    return list(given) if several else [] if given is None else [given]


def _phrases(name: str, given: Any) -> tuple[str, ...]:
    """One text or several, each with single spaces."""
    texts = _listed(given)
    if not all(isinstance(text, str) for text in texts):
        raise SettingError(name, f"takes words or phrases, not {given!r}.")
    return tuple(dict.fromkeys(" ".join(text.split()) for text in texts if text.strip()))


def seed_theme(given: Any) -> tuple[str, tuple[str, ...]]:
    """From "TITLE: term, term", or a title and its terms. A title alone is its own term."""
    if isinstance(given, str):
        title, _, terms = given.rpartition(":") if ":" in given else (given, "", "")
        given = title, terms
    if not isinstance(given, Sequence) or len(given) != 2:
        raise SettingError("seed_themes", f"takes a title with its terms, not {given!r}.")
    title, terms = given
    if not (titles := _phrases("seed_themes", [title])):
        raise SettingError("seed_themes", 'needs a title, as in "Pregnancy: pregnant, fetal".')
    listed = re.split("[,;]", terms) if isinstance(terms, str) else terms
    return titles[0], _phrases("seed_themes", listed) or titles


def _seed_themes(given: Any) -> tuple[tuple[str, tuple[str, ...]], ...]:
    seeds = sorted(map(seed_theme, _listed(given.items() if isinstance(given, Mapping) else given)))
    for (title, _), (other, _) in combinations(seeds, 2):
        if title.casefold() == other.casefold():
            raise SettingError("seed_themes", f"has the title {title!r} twice.")
    return tuple(seeds)


def _choice(name: str, value: object, choices: tuple[str, ...]) -> str:
    if str(value).lower() not in choices:
        raise SettingError(name, f"must be one of {', '.join(choices)}, not {value!r}.")
    return str(value).lower()


def help_for(name: str) -> str:
    """The one-line description of a setting."""
    return str(Settings.__dataclass_fields__[name].metadata["help"])
