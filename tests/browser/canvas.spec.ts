import { expect, type Reader, test } from "./fixtures";

const LOOP = "space-filling-route";
const EXCHANGE = "variable-length-exchange";
const FIRST_COLOR = [0x00, 0x72, 0xb2];
const INK = [0x1a, 0x20, 0x30];

interface Word {
  text: string;
  x: number;
  y: number;
  color: string;
}

declare global {
  interface Window {
    words: Word[];
  }
}

// Text cannot be read back from pixels, so the words of the last picture are noted as it is painted.
test.beforeEach(async ({ page }) => {
  await page.addInitScript(() => {
    const context = CanvasRenderingContext2D.prototype;
    // eslint-disable-next-line @typescript-eslint/unbound-method -- each is called with its `this`
    const { clearRect, fillText } = context;
    window.words = [];
    context.clearRect = function (...area) {
      window.words = [];
      clearRect.apply(this, area);
    };
    context.fillText = function (text, x, y) {
      window.words.push({ text, x, y, color: this.fillStyle as string });
      fillText.call(this, text, x, y);
    };
  });
});

async function open(reader: Reader, lesson: string, step: number): Promise<void> {
  await reader.page.goto(`${reader.site}#/lesson/${lesson}?step=${step.toString()}`);
  await reader.settled();
}

const words = (reader: Reader) => reader.page.evaluate(() => window.words);
const texts = async (reader: Reader) => (await words(reader)).map((word) => word.text);

/** The chips that are filled, and so written in white. */
async function livePositions(reader: Reader): Promise<string[]> {
  const live = (word: Word) => word.text.includes(">") && word.color === "#ffffff";
  return (await words(reader)).filter(live).map((word) => word.text);
}

test("a switch moves as an advance passes, and moves back with time", async ({ reader, page }) => {
  await open(reader, LOOP, 3);
  await reader.button("One cycle forward").click();
  await reader.button("One cycle forward").click();
  await reader.button("One cycle forward").click();
  await expect.poll(() => livePositions(reader)).toEqual(["R>C"]);
  expect(await texts(reader)).toEqual(expect.arrayContaining(["C>U", "ring", "ADV"]));
  const middleOfChip = async () => {
    const places = await reader.blobs(FIRST_COLOR, 11);
    return places.reduce((sum, { x }) => sum + x, 0) / places.length;
  };
  const listening = await middleOfChip();

  await page.keyboard.press("Home");
  await expect.poll(() => livePositions(reader)).toEqual(["C>U"]);
  expect(await middleOfChip()).toBeLessThan(listening - 30);
});

test("a control wavelet is decoded under the pointer", async ({ reader, page }) => {
  await open(reader, LOOP, 3);
  await expect.poll(() => texts(reader)).toContain("ADV");
  const { x, y } = (await words(reader)).find((word) => word.text === "ADV") ?? { x: 0, y: 0 };
  // The label stands above and to the right of its diamond.
  await reader.canvas.hover({ position: { x: x - 11, y: y + 13 } });
  const tooltip = page.getByRole("tooltip");
  await expect(tooltip).toContainText("ADV · control word 0x09409249");
  await expect(tooltip).toContainText("Commands: ADV, 7 × NOP");
  await reader.banner.hover();
  await expect(tooltip).toBeHidden();
});

test("a gate holds wavelets back until the program opens it", async ({ reader }) => {
  await open(reader, EXCHANGE, 4);
  // Nothing else is drawn in ink this thick.
  const bars = async () => (await reader.blobs(INK, 2)).length;
  await expect.poll(bars).toBeGreaterThan(10);
  const closed = await bars();
  await reader.button("One cycle forward").click();
  await expect.poll(bars).toBeLessThan(closed - 10);
});

for (const viewport of [
  { width: 1280, height: 720 },
  { width: 1440, height: 900 },
]) {
  test(`a step opens a PE at a width of ${viewport.width.toString()}`, async ({ reader, page }) => {
    await page.setViewportSize(viewport);
    await reader.open("?step=6");
    const parts = ["core · block.w", "µt7", "∀e a[] <- u[e][B];", "in a", "out d", "router"];
    await expect.poll(() => texts(reader)).toEqual(expect.arrayContaining(parts));
  });
}

test("a double click opens a PE", async ({ reader }) => {
  await reader.open();
  const { x, y } = (await words(reader)).find((word) => word.text === "block") ?? { x: 0, y: 0 };
  await reader.canvas.dblclick({ position: { x, y } });
  await expect.poll(() => texts(reader)).toContain("core · block.w");
  await reader.button("Fit").click();
  await expect.poll(() => texts(reader)).not.toContain("router");
});
