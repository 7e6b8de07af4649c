import pickle

import numpy as np
import pandas as pd
import pytest
from reviewing import FIRST, MORE
from sklearn.base import clone
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import adjusted_rand_score
from sklearn.pipeline import make_pipeline

from pubthemes import DiseaseClusterer, ThemeClusterer

TEXTS, LABELS = [paper.text for paper in FIRST], [paper.label for paper in FIRST]


@pytest.fixture(params=[ThemeClusterer(runs=20), DiseaseClusterer(k=5)], ids=["themes", "diseases"])
def estimator(request):
    return clone(request.param)


def test_labels_follow_the_rows_with_repeats_and_blanks(estimator):
    labels = estimator.fit_predict(pd.Series([*TEXTS, TEXTS[3], "", None, "Steel bridges"]))
    assert adjusted_rand_score(LABELS, labels[:100]) == 1
    assert labels[100:].tolist() == [labels[3], -1, -1, -1]
    assert estimator.predict(MORE).tolist() == labels[:10].tolist()
    scores = estimator.transform(MORE)
    assert scores.shape == (10, 5) and scores.argmax(axis=1).tolist() == labels[:10].tolist()
    assert pickle.loads(pickle.dumps(estimator)).predict(MORE).tolist() == labels[:10].tolist()


def test_it_works_in_a_pipeline(estimator):
    pipeline = make_pipeline(estimator, LogisticRegression()).set_output(transform="pandas")
    pipeline = clone(pipeline).fit(np.array(TEXTS), LABELS)
    assert pipeline.score([p.text for p in MORE], [p.label for p in MORE]) == 1
    assert list(pipeline[-1].feature_names_in_) == pipeline[0].ids_


def test_parameters_reach_the_analysis(estimator):
    with pytest.raises(NotFittedError):
        estimator.predict(TEXTS)
    estimator.set_params(seed=7, columns={"abstract": "words"})
    assert clone(estimator).get_params()["seed"] == 7
    assert estimator.fit(pd.DataFrame({"words": TEXTS})).analysis_.result.settings.seed == 7
