// Puts the stepper together and ties it to the widget's state.

function section(kind, title, body, aside = null) {
  return html("section", { class: `qsim-${kind}` }, html("div", { class: "qsim-title" }, html("span", {}, title), aside), body);
}

function drawStory(row) {
  return row.story.map(([primary, auxiliary]) => html("p", {}, html("b", {}, `${primary}:`), ` ${auxiliary}.`));
}

function mount(root, model, data) {
  const set = (name, value) => {
    model.set(name, value);
    model.save_changes();
  };
  const clamp = (position) => Math.max(0, Math.min(data.rows.length - 1, position));
  const go = (position) => set("position", clamp(position));
  const player = createPlayer(root, data.rows.length, go);
  const predictor = createPredictor(data, go);
  const toggle = html("input", { type: "checkbox", change: () => set("predict", toggle.checked) });
  const [scheme, events, pending, timing, statistics] = Array.from({ length: 5 }, () => html("div", { class: "qsim-scroll" }));
  const showScheme = createScheme(scheme, data);
  const story = html("div", { class: "qsim-story", "aria-live": "polite" });
  const clock = data.step === null ? "by δz" : `by Δt = ${data.step}`;

  root.classList.toggle("qsim-wide-table", data.columns.length > 6 || data.rows.at(-1).cells[0].length > 4);
  root.classList.toggle("qsim-scrolled-table", data.columns.length > 9);
  replace(
    root, player.element,
    html("section", { class: "qsim-scheme" }, scheme), story,
    html(
      "div", { class: "qsim-pair" },
      section("events", ["Event table ", html("span", {}, clock)], events, html("label", {}, toggle, "Predict the next row")),
      section("pending", "Pending events", pending),
      predictor.element,
    ),
    hasLanes(data) && section("timing", "Timing diagram", timing),
    section("statistics", "Statistics so far", statistics),
  );

  function draw() {
    const position = clamp(model.get("position"));
    const predicting = model.get("predict");
    const row = data.rows[position];
    const width = scheme.clientWidth;
    player.show(position, row.cells[0]);
    toggle.checked = predicting;
    predictor.element.hidden = !predicting;
    if (predicting) predictor.show(position);
    showScheme(row, width);
    replace(story, drawStory(row));
    replace(events, drawEventTable(data, position, go));
    replace(pending, drawPending(row, !predicting));
    replace(timing, drawTiming(data, position, width));
    replace(statistics, drawStatistics(data, row, data.rows[Math.max(0, position - 1)]));
    events.scrollTop = events.scrollHeight;
  }

  let width = root.clientWidth;
  const resizing = new ResizeObserver(() => {
    if (root.clientWidth !== width) requestAnimationFrame(draw);
    width = root.clientWidth;
  });
  resizing.observe(root);
  model.on("change:position", draw);
  model.on("change:predict", draw);
  draw();
  return () => {
    player.stop();
    resizing.disconnect();
    model.off("change:position", draw);
    model.off("change:predict", draw);
  };
}

export default {
  async render({ model, el }) {
    const root = html("div", {
      class: "qsim qsim-stepper tex2jax_ignore", tabindex: 0, role: "group",
      "aria-label": "Stepper. The left and right arrow keys move it.", "data-lm-suppress-shortcuts": true,
    });
    el.append(root);
    let unmount = null;
    async function load() {
      const packed = model.get("data");
      const data = await unpack(packed);
      if (packed !== model.get("data")) return; // a newer trace came meanwhile
      unmount?.();
      unmount = mount(root, model, data);
    }
    model.on("change:data", load);
    await load();
    return () => unmount?.();
  },
};
