// The chart of games by day: those that started, beside those that ended.

import { capital, h, svg } from "../../ui/dom.js";
import { stretched } from "../parts/charts.js";
import { NUMBER, table } from "../parts/lists.js";

const SERIES = ["started", "finished", "aborted"];
const DAY = new Intl.DateTimeFormat(undefined, { day: "numeric", month: "short", timeZone: "UTC" });
const DAYS_TO_A_LABEL = 6;

const dayOf = ({ date }) => DAY.format(new Date(date));

export function daysChart(days) {
  const top = roundUp(
    Math.max(...days.flatMap((day) => [day.started, day.finished + day.aborted])),
  );
  const total = (name) => days.reduce((sum, day) => sum + day[name], 0).toLocaleString();
  const summary = SERIES.map((name) => `${total(name)} ${name}`).join(", ");
  const ticks = [top, top / 2, 0];

  function bars(day, at) {
    const bar = (name, left, base = 0) =>
      svg(`rect.${name}`, {
        x: at + left,
        y: top - base - day[name],
        width: 0.38,
        height: day[name],
      });
    return svg(
      "g",
      {},
      svg("title", {}, `${dayOf(day)}: ${SERIES.map((name) => `${day[name]} ${name}`).join(", ")}`),
      svg("rect.day", { x: at, width: 1, height: top }),
      [bar("started", 0.12), bar("finished", 0.5), bar("aborted", 0.5, day.finished)],
    );
  }

  const lines = ticks.map((y) => svg("line", { x2: days.length, y1: y, y2: y }));
  const label = (day, at) => h("span", {}, at % DAYS_TO_A_LABEL === 3 && dayOf(day));
  const key = (name) => h(`span.${name}`, {}, `${capital(name)} `, h("b", {}, total(name)));
  const column = (name) => [capital(name), (day) => day[name].toLocaleString(), NUMBER];
  return [
    h("p.chart-key", {}, SERIES.map(key)),
    h(
      "div.days",
      {},
      axis(ticks.map((tick) => h("span", {}, tick.toLocaleString()))),
      stretched(days.length, top, [lines, days.map(bars)], `In ${days.length} days: ${summary}.`),
      axis(days.map(label)),
    ),
    h(
      "details",
      {},
      h("summary.hint", {}, "As a table"),
      table([["Day (UTC)", dayOf], ...SERIES.map(column)], [...days].reverse()),
    ),
  ];
}

const axis = (labels) => h("div.axis", { "aria-hidden": "true" }, labels);

/** To a round number whose half is whole too. */
function roundUp(number) {
  const step = 2 * 10 ** Math.max(0, Math.floor(Math.log10(number / 4)));
  return Math.max(1, Math.ceil(number / step)) * step;
}
