// Aborting and voiding, which cannot be undone and so ask first.

import { isVoided } from "../../game/results.js";
import { isOver } from "../../game/seats.js";
import { confirmed } from "../../ui/confirm.js";
import { h } from "../../ui/dom.js";
import { action } from "../parts/forms.js";
import { hrefOf, idText } from "../parts/layout.js";
import { Mistake } from "../parts/problems.js";
import { ludo } from "../session.js";
import { seatNames } from "./words.js";

export function gameActions(game, done) {
  const open = (part, label) => h("a.button", { href: hrefOf(["games", game.id, part]) }, label);
  const isFinished = game.status === "finished";
  return [
    game.started_at && open("replay", isFinished ? "Replay and review" : "Replay"),
    game.started_at && isOver(game) && open("dice", "Check the dice"),
    !isOver(game) && action("Abort", () => abort(game, done), "button.danger"),
    isFinished && !isVoided(game) && voidAction(game, done),
  ];
}

/** Of a game that is gone, only the `id` is known. */
export const voidAction = (game, done) => action("Void", () => annul(game, done), "button.danger");

async function abort(game, done) {
  const effect = "It ends at once for everyone, with no winner, and counts for nobody.";
  if (!(await ask("Abort", game, effect))) return;
  await ludo.api.abortGame(game.id).catch(refuseOthers);
  await done("The game is aborted.");
}

async function annul(game, done) {
  const ratings = game.is_rated ? ` and their ratings on ${game.ladder}` : " and any ratings";
  const effect = `Nobody will have won or lost it, and it leaves its players’ totals${ratings}.`;
  if (!(await ask("Void", game, effect))) return;
  await ludo.api.voidGame(game.id).catch(refuseOthers);
  await done("The game is voided.");
}

function ask(verb, { id, seats }, effect) {
  const unlinked = seats?.map((seat) => ({ ...seat, player_id: undefined }));
  const affected = h("span.affected", {}, seats && seatNames({ seats: unlinked }), idText(id));
  return confirmed(`${verb} this game?`, verb, [affected, effect, " This cannot be undone."]);
}

/** A game does not say whose it is, so this cannot be known beforehand. */
function refuseOthers(error) {
  if (error.code !== "forbidden") throw error;
  throw new Mistake("This game is not your app’s, so you can only watch it.");
}
