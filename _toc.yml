format: jb-book
root: book/index
parts:
  - caption: 1. Systems and modelling
    chapters:
      - file: book/01-systems/1-system
      - file: book/01-systems/2-models
      - file: book/01-systems/3-mathematical-modelling
  - caption: 2. Mathematical schemes
    chapters:
      - file: book/02-schemes/1-approaches
      - file: book/02-schemes/2-queueing-problems
      - file: book/02-schemes/3-flows
      - file: book/02-schemes/4-simplest-queues
  - caption: 3. Stages of computer modelling
    chapters:
      - file: book/03-stages/1-conceptual-model
      - file: book/03-stages/2-algorithm-and-program
      - file: book/03-stages/3-results
  - caption: 4. Principles of simulation
    chapters:
      - file: book/04-principles/1-model-time
      - file: book/04-principles/2-ways-of-imitation
      - file: book/04-principles/3-modelling-algorithm
  - caption: Labs
    chapters:
      - file: book/labs/01-q-schemes
