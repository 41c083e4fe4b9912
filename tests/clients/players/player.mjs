// Plays one ranked game, or the rest of it, and writes each change that it is told of.

import { appendFileSync } from "node:fs";
import { Ludo } from "../../../clients/js/src/index.js";
import { fileStorage } from "../../../clients/js/src/node.js";

const [url, appId, folder, kind] = process.argv.slice(2);
const options = { url, storage: fileStorage(`${folder}/storage`) };

if (kind === "bare") {
  // As in React Native: the storage is async, and fetch gives a reply only once it has all come.
  const { storage } = options;
  const later = ([name, method]) => [name, async (...given) => method(...given)];
  options.storage = Object.fromEntries(Object.entries(storage).map(later));
  const streamingFetch = fetch;
  globalThis.fetch = async (...given) => {
    const reply = await streamingFetch(...given);
    const [text, { ok, status, headers }] = [await reply.text(), reply];
    return { ok, status, headers, text: async () => text, json: async () => JSON.parse(text) };
  };
  globalThis.Response = class {};
  delete AbortSignal.timeout;
  delete AbortSignal.any;
}

const ludo = new Ludo(options);
await ludo.guest(appId, { name: "Chen" });
const table = (await ludo.resume())[0] ?? (await ludo.search({ queue: "ranked" }));
table.onChange(({ events, rewoundTo = null }) => {
  appendFileSync(`${folder}/journal`, `${JSON.stringify({ events, rewoundTo })}\n`);
});
await table.play((turn) => turn.legal_moves.at(-1));
console.log(table.id, ...table.colors, await table.verifyDice());
