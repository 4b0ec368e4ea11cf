// One view with no controls.

export default {
  async render({ model, el }) {
    const data = await unpack(model.get("data"));
    const board = createBoard();
    createRoot(el, "still").append(board.element);
    board.show(data, 0);
    return board.stop;
  },
};
