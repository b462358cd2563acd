import assert from "node:assert/strict";
import { after, before } from "node:test";
import { withPage } from "../../../tests/drivers/chromium.mjs";

/** Starts one Chromium for a file's tests, and gives the way to open a page in it. */
export function useBrowser() {
  let browser;
  let stop;
  let stopped;
  before(
    () =>
      new Promise((started, failed) => {
        stopped = withPage(".", (page) => {
          browser = page.context().browser();
          started();
          return new Promise((resolve) => (stop = resolve));
        }).catch(failed);
      }),
  );
  after(() => stop?.() ?? stopped);

  // Every test fails if its page asks for anything but its own address, or throws.
  return async (test, address, options = {}) => {
    const context = await browser.newContext({ timezoneId: "Asia/Tokyo", ...options });
    const faults = [];
    const own = address.split("#")[0];
    const isForeign = ({ href }) => !/^(file|blob|data):/.test(href) && !href.startsWith(own);
    await context.route(isForeign, (route) => {
      faults.push(`request: ${route.request().url()}`);
      return route.abort();
    });
    const page = await context.newPage();
    page.setDefaultTimeout(20_000);
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (line) => line.type() === "error" && faults.push(line.text()));
    page.on("dialog", (dialog) => faults.push(`dialog: ${dialog.message()}`) && dialog.dismiss());
    test.after(async () => {
      await context.close();
      assert.deepEqual(faults, []);
    });
    await page.goto(address);
    return page;
  };
}

/** Waits until the page shows the answers for its controls. */
export async function settled(page) {
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
  await page.waitForSelector('main[aria-busy="false"]');
}

export async function click(page, selector) {
  await page.click(selector);
  await settled(page);
}

export async function press(page, key) {
  await page.keyboard.press(key);
  await settled(page);
}

/** Types a time into a clock, `at` or `known`. */
export async function setClock(page, clock, time) {
  await page.focus(`#${clock}`);
  await settled(page);
  await page.fill(`#${clock}`, time);
  await press(page, "Enter");
}

export function rows(page, within = "") {
  return page.$$eval(`${within} a.row`, (links) => links.map((link) => link.dataset.id));
}

export async function highlighted(page) {
  return (await page.locator(".lit").allTextContents()).join("");
}
