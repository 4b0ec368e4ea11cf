// The event table, the pending events and the statistics.

const MOST_TABLE_CELLS = 600; // keeps a step quick however long the trace is

// Keeps the end of a long name, where a channel has its number.
function abridged(name, length) {
  return name.length > length ? `${name.slice(0, length - 3)}…${name.slice(-2)}` : name;
}

function columnName([symbol, owner]) {
  return `${symbol} ${owner}`.trim();
}

function columnHeading([symbol, owner]) {
  const [letter, subscript] = symbol.split("_");
  return [
    symbol === "busy" ? letter : html("i", {}, letter),
    subscript ? html("sub", {}, subscript) : null,
    owner ? html("small", { title: owner }, abridged(owner, 14)) : null,
  ];
}

function table(name, headings, rows) {
  const head = html("tr", {}, headings.map((heading) => html("th", { scope: "col" }, heading)));
  return html("table", { "aria-label": name }, html("thead", {}, head), html("tbody", {}, rows));
}

function drawEventTable(data, position, go) {
  const cells = MOST_TABLE_CELLS / (data.parts.stations.length > 2 ? 2 : 1); // its other views cost more too
  const shown = Math.max(8, Math.floor(cells / data.columns.length));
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
  return data.tables.map(([name, headings, lines], t) => {
    const cell = (value, earlier) => html("td", { class: value === earlier ? null : "qsim-changed" }, value);
    const rows = lines.map((line, i) =>
      html("tr", {}, html("td", {}, line), row.figures[t][i].map((value, column) => cell(value, before.figures[t][i][column]))),
    );
    return table(`Statistics of ${name}`, headings.map((text) => html("span", { title: text }, abridged(text, 16))), rows);
  });
}
