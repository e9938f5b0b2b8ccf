"""Stand-ins for further classic forums, after their public pages and open clients.

Each has its software's addresses, markup and forms, and checks what that software is said to check.
"""

import html
import json
from typing import ClassVar

from tests.support.forums.site import Response, redirect
from tests.support.forums.thread import ForumSite, rendered


def _hidden(**fields):
    return "".join(f'<input type=hidden name="{n}" value="{v}">' for n, v in fields.items())


class ClassicSite(ForumSite):
    document: str
    """With `{menu}` and `{content}`."""
    menus: tuple[str, str]
    """For a guest and for a member."""
    post_markup: str
    pagination: tuple[str, str, str]
    """The frame, the current page, and a link to another."""
    page_path: str
    error_markup = "{}"
    login_path: str
    login_form: str
    login_fields = ("username", "password")
    login_checks: ClassVar = {}
    reply_path: str
    reply_form: str
    form_path = None
    """Where the reply form is, unless in the thread."""
    text_field = "message"
    takes_html = False

    def respond(self, request):
        member = self.is_member(request)
        if request.target == self.login_path:
            return self._login(request)
        if not member and (self.members_only or request.target == self.form_path):
            return self.page(self.login_form, member, 403)
        if request.method == "POST" and request.target == self.reply_path and member:
            return self.take_reply(request)
        if request.target == self.form_path:
            return self.page(self._form_unless_locked(), member)
        if number := self.page_asked_for(request):
            return self._thread(number, member)
        return self.page(self.error_markup.format("It does not exist."), member, 404)

    def page_asked_for(self, request):
        numbers = {self.address(n): n for n in range(1, self.page_count + 1)}
        return numbers.get(request.target)

    @property
    def page_count(self):
        return (len(self.visible(member=False)) - 1) // self.per_page + 1

    def address(self, number):
        offset = (number - 1) * self.per_page
        return self.page_path.format(number=number, offset=offset) if offset else self.path

    def page(self, content, member, status=200):
        return Response(self.document.format(menu=self.menus[member], content=content), status)

    def is_valid(self, request):
        raise NotImplementedError

    def take_reply(self, request):
        text = request.get(self.text_field, "")
        if not self.is_valid(request):
            return self.refusal("Security error.")
        if self.flooded:
            return self.refusal("Please wait 42 seconds.")
        self.say(self.referee, text, approved=not self.moderated)
        return self.acceptance()

    def refusal(self, said):
        return self.page(self.error_markup.format(said), member=True)

    def acceptance(self):
        return redirect(self.path, 303)

    def _login(self, request):
        if request.method == "GET":
            return self.page(self.login_form, member=False)
        is_valid = all(request.get(name) == value for name, value in self.login_checks.items())
        if is_valid and (cookie := self.log_in(request, *self.login_fields)):
            return redirect("/", **cookie)
        return self.page(self.error_markup.format("Wrong password."), member=False)

    def _form_unless_locked(self):
        return self.error_markup.format("Closed.") if self.locked else self.reply_form

    def _thread(self, number, member):
        posts = self.visible(member=False)[(number - 1) * self.per_page :][: self.per_page]
        form = self._form_unless_locked() if member and not self.form_path else ""
        return self.page(self.links(number) + "".join(map(self._post, posts)) + form, member)

    def links(self, number):
        frame, current, other = self.pagination
        near = {1, number - 1, number, number + 1, self.page_count} - {0, self.page_count + 1}
        links = (
            (current if n == number else other).format(number=n, url=html.escape(self.address(n)))
            for n in sorted(near)
        )
        return frame.format("".join(links)) if self.page_count > 1 else ""

    def _post(self, post):
        is_html = self.takes_html and post.author == self.referee
        body = post.source if is_html else rendered(post.source, None)
        author = html.escape(post.author)
        return self.post_markup.format(id=post.id, author=author, member=post.member, body=body)


class XenforoSite(ClassicSite):
    kind = "xenforo"
    path = "/index.php?threads/maus.7/"
    page_path = path + "page-{number}"
    document = '<html id="XF" {menu}<body>{content}'
    login_path = "/index.php?login/"
    menus = (f'data-logged-in="false"><a href="{login_path}">Log in</a>', 'data-logged-in="true">')
    post_markup = """<article class="message" id="js-post-{id}" data-author="{author}">
        <h4 class="message-name"><a class="username" data-user-id="{member}">{author}</a></h4>
        <article class="message-body"><div class="bbWrapper">{body}</div></article>
        <aside class="message-signature"><div class="bbWrapper">!links</div></aside></article>"""
    pagination = (
        "<ul>{}</ul>",
        '<li class="pageNav-page pageNav-page--current"><a href="{url}">{number}</a>',
        '<li class="pageNav-page"><a href="{url}">{number}</a>',
    )
    error_markup = '<div class="blockMessage blockMessage--error">{}</div>'
    login_fields = ("login", "password")
    login_checks: ClassVar = {"_xfToken": "1,a"}
    login_form = f"""<form action="{login_path}"><input type="text" name="login">
        <input type="password" name="password">{_hidden(_xfToken="1,a")}</form>"""
    reply_path = path + "add-reply"
    reply_form = f"""<form action="{reply_path}"><textarea name="message_html">A draft</textarea>
        <noscript><textarea name="message"></textarea></noscript>{_hidden(_xfToken="2,b")}
        <button type="submit">Post reply</button></form>"""

    def is_valid(self, request):
        return request.get("_xfToken") == "2,b" and "message_html" not in request.fields


class VbulletinSite(ClassicSite):
    """Version 4, in Latin-1."""

    kind = "vbulletin"
    charset = "cp1252"
    path = "/showthread.php?7-Maus"
    page_path = path + "/page{number}"
    document = '<html id="vbulletin_html"><meta charset="ISO-8859-1"><body>{menu}{content}'
    login_path = "/login.php?do=login"
    login_fields = ("vb_login_username", "vb_login_password")
    login_checks: ClassVar = {"securitytoken": "guest"}
    login_form = f"""<form action="login.php?do=login"><input type="text" name="vb_login_username">
        <input type="password" name="vb_login_password"><input type="text" name="hint">
        {_hidden(securitytoken="guest")}</form>"""
    menus = (login_form, '<a href="login.php?do=logout">Abmelden</a>')
    post_markup = """<li id="post_{id}"><div class="username_container">
        <a class="username" href="member.php?{member}-x">{author}</a></div>
        <div id="post_message_{id}"><blockquote class="postcontent">{body}</blockquote></div>
        <blockquote class="signature">!links</blockquote></li>
        <li id="post_{id}"><span class="username">Anzeige</span>
        <div id="post_message_{id}"><blockquote class="postcontent">Käse!</blockquote></div></li>"""
    pagination = (
        '<form class="pagination">{}</form>',
        '<span class="selected"><a href="javascript://">{number}</a></span>',
        '<span><a href="{url}">{number}</a></span>',
    )
    error_markup = '<div class="errorblock"><ul class="blockrow"><li>{}</li></ul></div>'
    form_path = "/newreply.php?do=newreply&noquote=1&t=7"
    reply_path = "/newreply.php?do=postreply&t=7"
    reply_form = f"""<form action="{html.escape(reply_path)}"><textarea name="message"></textarea>
        {_hidden(securitytoken="1-a", wysiwyg=1)}<input type="submit" name="preview" value="V">
        <input type="submit" name="sbutton" value="Antworten"></form>"""

    def page_asked_for(self, request):
        if request.path == "/showthread.php" and request.get("t") == "7":
            return min(int(request.get("page", 1)), self.page_count)
        return super().page_asked_for(request)

    def is_valid(self, request):
        sent = [request.get(name) for name in ("securitytoken", "wysiwyg", "sbutton", "preview")]
        return sent == ["1-a", "0", "Antworten", None]

    def acceptance(self):
        return Response(f'<noscript><meta http-equiv="Refresh" content="2; URL={self.path}">')


class Vbulletin5Site(ClassicSite):
    kind = "vbulletin5"
    path = "/forum/spiele/7-maus"
    page_path = path + "/page{number}"
    document = '<body id="vb-page-body">{menu}{content}'
    menus = ("", "")
    login_path = None
    post_markup = """<li class="b-post" data-node-id="{id}"><div class="author">
        <a href="/member/{member}-x">{author}</a></div>
        <div class="js-post__content-text">{body}</div>
        <div class="post-signature">!links</div></li>"""
    pagination = (
        "<div>{}</div>",
        '<a class="js-pagenav-button js-pagenav-current-button" href="{url}">{number}</a>',
        '<a class="js-pagenav-button" href="{url}">{number}</a>',
    )

    def settings(self, **keys):
        return {"name": "maus", "kind": self.kind, "url": self.url, **keys}


class InvisionSite(ClassicSite):
    kind = "invision"
    takes_html = True
    path = "/forums/topic/7-maus/"
    page_path = path + "page/{number}/"
    document = '<body class="ipsApp">{menu}{content}'
    login_path = "/login/"
    menus = ('<a id="elUserSignIn" href="/login/">Sign in</a>', '<a id="elUserLink"></a>')
    post_markup = """<article id="elComment_{id}"><aside><h3 class="cAuthorPane_author"><strong>
        <a href="/profile/{member}-x/">{author}</a></strong></h3></aside>
        <div data-role="commentContent">{body}<span data-excludequote>Edited</span></div>
        <div data-role="memberSignature">!links</div></article>"""
    pagination = (
        "<ul>{}</ul>",
        '<li class="ipsPagination_page ipsPagination_active"><a href="{url}">{number}</a>',
        '<li class="ipsPagination_page"><a href="{url}#comments">{number}</a>',
    )
    error_markup = '<p class="ipsMessage ipsMessage_error">{}</p>'
    login_fields = ("auth", "password")
    login_checks: ClassVar = {"csrfKey": "a", "_processLogin": "usernamepassword"}
    login_form = f"""<form action="/login/">{_hidden(csrfKey="a")}<input type="email" name="auth">
        <input type="password" name="password"><button name="_processLogin"
        value="usernamepassword"></button><button name="_processLogin" value="4"></button></form>"""
    reply_path = path
    text_field = "topic_comment_7_noscript"
    reply_form = f"""<form action="{path}" enctype="multipart/form-data">{_hidden(csrfKey="b")}
        <textarea name="topic_comment_7"></textarea>
        <noscript><textarea name="topic_comment_7_noscript"></textarea></noscript>
        <button type="submit"></button></form>"""

    def is_valid(self, request):
        is_multipart = request.headers.get_content_type() == "multipart/form-data"
        return is_multipart and request.get("csrfKey") == "b"

    def acceptance(self):
        return redirect(self.path, 301)


class WoltlabSite(ClassicSite):
    """Version 6, which merges replies in a row with nothing between them."""

    kind = "woltlab"
    takes_html = True
    path = "/forum/index.php?thread/7-maus/"
    page_path = path + "&pageNo={number}"
    document = """<script>var WSC_API_URL = '/wcf/';</script><body id="tpl_wbb_thread">
        {menu}<ul>{content}</ul>"""
    login_path = "/wcf/index.php?login/"
    menus = (f'<a class="loginLink" href="{login_path}"></a>', '<p id="userMenu"></p>')
    post_markup = """<li id="post{id}"><article class="wbbPost"><aside
        class="messageSidebar member"><div class="messageAuthor">
        <a class="username" data-object-id="{member}">{author}</a>
        </div></aside><div class="messageText">{body}</div>
        <div class="messageSignature">!links</div></article></li>"""
    error_markup = '<small class="innerError">{}</small>'
    login_checks: ClassVar = {"t": "a+b="}
    login_form = f"""<form action="{login_path}"><input type="text" name="username">
        <input type="password" name="password">{_hidden(t="NOT_MODIFIED")}</form>"""
    reply_path = "/wcf/index.php?ajax-proxy/"
    text_field = "parameters[data][message]"
    reply_form = """<li id="messageQuickReply" data-object-id="7" data-last-post-time="1"
        data-page-no="1"></li>"""

    def say(self, author, source, *, approved=True):
        if approved and self.posts and self.posts[-1].author == author == self.referee:
            self.posts[-1].source += source
            return self.posts[-1]
        return super().say(author, source, approved=approved)

    def page(self, content, member, status=200):
        response = super().page(content, member, status)
        response.headers["Set-Cookie"] = "XSRF-TOKEN=a%2Bb%3D; path=/"
        return response

    def page_asked_for(self, request):
        return 1 if request.target == f"{self.path}&pageNo=1" else super().page_asked_for(request)

    def links(self, number):
        attributes = f'page="{number}" count="{self.page_count}" url="{self.path}"'
        return f"<woltlab-core-pagination {attributes}></woltlab-core-pagination>"

    def is_valid(self, request):
        names = ("t", "actionName", "parameters[objectID]", "parameters[lastPostTime]")
        return [request.get(name) for name in names] == ["a+b=", "quickReply", "7", "1"]

    def refusal(self, said):
        return Response(json.dumps({"returnValues": {"errorType": said}}), 412)

    def acceptance(self):
        return Response("{}")


class ForumotionSite(ClassicSite):
    kind = "forumotion"
    path = "/t7-maus"
    page_path = "/t7p{offset}-maus"
    document = """<link href="/improvedsearch.xml"><body id="phpbb">{menu}
        <div id="p0" class="post post--0"><div class="postbody"><div class="content">
        <div>Anzeige</div></div></div></div>{content}"""
    login_path = "/login"
    menus = ('<a href="/login">Login</a>', '<a id="logout"></a>')
    post_markup = """<div id="p{id}" class="post post--{id}"><div class="postbody">
        <div class="content"><div>{body}</div></div><div class="signature_div">!links</div></div>
        <div class="postprofile"><dl><dt><a href="/u{member}"><strong>{author}</strong></a></dt>
        </dl></div></div>"""
    pagination = (
        '<div class="pagination">{}</div>',
        "<strong>{number}</strong>",
        '<a href="{url}">{number}</a>',
    )
    error_markup = '<div class="panel"><p class="center">{}</p></div>'
    login_form = """<form action="/login"><input type="text" name="username">
        <input type="password" name="password"><input type="submit" name="login"></form>"""
    form_path = "/post?t=7&mode=reply"
    reply_path = "/post"
    reply_form = f"""<form action="/post"><textarea name="message"></textarea>
        {_hidden(**{"auth[]": "a"})}{_hidden(**{"auth[]": "b"})}<input type="submit" name="preview">
        <input type="submit" name="post" value="Senden"></form>"""

    def is_valid(self, request):
        return request.fields["auth[]"] == ["a", "b"] and request.get("post") == "Senden"


class SmfSite(ClassicSite):
    kind = "smf"
    path = "/index.php?topic=7.0"
    page_path = "/index.php?topic=7.{offset}"
    document = """<link href="/Themes/default/css/index.css?smf214">{menu}
        <div id="forumposts">{content}</div>"""
    login_path = "/index.php?action=login"
    menus = (f'<a href="{login_path}"></a>', '<a href="/index.php?action=logout;a=b"></a>')
    post_markup = """<div id="msg{id}"><div class="poster"><h4>
        <a href="?action=profile;u={member}">{author}</a></h4></div>
        <div class="post"><div class="inner" id="msg_{id}">{body}</div></div>
        <div class="signature">!links</div></div>"""
    pagination = (
        '<div class="pagelinks">{}</div>',
        '<span class="current_page">{number}</span>',
        '<a class="nav_page" href="{url}">{number}</a>',
    )
    error_markup = '<dl><dd id="error_list">{}</dd></dl>'
    login_fields = ("user", "passwrd")
    login_checks: ClassVar = {"cookielength": "3153600"}
    login_form = f"""<form action="{login_path}"><input type="text" name="user">
        <input type="password" name="passwrd"><select name="cookielength"><option value="60">
        <option value="3153600" selected></select></form>"""
    form_path = "/index.php?action=post;topic=7.0"
    reply_path = "/index.php?action=post2;start=0;board=1"
    reply_form = f"""<form id="postmodify" action="{reply_path}" enctype="multipart/form-data">
        <textarea name="message"></textarea><input type="checkbox" name="lock" value="1">
        <input type="checkbox" name="goback" value="1" checked><input type="file" name="a[]">
        <input type="submit" name="save_draft"><input type="submit" name="post"></form>"""

    def is_valid(self, request):
        return request.fields.keys() >= {"goback", "post"} and request.fields.keys().isdisjoint(
            {"lock", "save_draft"}
        )


class BbpressSite(ClassicSite):
    kind = "bbpress"
    takes_html = True
    path = "/forums/topic/maus/"
    page_path = path + "page/{number}/"
    document = '{menu}<div id="bbpress-forums">{content}</div>'
    login_path = "/wp-login.php"
    login_fields = ("log", "pwd")
    login_form = """<form action="/wp-login.php"><input type="text" name="log">
        <input type="password" name="pwd"></form>"""
    menus = (f"<body>{login_form}", '<body class="logged-in">')
    post_markup = """<div id="post-{id}"></div>
        <div class="user-id-{member} post-{id} type-reply">
        <a class="bbp-author-link"><span class="bbp-author-name">{author}</span></a>
        <div class="bbp-reply-content">{body}<ul class="bbp-reply-revision-log"><li>Modified</ul>
        </div></div>"""
    pagination = (
        '<div class="bbp-pagination-links">{}</div>',
        '<span class="current">{number}</span>',
        '<a href="{url}">{number}</a>',
    )
    error_markup = '<div class="bbp-template-notice error">{}</div>'
    reply_path = path
    text_field = "bbp_reply_content"
    reply_form = f"""<form action="{path}"><textarea name="bbp_reply_content"></textarea>
        {_hidden(_wpnonce="a")}<button type="submit" name="bbp_reply_submit"></button></form>"""

    def is_valid(self, request):
        return request.get("_wpnonce") == "a"


class FluxbbSite(ClassicSite):
    kind = "fluxbb"
    path = "/viewtopic.php?id=7"
    page_path = path + "&p={number}"
    document = '<div class="pun">{menu}<div id="brdmain">{content}</div></div>'
    login_path = "/login.php"
    login_fields = ("req_username", "req_password")
    login_form = """<form action="/login.php"><input type="text" name="req_username">
        <input type="password" name="req_password"></form>"""
    menus = ('<a href="login.php">Login</a>', '<li id="navlogout"></li>')
    post_markup = """<div id="p{id}" class="blockpost"><div class="postleft"><dl><dt>
        <a href="profile.php?id={member}">{author}</a></dt></dl></div>
        <div class="postmsg">{body}<p class="postedit">Last edited</p></div>
        <div class="postsignature postmsg">!links</div></div>"""
    pagination = (
        '<p class="pagelink">{}</p>',
        "<strong>{number}</strong>",
        '<a href="{url}">{number}</a>',
    )
    error_markup = '<div id="posterror"><ul class="error-list"><li>{}</li></ul></div>'
    form_path = "/post.php?tid=7"
    reply_path = "/post.php?action=post&tid=7"
    text_field = "req_message"
    reply_form = f"""<form action="{html.escape(reply_path)}">{_hidden(form_sent=1)}
        <textarea name="req_message"></textarea><input type="submit" name="submit"></form>"""

    def is_valid(self, request):
        return request.get("form_sent") == "1"


POSTING = (
    BbpressSite,
    FluxbbSite,
    ForumotionSite,
    InvisionSite,
    SmfSite,
    VbulletinSite,
    WoltlabSite,
    XenforoSite,
)
