import json
import re

from scripts.generating.spec import NOTICE, Operation, Schema, Spec

SCALARS = {"string": "string", "integer": "number", "number": "number", "boolean": "boolean"}
REPLIES = {
    "none": "Promise<void>",
    "text": "Promise<string>",
    "bytes": "Promise<Uint8Array>",
    "stream": "AsyncIterable<ActionResult>",
}
PRELUDE = """
export interface CallOptions {
  /** By default, the player's token or the app key. With null, no credential is sent. */
  token?: string | null;
  /** By default, a new one, which the library's own retries reuse. */
  idempotencyKey?: string;
  signal?: AbortSignal;
  retrySeconds?: number;
  timeoutSeconds?: number;
}

/** `await` gives the first page, and `for await` the items of every page. */
export type Pages<Page, Item> = Promise<Page> & AsyncIterable<Item>;
"""


def operations(spec: Spec) -> str:
    lines = [f"// {NOTICE}", ""]
    lines += ["/** @type {Record<string, { method: string, path: string, reply: string }>} */"]
    lines += ["export const OPERATIONS = {"]
    lines += [
        f'  {each.name}: {{ method: "{each.method}", path: "{each.path}", '
        f'reply: "{each.reply_kind}" }},'
        for each in spec.operations
    ]
    return "\n".join([*lines, "};", ""])


def types(spec: Spec) -> str:
    parts = [f"// {NOTICE}\n{PRELUDE}"]
    for name, schema in spec.schemas.items():
        is_object = "properties" in schema
        start = f"export interface {name}" if is_object else f"export type {name} ="
        end = "" if is_object else ";"
        parts.append(f"{_comment(schema.get('description'))}{start} {_type(spec, schema)}{end}\n")
    methods = "".join(_method(spec, each) for each in spec.operations)
    return "\n".join([*parts, f"export interface Api {{\n{methods}}}\n"])


def _method(spec: Spec, operation: Operation) -> str:
    ids = [f"{_camel(name)}: {_type(spec, schema)}" for name, schema in operation.ids.items()]
    optional = "" if spec.expand(operation.fields).get("required") else "?"
    fields = f"fields{optional}: {_type(spec, operation.fields, indent='  ')}"
    if operation.reply_kind == "list":
        reply = f"Pages<{_type(spec, operation.reply)}, {_type(spec, operation.item)}>"
    else:
        reply = REPLIES.get(operation.reply_kind) or f"Promise<{_type(spec, operation.reply)}>"
    parameters = ", ".join([*ids, fields, "options?: CallOptions"])
    return f"{_comment(operation.summary, '  ')}  {operation.name}({parameters}): {reply};\n"


def _type(spec: Spec, schema: Schema, indent: str = "") -> str:
    schema = spec.resolve(schema)
    if "name" in schema:
        return str(schema["name"])
    if "enum" in schema:
        return " | ".join(map(json.dumps, schema["enum"]))
    if "x-known-values" in schema:
        return " | ".join([*map(json.dumps, schema["x-known-values"]), "(string & {})"])
    if "properties" in schema:
        inner = indent + "  "
        fields = "".join(
            f"{_comment(field.get('description'), inner)}"
            f"{inner}{name}{'' if is_required else '?'}: {_type(spec, field, inner)};\n"
            for name, field, is_required in spec.fields_of(schema)
        )
        return f"{{\n{fields}{indent}}}" if fields else "{ [name: string]: never }"
    if schema["type"] == "array":
        return f"Array<{_type(spec, schema['items'])}>"
    if schema["type"] == "object":
        values = schema["additionalProperties"]
        return f"{{ [name: string]: {'any' if values is True else _type(spec, values)} }}"
    return SCALARS[schema["type"]]


def _comment(text: str | None, indent: str = "") -> str:
    return f"{indent}/** {' '.join(text.split()).replace('*/', '* /')} */\n" if text else ""


def _camel(name: str) -> str:
    return re.sub("_(.)", lambda found: found[1].upper(), name)
