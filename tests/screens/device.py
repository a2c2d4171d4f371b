"""A tablet or phone in a test: it taps what a player would, and counts the taps."""

import math
import time

from playwright.sync_api import expect

from tests.screens.scenes import ORDER


class Device:
    def __init__(self, page):
        self.page = page
        self.taps = 0
        self._last = (0, 0), 0, None
        self.settle()

    @property
    def main(self):
        return self.page.locator("main.rc")

    def settle(self):
        expect(self.page.locator("main.rc[aria-busy=false]")).to_be_visible()

    def button(self, name, group=None):
        within = self.main.get_by_role("group", name=group, exact=True) if group else self.main
        return within.get_by_role("button", name=name, exact=isinstance(name, str))

    def tap(self, name, group=None):
        self.press(self.button(name, group))

    def key(self, key):
        self.press(self.main.locator(f'[data-tap="{key}"]').first)

    def press(self, button):
        """As a person would: never twice on one spot so soon that it is a double tap."""
        button.scroll_into_view_if_needed()
        box = button.bounding_box()
        spot = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        where, until, same = self._last
        key = button.get_attribute("data-tap")
        if math.dist(spot, where) < 48 or key == same:
            self.page.wait_for_timeout(max(0, (until - time.monotonic()) * 1000))
        pause = 0.38 if button.get_attribute("data-careful") is None else 0.93
        button.tap()
        self._last = spot, time.monotonic() + pause, key
        self.taps += 1
        self.settle()

    def unfold(self, text):
        self.press(self.main.locator("summary", has_text=text).first)
        self.taps -= 1

    def type(self, label, text):
        box = self.main.get_by_label(label, exact=True)
        box.fill(text)
        box.press("Enter")
        self.settle()

    def add_players(self, names):
        for name in names:
            self.type("Player's name", name)

    def reload(self):
        self.page.reload()
        self.settle()

    def sees(self, *texts):
        for text in texts:
            expect(self.main).to_contain_text(text)

    def lacks(self, text):
        expect(self.main).not_to_contain_text(text)

    def count(self, owner="Everyone"):
        """From the Deal step to the Count step, saying whose device this is if it asks."""
        if self.button("Count the medals").count():
            self.tap("Count the medals")
        if self.main.locator(".jr-device").count():
            self.tap(owner)

    def order(self, track=ORDER):
        for pilot in track[:4]:
            self.tap(pilot.title())

    def hand(self, **cards):
        for pilot, count in cards.items():
            self.tap(str(count), f"{pilot.title()} cards")
