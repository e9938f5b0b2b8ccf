"""From the bytes of a mail to a post."""

from referee.channels.mail.authors import (
    MAX_MAILBOXES,
    NamedAddress,
    came_through,
    is_from_a_list,
    list_named_by,
    mailboxes,
    passes_dmarc,
    real_author,
    without_via,
)
from referee.channels.mail.bodies import has_picture, has_unread_content, texts_of
from referee.channels.mail.composing import REPLY_FIELD, UNSUBSCRIBE_SUBJECT
from referee.channels.mail.domains import ascii_address
from referee.channels.mail.ids import ancestors, id_of, ids_in
from referee.channels.mail.mime import MimePart, decode_words, split_mail
from referee.channels.mail.robots import dead_addresses, is_automatic, returned_ids
from referee.posts import Body, Markup, Origin, Post, RawPost
from referee.reading.codes import unescaped, without_codes

MAX_SUBJECT = 500


def parse_mail(
    raw_post: RawPost,
    *,
    own_address: str,
    mailing_list: str | None = None,
    authserv_id: str | None = None,
    trust_any_list: bool = False,
) -> Post:
    """Reads any bytes as a mail. What is broken or past a limit is left out; nothing raises."""
    mail = split_mail(raw_post.raw)
    own_address = own_address.lower()
    sender = _sender(mail)
    addressed = mailboxes(f"{mail.joined('to')},{mail.joined('cc')}")
    if trust_any_list and not mailing_list:
        mailing_list = list_named_by(mail, sender, addressed)
    mailing_list = _if_involved(mailing_list, mail, [sender, *addressed])
    author = _author(mail, sender, mailing_list, own_address)

    post_id = id_of(mail, raw_post.raw)
    references = ancestors(mail, post_id)
    subject = " ".join(decode_words(mail.field("subject")).split())[:MAX_SUBJECT]
    bodies, attachments = ((), ()) if raw_post.too_large else texts_of(mail)
    html = next((body.content for body in bodies if body.markup is Markup.HTML), "")
    bounced = dead_addresses(mail, sender.address)
    echo_of = None if bounced else _echo_of(mail, post_id, author, own_address)
    robot = bool(bounced) or _is_robot(mail, author, subject, mailing_list)
    is_unsubscribe = without_codes(unescaped(subject)).strip() == UNSUBSCRIBE_SUBJECT
    if is_unsubscribe and author.address and not bounced:
        # Apple Mail's button sends a body of its own, and marks the mail as automatic.
        bodies, robot = (Body(Markup.TEXT, unescaped(subject)),), False
    others = {own_address, mailing_list, author.address if sender.address == mailing_list else ""}
    others.add(ascii_address(own_address))
    recipients = {each.address: each for each in addressed if each.address not in others}
    return Post(
        id=post_id,
        author=author.as_author(),
        arrived=raw_post.arrived,
        bodies=bodies,
        attachments=attachments,
        reply_to=references[-1] if references else None,
        references=(*references, *returned_ids(mail)) if bounced else references,
        subject=subject,
        recipients=tuple(each.as_author() for each in recipients.values())[:MAX_MAILBOXES],
        mailing_list=mailing_list,
        origin=Origin.REFEREE if echo_of else Origin.ROBOT if robot else Origin.PERSON,
        echo_of=echo_of,
        bounced=bounced,
        verified=bool(authserv_id and passes_dmarc(mail, author.address, authserv_id)),
        has_picture=not raw_post.too_large and has_picture(mail, html),
        has_unread_content=not raw_post.too_large
        and has_unread_content(mail, (*bodies, *attachments)),
        too_large=raw_post.too_large,
    )


def _sender(mail: MimePart) -> NamedAddress:
    for name in ("from", "sender", "reply-to", "return-path"):
        if found := mailboxes(mail.field(name)):
            return found[0]
    return NamedAddress("", decode_words(mail.field("from")))


def _if_involved(mailing_list: str | None, mail: MimePart, named: list[NamedAddress]) -> str | None:
    if not mailing_list:
        return None
    address = mailing_list.lower()
    is_named = any(each.address == address for each in named)
    return address if is_named or came_through(mail, address) else None


def _author(
    mail: MimePart, sender: NamedAddress, trusted: str | None, own_address: str
) -> NamedAddress:
    if sender.address == trusted:
        return real_author(mail, sender, own_address)
    if is_from_a_list(mail):
        return NamedAddress(sender.address, without_via(sender.label))
    return sender


def _echo_of(mail: MimePart, post_id: str, author: NamedAddress, own_address: str) -> str | None:
    """Returns the id of our reply, if this mail is one."""
    reply_id, _, signer = mail.field(REPLY_FIELD.lower()).rpartition(";")
    signers = [each.address for each in mailboxes(signer)]
    if own_address and own_address in (author.address, *signers):
        return next(iter(ids_in(reply_id)), post_id)
    return None


def _is_robot(mail: MimePart, author: NamedAddress, subject: str, mailing_list: str | None) -> bool:
    through_list = bool(mailing_list) or is_from_a_list(mail)
    return (
        not author.address
        or REPLY_FIELD.lower() in mail
        or is_automatic(mail, author.address, subject, through_list=through_list)
    )
