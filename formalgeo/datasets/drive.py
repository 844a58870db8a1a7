"""Google Drive's share links, and the web pages that come in place of a file."""

import re
import textwrap
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import parse_qsl, urlencode, urljoin, urlsplit

_PAGE_BYTES = 1_000_000


def direct_link(link: str) -> str:
    """A share link opens a viewer, and this gives the file itself. Any other link stays as it is."""
    found = re.match(r"https?://(?:drive|docs)\.google\.com/(?:file/(?:u/\d+/)?d/|open\?id=)([-\w]+)", link)
    if not found:
        return link
    key = {name: value for name, value in parse_qsl(urlsplit(link).query) if name == "resourcekey"}
    return "https://drive.google.com/uc?" + urlencode({"id": found[1], **key})


class Page(HTMLParser):
    """What a page says, and where its "Download anyway" button leads."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self._words: list[str] = []
        self._action, self._fields = "", dict[str, str]()
        self._in_form = self._listening = False
        self.feed(text)

    @classmethod
    def in_file(cls, file: Path) -> "Page | None":
        with file.open(encoding="utf-8-sig", errors="replace") as stream:
            text = stream.read(_PAGE_BYTES)
        return cls(text) if text.lstrip().startswith("<") else None

    @property
    def gist(self) -> str:
        words = textwrap.shorten(" ".join(self._words), 300)
        return f' ("{words}")' if words else ""

    def confirmation(self, address: str) -> str:
        """The address behind the button of the page that says "can't scan this file for viruses", or nothing."""
        if not self._action:
            return ""
        parts = urlsplit(urljoin(address, self._action))
        return parts._replace(query=urlencode(dict(parse_qsl(parts.query)) | self._fields)).geturl()

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        given = {name: value or "" for name, value in attrs}
        if tag == "form" and given.get("id") == "download-form":
            self._action, self._in_form = given.get("action", ""), True
        elif tag == "input" and self._in_form and given.get("type") == "hidden" and "name" in given:
            self._fields[given["name"]] = given.get("value", "")
        elif tag == "a" and given.get("href", "").startswith("/uc?export=download"):
            self._action = self._action or given["href"]
        elif tag == "title" or given.get("class") == "uc-error-subcaption":
            self._listening = True

    def handle_endtag(self, tag: str) -> None:
        self._in_form &= tag != "form"
        if self._listening and tag in ("title", "p"):
            self._listening = False

    def handle_data(self, data: str) -> None:
        if self._listening:
            self._words.append(data)
