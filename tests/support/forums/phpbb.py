"""A stand-in for phpBB 3.3 with the prosilver style."""

import html
import re
import secrets
import time

from tests.support.forums.site import Response, redirect
from tests.support.forums.thread import ForumSite, rendered


class PhpbbSite(ForumSite):
    kind = "phpbb"
    path = "/forum/viewtopic.php?f=2&t=7"
    feed_path = "/forum/app.php/feed/topic/7"
    page_link = "./viewtopic.php?t=7&amp;start={}"
    too_long = "The maximum number of allowed characters is 60000."
    minds_haste = True
    """As the real one, refuse a form that comes back within the same second."""

    def settings(self, **keys):
        profile = ({} if self.minds_haste else {"form_seconds": 0}) | keys.pop("profile", {})
        return super().settings(profile=profile, **keys)

    def quote(self, post):
        return (
            f"[quote={post.author} post_id={post.id} time=1 user_id=2]\n{post.source}\n[/quote]\n"
        )

    def respond(self, request):
        member = self.is_member(request)
        match request.method, request.path.removeprefix("/forum/"):
            case method, "ucp.php":
                return self._take_login(request) if method == "POST" else self._login_page()
            case "GET", "app.php/feed/topic/7":
                return self._feed()
            case "GET", path if rewritten := re.fullmatch(r"maus-t7-(\d+)\.html", path):
                return self._topic(int(rewritten[1]), member)
            case _ if not member and (self.members_only or "posting" in request.path):
                return self._login_page()
            case _ if request.get("t") != "7":
                return _message("The requested topic does not exist.", member, 404)
            case "GET", "viewtopic.php":
                return self._topic(int(request.get("start", 0)), member)
            case _, "posting.php" if self.locked:
                return _message("This topic is locked.", member)
            case "GET", "posting.php":
                return self._reply_form()
            case "POST", "posting.php":
                return self._take_reply(request)
        return super().respond(request)

    def _form_is_valid(self, request):
        created = request.get("creation_time", "")
        in_haste = self.minds_haste and created == str(int(time.time()))
        return request.get("form_token") == f"token{created}" and not in_haste

    def _login_page(self, error=""):
        inputs = '<input name="username"><input type="password" name="password">'
        return _page(_form("login", error, inputs), member=False)

    def _take_login(self, request):
        if not self._form_is_valid(request):
            return self._login_page("The submitted form was invalid. Try submitting again.")
        if cookie := self.log_in(request):
            return redirect("./index.php", **cookie)
        return self._login_page("You have specified an incorrect password.")

    def _reply_form(self, error=""):
        inputs = (
            '<input name="subject" value="Re: Maus"><textarea name="message"></textarea>'
            '<input type="submit" name="preview"><input type="submit" name="post" value="Submit">'
            f'<input type="hidden" name="topic_cur_post_id" value="{self.posts[-1].id}">'
        )
        inputs += '<input type="file" name="fileupload">' * (self.uploads is not None)
        return _page(_form("postform", error, inputs), member=True)

    def _take_reply(self, request):
        is_current = request.get("topic_cur_post_id") in ("0", str(self.posts[-1].id))
        if not (is_current and request.get("post")):
            return self._reply_form()
        if not self._form_is_valid(request):
            return self._reply_form("The submitted form was invalid. Try submitting again.")
        if self.flooded:
            return self._reply_form("You cannot make another post so soon after your last.")
        if len(request.get("message")) > 60_000:
            return self._reply_form(self.too_long)
        if "fileupload" in request.files:
            self.uploads.append(request.files["fileupload"])
        post = self.say(self.referee, request.get("message"), approved=not self.moderated)
        if post.approved:
            return redirect(f"./viewtopic.php?p={post.id}#p{post.id}")
        refresh = '<meta http-equiv="refresh" content="10; url=./viewforum.php?f=2">'
        return _page(f'{refresh}<div id="message"><p>It needs approval.</p></div>', member=True)

    def _topic(self, start, member):
        posts = self.visible(member)
        if start >= len(posts):
            start = (len(posts) - 1) // self.per_page * self.per_page
        earlier = self.page_link.format(start - self.per_page)
        previous = f'<li><a href="{earlier}" rel="prev"></a></li>' * (start > 0)
        active = f'<li class="active"><span>{start // self.per_page + 1}</span></li>'
        pagination = f"<ul>{previous}{active}</ul>" * (len(posts) > self.per_page)
        shown = "".join(map(self._post, posts[start : start + self.per_page]))
        title = '<h2 class="topic-title"><a href="./viewtopic.php?t=7&amp;sid=4f">Maus</a></h2>'
        return _page(f'{title}<div class="pagination">{pagination}</div>{shown}', member)

    def _post(self, post):
        def heading(author, number):
            link = f"./viewtopic.php?p={number}&amp;sid={secrets.token_hex(16)}#p{number}"
            return (
                f'<blockquote cite="{link}"><cite>{author} wrote: '
                f'<a href="{link}" data-post-id="{number}">↑</a>'
                f'<span class="responsive-hide">{len(self.requests)} minutes ago</span></cite>'
            )

        return f"""<div id="p{post.id}" class="post has-profile">
            <dl class="postprofile"><dd class="profile-posts">9</dd></dl>
            <h3><a>{self._title(post)}</a></h3>
            <p class="author">by {self._author(post, "./")}
            <time datetime="{post.date.isoformat()}"></time></p>
            {"" if post.approved else '<p class="post-notice unapproved">Not visible.</p>'}
            <div class="content">{rendered(post.source, heading)}</div>
            <div class="notice">Last edited by a moderator.</div>
            <div class="signature">!links</div></div>"""

    def _author(self, post, root):
        name = html.escape(post.author)
        if not post.member:
            return f'<span class="username">{name}</span>'
        profile = f"{root}memberlist.php?mode=viewprofile&amp;u={post.member}"
        return f'<a href="{profile}" class="username">{name}</a>'

    def _title(self, post):
        return "Maus" if post is self.posts[0] else "Re: Maus"

    def _feed(self):
        def entry(post):
            link = f"{self.root}/forum/viewtopic.php?p={post.id}#p{post.id}"
            content = rendered(post.source, lambda *_: "<blockquote>").replace("\n", "")
            author = self._author(post, f"{self.root}/forum/")
            return f"""<entry><author><name><![CDATA[{html.escape(post.author)}]]></name></author>
                <published>{post.date.isoformat()}</published><id>{link}</id><link href="{link}"/>
                <title>{self._title(post)}</title><content type="html"><![CDATA[{content}<p>\
Statistik: Verfasst von {author} — heute</p><hr />]]></content></entry>"""

        entries = "".join(map(entry, self.visible(member=False)[:-16:-1]))
        return Response(f'<feed xmlns="http://www.w3.org/2005/Atom">{entries}</feed>')


def _form(name, error, inputs):
    now = int(time.time())
    return f"""<form id="{name}" method="post">{f'<p class="error">{error}</p>' * bool(error)}
        {inputs}<input type="hidden" name="creation_time" value="{now}">
        <input type="hidden" name="form_token" value="token{now}"></form>"""


def _message(text, member, status=200):
    return _page(f'<div id="message"><h2>Information</h2><p>{text}</p></div>', member, status)


def _page(body, member, status=200):
    menu = '<li id="username_logged_in"></li>' * member
    return Response(f'<!DOCTYPE html><body id="phpbb"><ul>{menu}</ul>{body}</body>', status)
