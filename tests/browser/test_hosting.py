"""The ways to run the app that docs/hosting.md describes, on loopback."""

import re
import subprocess
import sys
import zipfile
from http.client import HTTPConnection
from time import monotonic, sleep
from urllib.parse import urlsplit

import psutil
import pytest
from playwright.sync_api import expect

from scripts.harness import Visitor
from scripts.servers import ROOT, free_port, serve
from tests.browser.stand_ins import (
    REPLICA,
    SITE,
    balancer,
    name_server,
    needs_nginx,
    nginx,
    nginx_version,
    two_replicas,
)
from tests.browser.test_figure import FigureSheet


def upload(visitor, rows):
    table = "height,mass,kind\n" + "".join(f"{i}.5,{i * i % 7}.25,{'ab'[i % 2]}\n" for i in range(rows))
    visitor.button("Open").click()
    file = {"name": "own.csv", "mimeType": "text/csv", "buffer": table.encode()}
    visitor.page.locator("input[type=file]").set_input_files(file)
    visitor.page.get_by_role("button", name=f"Use {rows} points").click()
    expect(visitor.page.get_by_test_id("readout-points")).to_have_text(str(rows), timeout=30_000)
    expect(visitor.page.get_by_role("dialog")).to_be_hidden()
    visitor.settle()


@needs_nginx
def test_replicas_behind_nginx_lose_nothing_when_one_dies(cold_visit, tmp_path):
    with two_replicas(tmp_path) as (url, replicas):
        visitor = cold_visit("/geometry", url=url).go_to("Playground")
        upload(visitor, 12)

        def is_serving(replica):
            connections = psutil.Process(replica.process.pid).net_connections()
            return any(each.status == psutil.CONN_ESTABLISHED for each in connections)

        (serving,) = filter(is_serving, replicas)
        for i in range(6):
            visitor.page.mouse.click(*visitor.pixel("data", (1 + 2 * i, 3.3)))
            if i == 2:
                serving.stop()
        visitor.settle().page.reload()
        assert visitor.settle().text("readout-points") == "18"
        upload(visitor, 14)


def status(url, **headers):
    address = urlsplit(url)
    connection = HTTPConnection(address.netloc, timeout=30)
    connection.request("GET", address.path, headers=headers)
    with connection.getresponse() as response:
        return response.status


@needs_nginx
def test_stage_files_come_even_by_way_of_a_replica_that_has_had_no_visitor(cold_visit, tmp_path):
    with two_replicas(tmp_path) as (url, (used, fresh)):
        page = cold_visit("/playground/", url=used.url).page
        path = urlsplit(page.locator("link[href$='/page.css']").get_attribute("href")).path
        assert status(fresh.url + path) == 404
        file = url.removesuffix("/playground") + path
        assert {status(file, Cookie=f"playground_route={i}") for i in range(20)} == {200}


@pytest.mark.skipif(nginx_version() < (1, 27, 3), reason="this needs nginx 1.27.3 or later")
def test_nginx_follows_the_addresses_of_the_replicas(tmp_path):
    def wait_for_status(wanted):
        deadline = monotonic() + 60
        while (
            found := status(f"{url}/playground/_stcore/health")
        ) != wanted and monotonic() < deadline:
            sleep(0.1)
        return found

    addresses = []
    with serve(settings=REPLICA) as replica, name_server(addresses) as names:
        site = SITE.replace("127.0.0.11", names).replace("app:8501", f"app:{replica.port}")
        with nginx(tmp_path, site) as url:
            assert wait_for_status(502) == 502
            addresses.append("127.0.0.1")
            assert wait_for_status(200) == 200
            addresses.clear()
            assert wait_for_status(502) == 502


@needs_nginx
def test_the_documented_content_security_policy_allows_all_that_the_app_does(browser, tmp_path):
    manual = (ROOT / "docs/hosting.md").read_text(encoding="utf-8")
    policy = " ".join(re.search(r"Content-Security-Policy:(.*?)```", manual, re.DOTALL)[1].split())
    header = f'add_header Content-Security-Policy "{policy}";'
    with serve(settings=REPLICA) as replica, balancer(tmp_path, [replica.port], header) as url:
        visitor, refused = Visitor(browser, url), []
        visitor.page.expose_function("refuse", refused.append)
        visitor.page.add_init_script(
            "addEventListener('securitypolicyviolation', "
            "(e) => refuse([e.effectiveDirective, e.blockedURI]))"
        )
        assert visitor.page.goto(f"{url}/").headers["content-security-policy"] == policy
        upload(visitor.settle().go_to("Losses").go_to("Playground").press("Step"), 12)
        visitor.page.get_by_test_id("panel-data").hover()
        with visitor.page.expect_download():
            visitor.press("Save Data space as PNG")
        sheet = FigureSheet(visitor)
        sheet.saved("PNG"), sheet.saved("HTML"), sheet.close()
        visitor.button("Open").click()
        visitor.page.get_by_role("tab", name="Edit the points").click()
        visitor.page.get_by_test_id("stDataFrame").locator("canvas").first.wait_for()
        revision = visitor.settle().open("/?n=2000").stage.get_attribute("data-revision")
        with visitor.page.expect_worker(), visitor.holding("data", (-2.5, 2.5)):
            expect(visitor.stage).not_to_have_attribute("data-revision", revision, timeout=30_000)
        visitor.settle().context.close()
    assert (refused, visitor.errors) == ([], [])


@pytest.mark.parametrize("file", ["page.css", "main.js"])
def test_a_stage_file_that_fails_to_load_gives_a_message_and_another_try(browser, server, file):
    visitor = Visitor(browser, server.url)
    visitor.page.route(f"**/component/*/{file}", lambda route: route.fulfill(status=404))
    visitor.page.goto(f"{server.url}/?data=xor")
    expect(visitor.page.get_by_role("alert")).to_contain_text("did not load", timeout=60_000)
    expect(visitor.stage).to_have_count(0)
    visitor.page.unroute_all()
    with visitor.page.expect_navigation():
        visitor.page.get_by_role("button", name="Try again").click()
    assert visitor.settle().text("readout-points") == "4"
    expect(visitor.page.get_by_text("did not load")).to_have_count(0)
    visitor.context.close()


def test_the_stage_starts_though_streamlit_calls_it_again_while_its_files_load(browser, server):
    visitor, held = Visitor(browser, server.url, color_scheme="light"), []
    page = visitor.page
    page.route("**/component/*/page.css", lambda route: held.append(route))
    with page.expect_request("**/component/*/page.css"):
        page.goto(f"{server.url}/?data=xor", wait_until="commit")
    page.emulate_media(color_scheme="dark")  # Streamlit calls a component again for a new theme
    expect(page.get_by_test_id("stApp")).to_have_css("color-scheme", "dark", timeout=60_000)
    held[0].continue_()
    assert visitor.settle().text("readout-points") == "4"
    visitor.context.close()


def test_the_wheel_runs_from_any_folder_with_its_theme(cold_visit, tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path],
        cwd=ROOT,
        check=True,
    )
    (wheel,) = tmp_path.glob("*.whl")
    site = tmp_path / "site"
    install = [
        sys.executable,
        "-m",
        "pip",
        "install",
        "-q",
        "--no-deps",
        "--no-index",
        "--target",
        site,
        wheel,
    ]
    subprocess.run(install, check=True)
    assert not any(name.startswith("tests/") for name in zipfile.ZipFile(wheel).namelist())
    port = free_port()
    command = [site / "bin" / "linear-playground", "--port", str(port), "--no-browser"]
    with serve(port, command, {"PYTHONPATH": str(site)}, folder=tmp_path) as installed:
        visitor = cold_visit("/?data=xor", url=installed.url)
        assert visitor.text("readout-points") == "4"
        primary = visitor.stage.evaluate(
            "(e) => getComputedStyle(e).getPropertyValue('--st-primary-color')"
        )
        assert primary == "#a21caf"
