// Seven exercises on the four lessons, each done by editing in the page.

import { expect, type Reader, test } from "./fixtures.ts";

async function open(reader: Reader, lesson: string): Promise<void> {
  await reader.page.goto(`${reader.site}#/lesson/${lesson}`);
  await reader.settled();
}

async function expectFailingRows(reader: Reader, names: string[]): Promise<void> {
  await reader.button("Rows").click();
  await expect(reader.page.locator(".rows > .note")).toContainText("rows pass");
  await expect(reader.page.locator(".rows tr:has(.failed) button")).toHaveText(names);
}

const chooseRow = (reader: Reader, name: string) =>
  reader.page.getByRole("combobox", { name: "Row" }).selectOption(name);

test("a new row times a larger block", async ({ reader, page }) => {
  await reader.open();
  await reader.replace("test.rc", /$/, "b32 B=32 W=2 H=2 T=1 ARCH=sdr\n");
  await expectFailingRows(reader, []);
  await expect(page.locator(".rows tr", { hasText: "b32" })).toContainText(
    /exchange\s\d+.*update\s1,\d{3}/,
  );
});

test("a kernel of its own holds the top edge at 1", async ({ reader }) => {
  await reader.open();
  const moat = await reader.read("moat.w");
  await reader.addFile("moat_hot.w");
  await reader.write("moat_hot.w", moat.replace("d[] <- OUTSIDE", "d[] <- 1.0"));
  await reader.replace(
    "bench.paint",
    "moats(0 H+1 W+2 1)",
    "code(rect(0 H+1 W+2 1) 'moat_hot [a:a b:b c:c d:d])",
  );
  await expect(reader.banner).toContainText("A check fails");
  await reader.replace(
    "reference.w",
    "    // Added in",
    "    ∀j before[H*B+1][j] <- 1.0;\n    // Added in",
  );
  await expect(reader.banner).toContainText("bit for bit");
});

test("two values a lap pass only where N is even", async ({ reader }) => {
  await open(reader, "space-filling-route");
  const lap = `∀j in [0, N/2) {
    ping[] <- (sp) (2*j); ping[] <- (sp) (2*j + 1); ping[] <- control(ADV);
    ∀k in [2*j, 2*j + 2) { got[k] <- ping[]; stamp[k+1] <- clock[0]; }
  }\n}`;
  await reader.replace("origin.w", /∀i in \[0, N\) \{[^]*/, lap);
  await expectFailingRows(reader, ["w2h3", "w6h2", "w5h4", "w2h2", "w8h6"]);
});

test("colors that start open fail the row that expects them closed", async ({ reader }) => {
  await open(reader, "variable-length-exchange");
  await reader.replace("bench.paint", / ; tip/g, "");
  await reader.replace("pe.w", /clear_teardown\(C.\);/g, "");
  await expectFailingRows(reader, ["held"]);
});

test("full lists make the longest messages", async ({ reader, page }) => {
  await open(reader, "variable-length-exchange");
  await reader.replace(
    "reference.w",
    "    ∀y ∀x ∀j in",
    "    ∀y ∀x grid.n_own[y][x][0] <- CAP;\n    ∀y ∀x ∀j in",
  );
  await reader.replace(
    "reference.w",
    "function check() {",
    'function check() { print("from below", grid.cnt[1][1][2]);',
  );
  await chooseRow(reader, "big");
  await reader.button("Checks").first().click();
  await expect(page.locator(".panel")).toContainText("from below 24");
});

test("a lower MAXL splits the tail", async ({ reader, page }) => {
  await open(reader, "vector-step");
  await chooseRow(reader, "tail");
  await reader.replace("test.rc", "MAXL=23", "MAXL=20");
  await reader.button("Checks").first().click();
  await expect(page.locator(".panel li", { hasText: "a step of" })).toHaveText([/12/, /12/, /11/]);
});

test("an array of indices makes a second hardware loop", async ({ reader, page }) => {
  await open(reader, "vector-step");
  await reader.replace("vstep.w", "xp count[n=3];", "xp count[n=3], ix[n=N];");
  await reader.replace("vstep.w", "wi2[] <- i;", "wi2[] <- ix[i];");
  await reader.replace(
    "reference.w",
    /HARDWARE_LOOPS = 1([^]*)seed\(13\);/,
    "HARDWARE_LOOPS = 2$1seed(13); ∀i pe.ix[i] <- i;",
  );
  await reader.button("Listing").click();
  await expect(page.locator(".listing .line", { hasText: /jv/ })).toHaveCount(2);
  await expectFailingRows(reader, []);
});
