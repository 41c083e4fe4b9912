// Takes over the tokens and the unanswered requests that the page of release 1.0.0 stored.

import { hold, keysOf } from "./keyring.js";
import { device, tab } from "./storage.js";

export function upgradeStorage() {
  for (const [id, old] of Object.entries(device.read("games") ?? {})) {
    const { host, seats, joinCode, players, status, expiresAt } = old;
    if (keysOf(id).id) continue;
    hold(id, { host, seats });
    device.write(`seen.${id}`, { joinCode, players, status, expiresAt });
  }
  device.write("games");

  for (const [at, request] of (tab.read("outbox") ?? []).entries()) {
    const asked = { askedAt: Date.now() + at, askedOn: location.hash };
    device.write(`request.${request.key}`, { ...request, ...asked });
  }
  tab.write("outbox");
}
