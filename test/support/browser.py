"""The lab as a person meets it, in a real Chromium."""

import re
import shutil

import pytest
from playwright.sync_api import expect

from animarium.lab.page.boxes import COMPLETE

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
needs_chromium = pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on the PATH")
FLAGS = (
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
)
FEW_FRAMES = """
window.requestAnimationFrame = (draw) => setTimeout(() => draw(performance.now()), 250);
window.cancelAnimationFrame = clearTimeout;
"""
COARSE = "history.replaceState(null, '', location.pathname + '?fixedDpr=SHARPNESS')"
expect.set_options(timeout=60_000)


def address_of(lab):
    lab.until(lambda: "The lab" in lab.output)
    return re.search(r"http://\S+", lab.output)[0]


class Visitor:
    def __init__(self, browser, address, size=(900, 700), sharpness=0.3, touch=False, name=None):
        """Software rendering is slow, so the view is drawn coarse and seldom.

        A student gives a `name`, and an address that holds the code.
        """
        viewport = {"width": size[0], "height": size[1]}
        self.page = page = browser.new_page(viewport=viewport, has_touch=touch)
        self.requests = []
        page.set_default_timeout(60_000)
        page.on("request", lambda request: self.requests.append(request.url))
        page.add_init_script(FEW_FRAMES)
        page.add_init_script(COARSE.replace("SHARPNESS", str(sharpness)))
        page.goto(address)
        if name:
            page.get_by_label("Name").fill(name)
            self.press("Join")
        self.sees(re.compile(r"\d s"))

    def text(self, words):
        return self.page.get_by_text(words).filter(visible=True).first

    def sees(self, words):
        expect(self.text(words)).to_be_visible()

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def tab(self, name):
        self.page.get_by_role("tab", name=name).click()

    def field(self, label):
        """The last input in the row of that label."""
        row = self.page.locator(f"xpath=//label[text()='{label}']/ancestor::div[.//input][1]")
        return row.locator("input:visible").last

    def enter(self, label, value):
        self.field(label).fill(str(value))
        self.field(label).press("Enter")
        expect(self.field(label)).not_to_have_value(re.compile(COMPLETE))

    def type(self, label, text):
        """Type over what a box holds, key by key and as slowly as a person."""
        self.field(label).click()
        self.page.keyboard.press("Control+A")
        self.page.keyboard.type(text, delay=300)

    def choose(self, label, option):
        self.field(label).click()
        self.page.get_by_role("option", name=option, exact=True).click()

    @property
    def origin(self):
        """The camera looks at the arena's centre."""
        box = self.page.locator("canvas").first.bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def click_origin(self):
        self.page.mouse.click(*self.origin)

    def download(self, button):
        with self.page.expect_download() as download:
            self.press(button)
        download.value.save_as(name := download.value.suggested_filename)
        return name

    def upload(self, path):
        self.page.locator("input[type=file]").set_input_files(path)
