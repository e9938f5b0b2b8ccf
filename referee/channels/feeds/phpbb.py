"""A phpBB feed holds only the newest posts. The topic's pages have the others."""

import re

from referee.channels.base import NeedsMaintainerError
from referee.channels.forums.addresses import ThreadAddress
from referee.channels.forums.entry import Entry
from referee.channels.forums.forum import Page
from referee.channels.forums.html.forum import HtmlForum
from referee.channels.forums.source import Backlog, LatestGame
from referee.channels.http.client import HttpClient
from referee.settings.profiles import profile_of

_POST_ID = re.compile(r".*/viewtopic\.php\?.*\bp=(\d+)#p\1")


def posts_before(
    http: HttpClient, first: Entry, last_known: str | None, adopt: bool
) -> list[Entry] | None:
    """Fetches the posts since `last_known`, under the feed's ids. None if that fails."""
    until, since = _POST_ID.fullmatch(first.id), _POST_ID.fullmatch(last_known or "")
    profile = profile_of("phpbb")
    if not (until and ThreadAddress.of(http.home, profile).number) or (last_known and not since):
        return None
    known, game = int(since[1]) if since else 0, LatestGame()

    def far_enough(page: Page) -> bool:
        if known:
            return any(int(entry.id) <= known for entry in page.entries)
        return adopt and game.lies_after(page.entries)

    backlog = Backlog(HtmlForum(profile, http), far_enough)
    try:
        entries = backlog.read()
    except NeedsMaintainerError:
        return None
    if backlog.cut_short:
        return None
    return [
        entry.but(id=re.sub(r"p=\d+#p\d+$", f"p={entry.id}#p{entry.id}", first.id), verified=False)
        for entry in entries
        if known < int(entry.id) < int(until[1])
    ]
