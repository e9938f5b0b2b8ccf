"""Who hears what, and when. Pure: it reads the record through `Lookup`, and returns a `Plan`."""

from referee.delivery.audience import Audience
from referee.delivery.direct_mail import DirectMail
from referee.delivery.forums import Forum, ReadOnlyFeed
from referee.posts import Markup
from referee.settings.forums import SyndicationFeed
from referee.settings.loading import AnyFeed
from referee.settings.mail import MailFeed


def audience_of(feed: AnyFeed) -> Audience:
    if isinstance(feed, MailFeed):
        return DirectMail(feed)
    if feed.markup:
        return Forum(feed, (feed.markup,), replies_come_back=True)
    if isinstance(feed, SyndicationFeed) and feed.mail:
        return Forum(feed, (Markup.TEXT, Markup.HTML), replies_come_back=False)
    return ReadOnlyFeed()
