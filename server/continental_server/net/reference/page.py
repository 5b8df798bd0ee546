"""Renders the AsyncAPI document as one page of HTML, with no script."""

import re
from html import escape
from typing import Any

from continental_protocol.errors import Close
from continental_protocol.schema import docstrings
from continental_protocol.schema.components import Schema, name_in
from continental_protocol.schema.wording import MESSAGE_GROUPS, type_in_words


def render(document: dict[str, Any]) -> str:
    """The document must name its server."""
    return _Page(document).html()


class _Page:
    def __init__(self, document: dict[str, Any]) -> None:
        self._document = document
        self._schemas: dict[str, Schema] = document["components"]["schemas"]
        self._members = {
            anchor: [name_in(member) for member in self._schemas[union]["oneOf"]]
            for anchor, (union, _) in MESSAGE_GROUPS.items()
        }
        # A message goes by its `type`, and anything else by its own name.
        self._labels = {
            name: self._schemas[name]["properties"]["type"]["const"]
            for names in self._members.values()
            for name in names
        }

    def html(self) -> str:
        info, channel = self._document["info"], self._document["channels"]["socket"]
        [server] = self._document["servers"].values()
        address = f"{server['protocol']}://{server['host']}{server.get('pathname', '')}{channel['address']}"
        sections = [self._section(anchor, text, self._members[anchor]) for anchor, (_, text) in MESSAGE_GROUPS.items()]
        types = sorted(self._schemas.keys() - self._labels.keys())
        sections += [self._section("types", "Messages are made of these.", types), _close_codes()]
        contents = "".join(f'<a href="#{name}">{name.title()}</a>' for name in (*MESSAGE_GROUPS, "types", "closing"))
        return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Continental: protocol reference</title>
<link rel="icon" href="../icon.svg">
<link rel="stylesheet" href="reference.css">
<nav aria-label="Sections">{contents}</nav>
<main>
<h1>The Continental protocol, version {escape(info["version"])}</h1>
<p class="address">Connect to <code>{escape(address)}</code></p>
{_prose(info["description"])}{_prose(channel["description"])}
<p>This page is made from the <a href="asyncapi.json">AsyncAPI document</a>, from which tools can generate types.
To see the game itself, <a href="../">play at this server</a>.</p>
{"".join(sections)}
</main>
</html>
"""

    def _section(self, anchor: str, introduction: str, names: list[str]) -> str:
        index = "".join(f"<li>{self._link(name)}</li>" for name in names)
        entries = "\n".join(map(self._entry, names))
        return f'<h2 id="{anchor}">{anchor.title()}</h2><p>{introduction}</p><ul class="index">{index}</ul>\n{entries}'

    def _entry(self, name: str) -> str:
        schema, label = self._schemas[name], self._labels.get(name, name)
        parts = [f"<h3>{self._link(name)}</h3>", _prose(schema["description"])]
        if "properties" in schema:
            fields = (self._field(field, schema) for field in schema["properties"] if field != "type")
            parts.append(f"<dl>{listed}</dl>" if (listed := "".join(fields)) else "")
        elif "oneOf" in schema:
            parts.append(f"<p>It is {self._type(schema)}.</p>")
        elif any(f"`{word}`" not in schema["description"] for word in schema.get("enum", ())):
            parts.append(f"<p>Values: {' '.join(f'<code>{escape(word)}</code>' for word in schema['enum'])}</p>")
        if reply := self._document["operations"].get(label, {}).get("reply"):
            messages = self._document["components"]["messages"]
            payloads = [messages[message["$ref"].rpartition("/")[2]]["payload"] for message in reply["messages"]]
            parts.append(f'<p class="reply">Reply: {self._type({"oneOf": payloads})}</p>')
        return f'<article id="{name}">{"".join(parts)}</article>'

    def _field(self, name: str, owner: Schema) -> str:
        schema = owner["properties"][name]
        optional = "" if name in owner.get("required", ()) else ", optional"
        term = f"<code>{name}</code> <span>{self._type(schema)}{optional}</span>"
        return f"<div><dt>{term}</dt><dd>{_prose(schema['description'])}</dd></div>"

    def _type(self, schema: Schema) -> str:
        return type_in_words(schema, self._link)

    def _link(self, name: str) -> str:
        return f'<a href="#{name}">{self._labels.get(name, name)}</a>'


def _close_codes() -> str:
    codes = "".join(
        f"<div><dt><code>{code.value}</code></dt><dd>{_prose(docstrings.of_attribute(Close, code.name))}</dd></div>"
        for code in Close
    )
    return f'<h2 id="closing">Closing</h2><article>{_prose(docstrings.of_class(Close))}<dl>{codes}</dl></article>'


def _prose(markdown: str) -> str:
    """Descriptions use only paragraphs, lists and code."""
    blocks = re.sub(r"`(.+?)`", r"<code>\1</code>", escape(markdown)).split("\n\n")
    return "".join(
        f"<ul>{re.sub(r'(?m)^- (.*)$', _item, block)}</ul>" if block.startswith("- ") else f"<p>{block}</p>"
        for block in blocks
    )


def _item(line: re.Match[str]) -> str:
    return f"<li>{line[1]}</li>"
