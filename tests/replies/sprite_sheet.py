"""Draws `templates/sprites.png` from the web pages' own SVG. Run it after changing a sprite."""

from pathlib import Path

from jinja2 import Template

from referee.replies.pictures import SPRITES
from referee.replies.png import CELL
from tests.support.browser import chromium

TEMPLATES = Path(__file__).parents[2] / "templates"
RED, VIOLET, BLUE = "#d00", "#8a1fd6", "#0070e0"
TILE = 'x="-9.4" y="-9.4" width="18.8" height="18.8" rx="3"'
FRAME = 'x="-8.8" y="-8.8" width="17.6" height="17.6" rx="2.5" stroke-width="2.4"'
HALF_STEPS = {"u": "V-12", "v": "V12", "l": "H-12", "r": "H12"}


def mouse(fill, stroke):
    return f'<rect {FRAME} fill="{fill}" stroke="{stroke}"/><use href="#mouse"/>'


DRAWINGS = {
    ".": f'<rect class="tile" {TILE}/>',
    "~": '<use href="#deadly"/>',
    **{mark: f'<use href="#mark-{mark}"/>' for mark in "SZx12345?"},
    **{done: f'<use href="#mark-{n}" class="done"/>' for n, done in enumerate("abcde", 1)},
    "m": mouse("#f55", RED),
    "n": '<circle class="halo" r="9.2"/><use href="#mouse"/>',
    "w": mouse("#86dfa8", "#17663a"),
    **{way: f'<path class="trail" d="M0 0{to}"/>' for way, to in HALF_STEPS.items()},
    **{
        way.upper(): f'<path class="trail" style="stroke:{RED}" d="M0 0{to}"/>'
        for way, to in HALF_STEPS.items()
    },
    "!": f'<rect {FRAME} fill="{VIOLET}" fill-opacity=".12" stroke="{VIOLET}"/>',
    "+": f'<rect {FRAME} fill="#b5dcff" stroke="{BLUE}"/>',
    "-": f'<path d="M-7 7L7-7" stroke="{BLUE}" stroke-width="2" stroke-linecap="round"/>',
}


def draw_sheet(browser):
    styles = "".join((TEMPLATES / f"web/static/{n}.css").read_text() for n in ("page", "board"))
    cell = f'<svg viewBox="-10 -10 20 20" style="float:left;width:{CELL}px;height:{CELL}px">'
    page = browser.new_page(viewport={"width": CELL * len(SPRITES), "height": CELL})
    page.set_content(
        f"<style>{styles} html, body {{ margin: 0; padding: 0; background: none }}</style>"
        + "".join(f"{cell}{DRAWINGS[sprite]}</svg>" for sprite in SPRITES)
        + Template((TEMPLATES / "web/sprites.html").read_text()).render()
    )
    sheet = page.screenshot(omit_background=True)
    page.close()
    return sheet


if __name__ == "__main__":
    with chromium() as browser:
        (TEMPLATES / "sprites.png").write_bytes(draw_sheet(browser))
