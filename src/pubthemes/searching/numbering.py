"""Numbers the words of a text in NumPy, in half the time of making a string of each."""

import numpy as np

_MASKS = np.array([(1 << 8 * size) - 1 for size in range(9)], np.uint64)
_MIX = np.uint64(0x9E3779B97F4A7C15)
"""2 ** 64 over the golden ratio, which spreads any change over a product's high bits."""


def numbered(text: bytes, starts: np.ndarray, ends: np.ndarray) -> tuple[list[bytes], np.ndarray]:
    """The distinct words between these offsets, and each word's position among them."""
    hashes = _hashes(text, starts, ends - starts)
    words = left = np.arange(len(starts))
    twin = words.copy()
    # Of the words that fall in one slot of a table, one stays there, and its twins are settled.
    while len(left):
        bits, own = len(left).bit_length(), hashes[left]
        slots, table = (own >> np.uint64(64 - bits)).view(np.int64), np.empty(1 << bits, np.int32)
        table[slots] = left
        twin[left] = table[slots]
        left = left[hashes[twin[left]] != own]
    kept = np.flatnonzero(twin == words)
    words[kept] = np.arange(len(kept))
    spans = map(slice, starts[kept].tolist(), ends[kept].tolist())
    return list(map(text.__getitem__, spans)), words[twin]


def _hashes(text: bytes, starts: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """Of 64 bits, taken 8 bytes at a time. Two words of up to 8 bytes never share one."""
    eights = np.ndarray(len(text) + 1, "<u8", text + bytes(8), strides=(1,))
    hashes = (eights[starts] & _MASKS.take(sizes, mode="clip")) * _MIX
    longer, done = np.flatnonzero(sizes > 8), 8
    while len(longer):
        more = eights[starts[longer] + done] & _MASKS.take(sizes[longer] - done, mode="clip")
        so_far = hashes[longer]
        hashes[longer] = (((so_far ^ (so_far >> np.uint64(32))) * _MIX) ^ more) * _MIX
        done += 8
        longer = longer[sizes[longer] > done]
    return hashes
