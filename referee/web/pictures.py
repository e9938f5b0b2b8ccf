"""The pictures that replies in forums point to. The address holds all that one shows."""

from http import HTTPStatus

from fastapi import APIRouter, HTTPException, Response

from referee.replies.pictures import Picture
from referee.replies.png import png_of

router = APIRouter()


@router.api_route("/picture/{code}.png", methods=["GET", "HEAD"])
def picture(code: str) -> Response:
    try:
        shown = Picture.from_code(code)
    except ValueError:
        raise HTTPException(HTTPStatus.NOT_FOUND) from None
    lasting = {"Cache-Control": "public, max-age=31536000, immutable"}
    return Response(png_of(shown), media_type="image/png", headers=lasting)
