"""Working out from the stored text what an earlier format lacked. It moves nothing."""

from dataclasses import replace

import numpy as np

from pubthemes.concepts.finder import Finder
from pubthemes.describe.subthemes import divide
from pubthemes.describe.titles import Titler
from pubthemes.measures.neighbours import nearest_neighbours
from pubthemes.measures.novelty import new_terms
from pubthemes.parallel import one_blas_thread
from pubthemes.pipeline.annotation import Annotated
from pubthemes.pipeline.diseases import with_named_diseases
from pubthemes.pipeline.text_pass import annotate
from pubthemes.result import Result
from pubthemes.review.context import Context
from pubthemes.review.rescoring import rescored
from pubthemes.screening import similar_papers
from pubthemes.themes.encoders import fit_encoder
from pubthemes.themes.features import Features
from pubthemes.themes.partition import labels_of


def upgraded(result: Result, context: Context) -> Result:
    """`result` itself unless it was saved in format 1, which is known by its lack of studies."""
    if len(result.studies) == len(result.records):
        return result
    context.progress.note("Reading the papers of this older analysis again, to add what it lacks.")
    batches = annotate(result.records, Finder(result.entries), context.workers, context.progress)
    read = Annotated.join(list(batches))
    result = replace(result, studies=tuple(read.studies), conclusions=read.conclusions)
    if result.diseases:
        result = replace(result, diseases=with_named_diseases(result.diseases, result.concepts))
    if not result.placements:
        return result
    with one_blas_thread():
        # The stored concepts stay, as another tool may have found them.
        features = replace(read, concepts=result.concepts).features(result.settings)
        result = _described(rescored(result, features), features)
        return context.summariser(result)(result, result.themes)


def _described(result: Result, features: Features) -> Result:
    titler = Titler(features, result.settings, result.titles)
    division = divide(result.themes, result.members, features, titler)
    return replace(
        result,
        themes=division.themes(result.themes),
        placements=division.placements(result.placements),
        neighbours=_neighbours(result, features),
        overview=titler.overview(),
        new_terms=() if result.totals else new_terms(features.corpus, result.records),
    )


def _neighbours(result: Result, features: Features) -> np.ndarray:
    weighted = features.weighted
    points = fit_encoder(weighted, result.settings).encode(weighted.values)
    themes = labels_of(result.members.values(), len(points))
    return similar_papers(weighted.values, nearest_neighbours(points, themes))
