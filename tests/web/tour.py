"""Takes a browser from screen to screen, and examines each in several sizes."""

import os
from functools import reduce

from playwright.sync_api import expect

FOLDER = os.environ.get("SCREENSHOTS")
# The window's width and height, and how many times the text is enlarged.
NARROW = {"phone": (360, 740, 1), "large": (360, 740, 2)}
WIDE = {"tablet": (820, 1180, 1), "laptop-large": (1280, 800, 2)}
# Scrolls whatever holds the screen to its window of that number, and says whether there is such a window.
SCROLL = """number => {
    const dialog = [...document.querySelectorAll("dialog[open] .dialog-body")].at(-1);
    const page = document.documentElement, step = box => box.clientHeight * 0.9;
    const boxes = dialog ? [dialog] : [page, ...document.querySelectorAll(".result")];
    const more = box => Math.ceil((box.scrollHeight - box.clientHeight - 1) / step(box));
    for (const box of boxes) {
        box.scrollTop = number * step(box);
        number = Math.max(0, number - more(box));
    }
    return number === 0;
}"""


class Tour:
    def __init__(self, name, words):
        self.name, self.words = name, words
        self.faults = {}

    def press(self, visitor, path, within="body"):
        """Presses the last button or link with the words at that path, such as "room.start", and at once."""
        text = reduce(dict.get, path.split("."), self.words)
        control = visitor.find(within).last.locator(":is(button, a, summary)")
        named = control.filter(has_text=text).or_(control.and_(visitor.page.get_by_label(text)))
        named.and_(visitor.find(":not([aria-disabled=true], :disabled)")).last.evaluate("control => control.click()")

    def check(self, visitor, screen, shown):
        expect(visitor.find(shown).first).to_be_attached()
        # A wide window puts a table's seats side by side. All else only gets more room there.
        is_wide_too = FOLDER or visitor.find("body:not(:has(dialog)) .game").count()
        for look, (width, height, text) in (WIDE | NARROW if is_wide_too else NARROW).items():
            visitor.page.set_viewport_size({"width": width, "height": height})
            visitor.enlarge_text(text)
            faults = visitor.cut_off() + visitor.broken_words()
            if look == "phone":
                faults += visitor.serious_findings()
            if faults:
                self.faults[f"{screen}, {look}"] = faults
            if FOLDER:
                save_pictures(visitor, f"{FOLDER}/{self.name}-{screen}-{look}")

    def check_dialog(self, visitor, screen, opener, shown="dialog"):
        self.press(visitor, opener)
        self.check(visitor, screen, shown)
        self.press(visitor, "close", ".dialog-head")

    def finish(self):
        """Reports all the faults together."""
        assert not self.faults, "\n".join(f"{where}: {faults}" for where, faults in self.faults.items())


def save_pictures(visitor, stem):
    """A window at a time, since a picture of the whole page would reset the size of the text."""
    expect(visitor.find(".settling")).to_have_count(0)
    number = 0
    while visitor.page.evaluate(SCROLL, number):
        visitor.save_picture(f"{stem}-{number}.png")
        number += 1
