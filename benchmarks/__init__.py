"""Measurements of the real app beside a plain Streamlit page. `make bench` runs them all."""
