// The app's key, which is kept for this tab alone, and the client that sends it.

import { Ludo } from "../client/index.js";
import { connection } from "../device/service.js";
import { tab } from "../device/storage.js";

const RETRY_SECONDS = 5; // someone is watching, and would rather be told
const REFUSED = "The service no longer accepts your key. It has been revoked or replaced.";

/** Fires `change` at each sign-in and sign-out. */
export const session = new EventTarget();

/** `{key, appName}`, if there is a key. */
export const signedIn = () => tab.read("console");

export let ludo = clientFor(signedIn()?.key);

/** Set if it was the service that ended the last session. */
export let whySignedOut;

export async function signIn(key) {
  const { name } = await clientFor(key).api.getApp();
  change({ key, appName: name });
}

export const signOut = (why) => change(undefined, why);

function change(account, why) {
  tab.write("console", account);
  ludo = clientFor(account?.key);
  whySignedOut = why;
  session.dispatchEvent(new Event("change"));
}

function clientFor(key) {
  const client = new Ludo({
    ...connection,
    ...(key && { key }),
    retrySeconds: RETRY_SECONDS,
    // This sees every reply, even those to a stream, which the library would retry for ever.
    onAttempt: ({ outcome }) => outcome === "401" && key && client === ludo && signOut(REFUSED),
  });
  return client;
}
