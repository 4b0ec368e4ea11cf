// The player over a list of frames.

export default {
  async render({ model, el }) {
    const root = createRoot(el, "walkthrough", {
      tabindex: 0, role: "group", "aria-label": "Walkthrough. The left and right arrow keys move it.",
    });
    const data = await unpack(model.get("data"));
    const clamp = (position) => Math.max(0, Math.min(data.frames.length - 1, position));
    const player = createPlayer(root, data.frames.length, (position) => {
      model.set("position", clamp(position));
      model.save_changes();
    }, data.clock);
    const board = createBoard();
    function draw() {
      const position = clamp(model.get("position"));
      player.show(position, data.times[position]);
      board.show(data, position);
    }
    root.append(player.element, board.element);
    model.on("change:position", draw);
    draw();
    return () => {
      player.stop();
      board.stop();
      model.off("change:position", draw);
    };
  },
};
