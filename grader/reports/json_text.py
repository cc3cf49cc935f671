"""JSON for people to read and edit."""

import json

WIDTH = 100


def readable_json(data: object, indent: str = "") -> str:
    """Whatever is short stays on one line, but for the top levels, where each answer has a line of its own."""
    flat = json.dumps(data)
    is_top = isinstance(data, dict) and len(indent) < 6
    if not isinstance(data, dict | list) or not data or (len(indent) + len(flat) <= WIDTH and not is_top):
        return flat
    inner = indent + "  "
    if isinstance(data, list):
        items = [readable_json(item, inner) for item in data]
    else:
        items = [f"{json.dumps(key)}: {readable_json(value, inner)}" for key, value in data.items()]
    return f"{flat[0]}\n" + ",\n".join(inner + item for item in items) + f"\n{indent}{flat[-1]}"
