// What the service offers. None of it is built into the page.

import { send } from "./http.js";

const fetched = new Map();

function once(path) {
  if (!fetched.has(path)) {
    const reply = send({ path });
    fetched.set(path, reply);
    reply.catch(() => fetched.delete(path));
  }
  return fetched.get(path);
}

export const getRulesets = () => once("v1/rulesets");

export const getBoard = (armLength) => once(`v1/boards/${armLength}`);

/** They can differ from one app's games to another's. */
export async function getEmotes(gameId, token, signal) {
  return (await send({ path: `v1/emotes?game_id=${gameId}`, token }, signal)).items;
}

export async function getBotLevels() {
  const spec = await once("openapi.json");
  return spec.components.schemas.SeatRequest.properties.level["x-known-values"];
}
