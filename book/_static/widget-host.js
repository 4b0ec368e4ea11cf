// Runs the page's widgets from their saved state, with no kernel and no outside request.
addEventListener("DOMContentLoaded", () => {
  const saved = (kind) => document.querySelectorAll(`script[type="application/vnd.jupyter.widget-${kind}+json"]`);
  const models = JSON.parse(saved("state")[0].textContent).state;
  const modules = new Map();

  function load({ _esm, _css }) {
    if (!modules.has(_esm)) {
      modules.set(_esm, import(URL.createObjectURL(new Blob([_esm], { type: "text/javascript" }))));
      document.head.appendChild(document.createElement("style")).textContent = _css ?? "";
    }
    return modules.get(_esm);
  }

  function modelOver(state) {
    const bus = new EventTarget();
    return {
      get: (name) => state[name],
      set(name, value) {
        if (state[name] === value) return;
        state[name] = value;
        bus.dispatchEvent(new Event(`change:${name}`));
      },
      save_changes() {},
      send() {}, // nothing answers, so a widget never offers what needs a kernel
      on: (event, listener) => bus.addEventListener(event, listener),
      off: (event, listener) => bus.removeEventListener(event, listener),
    };
  }

  // The states of a widget and of everything in it, boxes left out.
  function leaves(id) {
    const { state } = models[id.replace("IPY_MODEL_", "")];
    return state.children ? state.children.flatMap(leaves) : [state];
  }

  for (const view of saved("view")) {
    const states = leaves(JSON.parse(view.textContent).model_id);
    if (states.some((state) => !state._esm)) {
      const note = document.createElement("p");
      note.className = "qsim-live";
      note.append("The controls here rerun the model, so they need Python. ", qsimLiveLink());
      view.before(note);
    }
    for (const state of states.filter((state) => state._esm)) {
      const el = document.createElement("div");
      view.before(el);
      load(state).then((module) => module.default.render({ model: modelOver({ ...state }), el }));
    }
  }
});
