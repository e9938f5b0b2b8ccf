"""From the bytes of a mail to a post."""

from referee.channels.mail.format import lists
from referee.channels.mail.format.addresses import MAX_MAILBOXES, Mailbox, mailboxes
from referee.channels.mail.format.authentication import passes_dmarc
from referee.channels.mail.format.bodies import has_picture, texts_of
from referee.channels.mail.format.composing import REPLY_FIELD, UNSUBSCRIBE_SUBJECT
from referee.channels.mail.format.headers import Headers, decode_words
from referee.channels.mail.format.ids import ancestors, id_of, ids_in
from referee.channels.mail.format.parts import Part, split_mail
from referee.channels.mail.format.robots import dead_addresses, is_automatic, returned_ids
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
    """Read any bytes as a mail. What is broken or past a limit is left out; nothing raises."""
    mail = split_mail(raw_post.raw)
    headers = mail.headers
    own_address = own_address.lower()
    sender = _sender(headers)
    addressed = mailboxes(f"{headers.joined('to')},{headers.joined('cc')}")
    if trust_any_list and not mailing_list:
        mailing_list = lists.list_named_by(headers, sender, addressed)
    mailing_list = _if_involved(mailing_list, headers, [sender, *addressed])
    author = _author(headers, sender, mailing_list, own_address)

    post_id = id_of(mail)
    references = ancestors(headers, post_id)
    subject = " ".join(decode_words(headers.get("subject")).split())[:MAX_SUBJECT]
    bodies, attachments = ((), ()) if raw_post.too_large else texts_of(mail)
    html = next((body.content for body in bodies if body.markup is Markup.HTML), "")
    bounced = dead_addresses(mail, sender.address)
    echo_of = None if bounced else _echo_of(headers, post_id, author, own_address)
    robot = bool(bounced) or _is_robot(mail, author, subject, mailing_list)
    is_unsubscribe = without_codes(unescaped(subject)).strip() == UNSUBSCRIBE_SUBJECT
    if is_unsubscribe and author.address and not bounced:
        # Apple Mail's button sends a body of its own, and marks the mail as automatic.
        bodies, robot = (Body(Markup.TEXT, unescaped(subject)),), False
    others = {own_address, mailing_list, author.address if sender.address == mailing_list else ""}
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
        verified=bool(authserv_id and passes_dmarc(headers, author.address, authserv_id)),
        has_picture=not raw_post.too_large and has_picture(mail, html),
        too_large=raw_post.too_large,
    )


def _sender(headers: Headers) -> Mailbox:
    for name in ("from", "sender", "reply-to", "return-path"):
        if found := mailboxes(headers.get(name)):
            return found[0]
    return Mailbox("", decode_words(headers.get("from")))


def _if_involved(mailing_list: str | None, headers: Headers, named: list[Mailbox]) -> str | None:
    if not mailing_list:
        return None
    address = mailing_list.lower()
    is_named = any(each.address == address for each in named)
    return address if is_named or lists.came_through(headers, address) else None


def _author(headers: Headers, sender: Mailbox, trusted: str | None, own_address: str) -> Mailbox:
    if sender.address == trusted:
        return lists.real_author(headers, sender, own_address)
    if lists.is_from_a_list(headers):
        return Mailbox(sender.address, lists.without_via(sender.label))
    return sender


def _echo_of(headers: Headers, post_id: str, author: Mailbox, own_address: str) -> str | None:
    """The id of our reply, if this mail is one."""
    reply_id, _, signer = headers.get(REPLY_FIELD.lower()).rpartition(";")
    signers = [each.address for each in mailboxes(signer)]
    if own_address and own_address in (author.address, *signers):
        return next(iter(ids_in(reply_id)), post_id)
    return None


def _is_robot(mail: Part, author: Mailbox, subject: str, mailing_list: str | None) -> bool:
    through_list = bool(mailing_list) or lists.is_from_a_list(mail.headers)
    return (
        not author.address
        or REPLY_FIELD.lower() in mail.headers
        or is_automatic(mail, author.address, subject, through_list=through_list)
    )
