// Follows the dice through a game's events, which tell of one die at a time.

const DICE_A_ROLL = { two: 2 };
const STEPS = ["rolled", "moved", "turn_passed", "turn_started"];

export const diceARoll = (rules) => DICE_A_ROLL[rules.dice] ?? 1;

export const facesOf = (dice) => dice.map(({ face }) => face);

/** The faces that a turn has yet to play. */
export const inHand = (turn) => turn.dice ?? (turn.die ? [turn.die] : []);

/** Whether it is the first die of a throw of two, which is shown with the second. */
export const isMidThrow = ({ type, hand }) => type === "rolled" && !hand.thrown;

/**
 * A hand has its `color` and its `dice`, each with a `face`, the `seq` of its roll, and a `fate`
 * once it is `played` or `lost`. It `isFull` when no more dice will join it, and is `earnedBy` the
 * first move that was owed a roll. `thrown`, `playedAt` and `lost` tell what the event itself did.
 */
export class Hands {
  #hand;

  constructor(rules) {
    this.rules = rules;
  }

  /** The events, each with the `hand` that it leaves, if it has to do with dice. `turn` follows. */
  follow(events, turn) {
    const steps = events.filter(({ type }) => STEPS.includes(type));
    const next = new Map(steps.map((step, at) => [step, steps[at + 1]]));
    return events.map((event) => {
      // No event says that dice were lost, if their player then rolls again.
      const isRollNext = (next.get(event)?.type ?? turn?.phase)?.startsWith("roll");
      const hand = this.#after(event, isRollNext);
      if (STEPS.includes(event.type)) this.#hand = hand;
      return { ...event, hand };
    });
  }

  /** For the last events of a game, which may begin in the middle of a hand. */
  recall(events, turn) {
    const start = events.findIndex(({ type }) => type === "turn_started");
    const isWhole = events[0]?.seq === 1;
    const followed = this.follow(isWhole ? events : events.slice(Math.max(start, 0)), turn);
    if (!this.#agreesWith(turn)) this.restart(turn);
    return followed;
  }

  /** Takes the dice from the turn, where the events that led to it are not known. */
  restart(turn) {
    const dice = turn ? inHand(turn).map((face) => ({ face })) : [];
    const isFull = turn?.phase === "move";
    this.#hand = dice.length ? { color: turn.color, dice, isFull } : undefined;
  }

  #agreesWith(turn) {
    return !turn || String(facesOf(heldOf(this.#hand))) === String(inHand(turn));
  }

  #after(event, isRollNext) {
    const { type, color, die: face } = event;
    const { dice = [], isFull, earnedBy } = this.#hand ?? {};
    const settled = (hand) => (hand.isFull && isRollNext ? withRestLost(hand) : hand);
    switch (type) {
      case "rolled_for_start":
        return { color, dice: [{ face }], thrown: 1, isFull: true };
      case "rolled":
        return settled(this.#withDie(isFull ? [] : dice, event));
      case "moved": {
        const playedAt = dice.findIndex((one) => !one.fate && one.face === (face ?? one.face));
        const left = dice.map((one, at) => (at === playedAt ? { ...one, fate: "played" } : one));
        const earner = earnedBy ?? (event.extra_roll ? event : undefined);
        return settled({ color, dice: left, isFull: true, playedAt, earnedBy: earner });
      }
      case "turn_passed":
        return withRestLost({ color, dice, isFull: true });
    }
  }

  #withDie(before, { color, die: face, seq }) {
    const dice = [...before, { face, seq }];
    const count = diceARoll(this.rules);
    const thrown = dice.length < count ? 0 : count;
    const isKept = this.rules.dice === "stacked" && face === 6;
    return { color, dice, thrown, isFull: thrown > 0 && !isKept };
  }
}

const heldOf = (hand) => hand?.dice.filter(({ fate }) => !fate) ?? [];

function withRestLost(hand) {
  const dice = hand.dice.map((one) => ({ fate: "lost", ...one }));
  return { ...hand, dice, lost: facesOf(heldOf(hand)) };
}

/** The dice that a turn has, and those that it is about to roll. `last` is the last hand seen. */
export function handOf(turn, rules, last) {
  const { color, phase } = turn;
  const faces = inHand(turn);
  const isKnown = last?.color === color && String(facesOf(heldOf(last))) === String(faces);
  if (phase === "move" && isKnown) return last;
  const unrolled = phase === "roll" ? Array(diceARoll(rules)).fill({}) : [];
  return { color, dice: [...faces.map((face) => ({ face })), ...unrolled] };
}
