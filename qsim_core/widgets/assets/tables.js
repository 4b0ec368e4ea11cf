// The event table, the pending events and the statistics.

const MOST_TABLE_CELLS = 600; // keeps a step quick however long the trace is

function columnName([symbol, owner]) {
  return `${symbol} ${owner}`.trim();
}

function columnHeading([symbol, owner]) {
  const [letter, subscript] = symbol.split("_");
  return [
    symbol === "busy" ? letter : html("i", {}, letter),
    subscript ? html("sub", {}, subscript) : null,
    owner ? html("small", {}, owner) : null,
  ];
}

function table(name, headings, rows) {
  const head = html("tr", {}, headings.map((heading) => html("th", { scope: "col" }, heading)));
  return html("table", { "aria-label": name }, html("thead", {}, head), html("tbody", {}, rows));
}

function drawEventTable(data, position, go) {
  const shown = Math.max(8, Math.floor(MOST_TABLE_CELLS / data.columns.length));
  const first = Math.max(0, position + 1 - shown);
  const rows = data.rows.slice(first, position + 1).map((row, i) =>
    html(
      "tr", { class: first + i === position ? "qsim-current" : null, click: () => go(first + i) },
      row.cells.map((cell, column) =>
        row.fictitious.includes(column)
          ? html("td", { class: "qsim-fictitious", title: "Fictitious time, T − t + 1" }, cell)
          : html("td", {}, cell),
      ),
      html("td", {}, row.summary),
    ),
  );
  if (first > 0) {
    const cell = html("td", { colspan: data.columns.length + 1 }, `Go back to see the ${first} earlier rows`);
    rows.unshift(html("tr", { click: () => go(first) }, cell));
  }
  return table("Event table", [...data.columns.map(columnHeading), "event"], rows);
}

function drawPending(row, markNearest) {
  const rows = row.pending.map(([name, left, at, role]) => {
    const nearest = role === "nearest" && markNearest;
    return html(
      "tr", { class: nearest ? "qsim-current" : role === "fictitious" ? "qsim-fictitious" : null },
      html("td", {}, name, nearest && [" ", html("b", { class: "qsim-badge" }, "nearest")], role === "fictitious" && " (fictitious)"),
      html("td", {}, left),
      html("td", {}, at || "–"),
    );
  });
  return table("Pending events", ["event", "in", "at"], rows);
}

function drawStatistics(data, row, before) {
  const cell = (value, earlier) => html("td", { class: value === earlier ? null : "qsim-changed" }, value);
  const model = data.modelLines.map((name, i) => html("tr", {}, html("td", {}, name), cell(row.model[i], before.model[i])));
  const lines = data.stationLines.map((name, i) =>
    html("tr", {}, html("td", {}, name), row.figures.map((figures, s) => cell(figures[i], before.figures[s][i]))),
  );
  const names = data.parts.stations.map((station) => station.name);
  const firstOfChannels = data.stationLines.indexOf("Channel entries");
  return [
    table("Statistics of the queues", ["Queue", ...names], lines.slice(0, firstOfChannels)),
    table("Statistics of the channels", ["Channels", ...names], lines.slice(firstOfChannels)),
    table("Statistics of the whole", ["Model", "all"], model),
  ];
}
