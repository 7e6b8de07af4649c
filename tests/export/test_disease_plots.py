from io import BytesIO

import numpy as np
from matplotlib.image import imread

from pubthemes.export.disease_plots import length_plot, sweep_plot
from pubthemes.measures.purity import Agreement


def blue(png):
    """The rows and columns of the pixels in the colour of the bars and of the term curve."""
    pixels = np.round(imread(BytesIO(png))[..., :3] * 255)
    return np.nonzero((pixels == (0x00, 0x72, 0xB2)).all(axis=2))


def test_each_sweep_plot_draws_its_own_measure():
    scores = Agreement(10, 1, purity=0.9, inverse_purity=0.5, f1=0.4, nmi=0.5, categories=())
    sweep = {"term": dict.fromkeys(range(2, 31), scores)}
    purity, f1 = (np.median(blue(sweep_plot(sweep, name))[0]) for name in ("purity", "f1"))
    assert f1 - purity > 300


def test_bars_are_as_tall_as_their_counts():
    _, columns = blue(length_plot({1: 10, 2: 30}))
    middle = (columns.min() + columns.max()) / 2
    assert round((columns > middle).sum() / (columns < middle).sum()) == 3
