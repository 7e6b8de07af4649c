"""Finding themes: the EM runs, their calibration, and the scorer that places papers."""
