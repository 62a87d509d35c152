memory: 1
