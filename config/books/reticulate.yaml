format: 1
label: A net that passes energy on and flings off its young, after the paper's Fig. 12. Written for the purpose.
kinds:
  node:
    hidden:
      always: {bias: 2}
      heard: {signal: 0.2}
      joined: {signal: 8}
      # A relaxed muscle's output is 0.2, so three neighbours outweigh the bias, except in a flash.
      crowded: {length: 8, bias: -3.9, red: -8}
    outputs:
      read: {crowded: -1}
      signal: {always: 0.32}
      energy: {heard: 2}
      # Every muscle pulls until its bond breaks, unless the signals of its neighbours relax it.
      # They relax the first three, so a fourth cell is pulled in and springs away.
      length: {always: -1}
      length/0: {always: -1, joined: 1.17}
      length/1: {always: -1, joined: 1.17}
      length/2: {always: -1, joined: 1.17}
steps:
  - {name: branch, do: expand, cell: node, child: branch, then: branch}
