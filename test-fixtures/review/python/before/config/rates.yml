standard: 20
