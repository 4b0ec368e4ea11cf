// Controls over a grid of frames. Once a kernel answers, any number can be typed as well.

const PATIENCE = 4000; // milliseconds before a silent kernel is mentioned

// `place` is the control's place among its values; `typed` is text that overrides it.
function createControl({ label, names, slider, start }, changed) {
  const control = { place: start, typed: null, count: names.length };
  const choose = (place) => {
    Object.assign(control, { place, typed: null });
    changed();
  };
  const caption = html("span", { class: "qsim-caption" }, label);

  if (slider) {
    const range = html("input", {
      type: "range", min: 0, max: names.length - 1, "aria-label": label, input: () => choose(Number(range.value)),
    });
    const readout = html("span", { class: "qsim-readout", style: `min-width:${Math.max(4, ...names.map((name) => name.length))}ch` });
    let written = null;
    function accept() {
      const text = box.value.trim();
      if (text === written) return;
      if (!text || names.includes(text)) return choose(text ? names.indexOf(text) : control.place);
      control.typed = text;
      changed();
    }
    const box = html("input", {
      type: "text", inputmode: "decimal", hidden: true, "aria-label": `${label}: any value`, title: "Type any value, then press Enter",
      change: accept,
      keydown: (event) => event.key === "Enter" && accept(), // in JupyterLab, Enter fires no change
    });
    control.element = html("div", { class: "qsim-control" }, caption, range, readout, box);
    control.allowTyping = () => ([readout.hidden, box.hidden] = [true, false]);
    control.show = () => {
      const text = control.typed ?? names[control.place];
      range.value = control.place;
      range.setAttribute("aria-valuetext", text);
      readout.textContent = text;
      // An answer that comes late must not wipe what is being typed.
      if (text !== written || !box.value.trim()) box.value = written = text;
    };
  } else if (names.length <= 4 && names.join("").length <= 36) {
    const buttons = names.map((name, place) => html("button", { type: "button", click: () => choose(place) }, name));
    const choices = html("div", { class: "qsim-choices", role: "group", "aria-label": label }, buttons);
    control.element = html("div", { class: "qsim-control" }, caption, choices);
    control.show = () => buttons.forEach((button, place) => button.setAttribute("aria-pressed", place === control.place));
  } else {
    const select = html("select", { "aria-label": label, change: () => choose(select.selectedIndex) }, names.map((name) => html("option", {}, name)));
    control.element = html("div", { class: "qsim-control" }, caption, select);
    control.show = () => (select.selectedIndex = control.place);
  }
  return control;
}

export default {
  async render({ model, el }) {
    // The book's theme turns the page on an arrow key.
    const root = createRoot(el, "explorer", { keydown: (event) => event.key.startsWith("Arrow") && event.stopPropagation() });
    const data = await unpack(model.get("data"));
    const board = createBoard();
    const controls = data.controls.map((control) => createControl(control, update));
    const notice = html("p", { class: "qsim-notice", role: "status", hidden: true }, "Waiting for Python. If the kernel has stopped, run this cell again.");
    let awaited = null; // the question whose answer will be shown
    let timer = null;

    function setWaiting(question) {
      awaited = question;
      clearTimeout(timer);
      notice.hidden = true;
      board.element.setAttribute("aria-busy", question !== null);
      if (question) timer = setTimeout(() => (notice.hidden = false), PATIENCE);
    }

    // One question at a time, so that dragging a slider does not queue up runs.
    let underWay = null;
    function ask() {
      if (underWay || !awaited) return;
      underWay = awaited;
      model.send(underWay);
    }

    function update() {
      for (const control of controls) control.show();
      const [places, typed] = [controls.map((control) => control.place), controls.map((control) => control.typed)];
      if (typed.some((text) => text !== null)) {
        setWaiting({ id: Math.random().toString(), places, typed });
        return ask();
      }
      setWaiting(null);
      board.show(data, controls.reduce((number, control) => number * control.count + control.place, 0));
    }

    async function onAnswer({ id, data: packed }) {
      for (const control of controls) control.allowTyping?.();
      if (id !== underWay?.id) return;
      const answer = await unpack(packed);
      underWay = null;
      if (id !== awaited?.id) return ask();
      setWaiting(null);
      controls.forEach((control, i) => Object.assign(control, { place: answer.places[i] }).show());
      board.show(answer, 0);
    }

    root.append(html("div", { class: "qsim-controls" }, controls.map((control) => control.element)), notice, board.element);
    update();
    model.on("msg:custom", onAnswer);
    model.send({ id: "hello" });
    return () => {
      clearTimeout(timer);
      board.stop();
      model.off("msg:custom", onAnswer);
    };
  },
};
