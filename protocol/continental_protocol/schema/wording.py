"""What the reference pages say of a schema, in HTML and in Markdown alike."""

from collections.abc import Callable

from continental_protocol.schema.components import Schema, name_in

# Each group, with its union and its introduction.
MESSAGE_GROUPS = {
    "commands": ("AnyCommand", "A client sends these. The server refuses one with a field that it does not know."),
    "frames": ("AnyFrame", "The server sends these."),
    "events": ("AnyEvent", "An update lists these, to tell what happened in one step."),
}


def type_in_words(schema: Schema, link: Callable[[str], str]) -> str:
    """`link` spells a named type."""
    match schema:
        case {"$ref": _}:
            return link(name_in(schema))
        case {"oneOf": choices}:
            *others, last = (type_in_words(choice, link) for choice in choices)
            return f"{', '.join(others)} or {last}"
        case {"items": items}:
            words = type_in_words(items, link)
            return f"list of ({words})" if "oneOf" in items else f"list of {words}"
        case {"additionalProperties": dict(values)}:
            return f"map of {type_in_words(values, link)}"
        case {"enum": values}:
            return " or ".join(f'"{value}"' for value in values)
        case {"minimum": least, "maximum": most}:
            return f"{schema['type']} from {least} to {most}"
        case {"minimum": least}:
            return f"{schema['type']} from {least}"
        case {"maxLength": longest}:
            return f"string of up to {longest} characters"
    return str(schema.get("type", "any value"))
