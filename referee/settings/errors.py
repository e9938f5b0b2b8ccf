"""Turning pydantic's findings into one sentence that names the key and never shows a secret."""

from difflib import get_close_matches
from typing import Any

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails


def describe_error(error: ValidationError, document: dict[str, Any], model: type[BaseModel]) -> str:
    # A misspelt key is also a missing one, and the misspelling is the cause.
    finding = min(error.errors(), key=lambda found: found["type"] != "extra_forbidden")
    place, key = _locate(finding["loc"], document)
    return place + _wording(finding, key, model)


def _wording(finding: ErrorDetails, key: str, model: type[BaseModel]) -> str:
    context = finding.get("ctx", {})
    match finding["type"]:
        case "extra_forbidden":
            return f"unknown key `{key}`{_hint(str(finding['loc'][-1]), model)}"
        case "missing":
            return f"the key `{key}` is missing"
        case "union_tag_not_found":
            typos = get_close_matches("kind", list(finding["input"]), n=1, cutoff=0.7)
            return "the key `kind` is missing" + "".join(f" (`{t}` is unknown)" for t in typos)
        case "union_tag_invalid":
            return f"`kind` should be one of {context['expected_tags']}, not '{context['tag']}'"
        case "string_pattern_mismatch" if "@" in context["pattern"]:
            return f"`{key}` should be one mail address, such as name@example.org"
        case "tuple_type":
            return f"`{key}` should be a list" + (": write [[feeds]]" if key == "feeds" else "")
        case "model_type" | "model_attributes_type":
            return f"`{key or 'feeds'}` should be a table of keys"
    message = finding["msg"].removeprefix("Value error, ").rstrip(".")
    if message.startswith(("Input ", "String ")):
        return f"`{key}` {message.partition(' ')[2]}"
    return f"`{key}`: {message}" if key else message


def _locate(location: tuple[int | str, ...], document: dict[str, Any]) -> tuple[str, str]:
    """The feed, as a maintainer knows it, and the dotted key within it."""
    match location:
        case ("feeds", int(index), *rest):
            feed = document["feeds"][index]
            name = feed.get("name") if isinstance(feed, dict) else None
            place = f"in feed `{name}`, " if name else f"in feed {index + 1}, "
            return place, ".".join(map(str, rest[1:]))  # The first is the feed's kind.
    return "", ".".join(map(str, location))


def _hint(key: str, model: type[BaseModel]) -> str:
    schema = model.model_json_schema()
    sections = [schema, *schema["$defs"].values()]
    known = {name for section in sections for name in section.get("properties", ())}
    if key in schema["properties"]:
        return " (it belongs at the top of the file, before any [section])"
    if f"{key}_env" in known:
        return f" (secrets stay out of this file: use `{key}_env` or `{key}_file`)"
    if key in known:
        return " (it belongs to another section or kind of feed)"
    return "".join(f" (is `{near}` meant?)" for near in get_close_matches(key.lower(), known, n=1))
