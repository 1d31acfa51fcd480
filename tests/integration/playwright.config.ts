import { defineConfig } from "@playwright/test";

// `cargo xtask test --all` packs the tarball, installs the tools and sets the variables.
export default defineConfig({
  outputDir: "../../test-results/integration",
  forbidOnly: true,
  reporter: "list",
  workers: 1,
  timeout: 180_000,
  expect: { timeout: 30_000 },
  use: { launchOptions: { executablePath: process.env.CHROMIUM }, screenshot: "only-on-failure" },
  projects: [
    { name: "package", testMatch: "package.spec.ts" },
    { name: "firefox", testMatch: "firefox.spec.ts" },
    { name: "books", testMatch: ["mdbook.spec.ts", "preprocessor.spec.ts", "recipes.spec.ts"] },
    { name: "install", testMatch: "install.spec.ts", timeout: 30 * 60_000 },
  ],
});
