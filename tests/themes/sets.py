"""Small sets of papers, and their themes with no titles or report."""

from functools import cache

from synthetic import papers

from pubthemes.concepts.finder import Finder
from pubthemes.parallel import SERIAL
from pubthemes.progress import SILENT
from pubthemes.review import rescoring
from pubthemes.settings import Settings
from pubthemes.themes.features import Features
from pubthemes.themes.finders import fit_themes


def features_of(records, **options):
    return Features.of(records, Finder().table(records), **options)


def fit(features, workers=SERIAL, **settings):
    return fit_themes(features, Settings(**{"runs": 12, **settings}), workers, SILENT)


def place(scorer, records):
    return rescoring.place(scorer, records, Finder().table(records), Settings())


@cache
def six_subjects():
    """Paper n is on subject n % 6."""
    return features_of(papers(180))
