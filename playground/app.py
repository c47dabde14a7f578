"""The entry script: `streamlit run playground/app.py`."""

import sys
from pathlib import Path

_ROOT = str(Path(__file__).resolve().parent.parent)
if _ROOT not in sys.path:  # a bare checkout is not installed
    sys.path.insert(0, _ROOT)

from playground.state import run_app  # noqa: E402

run_app()
