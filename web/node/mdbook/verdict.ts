// Holds a demo to what its block expects.

import type { Report, VerdictKind } from "../../glue/engine.ts";
import { loadEngine } from "../installed.ts";
import type { Program } from "./program.ts";

/** `wrong-result` has finished, but has failed a check. */
type Outcome = VerdictKind | "wrong-result";

const OUTCOMES: string[] = [
  "finished",
  "wrong-result",
  "rejected",
  "deadlock",
  "starved",
  "livelock",
  "fault",
  "cycle-cap",
] satisfies Outcome[];

/** Names a line of a source as its author would look for it. */
export type Locate = (file: string, line: number) => string;

/** `expect` is an outcome, and then the codes of any diagnostics that must come with it. */
export async function runAsExpected(
  program: Program,
  expect: string,
  locate: Locate,
): Promise<Report> {
  const [expected = "", ...codes] = expect.trim().split(/\s+/);
  if (!OUTCOMES.includes(expected)) {
    throw new Error(`\`expect\` cannot be \`${expected}\`; it can be: ${OUTCOMES.join(", ")}`);
  }
  const report = await (await loadEngine()).run(program.sources, program.options);
  const outcome = outcomeOf(report);
  const lacking = codes.find((code) => report.diagnostics.every((it) => it.code !== code));
  if (outcome === expected && lacking === undefined) return report;
  const fault =
    outcome === expected
      ? `expected the diagnostic \`${String(lacking)}\`, but the demo has none such`
      : `expected \`${expected}\`, but the demo gives \`${outcome}\``;
  throw new Error([fault, ...explain(report, locate)].join("\n  "));
}

function outcomeOf({ verdict, checks }: Report): Outcome {
  const isWrong = verdict.kind === "finished" && checks.some((check) => !check.passed);
  return isWrong ? "wrong-result" : verdict.kind;
}

function explain({ verdict, diagnostics, checks }: Report, locate: Locate): string[] {
  return [
    verdict.message,
    ...verdict.waits
      .slice(0, 8)
      .map(({ file, line, reason }) => `${locate(file, line)}: ${reason}`),
    ...diagnostics.map(({ severity, code, message, file, line, hint }) => {
      const place = file === null || line === null ? "" : `${locate(file, line)}: `;
      return `${place}${severity}[${code}]: ${message}${hint ? ` (${hint})` : ""}`;
    }),
    ...checks.filter((check) => !check.passed).map((check) => `failed check: ${check.message}`),
  ];
}
