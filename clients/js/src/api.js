// A method for each operation of the spec.

/** @import { Api, CallOptions } from "../spec.js" */
/** @import { Http, Request } from "./http.js" */

import { segment, withQuery } from "./http.js";
import { newKey } from "./idempotency.js";
import { OPERATIONS } from "./operations.js";
import { readStream } from "./sse.js";

/** @param {Http} http @param {{ token?: string }} account @returns {Api} */
export function createApi(http, account) {
  const methods = Object.entries(OPERATIONS).map(([name, operation]) => {
    const { method, path, reply } = operation;

    /** @param {any[]} ids @param {Record<string, any>} fields @param {CallOptions} options @returns {Request} */
    function describe(ids, fields, { token = account.token, idempotencyKey }) {
      const rest = [...ids];
      const filled = path.replace(/\{\w+\}/g, () => segment(rest.shift()));
      if (method === "GET" || method === "DELETE") {
        return {
          method,
          path: withQuery(filled, fields),
          token,
          reply,
          waitSeconds: Number(fields.wait ?? 0),
        };
      }
      const hasCredential = Boolean(token === undefined ? http.key : token);
      const key = method === "PUT" ? undefined : (idempotencyKey ?? newKey(hasCredential));
      return { method, path: filled, body: fields, token, key };
    }

    /** @param {any[]} given */
    function call(...given) {
      const ids = given.splice(0, path.split("{").length - 1);
      const [fields = {}, options = {}] = given;
      if (reply === "stream") return messages(http, describe(ids, fields, options), options.signal);
      const send = async (/** @type {object} */ sent) =>
        http.send(describe(ids, sent, options), options);
      return reply === "list" ? paged(send, fields) : send(fields);
    }

    return [name, call];
  });
  return Object.fromEntries(methods);
}

/**
 * The first page, which can also be iterated for the items of every page.
 * @param {(fields: object) => Promise<any>} send @param {Record<string, any>} fields
 */
function paged(send, fields) {
  const first = send(fields);
  async function* items() {
    for (let page = await first; ; ) {
      const list = page.items ?? page.events;
      yield* list;
      if (!(page.has_more ?? page.next_cursor)) return;
      const onward = page.items
        ? { cursor: page.next_cursor }
        : { after: list[list.length - 1].seq };
      page = await send({ ...fields, around: undefined, wait: undefined, ...onward });
    }
  }
  return Object.assign(first, { [Symbol.asyncIterator]: items });
}

/** @param {Http} http @param {Request} request @param {AbortSignal} [signal] */
async function* messages(http, request, signal) {
  for await (const { event, data } of readStream(http, request, signal)) {
    if (data && !event) yield JSON.parse(data);
  }
}
