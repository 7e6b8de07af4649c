import gzip

import numpy as np
import pytest
from gensim.models import KeyedVectors

from pubthemes.diseases.vector_files import check_writable, load, save
from pubthemes.diseases.vectors import Vectors
from pubthemes.errors import InputError, StorageError

TOKENS = ["sjögren's_syndrome", *(f"word{n}" for n in range(1000))]
MATRIX = np.random.default_rng(0).normal(size=(len(TOKENS), 300)).astype(np.float32)


@pytest.mark.parametrize(
    ("name", "count"), [("v.bin", 1001), ("v.txt", 9), ("v.bin.gz", 9), ("v.vec.gz", 9)]
)
def test_files_pass_to_and_from_gensim(name, count, tmp_path):
    path, binary, tokens = tmp_path / name, ".bin" in name, TOKENS[:count]
    save(Vectors({token: row for row, token in enumerate(tokens)}, MATRIX, count), path)
    theirs = KeyedVectors.load_word2vec_format(str(path), binary=binary)
    assert theirs.index_to_key == tokens and np.array_equal(theirs.vectors, MATRIX[:count])
    theirs.save_word2vec_format(str(path), binary=binary)
    ours = load(path, {tokens[0], tokens[-1], "absent"})
    assert (ours.row_of, ours.vocabulary) == ({tokens[0]: 0, tokens[-1]: 1}, count)
    assert np.array_equal(ours.matrix, MATRIX[[0, count - 1]])


def test_text_as_windows_saves_it_and_the_first_casing_wins(tmp_path):
    path = tmp_path / "v.txt"
    path.write_bytes(b"\xef\xbb\xbf2 2\r\nAsthma\t1 2 \r\n\r\nasthma 3 4\r\n")
    assert load(path, {"asthma"}).matrix.tolist() == [[1, 2]]


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("v.txt", None, "No such file"),
        ("v.txt", b"", "first line"),
        ("v.txt", b"<html>Not found</html>", "first line"),
        ("v.txt", b"2 2\nasthma 1 2\n", "promises 2 vectors, but it has 1"),
        ("v.txt", b"1 2\nasthma 1\n", "'asthma' is not 2 numbers"),
        ("v.txt", b"1 2\nasthma 1 nan\n", "'asthma' is not 2 numbers"),
        ("v.txt", b"1 2\nasthma 1 x\n", "'asthma' is not 2 numbers"),
        ("v.bin", b"1 2\nasthma \0\0\0\0\0", "promises 1 vectors, but it has 0"),
        ("v.bin", b"1 2\nasthma 0.25 0.5\n", "it holds text"),
        ("v.txt.gz", b"1 2\nasthma 1 2\n", "Not a gzipped file"),
        ("v.txt.gz", gzip.compress(b"1 2\nasthma 1 2\n", mtime=0)[:-9], "ended before"),
    ],
)
def test_a_broken_file_is_named_with_its_fault(name, content, reason, tmp_path):
    if content is not None:
        (tmp_path / name).write_bytes(content)
    with pytest.raises(InputError, match=f"{name}.*{reason}"):
        load(tmp_path / name, {"asthma"})


def test_vectors_are_not_saved_over_other_files_or_into_a_missing_folder(tmp_path):
    (tmp_path / "refs.ris").write_text("TY  - JOUR\n")
    with pytest.raises(StorageError, match="not a file of vectors"):
        check_writable(tmp_path / "refs.ris")
    with pytest.raises(StorageError, match="not a folder"):
        check_writable(tmp_path / "missing" / "v.bin")
