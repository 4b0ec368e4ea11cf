// Where live notebooks are. `python tasks.py book` serves its own version of this file.
window.qsimNotebooks = null;
