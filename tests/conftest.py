import gc
import os
from pathlib import Path

import pytest
from hypothesis import settings

import playground.site  # noqa: F401  (declares the pages and their settings)
from scripts.servers import ROOT

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")

pytest_plugins = ["tests.sweeps"]

# A view is thousands of small objects, so by default Python looks for garbage all the time.
gc.set_threshold(50_000)


def pytest_collection_finish():
    gc.freeze()  # the modules and the tests stay to the end, so the collector need not visit them


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_runtest_makereport():
    return fail_a_skip_in_ci((yield))


@pytest.hookimpl(wrapper=True, tryfirst=True)
def pytest_make_collect_report():
    return fail_a_skip_in_ci((yield))


def fail_a_skip_in_ci(report):
    """A laptop may lack Node, nginx, axe or the published data. CI must have them all."""
    if report.skipped and not hasattr(report, "wasxfail") and os.environ.get("CI") == "true":
        *_, reason = report.longrepr
        report.outcome, report.longrepr = "failed", f"No test may be skipped in CI. {reason}"
    return report


@pytest.fixture(scope="session")
def published():
    """The path of a published data file. They state no licence, so the project holds no copy."""
    folder = Path(os.environ.get("PLAYGROUND_TEST_DATA", ROOT.parent / "shared" / "data"))
    if not folder.is_dir():
        pytest.skip("the published data files are absent; set PLAYGROUND_TEST_DATA to their folder")
    return lambda name: folder / name
