// The frame that every stepper shares: buttons, scrubber, clock and keys.

const ICONS = {
  First: "M3 3h2v10H3zM13 3v10L6 8z",
  Back: "M10.5 2.5 5 8l5.5 5.5 1.4-1.4L7.8 8l4.1-4.1z",
  Play: "M4 2.5v11L13.5 8z",
  Pause: "M4 3h3v10H4zM9 3h3v10H9z",
  Next: "M5.5 2.5 11 8l-5.5 5.5-1.4-1.4L8.2 8 4.1 3.9z",
  Last: "M11 3h2v10h-2zM3 3v10l7-5z",
};

// `go(position)` asks for a move; the owner then calls `show`.
function createPlayer(root, count, go, clockName = "t") {
  let position = 0;
  let timer = null;
  const last = count - 1;
  const pace = count <= 40 ? 1100 : count <= 400 ? 400 : 60;

  function setPlaying(playing) {
    clearInterval(timer);
    timer = playing ? setInterval(() => go(position + 1), pace) : null;
    buttons.Play.setAttribute("aria-pressed", playing);
    buttons.Play.querySelector("path").setAttribute("d", playing ? ICONS.Pause : ICONS.Play);
  }

  function move(target) {
    setPlaying(false);
    go(Math.max(0, Math.min(last, target)));
  }

  const actions = {
    First: () => move(0),
    Back: () => move(position - 1),
    Play: () => {
      setPlaying(timer === null);
      if (timer !== null) go(position === last ? 0 : position + 1);
    },
    Next: () => move(position + 1),
    Last: () => move(last),
  };
  const buttons = {};
  for (const [name, click] of Object.entries(actions)) {
    const icon = svg("svg", { viewBox: "0 0 16 16", "aria-hidden": true }, svg("path", { d: ICONS[name] }));
    buttons[name] = html("button", { type: "button", click }, icon, html("span", {}, name));
  }
  const scrubber = html("input", {
    type: "range", min: 0, max: last, "aria-label": "Row",
    input: () => move(Number(scrubber.value)),
  });
  const clock = html("output", { "aria-label": "Model time" });
  const counter = html("span", { class: "qsim-counter" });

  const keys = { ArrowLeft: "Back", ArrowRight: "Next", Home: "First", End: "Last" };
  function onKey(event) {
    const typing = event.target.matches("input[type=text], select");
    if (typing || !keys[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
    // The book's theme turns the page on an arrow key, and JupyterLab moves between cells.
    event.preventDefault();
    event.stopPropagation();
    actions[keys[event.key]]();
  }
  root.addEventListener("keydown", onKey);
  setPlaying(false);

  return {
    element: html(
      "div", { class: "qsim-player" },
      html("div", { class: "qsim-buttons" }, Object.values(buttons)),
      html("span", { class: "qsim-clock" }, html("i", {}, clockName), " = ", clock),
      html("div", { class: "qsim-scrubber" }, scrubber, counter),
    ),
    show(shown, time) {
      position = shown;
      scrubber.value = shown;
      clock.textContent = time;
      counter.textContent = `step ${shown} of ${last}`;
      // Really disabling a button would take the keyboard focus away from the stepper.
      for (const name of ["First", "Back"]) buttons[name].classList.toggle("qsim-idle", shown === 0);
      for (const name of ["Next", "Last"]) buttons[name].classList.toggle("qsim-idle", shown === last);
      if (shown === last) setPlaying(false);
    },
    stop() {
      setPlaying(false);
      root.removeEventListener("keydown", onKey);
    },
  };
}
