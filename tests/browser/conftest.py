import pytest

from scripts.harness import LAPTOP, Visitor, WarmVisitor, chromium
from scripts.network import network_to
from scripts.servers import serve
from tests.browser.stand_ins import community_cloud


@pytest.fixture(scope="session")
def server():
    with serve() as running:
        yield running


@pytest.fixture(scope="session")
def browser():
    with chromium(shell=True) as launched:
        yield launched


@pytest.fixture(scope="session")
def cloud(tmp_path_factory):
    """The address of a stand-in for Streamlit Community Cloud."""
    with community_cloud(tmp_path_factory.mktemp("cloud")) as url:
        yield url


@pytest.fixture(scope="session")
def relay(server):
    with network_to(server.port) as running:
        yield running


@pytest.fixture
def network(server, relay):
    """A way to the server that can be cut. It costs far less than stopping and starting a server."""
    relay.port = server.port
    relay.mend()
    yield relay
    relay.cut()


@pytest.fixture(scope="session")
def idle_visitors():
    """The tabs that no test is using, by their kind and the options of their profile."""
    return {}


@pytest.fixture
def borrow(server, browser, idle_visitors):
    """borrow(kind) gives a tab that earlier tests have used. The stage must log no error in it."""
    lent = []

    def borrow_tab(kind, size=LAPTOP, reduced_motion="reduce", permissions=(), **options):
        profile = sorted((name, value) for name, value in options.items() if value is not None)
        idle = idle_visitors.setdefault((kind, str(profile)), [])
        visitor = idle.pop() if idle else kind(browser, server.url, size, **options)
        lent.append((visitor, idle))
        visitor.page.emulate_media(reduced_motion=reduced_motion)
        visitor.page.set_viewport_size({"width": size[0], "height": size[1]})
        visitor.context.clear_permissions()
        if permissions:
            visitor.context.grant_permissions(permissions)
        return visitor

    yield borrow_tab
    errors = [error for visitor, _ in lent for error in visitor.errors]
    for visitor, idle in reversed(lent):
        visitor.url = server.url
        if not (isinstance(visitor, WarmVisitor) and visitor.tidy_up()):
            visitor.unload()
        visitor.errors.clear()
        idle.append(visitor)
    assert errors == []


@pytest.fixture
def visit(borrow):
    """visit(path) starts a newcomer's visit in a tab that has Streamlit loaded already.

    Each call gives another person, with empty storage of her own.
    Axes and weights jump to their places. With `reduced_motion="no-preference"` they glide.
    """
    return lambda path="/", **options: borrow(WarmVisitor, **options).open(path, forget=True)


@pytest.fixture
def cold_visit(server, borrow):
    """cold_visit(path) loads the whole app with empty storage, and its `open` loads it again.

    It is for tests of loading, storage, restarts and hosting. With no path, nothing is loaded yet.
    """

    def open_path(path="/", url=server.url, **options):
        visitor = borrow(Visitor, **options)
        visitor.url = url
        visitor.unload()
        return visitor.open(path) if path else visitor

    return open_path


@pytest.fixture
def new_profile(server, browser):
    """new_profile() gives a tab with nothing loaded or cached, in a profile that ends with the test.

    It is for tests that add scripts, routes or listeners, as those outlast a reload.
    """
    visitors = []

    def make(url=server.url, **options):
        visitors.append(Visitor(browser, url, **options))
        return visitors[-1]

    yield make
    for visitor in visitors:
        visitor.context.close()
    assert [error for visitor in visitors for error in visitor.errors] == []
