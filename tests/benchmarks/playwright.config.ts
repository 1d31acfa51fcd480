import config from "../../playwright.config.ts";

export default { ...config, testDir: ".", workers: 1, outputDir: "../../test-results/benchmarks" };
