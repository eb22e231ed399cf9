"""Headless Chromium, for the tests of pages."""

import shutil
from contextlib import contextmanager

import pytest
from playwright.sync_api import sync_playwright

_QUIET = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
          "--disable-component-update", "--disable-sync"]  # fmt: skip


@contextmanager
def chromium(**options):
    """A browser context with a fresh profile."""
    program = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
    if program is None:
        pytest.skip("needs Chromium on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=_QUIET)
        context = browser.new_context(**{"viewport": {"width": 1400, "height": 900}} | options)
        context.set_default_timeout(90_000)
        yield context
        browser.close()


@contextmanager
def opened(report, folder):
    """A report's page, which must ask for nothing but itself, and raise no error or dialog."""
    address = report.save(folder / "report.html").as_uri()
    with chromium() as context:
        page, requested, trouble = context.new_page(), [], []
        page.on("request", lambda request: requested.append(request.url))
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("console", lambda message: message.type == "error" and trouble.append(message.text))
        page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
        page.goto(address)
        yield page
    assert requested == [address]
    assert trouble == []


def column(page, table, heading):
    place = page.locator(f"{table} th").all_text_contents().index(heading) + 1
    return page.locator(f"{table} td:nth-child({place})").all_text_contents()
