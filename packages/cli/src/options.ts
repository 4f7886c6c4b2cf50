// Flags that several commands share. This file loads with `--help`, so it imports nothing heavy.
import { type Command, InvalidArgumentError } from "commander";

/** A command that acts on a swarm. */
export function swarmCommand(program: Command, name: string, description: string): Command {
  return program
    .command(name)
    .description(description)
    .option("--swarm <path>", "a swarm.yaml or its folder (default: the nearest one)");
}

/** One that prints data, too. */
export function dataCommand(program: Command, name: string, description: string): Command {
  return swarmCommand(program, name, description).option("--json", "print JSON");
}

export const hashAdvice = "A shell takes #42 for a comment: write 42.";

/** `42` or `#42`. */
export function parseSeq(text: string): number {
  const seq = /^#?\d{1,15}$/.test(text) ? Number(text.replace("#", "")) : 0;
  if (seq > 0) return seq;
  throw new InvalidArgumentError("Expected an entry's number, such as 42 or '#42'.");
}

export function parseCount(text: string): number {
  if (/^\d{1,15}$/.test(text)) return Number(text);
  throw new InvalidArgumentError("Expected a whole number.");
}

export function between(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`Expected a whole number from ${min} to ${max}.`);
  };
}

const unitsMs: Record<string, number> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };

/** In milliseconds. */
export function parseDuration(text: string): number {
  const [, amount = "0", unit = ""] = /^(\d{1,6})([smhd])$/.exec(text) ?? [];
  const ms = Number(amount) * (unitsMs[unit] ?? 0);
  if (ms > 0) return ms;
  throw new InvalidArgumentError("Expected a duration such as 30s, 10m, 6h or 7d.");
}

export function parseHash(text: string): string {
  if (/^[0-9a-f]{8,64}$/i.test(text)) return text.toLowerCase();
  throw new InvalidArgumentError("Expected 8 to 64 hexadecimal digits.");
}

/** For a flag or argument that may be given more than once. */
export function many<Value>(parse: (text: string) => Value): (text: string, earlier?: Value[]) => Value[] {
  return (text, earlier = []) => [...earlier, parse(text)];
}
