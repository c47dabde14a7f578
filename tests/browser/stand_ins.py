"""Stand-ins on loopback for the places that host the app. They imitate frames and messages only."""

import os
import re
import shutil
import socket
import struct
import subprocess
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from socketserver import BaseRequestHandler, UDPServer
from threading import Thread

import pytest

from scripts.servers import ROOT, free_port, serve, wait_for

NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
needs_nginx = pytest.mark.skipif(not NGINX, reason="nginx is not installed")

SITE = (ROOT / "deploy/nginx.conf").read_text()
REPLICA = {"STREAMLIT_SERVER_BASE_URL_PATH": "playground", "STREAMLIT_SERVER_COOKIE_SECRET": "test"}
"""The settings that deploy/compose.yaml gives each replica."""

_FRAME = """<!doctype html><meta name="viewport" content="width=device-width">
<iframe style="position: fixed; inset: 0; width: 100%; height: 100%; border: 0"></iframe>"""

_CLOUD_PAGE = """<script>
const frame = document.querySelector("iframe");
frame.src = `/~/+${location.pathname}${location.search}`;
const icon = "/~/+/favicon.png";
const icons = ["star", "edit", "source"].map((key) => ({ key, icon }));
const items = [{ key: "share", label: "Share" }, ...icons];
addEventListener("message", ({ data }) => {
  if (data.type === "SET_CURRENT_PAGE_NAME") {
    history.replaceState(null, "", `/${data.currentPageName}${location.search}`);
    frame.contentWindow.postMessage({ stCommVersion: 1, type: "SET_TOOLBAR_ITEMS", items });
  }
  if (data.type === "SET_QUERY_PARAM") {
    history.replaceState(null, "", location.pathname + data.queryParams);
  }
});
</script>"""

_CLOUD_SITE = """
map $arg_embed $framing { true ""; default DENY; }
server {
    listen 8080;
    location /~/+/ {
        proxy_pass http://127.0.0.1:%d/;
        proxy_http_version 1.1;
        proxy_set_header Host $http_host;
        proxy_set_header Upgrade $http_upgrade;
        proxy_set_header Connection upgrade;
    }
    location / {
        root %s;
        default_type text/html;
        add_header X-Frame-Options $framing;
        try_files /cloud.html =404;
    }
}"""

_SPACE_PAGE = """<script>
document.querySelector("iframe").src = `%s/${location.search}`;
addEventListener("message", ({ data }) => {
  if ("queryString" in data) history.replaceState(null, "", `?${data.queryString}`);
});
</script>"""


def nginx_version():
    said = subprocess.run([NGINX, "-v"], capture_output=True, text=True).stderr if NGINX else ""
    return tuple(map(int, re.findall(r"\d+", said)[:3]))


@contextmanager
def nginx(folder, site, port=None):
    """Run nginx with a site that listens on 8080, moved to a free port. Yields its address."""
    port = port or free_port()
    site = site.replace("listen 8080", f"listen 127.0.0.1:{port}")
    spools = "".join(
        f"{kind}_temp_path {folder};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    # "user" counts only when root runs the tests. The default names a group that Debian lacks.
    (folder / "nginx.conf").write_text(
        f"user root; daemon off; master_process off; pid {folder}/pid; events {{}}"
        f"http {{ access_log off; {spools} {site} }}"
    )
    process = subprocess.Popen([NGINX, "-e", folder / "errors.log", "-c", folder / "nginx.conf"])
    try:
        wait_for(port, process)
        yield f"http://127.0.0.1:{port}"
    finally:
        process.kill()
        process.wait()


@contextmanager
def balancer(folder, ports, more=""):
    """deploy/nginx.conf, with ports in place of the replicas' name, and `more` in its location."""
    servers = "".join(f"server 127.0.0.1:{port};" for port in ports)
    site = SITE.replace("server app:8501 resolve;", servers).replace("proxy_pass", f"{more} proxy_pass")
    with nginx(folder, re.sub(r"\nresolver .*", "", site)) as url:
        yield f"{url}/playground"


@contextmanager
def two_replicas(folder, settings=REPLICA):
    """Two fresh replicas behind deploy/nginx.conf. Yields the app's address and the replicas."""
    with (
        serve(settings=settings) as one,
        serve(settings=settings) as two,
        balancer(folder, [one.port, two.port]) as url,
    ):
        yield url, (one, two)


@contextmanager
def community_cloud(folder):
    """A page that frames the app under /~/+/, adds header buttons, and copies the app's address.

    Another site can show that page only with `embed=true`.
    """
    port = free_port()
    (folder / "cloud.html").write_text(_FRAME + _CLOUD_PAGE)
    with (
        serve(settings={"STREAMLIT_CLIENT_ALLOWED_ORIGINS": f"http://127.0.0.1:{port}"}) as app,
        nginx(folder, _CLOUD_SITE % (app.port, folder), port) as url,
    ):
        yield url


def space(folder, url):
    """A page as on Hugging Face Spaces: it frames the app from another site, and hands on its query."""
    return other_site(folder, _FRAME + _SPACE_PAGE % url)


@contextmanager
def other_site(folder, html):
    """Serve one page. To a browser, "localhost" and the app's "127.0.0.1" are different sites."""
    (folder / "index.html").write_text(html)
    handler = partial(SimpleHTTPRequestHandler, directory=folder)
    with running(ThreadingHTTPServer(("127.0.0.1", 0), handler)) as port:
        yield f"http://localhost:{port}/"


@contextmanager
def name_server(addresses):
    """Answer every DNS question with what the list holds just then, as Docker does for a service."""

    class Handler(BaseRequestHandler):
        def handle(self):
            query, channel = self.request
            # Each record: the name in the question, type A, class IN, one second to live, four bytes.
            record = struct.pack("!3HIH", 0xC00C, 1, 1, 1, 4)
            records = [record + socket.inet_aton(address) for address in addresses]
            head = query[:2] + struct.pack("!5H", 0x8180, 1, len(records), 0, 0)
            channel.sendto(b"".join([head, query[12:], *records]), self.client_address)

    with running(UDPServer(("127.0.0.1", 0), Handler)) as port:
        yield f"127.0.0.1:{port}"


@contextmanager
def running(server):
    """Let a `socketserver` server answer while the block runs. Yields its port."""
    with server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server.server_address[1]
        finally:
            server.shutdown()
