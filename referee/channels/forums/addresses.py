"""The addresses of a thread's forum, as its profile builds them."""

import re
from dataclasses import dataclass

from httpx import URL

from referee.settings.profiles import Profile


@dataclass(frozen=True)
class ThreadAddress:
    root: URL
    """What the profile's addresses start from."""
    number: str = ""
    """Empty if the thread's address does not tell it."""

    @classmethod
    def of(cls, url: URL, profile: Profile) -> "ThreadAddress":
        url = url.copy_with(userinfo=b"")
        if not (found := profile.address and re.search(profile.address, url.raw_path.decode())):
            return cls(url)
        return cls(url.join(found.string[: found.start()] + "/"), found["thread"] or "")

    def url(self, template: str, post: str = "") -> URL:
        return self.root.join(template.replace("{thread}", self.number).replace("{post}", post))
