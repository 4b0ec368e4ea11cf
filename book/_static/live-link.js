// Points from a page to its live notebook, or says how to get one.
function qsimLiveLink() {
  const notebook = document.querySelector('meta[name="qsim-notebook"]').content;
  const link = document.createElement("a");
  if (window.qsimNotebooks) {
    link.href = window.qsimNotebooks + notebook;
    link.target = "_blank";
    link.textContent = "Open this page in JupyterLab";
  } else {
    link.href = `${document.documentElement.dataset.content_root}book/index.html#run-it-live`;
    link.textContent = "How to run this page live";
  }
  return link;
}

addEventListener("DOMContentLoaded", () => {
  if (!document.querySelector('meta[name="qsim-notebook"]')) return;
  const line = document.createElement("p");
  line.className = "qsim-live";
  line.append(qsimLiveLink());
  document.querySelector("article h1").after(line);
});
