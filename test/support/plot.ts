// Draws a row of small charts that share an x axis, as SVG.
const colours = {
  pot: "#0b62a4",
  paper: "#c4620a",
  vote: "#6b6b6b",
  measured: "#0b62a4",
  linear: "#6b6b6b",
  topics: "#0b62a4",
  pool: "#c4620a",
};
const dashes = { pot: "none", paper: "6 3", vote: "2 3", linear: "2 3", pool: "6 3" };
const panelWidth = 310;
const frame = { left: 40, right: 16, top: 34, height: 170 };

export function plot({ subject, xLabel, shape, ticks, panels }) {
  const width = panelWidth * panels.length;
  const height = frame.top + frame.height + (shape === "bars" ? 92 : 62);
  const legend = panels[0].series.map(({ name }, at) => {
    const x = width - 90 * (panels[0].series.length - at);
    return `${line(x, height - 16, x + 24, height - 16, colours[name], dashes[name], 2)}${text(x + 30, height - 12, name, "start")}`;
  });
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" width="${width}" font-family="sans-serif" font-size="12" role="img">`,
    `<title>${subject} by ${xLabel}</title><rect width="${width}" height="${height}" fill="#fff"/>`,
    ...panels.map((panel, at) => `<g transform="translate(${at * panelWidth})">${drawPanel(panel, ticks, shape)}</g>`),
    text(panels.length > 1 ? width / 2 : frame.left + 20, height - 12, xLabel),
    ...(shape === "bars" ? [] : legend),
    "</svg>\n",
  ].join("\n");
}

function drawPanel({ title, series }, ticks, shape) {
  const all = series.flatMap(({ points }) => points);
  const low = shape === "bars" ? 0 : Math.min(...all);
  const step = [0.5, 1, 2, 5, 10, 20, 25, 50, 100].find((size) => (Math.max(...all) - low) / size <= 4.5);
  const from = Math.floor(low / step) * step;
  const to = Math.max(from + step, Math.ceil(Math.max(...all) / step) * step);
  const slot = (panelWidth - frame.left - frame.right) / ticks.length;
  const bottom = frame.top + frame.height;
  const x = (at) => round(frame.left + slot * (at + 0.5));
  const y = (value) => round(bottom - (frame.height * (value - from)) / (to - from));
  const parts = [`<g font-weight="bold">${text(frame.left, 16, title, "start")}</g>`];
  for (let value = from; value <= to; value += step) {
    parts.push(
      line(frame.left, y(value), panelWidth - frame.right, y(value), "#ddd"),
      text(frame.left - 6, y(value) + 4, value, "end"),
    );
  }
  for (const [at, tick] of ticks.entries()) {
    const slanted = `<g transform="rotate(-35 ${x(at)} ${bottom + 14})">${text(x(at) + 6, bottom + 16, tick, "end")}</g>`;
    parts.push(shape === "bars" ? slanted : text(x(at), bottom + 18, tick));
  }
  for (const { name, points } of series) {
    const path = points.map((value, at) => `${x(at)},${y(value)}`).join(" ");
    if (shape === "lines") {
      parts.push(
        `<polyline points="${path}" fill="none" stroke="${colours[name]}" stroke-width="2" stroke-dasharray="${dashes[name] ?? "none"}"/>`,
      );
    }
    for (const [at, value] of points.entries()) {
      const bar = `<rect x="${round(x(at) - 14)}" y="${y(value)}" width="28" height="${round(bottom - y(value))}" fill="${colours[name]}"/>`;
      const dot = `<circle cx="${x(at)}" cy="${y(value)}" r="3" fill="${colours[name]}"/>`;
      parts.push(shape === "bars" ? bar + text(x(at), y(value) - 4, value.toFixed(1)) : dot);
    }
  }
  return parts.join("");
}

function line(x1, y1, x2, y2, colour, dash = "none", width = 1) {
  return `<path d="M${x1} ${y1}L${x2} ${y2}" stroke="${colour}" stroke-dasharray="${dash}" stroke-width="${width}"/>`;
}

function text(x, y, content, anchor = "middle") {
  return `<text x="${round(x)}" y="${round(y)}" text-anchor="${anchor}" fill="#222">${content}</text>`;
}

function round(value) {
  return Math.round(value * 10) / 10;
}
