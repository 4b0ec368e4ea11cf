title: Systems Modelling
author: the qsim developers
copyright: "2027"
only_build_toc_files: true
# only_build_toc_files misses dot-folders such as .venv; include_patterns below closes the gap.
exclude_patterns: [_build, ".*", "**.ipynb_checkpoints", notebooks]

execute:
  # The stored outputs are text only, so every page must run to get its widgets and figures.
  execute_notebooks: force
  timeout: 120
  stderr_output: error

sphinx:
  extra_extensions: [sphinx_exercise, sphinx-mathjax-offline]
  local_extensions:
    qsim_site: book/_ext
  recursive_update: true
  config:
    include_patterns: ["book/**"]
    html_static_path: [book/_static]
    html_js_files: [live.js, live-link.js]
    html_css_files: [book.css]
    html_copy_source: false
    html_context: {default_mode: auto}
    html_theme_options:
      navbar_persistent: []  # otherwise the phone menu does not open
      use_download_button: false  # it would hand out the solutions
    nb_execution_raise_on_error: true
    nb_merge_streams: true
    nb_ipywidgets_js: {widget-host.js: {}}
