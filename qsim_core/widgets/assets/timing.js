// The timing diagram: arrivals, queue lengths, channels, levels and exits, up to the current row.

// A round step that puts about `wanted` ticks on a span.
function tickStep(span, wanted) {
  const power = 10 ** Math.floor(Math.log10(span / wanted));
  return [1, 2, 5, 10].map((factor) => factor * power).find((step) => span / step <= wanted);
}

function hasLanes(data) {
  return data.origins.length + data.parts.stations.length + data.levels.length > 0;
}

// The stretches of rows over which `key` stays the same: the first row, and the one after the last.
function* stretches(rows, key) {
  for (let i = 0, j; i < rows.length; i = j) {
    for (j = i + 1; j < rows.length && key(rows[j]) === key(rows[i]); ) j++;
    yield [rows[i], rows[j]];
  }
}

function drawTiming(data, position, available) {
  const { rows, parts } = data;
  const room = available < 480 ? 15 : 30; // rows in the window
  const first = Math.max(0, position - room + 3);
  const from = rows.length <= room + 1 ? 0 : Math.min(first, rows.length - room - 1);
  const inWindow = rows.slice(from, from + room + 1);
  const seen = rows.slice(from, position + 1);
  const [start, now] = [seen[0].t, seen.at(-1).t];
  const span = inWindow.at(-1).t - start || 1;
  const longest = Math.max(0, ...parts.stations.map((s) => s.name.length + (s.pooled ? 5 : 2)), ...data.levels.map((name) => name.length));
  const letters = Math.min(longest, available < 480 ? 11 : 18);
  const left = Math.max(available < 480 ? 56 : 76, (letters < longest ? 8.4 : 7.6) * letters + 9);
  const right = Math.max(available, 280) - 14;
  const x = (time) => left + ((time - start) / span) * (right - left);
  const shapes = [];
  let y = 0;

  function lane(name, height) {
    y += height;
    shapes.push(
      svg("line", { class: "qsim-grid", x1: left, x2: right, y1: y, y2: y }),
      titled(name, label(left - 9, y - 9, abridged(name, Math.max(8, letters)), "qsim-faint", "end")),
    );
  }

  function marks(name, kinds) {
    lane(name, 30);
    let taken = -Infinity;
    for (const row of seen) {
      const here = kinds.flatMap((kind) => row.marks.filter((mark) => mark[0] === kind).slice(0, 3));
      const at = x(row.t);
      for (const [kind, request] of here) {
        const d = kind === "lost" ? `M${at - 4} ${y - 10}l8 8m0 -8l-8 8` : `M${at} ${y}v-12`;
        shapes.push(svg("path", { d, class: `qsim-mark ${kind === "lost" ? "qsim-lost" : requestClass(data, request)}` }));
      }
      const text = here.slice(0, 2).map(([, request]) => request).join(",") + (here.length > 2 ? "…" : "");
      if (text && at - 3.2 * text.length > taken) {
        shapes.push(label(at, y - 20, text, "qsim-small"));
        taken = at + 3.2 * text.length + 2;
      }
    }
  }

  // Shades the newest lane while `reason` gives "broken" or "off duty".
  function stoppages(height, reason) {
    for (const [row, next] of stretches(seen, reason)) {
      const text = reason(row);
      if (!text) continue;
      const at = x(row.t);
      const width = Math.max(2, x(next?.t ?? now) - at);
      shapes.push(titled(text, svg("rect", { class: `qsim-stoppage ${IDLE_CLASSES[text]}`, x: at, y: y - height, width, height })));
      if (width > 6 * text.length) shapes.push(label(at + width / 2, y - height / 2, text, "qsim-small qsim-faint"));
    }
  }

  function level(name, value, reason = () => "") {
    lane(name, 42);
    stoppages(28, reason);
    const values = inWindow.map(value);
    const least = Math.min(0, ...values);
    const range = Math.max(0, ...values) - least || 1;
    const unit = values.every(Number.isInteger) ? Math.min(14, 28 / range) : 28 / range;
    const height = (amount) => y - (amount - least) * unit;
    const steps = seen.map((row, i) => `V${height(value(row))}H${x(seen[i + 1]?.t ?? now)}`).join("");
    shapes.push(svg("path", { class: "qsim-area", d: `M${left} ${height(0)}${steps}V${height(0)}` }));
    let taken = -Infinity;
    for (const [row] of stretches(seen, value)) {
      if (!value(row) || x(row.t) < taken) continue;
      const width = 7 * String(value(row)).length + 2;
      shapes.push(label(Math.min(x(row.t) + 2, right + 14 - width), height(Math.max(0, value(row))) - 7, value(row), "qsim-small", "start"));
      taken = x(row.t) + width;
    }
  }

  function bars(name, s, channel) {
    lane(name, 26);
    stoppages(18, (row) => idleReason(row.stations[s], channel));
    const serviceIn = (row) => row.stations[s].channels[channel];
    for (const [row, next] of stretches(seen, (row) => String(serviceIn(row)?.slice(0, 2)))) {
      if (!serviceIn(row)) continue;
      const [request, mode] = serviceIn(row);
      const at = x(row.t);
      const width = Math.max(2, x(next?.t ?? now) - at);
      const text = requestText(data, request);
      shapes.push(svg("rect", { class: `qsim-bar qsim-${mode} ${requestClass(data, request)}`, x: at, y: y - 18, width, height: 18, rx: 2 }));
      if (width > 7 * text.length + 2) shapes.push(label(at + width / 2, y - 9, text, "qsim-small"));
    }
  }

  if (data.origins.length) marks("arrivals", ["in"]);
  parts.stations.forEach((station, s) => {
    if (station.queues) level(parts.stations.length > 1 ? `l ${station.name}` : "l(t)", (row) => row.stations[s].length);
    if (!station.pooled) return station.channelNames.forEach((name, channel) => bars(name, s, channel));
    const stopped = ({ stations }) => (stations[s].broken ? "broken" : stations[s].onDuty === 0 ? "off duty" : "");
    level(`busy ${station.name}`, (row) => row.stations[s].busy, stopped);
    if (station.scheduled) level(`duty ${station.name}`, (row) => row.stations[s].onDuty);
  });
  data.levels.forEach((name, i) => level(name, (row) => row.levels[i]));
  if (data.origins.length) marks("exits", ["out", "lost"]);

  const step = tickStep(span, (right - left) / Math.max(34, 9 * rows[position].cells[0].length));
  const ticks = [];
  for (let k = Math.ceil(start / step), n = 0; k * step <= start + span * 1.000001 && n < 40; k++, n++) {
    const at = x(k * step);
    ticks.push(
      svg("line", { class: "qsim-grid qsim-dotted", x1: at, x2: at, y1: 16, y2: y + 4 }),
      label(at, y + 14, Number((k * step).toPrecision(12)), "qsim-small qsim-faint"),
    );
  }
  return svg(
    "svg", { class: "qsim-drawing", width: right + 14, height: y + 24, role: "img", "aria-label": `Timing diagram up to t = ${rows[position].cells[0]}` },
    ticks, label(left - 9, y + 14, "time", "qsim-faint", "end"),
    svg("line", { class: "qsim-now", x1: x(now), x2: x(now), y1: 16, y2: y + 4 }), shapes,
  );
}
