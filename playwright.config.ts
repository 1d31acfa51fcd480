import { defineConfig } from "@playwright/test";

// `cargo xtask test site` builds dist/ and sets the variables that the tests read.
export default defineConfig({
  testDir: "tests/browser",
  forbidOnly: true,
  // Much of a test is waiting, so every core can have one.
  workers: "100%",
  fullyParallel: true,
  reporter: "list",
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: {
    viewport: { width: 1440, height: 900 },
    launchOptions: { executablePath: process.env.CHROMIUM },
    // It would fetch the whole site in each test, and answer where a test makes a request fail.
    serviceWorkers: "block",
    permissions: ["clipboard-read"],
    screenshot: "only-on-failure",
  },
});
