import pytest


@pytest.fixture
def visit():
    from browser import CHROMIUM, FLAGS, Visitor
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
        yield lambda address, **options: Visitor(browser, address, **options)
        browser.close()
