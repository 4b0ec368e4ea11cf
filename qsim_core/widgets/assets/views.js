// Lays out a frame of views and draws each of them.

const SMALLEST_GRAPH = 0.7; // below this scale the text cannot be read, so the graph scrolls

function resolve(part, pool) {
  if (part === null || typeof part !== "object") return part;
  if (Array.isArray(part)) return part.map((item) => resolve(item, pool));
  if ("$" in part) return resolve(pool[part.$], pool);
  return Object.fromEntries(Object.entries(part).map(([key, value]) => [key, resolve(value, pool)]));
}

function drawGraph({ name, paths, texts }, [left, top, right, bottom]) {
  const classes = (role, state) => `qsim-g-${role}${state ? ` qsim-${state}` : ""}`;
  const width = right - left;
  return svg(
    "svg",
    { role: "img", viewBox: `${left} ${top} ${width} ${bottom - top}`, style: `max-width:${1.1 * width}px;min-width:${SMALLEST_GRAPH * width}px` },
    svg("title", {}, name),
    paths.map(([d, role, state, shade]) =>
      svg("path", { d, class: classes(role, state) + (shade ? " qsim-shaded" : ""), style: shade ? `--shade:${65 * shade}%` : null }),
    ),
    texts.map(([text, x, y, role, state]) => svg("text", { x, y, class: classes(role, state) }, text)),
  );
}

function drawTable({ headings, rows, left, lit }) {
  const side = (column) => (left.includes(column) ? "qsim-left" : null);
  const element = table("Table", headings, rows.map((cells, i) =>
    html(
      "tr", i === lit ? { class: "qsim-current", "aria-current": "step" } : {},
      cells.map((cell, column) => html("td", { class: side(column) }, cell)),
    ),
  ));
  element.querySelectorAll("th").forEach((heading, column) => fill(heading, { class: side(column) }, []));
  return element;
}

function drawCode({ lines, lit }) {
  return html("div", { role: "code" }, lines.map((line, i) =>
    html("div", i + 1 === lit ? { class: "qsim-current", "aria-current": "step" } : {}, html("span", { "aria-hidden": true }, i + 1), line),
  ));
}

// Scrolls a view, never the page, to show what is lit.
function reveal(scroller) {
  const lit = scroller.querySelector(".qsim-current, .qsim-g-node.qsim-lit, .qsim-g-bar.qsim-lit");
  if (!lit) return;
  const [inner, outer] = [lit.getBoundingClientRect(), scroller.getBoundingClientRect()];
  scroller.scrollTop += inner.top + inner.height / 2 - outer.top - outer.height / 2;
  if (lit instanceof SVGElement && (inner.left < outer.left || inner.right > outer.right)) {
    scroller.scrollLeft += inner.left + inner.width / 2 - outer.left - outer.width / 2;
  }
}

// The width that a view asks for when sharing a row. It must not change from frame to frame.
function wantedWidth(view, boxes) {
  if (view.kind === "group") return Math.max(240, ...view.views.map((inner) => wantedWidth(inner, boxes)));
  if (view.kind === "graph") return 0.85 * (boxes[view.box][2] - boxes[view.box][0]);
  if (view.kind === "code") return 44 + 7 * Math.max(...view.lines.map((line) => line.length));
  if (view.kind === "table") return Math.max(220, view.headings.reduce((sum, text) => sum + Math.max(46, 14 + 7 * text.length), 0));
  return view.kind === "chart" ? 290 : 0;
}

function createBoard() {
  const element = html("div", { class: "qsim-board" });
  let shown = null;
  let width = 0;

  function draw() {
    if (!shown) return;
    const { frame, boxes } = shown;
    const plots = [];
    const title = (view) => Boolean(view.title) && html("div", { class: "qsim-title" }, view.title);
    const scroller = (child) => html("div", { class: "qsim-scroll" }, child);
    const contents = {
      group: (view) => view.views.map(drawView),
      sentence: (view) => html("span", { role: "status" }, view.text),
      refusal: (view) => html("span", { role: "alert" }, view.text),
      table: (view) => scroller(drawTable(view)),
      code: (view) => scroller(drawCode(view)),
      graph: (view) => [title(view), scroller(drawGraph(view, boxes[view.box]))],
      chart(view) {
        const holder = html("div");
        plots.push([holder, view]);
        return [title(view), holder, drawLegend(view.series)];
      },
    };
    const drawView = (view) =>
      html("div", { class: `qsim-view qsim-view-${view.kind}`, style: `--wanted:${wantedWidth(view, boxes)}px` }, contents[view.kind](view));

    const scrolled = [...element.querySelectorAll(".qsim-scroll")].map((old) => old.scrollLeft);
    // The board only grows, or the page below would jump at each step.
    element.style.minHeight = element.clientWidth === width ? `${element.offsetHeight}px` : "";
    width = element.clientWidth;
    replace(element, frame.views.map(drawView));
    const widths = plots.map(([holder]) => Math.max(200, Math.floor(holder.getBoundingClientRect().width)));
    plots.forEach(([holder, view], i) => holder.append(drawPlot(view, widths[i])));
    element.querySelectorAll(".qsim-scroll").forEach((fresh, i) => {
      fresh.scrollLeft = scrolled[i] ?? 0;
      reveal(fresh);
    });
  }

  const resizing = new ResizeObserver(() => element.clientWidth !== width && requestAnimationFrame(draw));
  resizing.observe(element);
  return {
    element,
    show({ frames, pool, boxes }, number) {
      shown = { frame: resolve(frames[number], pool), boxes };
      draw();
    },
    stop: () => resizing.disconnect(),
  };
}

function createRoot(el, kind, attributes = {}) {
  const classes = `qsim qsim-${kind} tex2jax_ignore mathjax_ignore`;
  return el.appendChild(html("div", { class: classes, "data-lm-suppress-shortcuts": true, ...attributes }));
}
