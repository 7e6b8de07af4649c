import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from pubthemes.searching.numbering import numbered


@given(st.lists(st.text("abé", min_size=1, max_size=20).map(lambda end: f"a{end}".encode())))
def test_words_have_one_number_each(words):
    words = [*words, *(b"12345678" * 3 + word for word in words), *words]
    sizes = np.array([len(word) for word in words], np.intp)
    distinct, at = numbered(b"".join(words), np.cumsum(sizes) - sizes, np.cumsum(sizes))
    assert [distinct[n] for n in at] == words and len(distinct) == len(set(words))
