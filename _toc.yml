format: jb-book
root: book/index
parts:
  - caption: Labs
    chapters:
      - file: book/labs/01-q-schemes
