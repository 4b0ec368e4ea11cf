// "Predict the next row": the reader fills in a row, then sees it marked.

const HINTS = {
  t: "The clock moves on by the smallest timer of the row before.",
  τ_arr: "τ_arr goes down by the time that passed. When it runs out, the next interval replaces it.",
  l: "l counts waiting requests only. At a tie the channel is freed before the arrival is handled.",
  τ_serv: "τ_serv goes down by the time that passed. A request that starts brings a new service time.",
  f: "f is True while a request is in the channel, after all of this moment's events.",
  busy: "Count the requests in channels after all of this moment's events.",
  τ_other: "τ_other is the time left to the nearest time-out, failure, repair, shift or wait of a process.",
  "T−t": "T−t is the time left to the end of the run.",
};

function hintFor(data, row, column) {
  const [symbol] = data.columns[column];
  if (row.fictitious.includes(column)) return "A timer with nothing to wait for holds the fictitious time T − t + 1.";
  if (symbol === "t" && data.step !== null) return `This clock moves by Δt = ${data.step}, whatever the timers say.`;
  return HINTS[symbol];
}

function agrees(typed, right, tolerance) {
  if (right === "True" || right === "False") return typed === right;
  const number = typed.trim().replace(",", "."); // a decimal comma is usual in Russian
  const slack = right.includes(".") ? tolerance : Math.min(tolerance, 0.01);
  return number !== "" && Math.abs(Number(number) - Number(right)) <= slack;
}

// Nobody can predict a random number. Each input's next one is offered, needed or not.
function nextNumbers(data, position) {
  const inputs = Object.entries(data.draws);
  const count = (rows) => {
    const counts = inputs.map(() => 0);
    for (const row of rows) for (const input of row.drawsUsed) counts[input]++;
    return counts;
  };
  const used = count(data.rows.slice(0, position + 1));
  const needed = count([data.rows[position + 1]]);
  return inputs
    .map(([name, values], i) => [name, values.slice(used[i], used[i] + Math.max(1, needed[i]))])
    .filter(([, values]) => values.length)
    .map(([name, values], i) => [i ? "; " : "", `${name} `, html("b", {}, values.join(", "))]);
}

function createPredictor(data, go) {
  const question = html("div");
  const verdict = html("div", { class: "qsim-verdict", "aria-live": "polite" });
  const score = { right: 0, asked: 0 };
  let asked = null;

  function mark(position, answers) {
    const row = data.rows[position];
    const right = answers.map((typed, column) => agrees(typed, row.cells[column], data.tolerance));
    const perfect = right.every(Boolean);
    score.asked++;
    score.right += perfect;
    go(position);
    const yours = answers.map((typed, column) =>
      html("td", { class: right[column] ? "qsim-right" : "qsim-wrong" }, `${typed.trim() || "–"} ${right[column] ? "✓" : "✗"}`),
    );
    const hints = new Set(right.flatMap((ok, column) => (ok ? [] : [hintFor(data, row, column)])));
    replace(
      verdict,
      html("p", {}, html("b", {}, perfect ? "Right. " : "Not quite. "), `Rows right so far: ${score.right} of ${score.asked}.`),
      !perfect && html("div", { class: "qsim-scroll" }, table("Your row, marked", ["", ...data.columns.map(columnHeading)], [
        html("tr", {}, html("td", {}, "you wrote"), yours),
        html("tr", {}, html("td", {}, "the row is"), row.cells.map((cell) => html("td", {}, cell))),
      ])),
      [...hints].map((hint) => html("p", { class: "qsim-hint" }, hint)),
    );
    (question.querySelector("input") ?? question.closest("[tabindex]")).focus({ preventScroll: true });
  }

  function ask(position) {
    const fields = data.columns.map((column) => {
      const name = { "aria-label": `Your ${columnName(column)}` };
      return column[0] === "f"
        ? html("select", name, ["", "True", "False"].map((choice) => html("option", {}, choice)))
        : html("input", { ...name, type: "text", inputmode: "decimal", autocomplete: "off" });
    });
    const submit = (event) => {
      event.preventDefault();
      mark(position + 1, fields.map((field) => field.value));
    };
    const numbers = nextNumbers(data, position);
    return html(
      "form", { submit },
      html("p", {}, `Write the row that follows t = ${data.rows[position].cells[0]}.`, numbers.length > 0 && [" If you need a new number, take: ", numbers, "."]),
      html(
        "div", { class: "qsim-fields" },
        fields.map((field, i) => html("label", {}, html("span", {}, columnHeading(data.columns[i])), field)),
        html("button", { type: "submit" }, "Check"),
      ),
    );
  }

  return {
    element: html("section", { class: "qsim-predict" }, verdict, question),
    show(position) {
      if (position === asked) return; // a redraw must not wipe what has been typed
      asked = position;
      replace(verdict);
      replace(question, position + 1 < data.rows.length ? ask(position) : html("p", {}, "That was the final row."));
    },
  };
}
