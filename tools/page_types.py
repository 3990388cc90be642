"""Writes the protocol's messages as TypeScript types, against which the page is checked.

They are made from the server's own definitions, so a page that misspells a field fails `make lint`.
"""

import json
from pathlib import Path
from typing import get_type_hints

from msgspec import inspect

from plyhall_protocol.client.codec import CLIENT_MESSAGES, SERVER_MESSAGES
from plyhall_server.api.handlers.routes import HANDLERS

OUTPUT = Path(__file__).parents[1] / "build" / "wire.d.ts"
_SIMPLE = {
    inspect.StrType: "string",
    inspect.IntType: "number",
    inspect.FloatType: "number",
    inspect.BoolType: "boolean",
    inspect.NoneType: "null",
}


class Declarations:
    """Translates types, and collects an interface for each struct that it meets."""

    def __init__(self) -> None:
        self.interfaces: dict[str, str] = {}
        self._names: dict[type, str] = {}

    def of(self, annotation: object) -> str:
        return self._translate(inspect.type_info(annotation))

    def _translate(self, kind: inspect.Type) -> str:
        match kind:
            case inspect.StructType():
                return self._declare(kind)
            case inspect.Metadata():
                return self._translate(kind.type)
            case inspect.UnionType():
                return " | ".join(map(self._translate, kind.types))
            case inspect.LiteralType():
                return " | ".join(map(json.dumps, kind.values))
            case inspect.TupleType():
                return f"[{', '.join(map(self._translate, kind.item_types))}]"
            case inspect.CollectionType():
                return f"({self._translate(kind.item_type)})[]"
            case inspect.DictType():
                return f"Record<string, {self._translate(kind.value_type)}>"
        return _SIMPLE.get(type(kind), "unknown")

    def _declare(self, struct: inspect.StructType) -> str:
        if struct.cls not in self._names:
            name = struct.cls.__name__
            while name in self._names.values():  # Two modules may use one name.
                name += "_"
            self._names[struct.cls] = name
            fields = [f'type: "{struct.tag}"'] if struct.tag else []
            self.interfaces[name] = "; ".join([*fields, *map(self._field, struct.fields)])
        return self._names[struct.cls]

    def _field(self, field: inspect.Field) -> str:
        """A field at its default is left out, so one whose default is `None` is never null."""
        text = self._translate(field.type)
        if field.default is None:
            text = text.removesuffix(" | null")
        return f"{field.encode_name}{'' if field.required else '?'}: {text}"


def declarations() -> str:
    types = Declarations()
    union = " | ".join(map(types.of, SERVER_MESSAGES.values()))
    sent = {kind: types.of(kind) for kind in CLIENT_MESSAGES.values()}
    requests, answers = [], []
    for kind, handler in HANDLERS.items():
        tag = kind.__struct_config__.tag
        requests.append(f"{tag}: {sent[kind]}")
        answers.append(f"{tag}: {types.of(get_type_hints(handler)['return'])}")
    interfaces = types.interfaces | {"Requests": "; ".join(requests), "Answers": "; ".join(answers)}
    lines = [f"  interface {name} {{ {fields} }}" for name, fields in interfaces.items()]
    return "\n".join(
        ["declare namespace Wire {", f"  type ServerMessage = {union};", *lines, "}\n"]
    )


if __name__ == "__main__":
    OUTPUT.parent.mkdir(exist_ok=True)
    OUTPUT.write_text(declarations(), "utf-8")
