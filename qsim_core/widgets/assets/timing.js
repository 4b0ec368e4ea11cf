// The timing diagram: arrivals, queue lengths, channels and exits, up to the current row.

// A round step that puts about `wanted` ticks on a span.
function tickStep(span, wanted) {
  const power = 10 ** Math.floor(Math.log10(span / wanted));
  return [1, 2, 5, 10].map((factor) => factor * power).find((step) => span / step <= wanted);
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
  const left = available < 480 ? 56 : 76;
  const right = Math.max(available, 280) - 14;
  const x = (time) => left + ((time - start) / span) * (right - left);
  const shapes = [];
  let y = 0;

  function lane(name, height) {
    y += height;
    shapes.push(
      svg("line", { class: "qsim-grid", x1: left, x2: right, y1: y, y2: y }),
      label(left - 9, y - 9, shortened(name, left < 60 ? 8 : 11), "qsim-faint", "end"),
    );
  }

  function marks(name, kinds) {
    lane(name, 30);
    let taken = -Infinity;
    for (const row of seen) {
      const here = row.marks.filter(([kind]) => kinds.includes(kind));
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

  function level(name, value) {
    lane(name, 42);
    const most = Math.max(1, ...inWindow.map(value));
    const unit = Math.min(14, 28 / most);
    const steps = seen.map((row, i) => `V${y - value(row) * unit}H${x(seen[i + 1]?.t ?? now)}`).join("");
    shapes.push(svg("path", { class: "qsim-area", d: `M${left} ${y}${steps}V${y}` }));
    let taken = -Infinity;
    seen.forEach((row, i) => {
      const changed = i === 0 || value(seen[i - 1]) !== value(row);
      if (!changed || !value(row) || x(row.t) < taken) return;
      shapes.push(label(x(row.t) + 2, y - value(row) * unit - 7, value(row), "qsim-small", "start"));
      taken = x(row.t) + 7 * String(value(row)).length + 2;
    });
  }

  function bars(name, serviceIn) {
    lane(name, 26);
    const key = (row) => String(serviceIn(row)?.slice(0, 2));
    for (let i = 0, j; i < seen.length; i = j) {
      for (j = i + 1; j < seen.length && key(seen[j]) === key(seen[i]); ) j++;
      if (serviceIn(seen[i]) === null) continue;
      const [request, mode] = serviceIn(seen[i]);
      const at = x(seen[i].t);
      const width = Math.max(2, x(seen[j]?.t ?? now) - at);
      shapes.push(svg("rect", { class: `qsim-bar qsim-${mode} ${requestClass(data, request)}`, x: at, y: y - 18, width, height: 18, rx: 2 }));
      if (width > 7 * String(request).length + 2) shapes.push(label(at + width / 2, y - 9, request, "qsim-small"));
    }
  }

  marks("arrivals", ["in"]);
  parts.stations.forEach((station, s) => {
    if (station.places !== 0) level(parts.stations.length > 1 ? `l ${station.name}` : "l(t)", (row) => row.stations[s].length);
    if (station.pooled) level(`busy ${station.name}`, (row) => row.stations[s].busy);
    else station.channelNames.forEach((name, c) => bars(name, (row) => row.stations[s].channels[c]));
  });
  marks("exits", ["out", "lost"]);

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
