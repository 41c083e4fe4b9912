// What the service offers. None of it is built into the page.

import { ludo } from "./service.js";

const fetched = new Map();

function once(name, get) {
  if (!fetched.has(name)) {
    const reply = get();
    fetched.set(name, reply);
    reply.catch(() => fetched.delete(name));
  }
  return fetched.get(name);
}

export const getRulesets = () => once("rulesets", ludo.api.getRulesets);

export const getBoard = ({ arm_length: armLength, arms }) =>
  once(`board ${armLength} ${arms}`, () => ludo.api.getBoard(armLength, { arms }));

/** They can differ from one app's games to another's. */
export async function getEmotes(gameId, token, signal) {
  return (await ludo.api.listEmotes({ game_id: gameId }, { token, signal })).items;
}

export async function getBotLevels() {
  const spec = await once("spec", ludo.api.getSpec);
  return spec.components.schemas.SeatRequest.properties.level["x-known-values"];
}
