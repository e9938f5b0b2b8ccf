"""The schema of every value that is stored as JSON, a line for each key.

It names no Python class, so classes can be renamed. `python -m tests.store.schema` prints it.
"""

import json

from pydantic import TypeAdapter
from sqlmodel import SQLModel

from referee.channels.feeds.source import FeedCursor
from referee.channels.forums.entry import Entry
from referee.channels.forums.source import ThreadCursor
from referee.channels.mail.imap_cursor import MailCursor
from referee.channels.mail.oauth import Grant
from referee.store import tables  # noqa: F401
from referee.store.columns import JsonValue

COLUMNS = {
    f"{table.name}.{column.name}": column.type
    for table in SQLModel.metadata.tables.values()
    for column in table.columns
    if isinstance(column.type, JsonValue)
}
CURSORS = {"cursor(forum)": ThreadCursor, "cursor(feed)": FeedCursor, "cursor(mail)": MailCursor}
_TYPES = {name: column.kind for name, column in COLUMNS.items()} | CURSORS
_TYPES |= {"aside.raw(forum)": Entry, "token_file": Grant}
_NESTED = {"ThreadState": "thread.state", "Game": "ruling.game"}


def schema():
    lines = set()
    for name, kind in _TYPES.items():
        document = TypeAdapter(kind).json_schema()
        lines.update(_lines(name, document, document.get("$defs", {})))
    return sorted(lines)


def _lines(path, node, definitions):
    if name := node.get("$ref", "").rpartition("/")[2]:
        if name in _NESTED:
            return [f"{path}: as {_NESTED[name]}"]
        node = definitions[name]
    lines = [f"{path}: {fact}" for fact in _facts(node)]
    inner = [(path, each) for each in node.get("anyOf", ())]
    inner += [(f"{path}[{n}]", each) for n, each in enumerate(node.get("prefixItems", ()))]
    for key, step in ("items", "[]"), ("additionalProperties", ".*"), ("propertyNames", ".keys"):
        inner += [(path + step, node[key])] if isinstance(node.get(key), dict) else []
    for key, each in node.get("properties", {}).items():
        inner.append((f"{path}.{key}", each))
        # What older rows lack is read as the default, so that must not change either.
        if "default" in each and not isinstance(each["default"], dict):
            lines.append(f"{path}.{key}: default {json.dumps(each['default'])}")
    return lines + [line for pair in inner for line in _lines(*pair, definitions)]


def _facts(node):
    if values := node.get("enum") or ([node["const"]] if "const" in node else None):
        return map(json.dumps, values)
    if "properties" in node:
        return [f"object that needs [{', '.join(sorted(node.get('required', ())))}]"]
    if "prefixItems" in node:
        return [f"array of at least {node['minItems']}"]
    return [node.get("format", node["type"])] if "type" in node else []


if __name__ == "__main__":
    print(*schema(), sep="\n")
