// Scripts under Pyodide, and the sandbox that holds them.

import { readFileSync, readdirSync } from "node:fs";

import type { Page } from "@playwright/test";

import type { runScript } from "../../web/glue/python/index.ts";
import { expect, SLOW, test } from "./fixtures.ts";
import { test as hosted } from "./hosting.ts";

const LESSON = "tutorial/tensix/both-movers";
const KERNELS = Object.fromEntries(
  readdirSync(`${LESSON}/kernels`).map((name) => [
    `kernels/${name}`,
    readFileSync(`${LESSON}/kernels/${name}`, "utf8"),
  ]),
);
const COPY = readFileSync(`${LESSON}/both_movers.py`, "utf8");

/** Runs `text` as `host.py`, and stops it once it has printed "stop me". */
async function run(page: Page, site: string, text: string, more: Record<string, string> = {}) {
  if (!page.url().startsWith("http")) await page.goto(`${site}manual/index.html`);
  return page.evaluate(
    async ({ site, files }) => {
      const python = (await import(`${site}on-demand/python.js`)) as {
        runScript: typeof runScript;
      };
      const stop = new AbortController();
      let output = "";
      const { recording, error } = await python.runScript({
        files,
        script: "host.py",
        site: new URL(site),
        signal: stop.signal,
        onOutput(text) {
          if ((output += text).includes("stop me\n")) stop.abort();
        },
      });
      return { output, error, recorded: recording?.length ?? 0 };
    },
    { site, files: { ...KERNELS, "host.py": text, ...more } },
  );
}

test("a script copies a tensor, and leaves a recording", SLOW, async ({ reader }) => {
  const { output, error, recorded } = await run(reader.page, reader.site, COPY);
  expect(error).toBeUndefined();
  const times = [...output.matchAll(/([\d.]+) microseconds/g)].map((it) => Number(it[1]));
  expect(times).toHaveLength(2);
  for (const [index, measured] of [39.6, 21.6].entries())
    expect(Math.abs((times[index] ?? 0) / measured - 1)).toBeLessThan(0.05);
  expect(output).toContain("both copies match");
  expect(recorded).toBeGreaterThan(256 * 4096);
  await expect(reader.page.locator("iframe")).toHaveCount(0);
});

test("an exception has its line, and only the script’s frames", SLOW, async ({ page, site }) => {
  const helper = { "helper.py": "import komorebi as km\n\ndef make():\n    km.Pattern('C')" };
  const { output, error } = await run(page, site, "import helper\nhelper.make()", helper);
  expect(error).toMatchObject({ file: "helper.py", line: 4 });
  expect(error?.message).toMatch(/^RequestError: a pattern is/);
  expect(output.match(/File .*/g)).toEqual([
    'File "host.py", line 2, in <module>',
    'File "helper.py", line 4, in make',
  ]);

  const broken = await run(page, site, COPY, { "kernels/compute.cpp": "\nfloat x;" });
  expect(broken.error).toMatchObject({ file: "kernels/compute.cpp", line: 2 });
  const unparsed = await run(page, site, "x = 1\n\nif x\n");
  expect(unparsed.error).toMatchObject({ file: "host.py", line: 3 });
});

test("an endless loop is stopped, and a flood of output cut", SLOW, async ({ page, site }) => {
  const stopped = await run(page, site, "print('stop me')\nwhile True: pass");
  expect(stopped.error).toEqual({ message: "The script was stopped." });
  await expect(page.locator("iframe")).toHaveCount(0);
  await expect.poll(() => page.workers()).toEqual([]);

  const { output, error } = await run(page, site, "for i in range(100_000): print('é', i)");
  expect(error).toBeUndefined();
  expect(output).toMatch(/^é 0\né 1\n[^]*left out\.\]\n$/);
  expect(output.length).toBeLessThan(100_100);
});

hosted("a script reaches no page, storage or network", SLOW, async ({ page, site, hosting }) => {
  // This server lets any origin read it, so only the sandbox can keep a request back.
  await hosting.open("", { files: { "open.js": "" } });
  const url = new URL("open.js", page.url()).href;
  await page.goto(`${site}manual/index.html`);
  const failing = (made: string, success: string) =>
    `new Promise((yes, no) => { const it = ${made}; it.${success} = yes; it.onerror = no; })`;
  const nested = `fetch("${url}").then(() => postMessage(0), reportError)`;
  const attempts = {
    fetch: `fetch("${url}", { mode: "no-cors" })`,
    import: `import("${url}")`,
    request: `{ const it = new XMLHttpRequest(); it.open("GET", "${url}", false); it.send(); }`,
    events: failing(`new EventSource("${url}")`, "onopen"),
    socket: failing(`new WebSocket("${url.replace("http", "ws")}")`, "onopen"),
    worker: failing(`new Worker('data:text/javascript,${nested}')`, "onmessage"),
    indexedDB: failing(`indexedDB.open("fabricscope")`, "onsuccess"),
    caches: "caches.keys()",
    localStorage: "localStorage.length",
    parent: "parent.document",
  };
  // The attempts take time, so they hold back the script's ending.
  const code = `{
    const post = MessagePort.prototype.postMessage;
    MessagePort.prototype.postMessage = async function (ending) {
      const print = (...words) => post.call(this, words.join(" ") + "\\n");
      print("origin", origin);
      for (const [name, code] of Object.entries(${JSON.stringify({ nothing: "1", ...attempts })}))
        print(name, await (async () => eval(code))().then(() => "reached", () => "refused"));
      post.call(this, ending);
    };
  }`;
  const script = "import js\njs.eval(open('attempts.js').read())";
  const { output, error } = await run(page, site, script, { "attempts.js": code });
  expect(error).toBeUndefined();
  const refusals = Object.keys(attempts).map((name) => `${name} refused`);
  expect(output.trim().split("\n")).toEqual(["origin null", "nothing reached", ...refusals]);
  expect(hosting.asked).not.toContain("/open.js");
});

test("the page takes from the sandbox only what an ending has", SLOW, async ({ page, site }) => {
  const forge = (report: string) => `
import js
js.eval("""{
  const post = MessagePort.prototype.postMessage;
  MessagePort.prototype.postMessage = function () { post.call(this, ${report}); };
}""")
while True: print("x")
`;
  const error = `{ message: "m".repeat(1e6), file: "../other", line: 1 }`;
  expect(await run(page, site, forge(`{ recording: [1], error: ${error} }`))).toEqual({
    output: "",
    error: { message: "m".repeat(4000) },
    recorded: 0,
  });
  const flood = await run(page, site, forge(`"y".repeat(30000)`));
  expect(flood.output).toHaveLength(90_000);
  expect(flood.error?.message).toContain("broke the rules");
});

test("an uncaught error beside the script does not end it", SLOW, async ({ page, site }) => {
  const script = `
import js, time
js.eval("reportError(new Error('stray'))")
time.sleep(1)
print("went on")
`;
  const { output, error } = await run(page, site, script);
  expect(error).toBeUndefined();
  expect(output).toBe("went on\n");
});

test("a site without Python says so", async ({ page, site }) => {
  await page.route("**/python/*", (route) => route.fulfill({ status: 404 }));
  const { error } = await run(page, site, "print(1)");
  expect(error?.message).toMatch(/this site may lack it.*status 404/);
});

test("a page whose policy forbids the sandbox says so", SLOW, async ({ page, site }) => {
  const headers = { "Content-Security-Policy": "script-src 'self' 'unsafe-eval'" };
  await page.route("**/index.html", (route) =>
    route.fulfill({ headers, contentType: "text/html", body: "<body>" }),
  );
  const { error } = await run(page, site, "print(1)");
  expect(error?.message).toContain("content security policy");
});
