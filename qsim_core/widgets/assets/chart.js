// Draws a chart. Python has already turned every value into a place from 0 to SPAN.

const SPAN = 2000;
const LETTER = 7; // the width of a tick label's character
const LANE = 16;
const LAYERS = ["band", "bars", "hline", "vline", "steps", "line", "errorbars", "points"];

const isLane = (series) => series.kind === "events" || series.kind === "spans";

// A series as rows of places, from columns of differences.
function rowsOf({ columns }) {
  const sums = columns.map(() => 0);
  return columns[0].map((_, i) => columns.map((column, c) => (column[i] === null ? null : (sums[c] += column[i]))));
}

function unbroken(rows) {
  const runs = [[]];
  for (const row of rows) row.includes(null) ? runs.push([]) : runs.at(-1).push(row);
  return runs.filter((run) => run.length);
}

function seriesGroup({ kind, color, dashed, faint }, ...paths) {
  const classes = `qsim-series qsim-as-${kind} qsim-${color}${dashed ? " qsim-dashed" : ""}${faint ? " qsim-pale" : ""}`;
  return svg("g", { class: classes }, paths);
}

// X and Y turn places into pixels. A lane's Y runs over its own strip.
function drawSeries(series, rows, X, Y) {
  const path = (items, piece, attributes = {}) => svg("path", { d: items.map(piece).join(""), ...attributes });
  const joined = (run, y = 1) => run.map((row) => `${X(row[0])},${Y(row[y])}`).join("L");
  const box = (left, right, foot, top) => `M${X(left)},${Y(foot)}V${Y(top)}H${X(right)}V${Y(foot)}z`;
  const upright = ([x]) => `M${X(x)},${Y(0)}V${Y(SPAN)}`;
  const within = (place) => place >= 0 && place <= SPAN;
  const dots = (y) =>
    path(rows.filter((row) => within(row[0]) && within(row[y])), (row) => `M${X(row[0])},${Y(row[y])}h0`, {
      class: "qsim-dots", style: `stroke-width:${rows.length > 400 ? 2.5 : rows.length > 40 ? 4.5 : 7.5}`,
    });
  const cap = rows.length > 30 ? 0 : 3;
  const shapes = {
    line: () => path(unbroken(rows), (run) => `M${joined(run)}h0`),
    steps: () => path(unbroken(rows), (run) => `M${joined([run[0]])}${run.map(([x, y]) => `H${X(x)}V${Y(y)}`).join("")}`),
    band: () => path(unbroken(rows), (run) => `M${joined(run)}L${joined([...run].reverse(), 2)}z`),
    bars: () => path(rows, (row) => box(...row)),
    points: () => dots(1),
    errorbars: () => [
      path(rows, ([x, low, high]) => `M${X(x) - cap},${Y(low)}h${2 * cap}m${-cap},0V${Y(high)}m${-cap},0h${2 * cap}`),
      dots(3),
    ],
    hline: () => path(rows, ([y]) => `M${X(0)},${Y(y)}H${X(SPAN)}`),
    vline: () => path(rows, upright),
    events: () => path(rows, upright),
    spans: () => path(rows, ([start, end]) => box(start, end, 0, SPAN)),
  };
  return seriesGroup(series, shapes[series.kind]());
}

function drawLegend(allSeries) {
  const [middle, whole] = [SPAN / 2, [[0, SPAN / 2], [SPAN, SPAN / 2]]];
  const samples = {
    line: whole, steps: whole, hline: [[middle]], vline: [[middle]], points: [[middle, middle]],
    band: [[0, 0, SPAN], [SPAN, 0, SPAN]], bars: [[400, 1600, 0, SPAN]], errorbars: [[middle, 0, SPAN, middle]],
  };
  const labelled = allSeries.filter((series) => series.label && !isLane(series));
  const entries = [...new Set(labelled.map((series) => series.label))].map((label) => {
    const kinds = new Map(labelled.filter((series) => series.label === label).map((series) => [series.kind, series]));
    const marks = [...kinds.values()].map((series) =>
      drawSeries(series, samples[series.kind], (x) => 1 + (20 * x) / SPAN, (y) => 13 - (12 * y) / SPAN),
    );
    return html("span", {}, svg("svg", { width: 22, height: 14, "aria-hidden": true }, marks), label);
  });
  return entries.length > 0 && html("div", { class: "qsim-legend" }, entries);
}

// Labels under the x axis. Numbers that would touch are thinned; names are wrapped or slanted.
function tickLabels({ x, categories }, X, top, width) {
  const room = Math.min(width, ...x.ticks.slice(1).map(([place], i) => X(place) - X(x.ticks[i][0])));
  const longest = (texts) => Math.max(0, ...texts.map((text) => text.length)) * LETTER;
  const names = x.ticks.map(([, text]) => text);
  const label = (place, text, line = 0) => {
    const half = (text.length * LETTER) / 2;
    return svg("text", { x: Math.max(half, Math.min(width - half, X(place))), y: top + 13 + 14 * line }, text);
  };
  if (!categories || longest(names) <= room) {
    const stride = Math.ceil((longest(names) + (categories ? 0 : 9)) / room) || 1;
    const first = Math.max(0, names.indexOf("0")) % stride;
    return { height: 22, texts: x.ticks.filter((_, i) => i % stride === first).map((tick) => label(...tick)) };
  }
  const words = names.map((name) => name.split(/\s+/));
  if (longest(words.flat()) <= room) {
    const texts = x.ticks.map(([place], i) => words[i].map((word, line) => label(place, word, line)));
    return { height: 8 + 14 * Math.max(...words.map((lines) => lines.length)), texts };
  }
  const texts = x.ticks.map(([place, text]) =>
    svg("text", { class: "qsim-end", transform: `translate(${X(place) + 3},${top + 9}) rotate(-50)` }, shortened(text, 16)),
  );
  return { height: 18 + 0.77 * Math.min(longest(names), 16 * LETTER), texts };
}

function drawPlot(chart, width) {
  const { x, y, height, series } = chart;
  const left = height ? Math.max(36, 10 + LETTER * Math.max(0, ...y.ticks.map(([, text]) => text.length))) : 8;
  const right = width - 10;
  const top = height && y.label ? 26 : 8;
  const scale = (from, to) => (place) => Math.round(10 * (from + ((to - from) * place) / SPAN)) / 10;
  const [X, Y] = [scale(left, right), scale(top + height, top)];
  const rule = (kind, d) => svg("path", { class: kind, d });

  let bottom = top + height;
  const lanes = [...new Set(series.filter(isLane).map((one) => one.label))].map((label) => {
    const roof = bottom + (label ? 22 : 6);
    bottom = roof + LANE;
    const own = series.filter((one) => isLane(one) && one.label === label);
    return {
      ground: [
        svg("rect", { class: "qsim-lane", x: left, y: roof, width: right - left, height: LANE }),
        svg("text", { class: "qsim-start", x: left + 2, y: roof - 9 }, label),
      ],
      marks: own.map((one) => drawSeries(one, rowsOf(one), X, scale(roof + LANE - 1, roof + 1))),
    };
  });
  const marks = LAYERS.flatMap((kind) => series.filter((one) => one.kind === kind));
  const clipped = (floor, spare, ...children) => {
    const frame = { x: left - spare, y: top - spare, width: right - left + 2 * spare, height: floor - top + 2 * spare };
    return svg("svg", { ...frame, viewBox: Object.values(frame).join(" "), "aria-hidden": true }, children);
  };
  const labels = tickLabels(chart, X, bottom, width);
  const total = bottom + labels.height + (x.label ? 18 : 0);

  return svg(
    "svg", { class: "qsim-plot", role: "img", width, height: total },
    svg("title", {}, [chart.name, ...new Set(series.map((one) => one.label).filter(Boolean))].join("; ")),
    height > 0 && [
      rule("qsim-rule", y.ticks.map(([place]) => `M${left},${Y(place)}H${right}`).join("")),
      svg("g", { class: "qsim-ticks" }, y.ticks.map(([place, text]) => svg("text", { class: "qsim-end", x: left - 6, y: Y(place) }, text))),
      svg("text", { class: "qsim-start", x: 0, y: 9 }, y.label),
    ],
    lanes.map((lane) => lane.ground),
    rule("qsim-axis", `M${left},${bottom}H${right}${x.ticks.map(([place]) => `M${X(place)},${bottom}v4`).join("")}`),
    clipped(bottom, 1, lanes.map((lane) => lane.marks)),
    marks.map((one) => {
      if (one.kind === "vline") return clipped(bottom, 1, drawSeries(one, rowsOf(one), X, scale(bottom, top)));
      const spare = one.kind === "points" || one.kind === "errorbars" ? 4 : 1;
      return clipped(top + height, spare, drawSeries(one, rowsOf(one), X, Y));
    }),
    svg("g", { class: "qsim-ticks" }, labels.texts),
    svg("text", { x: (left + right) / 2, y: total - 9 }, x.label),
  );
}
