// node play.mjs FIREFOX INVITE_LINK: takes a seat, plays to the end, and prints what the page shows.

import puppeteer from "puppeteer-core";

const [executablePath, link] = process.argv.slice(2);
const browser = await puppeteer.launch({ browser: "firefox", executablePath });
try {
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  const find = (selector) => page.waitForSelector(selector);
  const text = async (selector) => (await find(selector)).evaluate((found) => found.textContent);

  await page.goto(link);
  await (await find("input")).type("Asha\n");
  for (let version = 0; ; ) {
    const next = await find(`.table:not([data-version="${version}"]) :is([data-next], #rematch)`);
    version = await page.$eval(".table", (table) => table.dataset.version);
    if (await next.evaluate(({ id }) => id === "rematch")) break;
    await next.click();
  }
  const [verdict, score] = [await text("h1"), await text(".score.red")];
  await page.click("#dice");
  console.log(JSON.stringify({ verdict, score, dice: await text(".findings"), errors }));
} finally {
  await browser.close();
}
