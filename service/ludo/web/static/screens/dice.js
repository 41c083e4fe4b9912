// Checks a finished game's dice in this browser, and counts each player's faces.

import { die } from "../board/die.js";
import { send } from "../client/http.js";
import { keysOf } from "../client/keyring.js";
import { who } from "../game/words.js";
import { checkDice } from "../review/dice.js";
import { h, heading } from "../ui/dom.js";

const FACES = [1, 2, 3, 4, 5, 6];

export async function diceScreen(gameId, signal) {
  const path = `v1/games/${encodeURIComponent(gameId)}`;
  const game = await send({ path }, signal);
  const back = h("a.button", { href: `#/game/${game.id}` }, "Back to the game");
  const card = (title, ...rest) => h("section.card.dice-check", {}, heading(title), rest, back);
  if (!game.dice.secret) {
    return card("Not yet", h("p", {}, "The dice can be checked once the game is over."));
  }

  const record = await send({ path: `${path}/record` }, signal);
  const { isSecretRight, rolls } = checkDice(record);
  const findings = [
    commitmentFinding(record.dice.commitment, keysOf(game.id).commitment),
    isSecretRight
      ? [PASSED, "The secret that was revealed at the end fits the commitment."]
      : [FAILED, "The secret that was revealed at the end does not fit the commitment."],
    ...rollFindings(rolls, game.is_test),
  ];
  const isWrong = findings.some(([mark]) => mark === FAILED);
  const title = game.is_test ? "The dice of a test game" : "The dice check out";
  const item = ([{ name, sign }, text]) => h(`li.${name}`, {}, h("b", {}, sign), text);
  return card(
    isWrong ? "The dice do not check out" : title,
    h(
      "p.hint",
      {},
      "Before the first roll, the service fixed a secret and showed its fingerprint, the commitment. ",
      "This browser has just worked out the rolls again from that secret.",
    ),
    h("ol.findings", {}, findings.map(item)),
    faceCounts(game.seats, rolls),
    h(
      "details",
      {},
      h("summary", {}, "The commitment and the secret"),
      h("p.hash", {}, record.dice.commitment),
      h("p.hash", {}, record.dice.secret),
    ),
  );
}

const PASSED = { name: "passed", sign: "✓" };
const FAILED = { name: "failed", sign: "✗" };
const UNKNOWN = { name: "unknown", sign: "?" };

function commitmentFinding(commitment, seen) {
  if (!seen) return [UNKNOWN, "This browser did not keep the commitment during the game."];
  return seen === commitment
    ? [PASSED, "The commitment is the one that this browser saw during the game."]
    : [FAILED, "The commitment is not the one that this browser saw during the game."];
}

function rollFindings(rolls, isTest) {
  const checked = rolls.filter(({ expected }) => expected);
  const wrong = checked.find((roll) => roll.die !== roll.expected);
  const scripted = rolls.length - checked.length;
  return [
    wrong
      ? [FAILED, `Roll ${wrong.number} was a ${wrong.die}, but the secret gives ${wrong.expected}.`]
      : [PASSED, `${checked.length} of ${rolls.length} rolls follow from the secret.`],
    scripted > 0 && [UNKNOWN, `A test chose ${scripted} of the rolls, which cannot be checked.`],
    isTest && [UNKNOWN, "Whoever made this test game may have chosen its secret."],
  ].filter(Boolean);
}

function faceCounts(seats, rolls) {
  const countsOf = ({ color }) =>
    FACES.map((face) => rolls.filter((roll) => roll.color === color && roll.die === face).length);
  const most = Math.max(1, ...seats.flatMap(countsOf));
  const cell = (count) => {
    const element = h("td", {}, count);
    element.style.setProperty("--share", `${(100 * count) / most}%`);
    return element;
  };
  const row = (seat) =>
    h(`tr.${seat.color}`, {}, h("th", { scope: "row" }, who(seat)), countsOf(seat).map(cell));
  const heads = FACES.map((face) => h("th", { scope: "col" }, die(face, "plain")));
  return h(
    "table.faces",
    {},
    h("caption", {}, "How often each face came up"),
    h("thead", {}, h("tr", {}, h("td"), heads)),
    h("tbody", {}, seats.map(row)),
  );
}
