"""What the referee knows of each forum software, as data. docs/profiles.md explains the keys."""

import re
import tomllib
from importlib.resources import files
from typing import Annotated, Any, NamedTuple, Self

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, model_validator

from referee.posts import Markup
from referee.settings.common import Section

_FOLDER = files(__name__)
KINDS = tuple(sorted(f.name[:-5] for f in _FOLDER.iterdir() if f.name.endswith(".toml")))
"""The kinds of feed that have a profile in this folder."""

_VALUE = re.compile(r"(.*?)(?:(?:^|\s+)@([\w:-]+)(?:\s+(.+))?)?", re.DOTALL)


class ValueSelector(NamedTuple):
    """`SELECTOR [@ATTRIBUTE [PATTERN]]`: an element's text or attribute, or a part of that."""

    selector: str
    attribute: str
    pattern: str

    @classmethod
    def parse(cls, text: str) -> Self:
        found = _VALUE.fullmatch(text)
        assert found
        return cls(*found.groups(""))


def is_link(address: str) -> bool:
    """Whether an address is to be taken from a link on the page."""
    return ValueSelector.parse(address).attribute == "href"


def _checked_selector(selector: str) -> str:
    from selectolax.lexbor import LexborHTMLParser, SelectolaxError  # Slow to import.

    try:
        if selector:
            LexborHTMLParser("").css_first(selector)
    except SelectolaxError:
        raise ValueError(f"{selector!r} is not a CSS selector") from None
    return selector


def _checked_pattern(pattern: str) -> str:
    try:
        re.compile(pattern)
    except re.error as error:
        raise ValueError(f"{pattern!r} is not a regular expression ({error})") from None
    return pattern


def _checked_value(text: str) -> str:
    if not text.strip():
        raise ValueError("it is empty")
    value = ValueSelector.parse(text)
    _checked_selector(value.selector)
    _checked_pattern(value.pattern)
    return text


Selector = Annotated[str, AfterValidator(_checked_selector)]
Values = Annotated[
    tuple[Annotated[str, AfterValidator(_checked_value)], ...],
    BeforeValidator(lambda given: [given] if isinstance(given, str) else given),
]
"""Alternatives, of which the first that finds something counts."""
PageAddress = Annotated[str, AfterValidator(lambda it: _checked_value(it) if is_link(it) else it)]
"""`SELECTOR @href`, or an address with `{thread}` and `{post}` for their numbers."""


class Profile(Section):
    model_config = ConfigDict(str_strip_whitespace=False)

    name: str = "forum"
    """What messages call the software."""
    recognise: Selector = ""
    """Something on its pages by which `init` knows the software."""
    address: Annotated[str, AfterValidator(_checked_pattern)] = ""
    """Finds the `thread` in a path and query. The forum's root is what stands before the match."""
    thread_page: str = ""
    """The thread's plain address, which `init` writes as `url`."""
    thread_link: Selector = ""
    """Links that name the thread when its own address does not."""

    post: Selector = Field(min_length=1)
    id: Values = ("@id",)
    author: Values = Field(min_length=1)
    author_number: Values = ()
    body: Selector = Field(min_length=1)
    date: Values = ()
    link: PageAddress = ""
    quote: Selector = ""
    signature: Selector = ""
    ignore: Selector = ""
    member: Selector = ""
    held: Selector = ""
    picture: Selector = ""
    separator: Selector = ""
    repeated: Selector = ""
    title: Values = ("meta[property='og:title'] @content", "title")

    last_page: str = ""
    page_number: Values = ()
    page_links: Selector = ""

    login_page: PageAddress = ""
    login_fields: dict[str, str] = Field(default_factory=dict)
    logged_in: Selector = ""
    reply_page: PageAddress = ""
    reply_field: Selector = ""
    reply_fields: dict[str, str] = Field(default_factory=dict)
    reply_button: Selector = ""
    attach_field: Selector = ""
    api_uploads: bool = False
    """Its client uploads a picture through the API, and needs no `attach_field`."""
    error: Values = ()
    form_seconds: float = Field(0, ge=0, le=10)
    flood_seconds: int = Field(30, ge=1, le=900)

    markup: Markup | None = None
    """None if the referee cannot post."""
    marker: str = "{marker}\n\n{line}"
    board: str = "{board}"
    replace: dict[str, str] = Field(default_factory=dict)
    html_tags: tuple[str, ...] = ()
    html_links: int | None = Field(None, ge=0)
    shortest_post: int = Field(0, ge=0)
    refuses_repeats: bool = False
    posting_tried: bool = False
    """The referee has posted in the real software."""

    @model_validator(mode="after")
    def _keys_fit_together(self) -> Self:
        if self.address and "thread" not in re.compile(self.address).groupindex:
            raise ValueError("`address` needs a group such as (?P<thread>\\d+)")
        if self.needs_thread_number and not self.address:
            raise ValueError("{thread} needs `address`, which finds the thread's number")
        if bool(self.page_links) != bool(self.page_number):
            raise ValueError("`page_links` and `page_number` need each other")
        if self.reply_field and not (self.logged_in and self.markup):
            raise ValueError("`reply_field` needs `logged_in` and `markup`")
        if self.marker.count("{marker}") != 1 or self.marker.count("{line}") != 1:
            raise ValueError("`marker` must hold {marker} and {line}, once each")
        if self.board.count("{board}") != 1:
            raise ValueError("`board` must hold {board} once")
        return self

    @property
    def needs_thread_number(self) -> bool:
        addresses = (self.thread_page, self.last_page, self.login_page, self.reply_page, self.link)
        return any("{thread}" in address for address in addresses)


def keys_of(kind: str) -> dict[str, Any]:
    return tomllib.loads((_FOLDER / f"{kind}.toml").read_text(encoding="utf-8"))


def profile_of(kind: str) -> Profile:
    return Profile.model_validate(keys_of(kind))
