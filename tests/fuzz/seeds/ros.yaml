image: m.pgm
resolution: 0.5
origin: [1, -2, 0]
free_thresh: 0.2
