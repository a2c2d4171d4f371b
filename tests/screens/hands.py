"""A device with no browser: it taps the real tap loop by what the buttons say."""

import re
from dataclasses import dataclass, field
from html.parser import HTMLParser
from urllib.parse import parse_qsl, urlsplit

from companion.screens.kit.host import Host, Upload
from companion.screens.session import Session

_VOID = {"input", "img", "br"}


@dataclass
class Node:
    tag: str
    attributes: dict
    parent: "Node | None" = field(default=None, repr=False)
    children: list = field(default_factory=list, repr=False)

    def get(self, name):
        return self.attributes.get(name)

    def has(self, css_class):
        return css_class in (self.get("class") or "").split()

    def walk(self):
        for child in self.children:
            if isinstance(child, Node):
                yield child
                yield from child.walk()

    def _pieces(self, spoken):
        for child in self.children:
            if isinstance(child, str):
                yield child
            elif not (spoken and child.get("aria-hidden")):
                gap = "" if child.tag in ("span", "b", "bdi") else " "
                yield from (gap, *child._pieces(spoken), gap)

    @property
    def text(self):
        return " ".join("".join(self._pieces(False)).split())

    @property
    def name(self):
        return self.get("aria-label") or " ".join("".join(self._pieces(True)).split())

    def inside(self, group):
        above = self.parent
        return above is not None and (above.get("aria-label") == group or above.inside(group))


class _Parser(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.root = self.at = Node("main", {})
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        node = Node(tag, {name: value or "" for name, value in attributes}, self.at)
        self.at.children.append(node)
        if tag not in _VOID:
            self.at = node

    def handle_endtag(self, tag):
        if tag not in _VOID:
            self.at = self.at.parent

    def handle_data(self, data):
        self.at.children.append(data)


class Pocket(Host):
    second_screens = True

    def __init__(self):
        self.files = {}

    def uploaded(self, ticket):
        name, data = self.files.pop(ticket)
        return Upload(name, lambda: data)


class Hands:
    """Needs the `saved_games` fixture. It sees others' changes only on `look`."""

    def __init__(self, link="/", host=None, remembered=None):
        self.host, self.taps, self._count = host or Pocket(), 0, 0
        self._open(remembered or {})
        self.go(link)

    def _open(self, remembered):
        self.session = Session(self.host)
        self.screen.remembered = dict(remembered)

    @property
    def screen(self):
        return self.session.screen

    @property
    def link(self):
        return self.frame["link"]

    @property
    def text(self):
        return self.page.text

    @property
    def notice(self):
        return (
            " ".join(str(line.text) for line in self.screen.notice.lines)
            if self.screen.notice
            else ""
        )

    @property
    def refused(self):
        return self._count in self.frame["refused"]

    def go(self, link, batch=None):
        parts = urlsplit(link)
        frame = self.session.step(parts.path.strip("/"), dict(parse_qsl(parts.query)), batch)
        self.frame, self.page = frame, _Parser(frame["html"]).root
        return self

    def look(self):
        return self.go(self.link)

    def reload(self):
        self._open(self.screen.remembered)
        return self.look()

    def _reachable(self):
        top = next((node for node in self.page.walk() if node.has("overlay")), self.page)
        return [n for n in top.walk() if n.get("data-tap") and n.get("disabled") is None]

    def buttons(self, name=None, group=None):
        """Those that can be tapped. A name is the whole of what one says, or a pattern."""
        pattern = re.compile(rf"^{re.escape(name)}$") if isinstance(name, str) else name
        return [
            node
            for node in self._reachable()
            if node.tag != "form"
            and (pattern is None or pattern.search(node.name))
            and (group is None or node.inside(group))
        ]

    def forms(self):
        return [node for node in self._reachable() if node.tag == "form"]

    def tap(self, name, group=None, times=1):
        """With `times`, the later touches come before the first is answered."""
        found = self.buttons(name, group)
        assert len(found) == 1, f"{len(found)} of {name!r} in {[b.name for b in self.buttons()]}"
        return self.key(found[0].get("data-tap"), times)

    def key(self, key, times=1, **more):
        self.taps += 1
        shown = {"key": key, "seen": self.frame["revision"], "answered": self.frame["handled"]}
        taps = [{**shown, **more, "number": self._count + n + 1} for n in range(times)]
        self._count += times
        return self.go(self.link, {"device": self.frame["device"], "taps": taps})

    def type(self, label, text, times=1):
        """Fill in the box with this label, and send its form."""
        for form in self.forms():
            labels = [node for node in form.walk() if node.tag == "label"]
            for each in labels:
                if next(each.walk()).text == label:
                    box = next(node for node in each.walk() if node.get("name"))
                    return self.send(form, {box.get("name"): text}, times)
        raise AssertionError(f"No box is labelled {label!r}")

    def send(self, form, typed, times=1):
        boxes = [node for node in form.walk() if node.tag in ("input", "textarea")]
        was = {b.get("name"): b.get("value") or "".join(b.children) for b in boxes if b.get("name")}
        return self.key(form.get("data-tap"), times, fields={**was, **typed}, was=was)

    def upload(self, name, data):
        chooser = next(node for node in self.page.walk() if node.get("data-upload"))
        self.host.files["ticket"] = (name, data)
        return self.key(chooser.get("data-upload"), fields={"tickets": "ticket"})

    def sees(self, *texts):
        for text in texts:
            assert text in self.text, f"{text!r} is not in {self.text!r}"

    def lacks(self, text):
        assert text not in self.text, f"{text!r} is in {self.text!r}"
