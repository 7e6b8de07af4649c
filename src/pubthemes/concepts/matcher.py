"""Finds the names of a vocabulary in a text."""

from itertools import accumulate, compress, count

from pubthemes.concepts.vocabulary import NOTHING, Vocabulary
from pubthemes.concepts.words import blank, word_key


def match(text: str, vocabulary: Vocabulary) -> list[tuple[int, int, str]]:
    words = blank(text).split(" ")
    keys = list(map(word_key, words))
    index = vocabulary.index
    spans = []
    free = len(keys)
    for last in reversed(list(compress(count(), map(index.__contains__, keys)))):
        if last >= free:
            continue
        first, key = last, keys[last]
        id = index[key]
        best = (first, last, id) if id else None
        while first and (id := index.get(key := f"{keys[first - 1]} {key}")) is not None:
            first -= 1
            if id:
                best = (first, last, id)
        if best:
            free = best[0]
            spans.append(best)
    ends = list(accumulate(map(len, words), initial=0))
    return [(ends[i] + i, ends[j + 1] + j, id) for i, j, id in reversed(spans) if id != NOTHING]
