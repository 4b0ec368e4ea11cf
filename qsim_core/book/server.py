"""JupyterLab on loopback, which also serves the built site, behind the same token."""

import argparse
import secrets
from pathlib import Path
from typing import Any

from jupyter_server.base.handlers import JupyterHandler
from jupyter_server.serverapp import ServerApp
from jupyterlab.labapp import LabApp
from tornado import web

from .workspace import hand_out


class SiteHandler(JupyterHandler, web.StaticFileHandler):
    @web.authenticated
    def get(self, path: str, include_body: bool = True) -> Any:  # type: ignore[override]
        return web.StaticFileHandler.get(self, path, include_body)

    def set_extra_headers(self, path: str) -> None:
        self.set_header("Cache-Control", "no-cache")  # the site is rebuilt under the same address


class LiveHandler(JupyterHandler):
    """Replaces the site's own live.js, to tell its pages where their notebooks are."""

    @web.authenticated
    def get(self) -> None:
        self.set_header("Content-Type", "text/javascript")
        self.write('window.qsimNotebooks = "/lab/tree/";')


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": "qsim_core.book.server"}]


def _load_jupyter_server_extension(app: ServerApp) -> None:
    site = {"path": app.web_app.settings["qsim_site"], "default_filename": "index.html"}
    app.web_app.add_handlers(
        ".*$", [(r"/site/_static/live\.js", LiveHandler), (r"/site/(.*)", SiteHandler, site)]
    )

    def announce() -> None:
        address, token = app.connection_url, app.identity_provider.token
        print(f"\nThe book:       {address}site/?token={token}")
        print(f"Your notebooks: {address}lab?token={token}")
        print(f"They are saved in {app.root_dir}. Press Ctrl-C twice to stop.\n", flush=True)

    app.io_loop.add_callback(announce)  # by then the port is known


def main() -> None:
    parser = argparse.ArgumentParser(prog="python tasks.py book", description=__doc__)
    parser.add_argument("--book", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--site", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--notebooks", type=Path, help="the folder for your working copy")
    parser.add_argument(
        "--port", type=int, default=8888, help="if taken, the next free one is used"
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    options = parser.parse_args()

    for edition in hand_out(options.book, options.notebooks):
        print(f"Your edited file is kept. The book's new edition is beside it: {edition}")
    LabApp.launch_instance(
        [
            # The user's own Jupyter settings must not open the server to others.
            "--ServerApp.ip=127.0.0.1",
            f"--IdentityProvider.token=q{secrets.token_hex(24)}",
            "--ServerApp.base_url=/",
            f"--ServerApp.port={options.port}",
            f"--ServerApp.root_dir={options.notebooks.resolve()}",
            f"--ServerApp.tornado_settings={ {'qsim_site': str(options.site.resolve())}!r}",
            "--ServerApp.jpserver_extensions={'qsim_core.book.server': True}",
            "--ServerApp.allow_root=True",
            "--ServerApp.log_level=WARN",
            f"--LabApp.open_browser={not options.no_browser}",
            "--LabApp.default_url=/site/",
            "--LabApp.news_url=None",
            "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
            "--LabApp.extension_manager=readonly",
        ]
    )


if __name__ == "__main__":
    main()
