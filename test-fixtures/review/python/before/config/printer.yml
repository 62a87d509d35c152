width: 40
