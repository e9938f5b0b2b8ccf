"""A stand-in for MyBB 1.8 with the default theme."""

import html

from tests.support.forums.site import Response
from tests.support.forums.thread import ForumSite, rendered

_POST_KEY = '<input type="hidden" name="my_post_key" value="key">'


class MybbSite(ForumSite):
    kind = "mybb"
    path = "/showthread.php?tid=7"
    separator = "[hr]"

    def quote(self, post):
        return f'[quote="{post.author}" pid="{post.id}" dateline="1"]\n{post.source}\n[/quote]\n'

    def say(self, author, source, *, approved=True):
        if self.posts and (self.posts[-1].author, self.posts[-1].approved) == (author, approved):
            self.posts[-1].source += f"\n{self.separator}\n{source}"
            return self.posts[-1]
        return super().say(author, source, approved=approved)

    def respond(self, request):
        member = self.is_member(request)
        match request.method, request.path:
            case "POST", _ if request.get("my_post_key") != "key":
                return _error("Authorization code mismatch.", member)
            case "GET", "/member.php":
                return _login_page()
            case "POST", "/member.php":
                cookie = request.get("action") == "do_login" and self.log_in(request)
                return _onward(cookie) if cookie else _login_page("Invalid username/password.")
            case _ if not member and (self.members_only or request.path == "/newreply.php"):
                return _error('No permission. <a href="member.php?action=login">Login</a>', member)
            case _ if request.get("tid") != "7":
                return _error("The specified thread does not exist.", member)
            case "GET", "/showthread.php":
                return self._thread(request.get("page", "1"), member)
            case _, "/newreply.php" if self.locked:
                return _error("This thread has been closed by a moderator.", member)
            case "POST", "/newreply.php" if request.get("action") == "do_newreply":
                return self._take_reply(request.get("message"))
            case _, "/newreply.php":
                return _reply_form()
        return super().respond(request)

    def _take_reply(self, message):
        if self.flooded:
            return _reply_form("You are trying to post too quickly. Please wait 42 more seconds.")
        if len(message) > 65_535:
            return _reply_form("The message is too long.")
        self.say(self.referee, message, approved=not self.moderated)
        return _onward({})

    def _thread(self, page, member):
        posts = self.visible(member)
        pages = (len(posts) - 1) // self.per_page + 1
        number = pages if page == "last" else int(page) if int(page) <= pages else 1
        pagination = f'<span class="pagination_current">{number}</span>' * (pages > 1)
        for other in {1, number - 1, pages} - {0, number}:
            pagination += f'<a href="showthread.php?tid=7&amp;page={other}">{other}</a>'
        shown = map(self._post, posts[(number - 1) * self.per_page : number * self.per_page])
        return _page(
            f'<p class="pagination">{pagination}<div id="posts">{"".join(shown)}</div>', member
        )

    def _post(self, post):
        def heading(author, number):
            return (
                f'<blockquote class="mycode_quote"><cite><span> ({len(self.requests)} minutes ago)'
                f'</span>{author} Wrote: <a href="{self.root}/showthread.php?pid={number}'
                f'#pid{number}" class="quick_jump"></a></cite>'
            )

        body = rendered(post.source, heading).replace("[hr]<br>", '<hr class="mycode_hr" />')
        return f"""<div class="post {"" if post.approved else "unapproved_post"}"
            id="post_{post.id}"><div class="author_information"><span class="largetext">
            <a href="user-{post.member}.html">{html.escape(post.author)}</a></span></div>
            <div class="post_head"><span class="edited_post">(Last modified today.)</span></div>
            <div class="post_body" id="pid_{post.id}">{body}</div>
            <div class="signature">!links</div></div>"""


def _form(action, error, inputs):
    errors = f'<div class="error"><p>Please correct:</p><ul><li>{error}</li></ul></div>'
    hidden = f'{_POST_KEY}<input type="hidden" name="action" value="{action}">'
    return f'{errors * bool(error)}<form method="post">{inputs}{hidden}</form>'


def _login_page(error=""):
    inputs = '<input name="username"><input type="password" name="password">'
    return _page(_form("do_login", error, inputs), member=False)


def _reply_form(error=""):
    return _page(_form("do_newreply", error, '<textarea name="message"></textarea>'), member=True)


def _onward(headers):
    return Response('<meta http-equiv="refresh" content="2;URL=index.php">', headers=headers)


def _error(text, member):
    return _page(f'<table><tr><td class="trow1">{text}</td></tr></table>', member)


def _page(body, member):
    menu = '<a href="member.php?action=logout&amp;logoutkey=1">Log Out</a>' * member
    return Response(f'<!DOCTYPE html><body>{menu}<div id="content">{body}</div></body>')
