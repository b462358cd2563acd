// Times the viewer in headless Chromium on a generated journal: `node bench/viewer.mjs [ENTRIES]`.
// It needs `cargo build` and `bindings-wasm/build`.

import { statSync } from "node:fs";
import { cpus, loadavg } from "node:os";
import { Project, pageOf } from "../bindings-wasm/viewer/tests/project.mjs";
import { withPage } from "../tests/drivers/chromium.mjs";

const ENTRIES = Number(process.argv[2] ?? 10_000);
const PER_DAY = 10;
const KEYS = 200;
const MOVES = 30;

let seed = 1;
function random() {
  seed = (seed * 48271) % 2147483647;
  return seed / 2147483647;
}

/** Words of a vocabulary of 5,000, a few of which are common. */
function words(count) {
  const letter = (digit) => "bakotemisu"[digit];
  const word = () => String(100 + Math.floor(5000 ** random())).replace(/\d/g, letter);
  return Array.from({ length: count }, word).join(" ");
}

/** A commit and a fact a day. An entry has about 1 kB and two follow-ups. */
function generate() {
  const project = new Project("bench");
  const days = Math.ceil(ENTRIES / PER_DAY);
  const data = (text) => `data ${text.length}\n${text}\n`;
  let [commits, facts, task] = ["", "key,value,valid_from,recorded_at\n", words(6)];
  for (let day = 0; day < days; day++) {
    const start = Date.parse(project.now.slice(0, 10)) - (days - day) * 86_400_000;
    const iso = (hours) => new Date(start + hours * 3_600_000).toISOString();
    commits += `commit refs/heads/main\ncommitter test <test@example.com> ${start / 1000 + 80_000} +0000\n${data("Write")}`;
    for (let number = 0; number < PER_DAY; number++) {
      const body = `Fixed the ${task}.\n\n${words(90)}.\n\n${words(90)}.`;
      task = words(6);
      const next = `## Next\n- Fix the ${task}\n- Check the ${words(6)}\n`;
      const text = `# ${words(5)}\n\n**Time:** ${iso(8 + number).slice(11, 16)}\n\n${body}\n\n${next}`;
      const path = `entries/${iso(0).slice(0, 10).replaceAll("-", "/")}/note-${number}.md`;
      commits += `M 100644 inline ${path}\n${data(text)}`;
    }
    facts += `key.${day % KEYS},${words(1)},${iso(-24 * Math.floor(random() * 30))},${iso(20)}\n`;
  }
  project.git(["fast-import", "--quiet"], commits);
  project.git(["checkout", "-q", "-f", "main"]);
  project.write({ "facts.csv": facts });
  project.entry("fact", "import", "facts.csv", "--keep-recorded-at");
  return project;
}

/** In the page: resolves with the time at which its answers have been painted. */
function painted() {
  return new Promise((resolve) => {
    const check = () => {
      if (!document.querySelector('main[aria-busy="false"]')) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now())));
    };
    const observer = new MutationObserver(check);
    observer.observe(document, { subtree: true, childList: true, attributes: true });
    // The page has taken an event in by then.
    setTimeout(check);
  });
}

/** Sets an input as a person would, and gives the milliseconds until the view has followed. */
function time(page, selector, value) {
  return page.evaluate(
    async ([selector, value]) => {
      const input = document.querySelector(selector);
      const start = performance.now();
      input.value = input.type === "range" ? Math.floor(value * input.max) : value;
      input.dispatchEvent(new Event("input", { bubbles: true }));
      const took = (await window.painted()) - start;
      if (!document.querySelector("a.row")) throw new Error(`nothing is listed at ${value}`);
      return took;
    },
    [selector, value],
  );
}

function report(name, times, cpu) {
  times.sort((a, b) => a - b);
  const [median, slow] = [0.5, 0.9].map((part) => times[Math.floor(times.length * part)]);
  const cells = [median, times.length > 1 && slow, cpu].map((time) =>
    time ? `${Math.round(time)} ms` : "",
  );
  console.log(`| ${name} | ${cells.join(" | ")} |`);
}

async function moveClocks(page, view) {
  const tools = await page.context().newCDPSession(page);
  await tools.send("Performance.enable");
  // The work of the page and its worker, which other load on the machine changes little.
  const cpu = async () => {
    const { metrics } = await tools.send("Performance.getMetrics");
    return 1000 * metrics.find(({ name }) => name === "ProcessTime").value;
  };
  for (const [clock, name] of Object.entries({ at: "as of", known: "as known on" })) {
    const [times, before] = [[], await cpu()];
    for (let move = 0; move < MOVES; move++) {
      times.push(await time(page, `.${clock} [type=range]`, 0.05 + 0.95 * random()));
    }
    report(`${view}: move "${name}"`, times, ((await cpu()) - before) / MOVES);
    await time(page, `.${clock} [type=range]`, 1);
  }
}

const project = generate();
const bundle = project.export();
const [full, empty] = [pageOf(bundle), pageOf()];
console.log(`${ENTRIES} entries, a bundle of ${(statSync(bundle).size / 1e6).toFixed(1)} MB`);
console.log(`${cpus().length} × ${cpus()[0].model}, load ${loadavg()[0].toFixed(1)}\n`);
console.log("| | Median | 90th percentile | Mean CPU |\n|---|---|---|---|");

await withPage(".", async (served) => {
  const open = async (address) => {
    const page = await served
      .context()
      .browser()
      .newPage({ viewport: { width: 1280, height: 800 } });
    await page.addInitScript(`window.painted = ${painted}; window.first = painted()`);
    await page.goto(address);
    return page;
  };
  const firsts = [];
  for (let run = 0; run < 5; run++) {
    const page = await open(full);
    firsts.push(await page.evaluate("first"));
    await page.close();
  }
  report("First view of a page with the bundle inside", firsts);

  const page = await open(full);
  for (const view of ["Follow-ups", "Facts", "Entries"]) {
    await page.click(`nav >> text=${view}`);
    await page.evaluate("painted()");
    await moveClocks(page, view);
  }
  report("First search", [await time(page, "[type=search]", words(3))]);
  const searches = [];
  for (let run = 0; run < MOVES; run++) searches.push(await time(page, "[type=search]", words(3)));
  report("Later searches", searches);
  await moveClocks(page, "Search");
  await page.close();

  const picker = await open(empty);
  await picker.evaluate(
    'addEventListener("change", () => (window.picked = performance.now()), true)',
  );
  await picker.setInputFiles("[name=folder]", `${project.root}/entries`, { timeout: 120_000 });
  report("First view of a picked folder", [await picker.evaluate("first.then((t) => t - picked)")]);
});
