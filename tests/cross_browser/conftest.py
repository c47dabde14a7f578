import pytest

from scripts.servers import serve
from tests.cross_browser.drivers import firefox, webkit
from tests.cross_browser.tab import Tab


@pytest.fixture(scope="session")
def server():
    with serve() as running:
        yield running


@pytest.fixture(scope="session", params=[firefox, webkit])
def browser(request, server, tmp_path_factory):
    downloads = tmp_path_factory.mktemp("downloads")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SE_OFFLINE", "true")
        patch.setenv("SE_AVOID_STATS", "true")
        with request.param(downloads) as driver:
            yield Tab(driver, server.url, downloads)


@pytest.fixture
def tab(browser):
    """A tab to `visit` the app in. The page must throw and log no error."""
    browser.driver.set_window_size(1366, 900)
    yield browser
    assert browser.run("return window.errors") == []
