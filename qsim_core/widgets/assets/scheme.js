// The Q-scheme, with requests in its queues and channels. Python has placed every shape.

const COLOURS = 6;
const IDLE_CLASSES = { broken: "qsim-broken", "off duty": "qsim-off-duty" };

// With several sources a colour tells the class; with one it helps to follow a request.
// A number below 0 is a process that is no request.
function requestClass(data, request) {
  if (request < 0) return `qsim-colour-${COLOURS - 1 - ((-request - 1) % COLOURS)}`;
  return `qsim-colour-${(data.severalSources ? data.origins[request - 1] : request - 1) % COLOURS}`;
}

function requestText(data, request) {
  return request < 0 ? data.processes[-request - 1][1] : String(request);
}

function idleReason(state, channel) {
  return state.offDuty.includes(channel) ? "off duty" : state.broken ? "broken" : "";
}

function token(data, request, x, y) {
  const text = requestText(data, request);
  return svg(
    "g", { class: `qsim-token ${requestClass(data, request)}` },
    request < 0 && svg("title", {}, data.processes[-request - 1][0]),
    svg("circle", { cx: x, cy: y, r: 10.5 }),
    svg("text", { x, y, "font-size": text.length > 3 ? 7.5 : text.length > 2 ? 9 : 12 }, text),
  );
}

function label(x, y, text, kind = "", anchor = "middle") {
  return svg("text", { x, y, class: kind, "text-anchor": anchor }, text);
}

function fitted(x, y, text, room) {
  return svg("text", { x, y, "text-anchor": "middle", "font-size": Math.min(12, (1.8 * room) / text.length) }, text);
}

function titled(title, ...shapes) {
  return svg("g", {}, svg("title", {}, title), shapes);
}

function frame([[x, y], [right, bottom]]) {
  return { x, y, width: right - x, height: bottom - y };
}

function centre([[x, y], [right, bottom]]) {
  return [(x + right) / 2, (y + bottom) / 2];
}

// How to draw each role of shape, where that is the same in every row.
const FIXED = {
  wire: (points) => svg("polyline", { class: "qsim-wire", points: points.join(" ") }),
  dashed: (points) => svg("polyline", { class: "qsim-wire qsim-dashed", points: points.join(" ") }),
  head: (points) => svg("polygon", { class: "qsim-arrowhead", points: points.join(" ") }),
  mark: (points) => svg("polygon", { class: "qsim-sign", points: points.join(" ") }),
  dot: ([[cx, cy]]) => svg("circle", { class: "qsim-arrowhead", cx, cy, r: 2.2 }),
  cell: (corners) => svg("rect", { class: "qsim-place", ...frame(corners) }),
  name: ([at], text) => label(...at, text, "qsim-name"),
  letter: ([at], text) => label(...at, text, "qsim-faint"),
  caption: ([at], text) => label(...at, text, "qsim-small"),
};

function drawFixed(shapes) {
  return shapes.map(([role, points, text]) => FIXED[role]?.(points, text) ?? null);
}

function pointsOf(shapes, role) {
  return shapes.filter((shape) => shape[0] === role).map((shape) => shape[1]);
}

function drawQueue(data, shapes, station, state) {
  const cells = pointsOf(shapes, "cell").map(centre);
  const size = station.places ? ` of ${station.places}` : "";
  return [
    cells.slice(0, state.length).map(([x, y], i) =>
      i === cells.length - 1 && state.length > cells.length ? fitted(x, y, `+${state.length - i}`, 22) : token(data, state.waiting[i], x, y),
    ),
    pointsOf(shapes, "length").map(([at]) => label(...at, cells.length || state.length ? `l = ${state.length}${size}` : "no queue", "qsim-faint")),
    pointsOf(shapes, "lost").map(([at]) => label(...at, `${state.lost} lost`, state.lost ? "qsim-loss" : "qsim-faint")),
  ];
}

function channelNote(station, state) {
  if (state.broken) return "under repair";
  if (station.pooled) return `${state.busy} of ${state.onDuty ?? "∞"} busy`;
  if (state.onDuty !== null && state.busy > state.onDuty) return "overtime";
  return state.channels.some((service) => service?.[1] === "interrupted") ? "interrupted" : "";
}

// The boxes of the channels, and then what is in them.
function drawChannels(data, shapes, station, state) {
  const boxes = [];
  const contents = pointsOf(shapes, "channel").map((corners, i) => {
    const [request, mode, left] = state.channels[i] ?? [null, "free", ""];
    const idle = idleReason(state, i);
    const box = frame(corners);
    const [x, y] = centre(corners);
    boxes.push(svg("rect", { class: `qsim-channel qsim-${mode} ${IDLE_CLASSES[idle] ?? ""}`, ...box, rx: 6 }));
    if (request === null) return label(x, y, idle || "free", idle === "broken" ? "qsim-loss" : "qsim-faint");
    return [token(data, request, box.x + 15, y), fitted(x + 13, y, left ? `τ ${left}` : "held", box.width - 30)];
  });
  const note = pointsOf(shapes, "state").map(([at]) => label(...at, channelNote(station, state), "qsim-faint"));
  return [boxes, [contents, note]];
}

function drawSource(data, shapes, number, row) {
  const firing = row.marks.some(([kind, request]) => kind === "in" && data.origins[request - 1] === number);
  const colour = data.severalSources ? `qsim-colour-${number % COLOURS}` : "";
  return pointsOf(shapes, "source").map((corners) => {
    const [cx, cy] = centre(corners);
    return svg("g", { class: `qsim-source ${colour} ${firing ? "qsim-firing" : ""}` }, svg("circle", { cx, cy, r: frame(corners).width / 2 }));
  });
}

// Gives a function that shows a row. What never changes is drawn once, between two layers that do.
function createScheme(holder, data) {
  const { sources, stations, sheets, refusal } = data.parts;
  if (refusal) {
    replace(holder, html("p", {}, `The scheme is not drawn. ${refusal}`));
    return () => {};
  }
  const [under, fixed, over] = Array.from({ length: 3 }, () => svg("g"));
  const picture = svg("svg", { class: "qsim-drawing", role: "img" }, under, fixed, over);
  const described = (part, shapes) => titled([part.name, ...part.notes].join("\n"), drawFixed(shapes));
  let shown = null;
  replace(holder, picture);

  return (row, available) => {
    const sheet = sheets[available < 560 && sheets[0].width * 0.85 > available ? 1 : 0];
    if (sheet !== shown) {
      shown = sheet;
      replace(
        fixed,
        sheet.links.map((shapes) => svg("g", { class: "qsim-link" }, drawFixed(shapes))),
        drawFixed(sheet.junctions),
        sources.map((source, i) => described(source, sheet.sources[i])),
        stations.map((station, i) => described(station, sheet.stations[i])),
      );
    }
    const channels = stations.map((station, i) => drawChannels(data, sheet.stations[i], station, row.stations[i]));
    replace(under, sheet.sources.map((shapes, i) => drawSource(data, shapes, i, row)), channels.map(([boxes]) => boxes));
    replace(
      over,
      channels.map(([, contents]) => contents),
      stations.map((station, i) => drawQueue(data, sheet.stations[i], station, row.stations[i])),
      sheet.exits.map(([[, [at], word]], i) => (i in row.exits ? token(data, row.exits[i], ...at) : label(...at, word, "qsim-faint"))),
    );
    const scale = Math.max(0.65, Math.min(1.3, available / sheet.width));
    const contents = stations.map(({ name }, i) => {
      const { length, busy, broken } = row.stations[i];
      return `${name}: ${length} waiting, ${busy} in service${broken ? ", broken" : ""}`;
    });
    fill(picture, {
      viewBox: `0 0 ${sheet.width} ${sheet.height}`, width: Math.floor(sheet.width * scale), height: sheet.height * scale,
      "aria-label": `Q-scheme. ${contents.join("; ")}`,
    }, []);
  };
}
