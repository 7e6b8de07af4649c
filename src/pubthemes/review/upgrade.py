"""Working out from the stored text what an earlier format lacked. It moves nothing."""

from dataclasses import replace

from pubthemes.concepts.finder import Finder
from pubthemes.parallel import one_blas_thread
from pubthemes.pipeline.annotation import Annotated, annotate
from pubthemes.pipeline.diseases import with_named_diseases
from pubthemes.result import Result
from pubthemes.review.context import Context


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
    with one_blas_thread():
        return context.summariser(result)(result, result.themes)
