"""Take screenshots of addresses of the real app: `python -m scripts.look FOLDER / "/?data=xor"`."""

import argparse
from pathlib import Path

from scripts.harness import WarmVisitor, chromium
from scripts.screens import SCREENS, every_swap
from scripts.servers import serve


def main() -> None:
    """Write one PNG for each address and screen, and report errors and what cannot be read."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("paths", nargs="+")
    parser.add_argument("--sizes", nargs="+", choices=SCREENS, default=["laptop"])
    parser.add_argument("--swaps", action="store_true", help="also each picture that can be swapped in")
    parser.add_argument("--dark", action="store_true")
    options = parser.parse_args()
    with serve() as server, chromium(shell=True) as browser:
        for name in options.sizes:
            screen = SCREENS[name]
            visitor = WarmVisitor(
                browser, server.url, color_scheme="dark" if options.dark else "light", **screen.options
            )
            for index, path in enumerate(options.paths):
                visitor.open(screen.address(path), forget=True)
                for swaps in every_swap(visitor) if options.swaps else [0]:
                    file = options.folder / f"{index}-{name}-{swaps}.png"
                    visitor.settle().page.screenshot(path=file)
                    print(file, *screen.faults(visitor), *visitor.errors[:3], sep="\n    ")
                    visitor.errors.clear()
            visitor.context.close()


if __name__ == "__main__":
    main()
