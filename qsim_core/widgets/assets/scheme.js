// The Q-scheme, with requests in its queues and channels.

const COLOURS = 6;

// With several sources a colour tells the class; with one it helps to follow a request.
function requestClass(data, request) {
  const colour = data.parts.sources.length > 1 ? data.origins[request - 1] : request - 1;
  return `qsim-colour-${colour % COLOURS}`;
}

function token(data, request, x, y) {
  const size = request > 999 ? 7.5 : request > 99 ? 9 : 12;
  return svg(
    "g", { class: `qsim-token ${requestClass(data, request)}` },
    svg("circle", { cx: x, cy: y, r: 10.5 }),
    svg("text", { x, y, "font-size": size }, request),
  );
}

function label(x, y, text, kind = "", anchor = "middle") {
  return svg("text", { x, y, class: kind, "text-anchor": anchor }, text);
}

function arrow(points) {
  const [x, y] = points.at(-1);
  return [
    svg("polyline", { class: "qsim-wire", points: points.join(" ") }),
    svg("path", { class: "qsim-arrowhead", d: `M${x} ${y}l-7 -3.5v7z` }),
  ];
}

function schemeGeometry(parts, narrow) {
  const g = { slots: narrow ? 3 : 5, slot: 24, channel: narrow ? 62 : 84, pitch: 36, gap: narrow ? 22 : 34 };
  g.source = 50;
  g.stationWidth = g.slots * g.slot + g.gap + g.channel;
  g.left = (station) => g.source + g.gap + (station.column - 1) * (g.stationWidth + g.gap);
  g.boxes = (station) => Math.min(station.channels ?? 4, 4);

  const heights = new Map(parts.sources.map((source) => [source.lane, 66]));
  for (const station of parts.stations) {
    const needed = Math.max(g.boxes(station) * g.pitch + 44, 92);
    heights.set(station.lane, Math.max(heights.get(station.lane) ?? 0, needed));
  }
  g.lanes = new Map();
  g.height = 0;
  for (const lane of [...heights.keys()].sort((a, b) => a - b)) {
    const height = heights.get(lane);
    g.lanes.set(lane, { middle: g.height + height / 2, bottom: g.height + height - 2 });
    g.height += height;
  }
  g.slotCount = (station) => Math.min(station.places ?? g.slots, g.slots);
  g.entrance = (station) => [g.left(station) + (g.slots - g.slotCount(station)) * g.slot, g.lanes.get(station.lane).middle];
  g.width = parts.stations.reduce((most, s) => Math.max(most, g.left(s) + g.stationWidth), 0) + g.gap + 30;
  return g;
}

function wire(g, x, lane, target) {
  const { middle, bottom } = g.lanes.get(lane);
  const [toX, toY] = g.entrance(target);
  const bend = g.left(target) - g.gap / 2 - 3;
  const way = bend > x ? [[bend, middle]] : [[x + 16, middle], [x + 16, bottom], [bend, bottom]];
  return arrow([[x, middle], ...way, [bend, toY], [toX, toY]]);
}

function drawQueue(data, g, station, state) {
  const [start, y] = g.entrance(station);
  const count = g.slotCount(station);
  const end = start + count * g.slot;
  const shapes = [];
  for (let i = 0; i < count; i++) {
    const x = end - (i + 1) * g.slot;
    shapes.push(svg("rect", { class: "qsim-place", x, y: y - 14, width: g.slot, height: 28 }));
    if (i === count - 1 && state.length > count) {
      const more = `+${state.length - i}`;
      shapes.push(svg("text", { x: x + g.slot / 2, y, "text-anchor": "middle", "font-size": Math.min(12, 40 / more.length) }, more));
    } else if (i < state.length) shapes.push(token(data, state.waiting[i], x + g.slot / 2, y));
  }
  const size = station.places === null ? "" : ` of ${station.places}`;
  shapes.push(label(end, y - 25, count ? `l = ${state.length}${size}` : "no queue", "qsim-faint", "end"));
  if (state.lost) shapes.push(label(end, y + 26, `↓ ${state.lost} lost`, "qsim-loss", "end"));
  return shapes;
}

function drawChannels(data, g, station, state) {
  const middle = g.lanes.get(station.lane).middle;
  const queueEnd = g.left(station) + g.slots * g.slot;
  const x = queueEnd + g.gap;
  const right = x + g.channel;
  const top = middle - ((g.boxes(station) - 1) * g.pitch) / 2;
  const shapes = state.channels.map((service, i) => {
    const y = top + i * g.pitch;
    const [request, mode, left] = service ?? [null, "free", ""];
    const text = mode === "blocked" ? "held" : `τ ${left}`;
    const room = g.channel - 30;
    return [
      arrow([[queueEnd, middle], [x - 14, middle], [x - 14, y], [x, y]]),
      svg("polyline", { class: "qsim-wire", points: [[right, y], [right + 6, y], [right + 6, middle]].join(" ") }),
      svg("rect", { class: `qsim-channel qsim-${mode}`, x, y: y - 15, width: g.channel, height: 30, rx: 6 }),
      service === null
        ? label(x + g.channel / 2, y, "free", "qsim-faint")
        : [
            token(data, request, x + 15, y),
            svg("text", { x: x + 28 + room / 2, y, "text-anchor": "middle", "font-size": Math.min(12, (1.9 * room) / text.length) }, text),
          ],
    ];
  });
  const interrupted = state.channels.some((service) => service?.[1] === "interrupted");
  const note = station.pooled ? `${state.busy} of ${station.channels ?? "∞"} busy` : interrupted ? "interrupted" : "";
  return [
    shapes,
    svg("g", {}, svg("title", {}, `${station.name}: ${station.law}`), label(x + g.channel / 2, top - 26, shortened(station.name, 14), "qsim-name")),
    label(x + g.channel / 2, 2 * middle - top + 26, note, "qsim-faint"),
  ];
}

function drawScheme(data, row, available) {
  const { sources, stations } = data.parts;
  const g = schemeGeometry(data.parts, available < 480 && stations.length > 1);
  const arriving = new Set(row.marks.filter(([kind]) => kind === "in").map(([, request]) => data.origins[request - 1]));
  const leaving = row.marks.find(([kind]) => kind === "out");
  const oneExit = stations.filter((station) => station.to === null).length === 1;

  const shapes = sources.map((source, i) => {
    const y = g.lanes.get(source.lane).middle;
    const colour = sources.length > 1 ? `qsim-colour-${i % COLOURS}` : "";
    return [
      wire(g, g.source - 6, source.lane, stations[source.to]),
      svg(
        "g", { class: `qsim-source ${colour} ${arriving.has(i) ? "qsim-firing" : ""}` },
        svg("title", {}, `${source.name}: ${source.law}`),
        svg("circle", { cx: g.source - 21, cy: y, r: 15 }),
        label(g.source - 21, y, "S", "qsim-faint"),
        label(g.source - 21, y - 26, shortened(source.name, 8), "qsim-name"),
      ),
    ];
  });
  stations.forEach((station, i) => {
    const x = g.left(station) + g.stationWidth + 6;
    const y = g.lanes.get(station.lane).middle;
    shapes.push(drawQueue(data, g, station, row.stations[i]), drawChannels(data, g, station, row.stations[i]));
    if (station.to !== null) shapes.push(wire(g, x, station.lane, stations[station.to]));
    else {
      shapes.push(arrow([[x, y], [x + g.gap - 6, y]]));
      shapes.push(leaving && oneExit ? token(data, leaving[1], x + g.gap + 8, y) : label(x + g.gap + 8, y, "out", "qsim-faint"));
    }
  });
  const scale = Math.max(0.7, Math.min(1.3, available / g.width));
  const contents = stations.map((s, i) => `${s.name}: ${row.stations[i].length} waiting, ${row.stations[i].busy} in service`);
  return svg(
    "svg",
    {
      class: "qsim-drawing", viewBox: `0 0 ${g.width} ${g.height}`, role: "img",
      width: Math.floor(g.width * scale), height: g.height * scale,
      "aria-label": `Q-scheme. ${contents.join("; ")}`,
    },
    shapes,
  );
}
