// What the benchmark's own processes have used. Linux only.
import { readFileSync } from "node:fs";

const ticksPerSecond = 100;

export function descendants(parent = process.pid): { pid: number; command: string }[] {
  const children = readFileSync(`/proc/${parent}/task/${parent}/children`, "utf8").split(" ").filter(Boolean);
  return children
    .map(Number)
    .flatMap((pid) => [{ pid, command: readFileSync(`/proc/${pid}/cmdline`, "utf8") }, ...descendants(pid)]);
}

/** User and system time together. */
export function cpuSeconds(pid: number): number {
  const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
  const [user, system] = stat
    .slice(stat.lastIndexOf(")") + 2)
    .split(" ")
    .slice(11, 13);
  return (Number(user) + Number(system)) / ticksPerSecond;
}
