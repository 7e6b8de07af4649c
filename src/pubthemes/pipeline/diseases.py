"""Disease clusters: finding them, and placing further papers in them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from pubthemes.concepts.finder import Finder
from pubthemes.concepts.table import ConceptTable
from pubthemes.diseases import placing
from pubthemes.diseases.aboutness import Aboutness
from pubthemes.diseases.arrivals import with_arrivals
from pubthemes.diseases.associations import associate
from pubthemes.diseases.clusterer import ClusterFinder, check_enough, ids_of
from pubthemes.diseases.grouping import smallest_cluster
from pubthemes.diseases.naming import ids_in
from pubthemes.diseases.phrases import phrase_table
from pubthemes.diseases.schemes import (
    TRAINED,
    WITH_VECTORS,
    VectorSource,
    phrase_vectors,
)
from pubthemes.diseases.types import ClusterModel, DiseaseClusters
from pubthemes.diseases.weighting import Weights, fit_weighting, weigh
from pubthemes.errors import UsageError
from pubthemes.intake import Intake
from pubthemes.pipeline.annotation import Annotated
from pubthemes.pipeline.text_pass import annotate
from pubthemes.progress import SILENT, Clock, Progress
from pubthemes.records import Record
from pubthemes.result import Result, today
from pubthemes.settings import Settings
from pubthemes.text.corpus import Corpus, count_words
from pubthemes.text.stream import read_words

_FEWEST_ARRIVALS = 3
"""However small the analysis, fewer papers make no new cluster."""


def analyze_diseases(
    records: Iterable[Record],
    intake: Intake,
    settings: Settings,
    *,
    finder: Finder | None = None,
    vectors: VectorSource = TRAINED,
    progress: Progress = SILENT,
) -> Result:
    """An analysis that has disease clusters and no themes."""
    vectors.check([settings.scheme], settings.threshold)
    finder, clock = finder or Finder(), Clock()
    with clock("terms and concepts"):
        papers = Annotated.join(list(annotate(list(records), finder, progress=progress)))
        parts = papers.records, papers.features(settings).corpus, papers.concepts, settings
    with clock("diseases"):
        clusters = find_clusters(*parts, finder=finder, vectors=vectors, progress=progress)
    result = Result((), intake, settings, today(), papers.concepts, finder.entries)
    return replace(papers.into(result), diseases=clusters, seconds=clock.seconds).identified()


def find_clusters(
    records: Sequence[Record],
    corpus: Corpus,
    concepts: ConceptTable,
    settings: Settings,
    *,
    finder: Finder,
    vectors: VectorSource = TRAINED,
    progress: Progress = SILENT,
) -> DiseaseClusters:
    """Cluster the papers. Raises TooFewPapersError if under k of them mention a disease."""
    vectors.check([settings.scheme], settings.threshold)
    check_enough(concepts, settings.kinds, settings.k)
    fitted = clusterer(records, corpus, concepts, settings, finder, vectors, progress)
    progress.stage("Clustering by " + " and ".join(settings.kinds))
    k = settings.k
    if k is None and settings.scheme != "ontology":
        # Phrases cannot tell how many diseases there are, as they keep synonyms apart.
        ontology = replace(settings, scheme="ontology")
        k = len(clusterer(records, corpus, concepts, ontology, finder).clusters(None).clusters)
    found = fitted.clusters(k)
    if settings.k and len(found.clusters) < settings.k:
        progress.note(f"The papers differ too little for {k} clusters: made {len(found.clusters)}.")
    return found


def clusterer(
    records: Sequence[Record],
    corpus: Corpus,
    concepts: ConceptTable,
    settings: Settings,
    finder: Finder,
    vectors: VectorSource = TRAINED,
    progress: Progress = SILENT,
) -> ClusterFinder:
    """The papers, weighted by the scheme of `settings` and ready for any k."""
    table, associations = concepts, None
    if settings.scheme != "ontology":
        table = phrase_table(records, finder, settings.kinds)
        phrases = [concept.id for concept in table.concepts]
        associations = csr_array((len(phrases), len(phrases)))
        if settings.scheme in WITH_VECTORS:
            matrix, size = phrase_vectors(phrases, records, settings, vectors, finder, progress)
            associations = associate(matrix, settings.scheme, size, settings.threshold)
    weighting = fit_weighting(table, corpus, settings.kinds, associations)
    return ClusterFinder(
        weighting, weigh(weighting, table, corpus), concepts, corpus, settings.seed
    )


def place_in_clusters(
    diseases: DiseaseClusters,
    records: Sequence[Record],
    concepts: ConceptTable | None = None,
    *,
    finder: Finder,
    corpus: Corpus | None = None,
    as_fitted: bool = False,
) -> tuple[str, ...]:
    """Each paper's cluster id, or "". It depends on that paper and `diseases.model` alone.

    `concepts` and `corpus` save work where they are at hand. The corpus must have counted
    `diseases.model.weighting.words`. With `as_fitted` the papers are of the set that was clustered,
    so if the number of clusters was given each takes the nearest, whatever its name.
    """
    model = _model(diseases)
    weights, aboutness = _read(model, records, concepts, finder, corpus)
    if as_fitted and not model.centres.selective:
        return ids_of(model, placing.nearest(model.centres, weights))
    return ids_of(model, _placed(model, weights, aboutness))


def place_arrivals(
    diseases: DiseaseClusters, records: Sequence[Record], *, finder: Finder
) -> tuple[DiseaseClusters, tuple[str, ...]]:
    """For the new papers of an update: the clusters with any new ones, and each paper's id.

    A disease gets a cluster if it arrives in the numbers that a fit of all the papers would ask.
    """
    model = _model(diseases)
    weights, aboutness = _read(model, records, None, finder, None)
    strays = _placed(model, weights, aboutness) < 0
    smallest = max(_FEWEST_ARRIVALS, smallest_cluster(len(diseases.labels) + len(records)))
    diseases = with_arrivals(diseases, weights, aboutness, strays, smallest)
    model = _model(diseases)
    return diseases, ids_of(model, _placed(model, weights, aboutness))


def cluster_scores(
    diseases: DiseaseClusters, records: Sequence[Record], *, finder: Finder
) -> np.ndarray:
    """Papers by `diseases.clusters`: how alike they are, from 0 to 1.

    The cluster of other diseases has no centre. It scores 1 for its papers and 0 for the rest.
    """
    model = _model(diseases)
    weights, aboutness = _read(model, records, None, finder, None)
    columns = dict(zip(model.ids, placing.similarity(model.centres, weights).T, strict=True))
    columns[model.other] = _placed(model, weights, aboutness) == placing.OTHER
    return np.column_stack([columns[cluster.id] for cluster in diseases.clusters])


def with_named_diseases(diseases: DiseaseClusters, concepts: ConceptTable) -> DiseaseClusters:
    """For format 1, which kept each cluster's name but not the concepts that it stands for."""
    if not (model := diseases.model):
        return diseases
    named = {cluster.id: ids_in(cluster.name, concepts.concepts) for cluster in diseases.clusters}
    ids = tuple(named.get(id, ()) for id in model.ids)
    return replace(diseases, model=replace(model, diseases=ids))


def relabelled(diseases: DiseaseClusters, labels: Sequence[str]) -> DiseaseClusters:
    """The same clusters with other papers in them, as after an update."""
    sizes = Counter(labels)
    clusters = tuple(replace(cluster, size=sizes[cluster.id]) for cluster in diseases.clusters)
    return replace(diseases, clusters=clusters, labels=tuple(labels))


def _model(diseases: DiseaseClusters) -> ClusterModel:
    if diseases.model is None:
        raise UsageError("These disease clusters have no model to place papers with.")
    return diseases.model


def _read(
    model: ClusterModel,
    records: Sequence[Record],
    concepts: ConceptTable | None,
    finder: Finder,
    corpus: Corpus | None,
) -> tuple[Weights, Aboutness]:
    weighting = model.weighting
    table = concepts = finder.table(records) if concepts is None else concepts
    if weighting.associations is not None:
        table = phrase_table(records, finder, weighting.kinds)
    if corpus is None:
        corpus = count_words(read_words(records))
    return weigh(weighting, table, corpus), Aboutness(concepts, weighting.kinds)


def _placed(model: ClusterModel, weights: Weights, aboutness: Aboutness) -> np.ndarray:
    return placing.place(model.centres, weights, aboutness.of(model.diseases))
