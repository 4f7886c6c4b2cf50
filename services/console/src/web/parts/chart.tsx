import {
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  Legend,
  LinearScale,
  LineController,
  LineElement,
  PointElement,
  Tooltip,
} from "chart.js";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

Chart.register(BarController, BarElement, LineController, LineElement, PointElement);
Chart.register(CategoryScale, LinearScale, Legend, Tooltip);

interface PlotProps {
  /** Bars are stacked. */
  type: "bar" | "line";
  name: string;
  labels: string[];
  /** A colour is any CSS colour, the theme's variables included. */
  series: { label: string; colour: string; values: (number | null)[] }[];
  unit?: string;
  /** Shown when every value is nothing. */
  blank?: string;
}

export function Plot({ type, name, labels, series, unit = "", blank }: PlotProps): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const chart = useRef<Chart>();
  const [, setThemeChanges] = useState(0);
  useEffect(() => {
    chart.current = new Chart(canvas.current as HTMLCanvasElement, { type, data: { datasets: [] } });
    const system = matchMedia("(prefers-color-scheme: dark)");
    const repaint = (): void => setThemeChanges((count) => count + 1);
    system.addEventListener("change", repaint);
    addEventListener("themechange", repaint);
    return () => {
      system.removeEventListener("change", repaint);
      removeEventListener("themechange", repaint);
      chart.current?.destroy();
    };
  }, [type]);
  useEffect(() => {
    const [element, drawn] = [canvas.current, chart.current];
    if (!element || !drawn) return;
    // A canvas knows no CSS variables.
    const resolve = (colour: string): string => {
      element.style.color = colour;
      return getComputedStyle(element).color;
    };
    const stacked = type === "bar";
    const color = resolve("var(--muted)");
    Chart.defaults.font.family = getComputedStyle(element).fontFamily;
    drawn.options = {
      animation: false,
      maintainAspectRatio: false,
      interaction: { mode: "index", intersect: false },
      scales: {
        x: { stacked, grid: { display: false }, ticks: { color, maxTicksLimit: 6, maxRotation: 0 } },
        y: {
          stacked,
          beginAtZero: stacked,
          border: { display: false },
          grid: { color: resolve("var(--line)") },
          ticks: { color, maxTicksLimit: 5, precision: 0, callback: (value) => `${value.toLocaleString("en")}${unit}` },
        },
      },
      plugins: {
        legend: { position: "bottom", labels: { color, boxWidth: 9, boxHeight: 9 } },
        tooltip: { callbacks: { label: (item) => `${item.dataset.label}: ${item.formattedValue}${unit}` } },
      },
    };
    drawn.data.labels = labels;
    // Datasets are kept, so that what the reviewer has hidden in the legend stays hidden.
    drawn.data.datasets = series.map(({ label, colour, values }) =>
      Object.assign(drawn.data.datasets.find((set) => set.label === label) ?? {}, {
        label,
        data: values,
        backgroundColor: resolve(colour),
        borderColor: resolve(colour),
        borderWidth: stacked ? 0 : 2,
        pointRadius: labels.length > 30 ? 0 : 2,
      }),
    );
    drawn.update();
  });
  return (
    <div class="plot">
      <canvas ref={canvas} role="img" aria-label={name} />
      {series.every(({ values }) => !values.some(Boolean)) && <p>{blank}</p>}
    </div>
  );
}
