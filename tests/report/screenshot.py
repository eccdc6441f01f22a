"""Pictures a report's first screen: `python -m tests.report.screenshot report.html report.png`."""

import argparse
import shutil
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

CHROMIUM = shutil.which("chromium")
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
]


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=[*OFFLINE, "--disable-gpu"])
        yield browser
        browser.close()


def screenshot(browser, report, picture, *, width=1280, dark=False):
    page = browser.new_page(
        viewport={"width": width, "height": 800},
        device_scale_factor=1.5,
        color_scheme="dark" if dark else "light",
    )
    page.set_content(Path(report).read_text("utf-8"))  # opened as a file, the page would name its folder
    summary = page.locator(".summary").bounding_box()
    first_screen = {"x": 0, "y": 0, "width": width, "height": summary["y"] + summary["height"] + 8}
    page.screenshot(path=picture, clip=first_screen, full_page=True)
    page.close()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("report")
    parser.add_argument("picture")
    parser.add_argument("--width", type=int, default=1280)
    parser.add_argument("--dark", action="store_true")
    arguments = parser.parse_args()
    if not CHROMIUM:
        parser.error("chromium is not on PATH")
    with chromium() as browser:
        screenshot(browser, **vars(arguments))


if __name__ == "__main__":
    main()
