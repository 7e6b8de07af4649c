"""ASReview's own simulation with its default model, ELAS u4, and buscarpy's stopping test.

    python run_asreview.py < TASK.json > ANSWER.json

Run it with the Python of an environment that has `asreview` and `buscarpy`.
"""

import json
import sys


def simulate(papers, labels, starts, growth):
    """For each pair of starting papers, the rows in the order in which they were screened."""
    import pandas as pd
    from asreview import ActiveLearningCycle, Simulate
    from asreview.models.models import get_ai_config

    features, orders = None, []
    for start in starts:
        cycle = ActiveLearningCycle.from_meta(get_ai_config("elas_u4")["value"])
        cycle.n_query = lambda results: 1 + (len(results) - 2) // growth
        if features is None:
            features = cycle.transform(pd.DataFrame(papers, columns=["title", "abstract"]))
        simulation = Simulate(features, labels, cycle, skip_transform=True, print_progress=False)
        simulation.label(start)
        simulation.review()
        orders.append([int(row) for row in simulation._results["record_id"]][2:])
    return orders


def p_values(screenings):
    from buscarpy import calculate_h0

    return [float(calculate_h0(labels, papers, recall)) for labels, papers, recall in screenings]


if __name__ == "__main__":
    name, arguments = json.load(sys.stdin)
    json.dump({"simulate": simulate, "p_values": p_values}[name](*arguments), sys.stdout)
