"""Measurements of the real app beside a plain Streamlit page. `make bench` runs them all."""

import os

# One thread for every library, as in the app: idle pools spin, and would slow whatever is timed next.
os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1")
