import json
import keyword
import re
import subprocess
import sys
import textwrap
from graphlib import TopologicalSorter

from scripts.generating.spec import NOTICE, Operation, Schema, Spec

SCALARS = {"string": "str", "integer": "int", "number": "float", "boolean": "bool"}
REPLIES = {"none": "None", "text": "str", "bytes": "bytes"}


def types(spec: Spec) -> str:
    needs = {name: _names_in(spec, schema) for name, schema in spec.schemas.items()}
    parts = [f'"""{NOTICE}"""', "from typing import Literal, NotRequired, TypedDict"]
    for name in TopologicalSorter(needs).static_order():
        schema = spec.schemas[name]
        is_object = "properties" in schema
        parts.append(_class(spec, name, schema) if is_object else f"{name} = {_type(spec, schema)}")
    return _formatted(parts)


def operations(spec: Spec) -> str:
    parts = [
        f'"""{NOTICE}"""',
        "from collections.abc import AsyncIterator, Iterator\n"
        "from typing import Any, NotRequired, Unpack",
        "from ludo_client import types\n"
        "from ludo_client.api import AsyncCaller, AsyncPages, CallOptions\n"
        "from ludo_client.blocking import Caller, Pages",
    ]
    for each in spec.operations:
        fields = spec.resolve(each.fields)
        name = _arguments_name(each)
        if "name" in fields:
            parts.append(f"class {name}(types.{fields['name']}, CallOptions): ...")
        else:
            parts.append(_class(spec, name, fields, base="CallOptions", prefix="types."))
    for kind in ("Async", ""):
        parts.append(f"class {kind}Api({kind}Caller):")
        parts += [textwrap.indent(_method(spec, each, kind), "    ") for each in spec.operations]
    return _formatted(parts)


def _method(spec: Spec, operation: Operation, kind: str) -> str:
    def named(schema: Schema) -> str:
        return _type(spec, schema, "types.")

    ids = "".join(f"{name}: {named(schema)}, " for name, schema in operation.ids.items())
    arguments = f'"{operation.method}", "{operation.path}", [{", ".join(operation.ids)}], fields'
    define = "def"
    if operation.reply_kind == "list":
        reply = f"{kind}Pages[{named(operation.reply)}, {named(operation.item)}]"
        body = f"return self._list({arguments})"
    elif operation.reply_kind == "stream":
        reply, body = f"{kind}Iterator[types.ActionResult]", f"return self._stream({arguments})"
    else:
        reply = REPLIES.get(operation.reply_kind) or named(operation.reply)
        define, wait = ("async def", "await ") if kind else ("def", "")
        body = f'{wait}self._call({arguments}, "{operation.reply_kind}")'
        if reply != "None":
            body = f"reply: {reply} = {body}\n    return reply"
    name = re.sub("[A-Z]", lambda found: f"_{found[0].lower()}", operation.name)
    # Ids are given by position, since a body can have a field of the same name.
    parameters = f"self, {ids}/, **fields: Unpack[{_arguments_name(operation)}]"
    return f"{define} {name}({parameters}) -> {reply}:\n{_docstring(operation.summary)}    {body}"


def _arguments_name(operation: Operation) -> str:
    return f"{operation.name[0].upper()}{operation.name[1:]}Arguments"


def _class(spec: Spec, name: str, schema: Schema, base: str = "TypedDict", prefix: str = "") -> str:
    fields = {
        key: ("{}" if is_required else "NotRequired[{}]").format(_type(spec, field, prefix))
        for key, field, is_required in spec.fields_of(schema)
    }
    if any(map(keyword.iskeyword, fields)):
        entries = ", ".join(f'"{key}": {annotation}' for key, annotation in fields.items())
        return f'{name} = TypedDict("{name}", {{{entries}}})'
    body = _docstring(schema.get("description")) + "".join(
        f"    {key}: {annotation}\n{_docstring(schema['properties'][key].get('description'))}"
        for key, annotation in fields.items()
    )
    return f"class {name}({base}):\n{body or '    ...'}"


def _type(spec: Spec, schema: Schema, prefix: str = "") -> str:
    schema = spec.resolve(schema)
    if "name" in schema:
        return f"{prefix}{schema['name']}"
    if "enum" in schema:
        return f"Literal{json.dumps(schema['enum'])}"
    if schema["type"] == "array":
        return f"list[{_type(spec, schema['items'], prefix)}]"
    if schema["type"] == "object":
        values = schema["additionalProperties"]
        return f"dict[str, {'Any' if values is True else _type(spec, values, prefix)}]"
    return SCALARS[schema["type"]]


def _names_in(spec: Spec, schema: Schema) -> list[str]:
    annotations = [_type(spec, field) for field in schema.get("properties", {}).values()]
    return [word for word in re.findall(r"\w+", " ".join(annotations)) if word in spec.schemas]


def _docstring(text: str | None) -> str:
    if not text:
        return ""
    quoted = text.strip().replace("\\", "\\\\").replace('"', '\\"')
    lines = textwrap.wrap(f'"""{quoted}"""', 90, break_on_hyphens=False)
    return "".join(f"    {line}\n" for line in lines)


def _formatted(parts: list[str]) -> str:
    command = [sys.executable, "-m", "ruff", "format", "--isolated", "--line-length=100", "-"]
    return subprocess.check_output(command, input="\n\n".join(parts), encoding="utf-8")
