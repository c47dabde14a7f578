"""The ways to run the app that docs/hosting.md describes, on loopback."""

import os
import shutil
import subprocess
import sys
import zipfile
from contextlib import contextmanager

import psutil
import pytest
from playwright.sync_api import expect

from scripts.harness import ROOT, free_port, serve, wait_for

NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")


@contextmanager
def nginx(folder, ports):
    """The shipped configuration, with only its addresses changed."""
    port = free_port()
    site = (ROOT / "deploy/nginx.conf").read_text().replace("listen 8080", f"listen 127.0.0.1:{port}")
    site = site.replace("server app:8501;", "".join(f"server 127.0.0.1:{each};" for each in ports))
    spools = "".join(
        f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid {folder}/pid; events {{}}"
        f"http {{ access_log off; {spools} {site} }}"
    )
    process = subprocess.Popen([NGINX, "-e", folder / "errors.log", "-c", folder / "nginx.conf"])
    try:
        wait_for(port, process)
        yield f"http://127.0.0.1:{port}/playground"
    finally:
        process.kill()
        process.wait()


def upload(visitor, rows):
    table = "height,mass,kind\n" + "".join(f"{i}.5,{i * i % 7}.25,{'ab'[i % 2]}\n" for i in range(rows))
    visitor.button("Open").click()
    file = {"name": "own.csv", "mimeType": "text/csv", "buffer": table.encode()}
    visitor.page.locator("input[type=file]").set_input_files(file)
    visitor.page.get_by_role("button", name=f"Use {rows} points").click()
    expect(visitor.page.get_by_test_id("readout-points")).to_have_text(str(rows), timeout=30_000)
    expect(visitor.page.get_by_role("dialog")).to_be_hidden()
    visitor.settle()


@pytest.mark.skipif(not NGINX, reason="nginx is not installed")
def test_replicas_behind_nginx_lose_nothing_when_one_dies(visit, tmp_path):
    shared = {"STREAMLIT_SERVER_BASE_URL_PATH": "playground", "STREAMLIT_SERVER_COOKIE_SECRET": "test"}
    with (
        serve(settings=shared) as one,
        serve(settings=shared) as two,
        nginx(tmp_path, [one.port, two.port]) as url,
    ):
        visitor = visit("/geometry", url=url).go_to("Playground")
        upload(visitor, 12)

        def is_serving(replica):
            connections = psutil.Process(replica.process.pid).net_connections()
            return any(each.status == psutil.CONN_ESTABLISHED for each in connections)

        (serving,) = filter(is_serving, (one, two))
        for i in range(6):
            visitor.page.mouse.click(*visitor.pixel("data", (1 + 2 * i, 3.3)))
            if i == 2:
                serving.stop()
        visitor.settle().page.reload()
        assert visitor.settle().text("readout-points") == "18"
        upload(visitor, 14)


def test_the_wheel_runs_from_any_folder_with_its_theme(visit, tmp_path):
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
        visitor = visit("/?data=xor", url=installed.url)
        assert visitor.text("readout-points") == "4"
        primary = visitor.stage.evaluate(
            "(e) => getComputedStyle(e).getPropertyValue('--st-primary-color')"
        )
        assert primary == "#a21caf"
