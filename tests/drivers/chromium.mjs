import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { chromium } from "playwright-core";

function executable() {
  const found = ["chromium", "chromium-browser", "google-chrome"]
    .flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name)))
    .find((path) => existsSync(path));
  const path = process.env.CHROMIUM ?? found;
  if (!path) throw new Error("Install Chromium, or set CHROMIUM to the path of one.");
  return path;
}

/** Calls `use` with a page of headless Chromium that is served from `folder`, with no server. */
export async function withPage(folder, use) {
  const browser = await chromium.launch({
    executablePath: executable(),
    args: ["--disable-gpu", "--disable-quic"],
  });
  try {
    const page = await browser.newPage();
    page.on("pageerror", (error) => console.error(error));
    await page.route("**/*", (route) => {
      const { pathname } = new URL(route.request().url());
      const path = join(folder, pathname === "/" ? "index.html" : pathname);
      if (existsSync(path)) return route.fulfill({ path });
      return route.fulfill({ status: pathname === "/" ? 200 : 404, contentType: "text/html" });
    });
    await page.goto("http://localhost/");
    return await use(page);
  } finally {
    await browser.close();
  }
}
