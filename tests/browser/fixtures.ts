import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

import { test as base, expect, type Locator, type Page } from "@playwright/test";

export const HALO = "11-grid-of-blocks";
export const CLASS = "routing-and-deadlock";

/** Such a test runs in `cargo xtask test course`, so that the usual tests stay quick. */
export const SLOW = { tag: "@slow" };

export function program(variable: "XTASK" | "FABRICSCOPE"): string {
  const path = process.env[variable];
  if (!path) throw new Error(`${variable} is not set; run \`cargo xtask test site\``);
  return path;
}

/** The page, in the terms of someone who uses it. */
export class Reader {
  readonly banner: Locator;
  readonly canvas: Locator;
  readonly narration: Locator;

  constructor(
    readonly page: Page,
    readonly site: string,
  ) {
    this.narration = page.locator(".narration");
    this.banner = page.getByRole("status");
    this.canvas = page.locator(".grid > canvas");
  }

  /** Opens the halo lesson, and waits until it has moved to its step's moment. */
  async open(query = ""): Promise<void> {
    await this.page.goto(`${this.site}index.html#/lesson/${HALO}${query}`);
    await this.settled();
  }

  /** Opens what follows `#/` in an address. */
  async visit(place: string): Promise<void> {
    await this.page.goto(`${this.site}index.html#/${place}`);
    await expect(this.page.locator(".banner")).toHaveAttribute("aria-busy", "false");
  }

  async settled(): Promise<void> {
    await expect(this.banner).toHaveAttribute("aria-busy", "false");
    await expect.poll(() => this.cycle()).toBeGreaterThan(0);
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  async set(parameter: string, value: string): Promise<void> {
    const box = this.page.getByRole("spinbutton", { name: new RegExp(`^${parameter}:`) });
    await box.fill(value);
    await box.blur();
  }

  /** Opens a file in the editor, and gives what takes its keys. */
  async editor(file: string): Promise<Locator> {
    await this.button(file).click();
    const content = this.page.getByRole("textbox", { name: `${file}. Escape leaves` });
    await expect(content.or(this.button("Edit"))).toBeVisible();
    if (await this.button("Edit").isVisible()) await this.button("Edit").click();
    await content.focus();
    return content;
  }

  async write(file: string, text: string): Promise<void> {
    await (await this.editor(file)).press("ControlOrMeta+a");
    await this.page.keyboard.insertText(text);
    await this.page.keyboard.press("Escape");
  }

  /** The editor holds only the lines in view, so this copies them all. */
  async read(file: string): Promise<string> {
    await (await this.editor(file)).press("ControlOrMeta+a");
    await this.page.keyboard.press("ControlOrMeta+c");
    await this.page.keyboard.press("ControlOrMeta+Home");
    await this.page.keyboard.press("Escape");
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  async replace(file: string, find: string | RegExp, replacement: string): Promise<void> {
    const text = await this.read(file);
    expect(text.replace(find, replacement)).not.toBe(text);
    await this.write(file, text.replace(find, replacement));
  }

  /** Acts in one of the menus, and closes it. */
  async inMenu<T>(name: string, act: (menu: Locator) => Promise<T>): Promise<T> {
    await this.button(name).click();
    const result = await act(this.page.locator(".popover:popover-open"));
    await this.page.evaluate(() =>
      document.querySelector<HTMLElement>(":popover-open")?.hidePopover(),
    );
    return result;
  }

  async addFile(name: string): Promise<void> {
    await this.inMenu("Files", async (menu) => {
      await menu.getByLabel("New file’s name").fill(name);
      await menu.getByRole("button", { name: "Add" }).click();
    });
  }

  async newProject(template: string): Promise<void> {
    await this.inMenu("Projects", (menu) => menu.getByRole("button", { name: template }).click());
    await expect(this.page).toHaveURL(/#\/project\//);
    await expect(this.banner).toContainText("finishes");
  }

  /** Gives a path to one of the buttons under Projects that ask for one. */
  async pick(button: string, path: string): Promise<void> {
    await this.button("Projects").click();
    const [chooser] = await Promise.all([
      this.page.waitForEvent("filechooser"),
      this.button(button).click(),
    ]);
    await chooser.setFiles(path);
  }

  shareLink(): Promise<string> {
    return this.inMenu("Share", async (menu) => {
      await expect(menu.getByLabel("Link")).toHaveValue(/#\/share\//);
      return menu.getByLabel("Link").inputValue();
    });
  }

  /** Clicks a button, and gives the path of the file that it saves. */
  async saved(button: Locator): Promise<string> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), button.click()]);
    const path = test.info().outputPath(download.suggestedFilename());
    await download.saveAs(path);
    return path;
  }

  async cycle(): Promise<number> {
    return Number(await this.page.getByRole("slider", { name: "Cycle" }).inputValue());
  }

  async lastCycle(): Promise<number> {
    return Number(await this.page.getByRole("slider", { name: "Cycle" }).getAttribute("max"));
  }

  /** The places on the canvas with exactly this color for `radius` pixels up, down and sideways. */
  blobs(rgb: readonly number[], radius: number): Promise<{ x: number; y: number }[]> {
    return this.canvas.evaluate(
      (canvas: HTMLCanvasElement, { rgb, radius }) => {
        const { width, height } = canvas;
        const data = canvas.getContext("2d")?.getImageData(0, 0, width, height).data ?? [];
        const is = (x: number, y: number) =>
          [...rgb, 255].every((part, index) => data[4 * (y * width + x) + index] === part);
        const found = [];
        for (let y = radius; y < height - radius; y++) {
          for (let x = radius; x < width - radius; x++) {
            const inside = is(x, y) && is(x - radius, y) && is(x + radius, y);
            if (inside && is(x, y - radius) && is(x, y + radius)) found.push({ x, y });
          }
        }
        return found;
      },
      { rgb, radius },
    );
  }
}

export const test = base.extend<{ reader: Reader }, { site: string }>({
  // Served under a prefix, so that every test shows that the site works under one.
  site: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads fixtures' names from this pattern
    async ({}, use) => {
      const flags = ["serve", "--no-build", "--port=0", "--prefix=course/week-3"];
      // As cargo does, since another checkout may have built the program.
      const env = { ...process.env, CARGO_MANIFEST_DIR: `${process.cwd()}/crates/xtask` };
      const server = spawn(program("XTASK"), flags, { env, stdio: ["ignore", "pipe", "inherit"] });
      const [line] = (await once(createInterface(server.stdout), "line")) as [string];
      await use(line.replace("Serving ", ""));
      server.kill();
    },
    { scope: "worker" },
  ],

  // Every test also fails on an error in the console, or a request to another host.
  reader: async ({ page, site }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => {
      if (message.type() === "error") faults.push(message.text());
    });
    page.on("request", (request) => {
      // A script's sandbox has no origin, and loads Python from blobs.
      if (!/^(blob:)?http:\/\/127\.0\.0\.1:|^blob:null\//.test(request.url()))
        faults.push(`asked for ${request.url()}`);
    });
    await use(new Reader(page, site));
    expect(faults).toEqual([]);
  },
});

export { expect };
