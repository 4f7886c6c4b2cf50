import { writeFileSync } from "node:fs";
import { plot } from "../support/plot.ts";
import { median, type Row } from "./measure.ts";

const countOf = ({ work }: Row): number => Number(/(\d+) (replicas|agents)/.exec(work)?.[1]);
const ours = (row: Row): number => median(row.ours);
const peer = (row: Row): number => median(row.peer?.values ?? []);

const charts = {
  replicas: (rows: Row[]) => ({
    title: "Throughput, as a multiple of one replica's",
    xLabel: "replicas",
    series: [
      { name: "measured", points: rows.map((row) => ours(row) / peer(row)) },
      { name: "linear", points: rows.map(countOf) },
    ],
  }),
  tokens: (rows: Row[]) => ({
    title: "Thousands of tokens in one agent's view",
    xLabel: "agents",
    series: [
      { name: "topics", points: rows.map((row) => ours(row) / 1000) },
      { name: "pool", points: rows.map((row) => peer(row) / 1000) },
    ],
  }),
};

/** Redraws the benchmark's plot in docs/plots, if it has one. */
export function savePlot(name: string, rows: Row[]): void {
  if (!Object.hasOwn(charts, name)) return;
  const { title, xLabel, series } = charts[name](rows);
  const svg = plot({ subject: title, xLabel, shape: "lines", ticks: rows.map(countOf), panels: [{ title, series }] });
  writeFileSync(new URL(`../../docs/plots/bench-${name}.svg`, import.meta.url), svg);
}
