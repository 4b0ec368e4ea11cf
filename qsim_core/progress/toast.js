export default {
  initialize({ model }) {
    if (model.get("done")) return;
    const box = document.createElement("div");
    const bar = document.createElement("progress");
    box.className = "qsim-toast";
    box.setAttribute("role", "status");
    box.style.cssText = `position: fixed; right: 16px; bottom: 40px; z-index: 10000;
      max-width: 320px; padding: 10px 14px; border-radius: 8px; font: 14px system-ui, sans-serif;
      color: #fff; background: #26323f; box-shadow: 0 2px 10px #0006`;
    bar.style.cssText = "display: block; width: 100%; margin-top: 6px";
    box.append(model.get("text"), bar);
    const draw = () => {
      if (model.get("share") !== null) bar.value = model.get("share");
    };
    const remove = () => box.remove();
    model.on("change:share", draw);
    model.on("change:done", remove);
    model.on("comm_live_update", remove); // the kernel died or was restarted
    draw();
    document.body.append(box);
    return remove;
  },
};
