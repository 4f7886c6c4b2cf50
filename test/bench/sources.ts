// How reading grows with the file: each is read by `swarmboard source`, beside one a tenth of its size.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { pdf, sheetRow, show, showRows, xlsx } from "../support/documents.ts";
import { elapsedMs, peakMegabytes, type Row, type Settings } from "./measure.ts";

const cli = fileURLToPath(new URL("../../dist/cli.js", import.meta.url));
const rounds = 3;

const headers = ["Shop", "Region", "Staff", "Sales", "Costs"];
const record = (n: number): (string | number)[] => [`Shop ${n}`, `Region ${n % 12}`, n % 90, n * 7, n / 4];
const several = <Item>(count: number, make: (n: number) => Item): Item[] =>
  Array.from({ length: count }, (_, n) => make(n));

/** Two columns of 30 lines, and a table of 10 rows. */
function page(number: number): string {
  const line = (n: number): string => `the survey of district ${number} found ${n} wells in good order and`;
  const prose = several(30, (n) => show(50, 740 - 12 * n, line(n)) + show(320, 740 - 12 * n, line(n + 30)));
  const rows = several(10, (n) => record(10 * number + n).map(String));
  return prose.join("") + showRows(330, [50, 150, 250, 350, 450], [headers, ...rows]);
}

const files = [
  { name: "pdf", unit: "pages", size: 300, make: (pages: number) => pdf(several(pages, page)) },
  {
    name: "xlsx",
    unit: "rows",
    size: 100_000,
    make: (rows: number) => xlsx(sheetRow(1, headers) + several(rows, (n) => sheetRow(n + 2, record(n))).join("")),
  },
  { name: "csv", unit: "rows", size: 100_000, make: (rows: number) => [headers, ...several(rows, record)].join("\n") },
];

export async function sources({ share }: Settings): Promise<Row[]> {
  const folder = mkdtempSync(join(tmpdir(), "bench-sources-"));
  const rows: Row[] = [];
  try {
    for (const { name, unit, size, make } of files) {
      const measure = async (count: number): Promise<{ label: string; seconds: number[]; megabytes: number[] }> => {
        const path = join(folder, `${count}.${name}`);
        writeFileSync(path, make(count));
        const runs = [];
        for (let round = 0; round < rounds; round++) runs.push(await read(path));
        const label = `${count.toLocaleString("en")} ${unit}`;
        return { label, seconds: runs.map(({ ms }) => ms / 1000), megabytes: runs.map(({ peak }) => peak) };
      };
      const [small, large] = [await measure(Math.ceil((size * share) / 10)), await measure(Math.ceil(size * share))];
      const work = `read ${name.toUpperCase()}, ${large.label}`;
      rows.push(
        { work, unit: "s", ours: large.seconds, peer: { name: small.label, values: small.seconds } },
        {
          work,
          note: "peak memory",
          unit: "MB",
          ours: large.megabytes,
          peer: { name: small.label, values: small.megabytes },
        },
      );
    }
  } finally {
    rmSync(folder, { recursive: true });
  }
  return rows;
}

/** The peak is the command's own plus that of the PDF parser, which is its child. */
async function read(path: string): Promise<{ ms: number; peak: number }> {
  const child = spawn(process.execPath, [cli, "source", path], {
    cwd: tmpdir(),
    stdio: ["ignore", "ignore", "inherit"],
  });
  const peaks = new Map<number, number>();
  const sampler = setInterval(() => {
    try {
      const children = readFileSync(`/proc/${child.pid}/task/${child.pid}/children`, "utf8").split(" ");
      for (const pid of [child.pid ?? 0, ...children.filter(Boolean).map(Number)]) {
        peaks.set(pid, Math.max(peaks.get(pid) ?? 0, peakMegabytes(pid) || 0));
      }
    } catch {
      // It has just ended.
    }
  }, 20);
  const ms = await elapsedMs(() => once(child, "exit")).finally(() => clearInterval(sampler));
  if (child.exitCode !== 0) throw new Error(`Reading ${path} failed.`);
  return { ms, peak: [...peaks.values()].reduce((sum, peak) => sum + peak, 0) };
}
