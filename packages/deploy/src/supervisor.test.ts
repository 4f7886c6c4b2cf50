import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { Supervisor } from "./supervisor.ts";

function start(script) {
  const supervisor = new Supervisor(() => {});
  const crashes = [];
  const command = [process.execPath, "-e", script];
  const child = supervisor.start({ label: "a", command, onCrash: (error) => crashes.push(error) });
  onTestFinished(() => supervisor.stop());
  return { child, crashes };
}

test.each([
  ['throw new TypeError("boom")', "TypeError: boom (ended with exit code 1)"],
  ['console.error("out of credit\\n"); process.exit(3)', "out of credit (ended with exit code 3)"],
  ['console.error("Error: harmless"); process.kill(process.pid, "SIGKILL")', "ended with SIGKILL"],
])("the crash of `%s` is reported with its cause", async (script, cause) => {
  const { crashes } = start(script);
  await expect.poll(() => crashes[0]).toBe(cause);
});

test("on Windows, stopping a program asks taskkill for its whole tree", async () => {
  const folder = mkdtempSync(join(tmpdir(), "taskkill-"));
  writeFileSync(join(folder, "taskkill"), `#!/bin/sh\necho "$@" > ${folder}/asked\nkill "$2"\n`, { mode: 0o755 });
  vi.stubEnv("PATH", `${folder}${delimiter}${process.env.PATH}`);
  const { child } = start("setInterval(() => {}, 1000)");
  const { pid } = child;
  const platform = vi.spyOn(process, "platform", "get").mockReturnValue("win32");
  onTestFinished(() => {
    platform.mockRestore();
    vi.unstubAllEnvs();
    rmSync(folder, { recursive: true });
  });
  await child.stop();
  expect(readFileSync(join(folder, "asked"), "utf8")).toBe(`/pid ${pid} /T /F\n`);
});
