// Drawing the map. X runs right and Z up.
/* global clamp, prepareCanvas, themeColour, formatQuantity, roundStep */
/* global LOOK, LOOKS, MARK, lookAfter, lookDuring, mipsShortOf */
/* global moments, replay, scenery, state */
/* exported COLOURINGS, mapProjection, paintMap */
'use strict';

// The steps of mips short. The first two are for instances that have no such figure.
const SHORT_KINDS = [
  LOOKS[LOOK.inactive],
  {name: 'no sizes', colour: 'grey', shape: 'dot', radius: 1.3},
  {name: 'none short', colour: 'sky', shape: 'dot', radius: 1.6},
  {name: 'under 1', colour: 'short-1', shape: 'dot', radius: 2.1},
  {name: '1 to 2', colour: 'short-2', shape: 'square', radius: 2.3},
  {name: '2 or more', colour: 'short-3', shape: 'diamond', radius: 3},
];

function shortKindOf(instance, moment) {
  const short = mipsShortOf(instance, moment);
  if (short === null) {
    return lookAfter(instance.history, moment) === LOOK.inactive ? 0 : 1;
  }
  return short < 1e-3 ? 2 : 3 + Math.min(Math.floor(short), 2);
}

// `kindOf` gives an index into `kinds`, which are painted in `order`: what matters most is on top.
const COLOURINGS = {
  look: {
    kinds: LOOKS,
    order: [LOOK.inactive, LOOK.low, LOOK.full, LOOK.missing, LOOK.waiting],
    kindOf: (instance, moment) => lookDuring(instance.history, moment),
  },
  short: {kinds: SHORT_KINDS, order: [...SHORT_KINDS.keys()], kindOf: shortKindOf},
};

// Past this many instances of one kind in view, they are plain squares, which draw far faster.
const MOST_SHAPES = 5000;
// Up to this many in view, their boxes are drawn too.
const MOST_FOOTPRINTS = 300;
const SCALE_BAR_PIXELS = 50;
const LABEL_HEIGHT = 20;
const LABEL_PADDING = 5;

// `view` is the place at the centre, and the zoom in pixels a metre.
function mapProjection(view, width, height) {
  return {
    x: (x) => width / 2 + (x - view.x) * view.zoom,
    y: (z) => height / 2 - (z - view.z) * view.zoom,
  };
}

function paintShape(pen, shape, x, y, radius) {
  pen.beginPath();
  if (shape === 'dot') {
    pen.arc(x, y, radius, 0, 2 * Math.PI);
  } else if (shape === 'diamond') {
    const reach = 1.3 * radius;
    pen.moveTo(x - reach, y);
    pen.lineTo(x, y - reach);
    pen.lineTo(x + reach, y);
    pen.lineTo(x, y + reach);
  } else {
    pen.rect(x - radius, y - radius, 2 * radius, 2 * radius);
  }
  pen.fill();
}

function paintRing(pen, colour, x, y, radius) {
  pen.strokeStyle = themeColour(colour);
  pen.lineWidth = 2;
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.stroke();
}

// Sets the squares' pixels in a mask, and then colours the mask in one go.
function paintCrowd(pen, points, radius) {
  const {width, height} = pen.canvas;
  const density = window.devicePixelRatio;
  const side = Math.max(1, Math.round(2 * radius * density));
  const mask = new ImageData(width, height);
  const pixels = new Int32Array(mask.data.buffer);
  for (let i = 0; i < points.length; i += 2) {
    const left = clamp(Math.round(points[i] * density - side / 2), 0, width - side);
    const top = clamp(Math.round(points[i + 1] * density - side / 2), 0, height - side);
    for (let y = top; y < top + side; y++) {
      for (let x = left; x < left + side; x++) {
        pixels[y * width + x] = -1;
      }
    }
  }
  const layer = Object.assign(document.createElement('canvas'), {width, height}).getContext('2d');
  layer.putImageData(mask, 0, 0);
  layer.globalCompositeOperation = 'source-in';
  layer.fillStyle = pen.fillStyle;
  layer.fillRect(0, 0, width, height);
  pen.drawImage(layer.canvas, 0, 0, width / density, height / density);
}

function paintFootprints(pen, to, zoom, width, height, {kinds, kindOf}) {
  pen.lineWidth = 1;
  for (const instance of scenery.instances) {
    const {x, z, sizeX, sizeZ} = instance;
    const [left, top] = [to.x(x - sizeX / 2), to.y(z + sizeZ / 2)];
    if (left < width && top < height && left + sizeX * zoom > 0 && top + sizeZ * zoom > 0) {
      pen.fillStyle = pen.strokeStyle = themeColour(kinds[kindOf(instance, state.moment)].colour);
      pen.globalAlpha = 0.12;
      pen.fillRect(left, top, sizeX * zoom, sizeZ * zoom);
      pen.globalAlpha = 0.5;
      pen.strokeRect(left, top, sizeX * zoom, sizeZ * zoom);
    }
  }
  pen.globalAlpha = 1;
}

// Returns how many instances are of each kind, in view or not.
function paintInstances(pen, to, width, height, zoom, colouring) {
  const counts = colouring.kinds.map(() => 0);
  const places = colouring.kinds.map(() => []);
  for (const instance of scenery.instances) {
    const kind = colouring.kindOf(instance, state.moment);
    const x = to.x(instance.x);
    const y = to.y(instance.z);
    counts[kind]++;
    if (x >= 0 && x <= width && y >= 0 && y <= height) {
      places[kind].push(x, y);
    }
  }
  const isSparse = places.reduce((sum, points) => sum + points.length / 2, 0) <= MOST_FOOTPRINTS;
  const size = clamp(zoom ** 0.35, isSparse ? 1.5 : 0.55, 2);
  if (isSparse) {
    paintFootprints(pen, to, zoom, width, height, colouring);
  }
  for (const kind of colouring.order) {
    const {colour, shape} = colouring.kinds[kind];
    const radius = size * colouring.kinds[kind].radius;
    const points = places[kind];
    pen.fillStyle = themeColour(colour);
    if (points.length > 2 * MOST_SHAPES) {
      paintCrowd(pen, points, radius);
      continue;
    }
    for (let i = 0; i < points.length; i += 2) {
      paintShape(pen, shape, points[i], points[i + 1], radius);
    }
  }
  return counts;
}

// The instances that a search found: each has a ring or, among many, a dot.
function paintMarked(pen, to, width, height) {
  const points = state.marked.map(({x, z}) => [to.x(x), to.y(z)])
      .filter(([x, y]) => x >= 0 && x <= width && y >= 0 && y <= height);
  pen.fillStyle = themeColour('purple');
  if (points.length > MOST_SHAPES) {
    paintCrowd(pen, points.flat(), 1);
  } else if (points.length > MOST_FOOTPRINTS) {
    points.forEach(([x, y]) => paintShape(pen, 'dot', x, y, 2));
  } else {
    points.forEach(([x, y]) => paintRing(pen, 'purple', x, y, 6));
  }
}

// The way still to come is paler, and jumps are dashed.
function paintPath(pen, to) {
  const [behind, ahead, jumps] = [new Path2D(), new Path2D(), new Path2D()];
  let last = null;
  moments.forEach((moment, i) => {
    const x = to.x(moment.x);
    const y = to.y(moment.z);
    const path = i <= state.moment ? behind : ahead;
    if (last && moment.marks & MARK.jump) {
      jumps.moveTo(last.x, last.y);
      jumps.lineTo(x, y);
    }
    if (!last || moment.marks & MARK.jump) {
      path.moveTo(x, y);
    } else if (i === state.moment || Math.abs(x - last.x) + Math.abs(y - last.y) >= 1) {
      path.lineTo(x, y);
    } else {
      return;
    }
    if (i === state.moment) {
      ahead.moveTo(x, y);
    }
    last = {x, y};
  });
  pen.strokeStyle = themeColour('green');
  pen.lineJoin = 'round';
  pen.lineWidth = 2.5;
  pen.stroke(behind);
  pen.globalAlpha = 0.55;
  pen.stroke(ahead);
  pen.lineWidth = 1;
  pen.setLineDash([4, 5]);
  pen.stroke(jumps);
  pen.setLineDash([]);
  pen.globalAlpha = 1;
}

function paintCamera(pen, to) {
  const camera = moments[state.moment];
  pen.fillStyle = themeColour('ink');
  paintShape(pen, 'dot', to.x(camera.x), to.y(camera.z), 5);
  paintRing(pen, 'paper', to.x(camera.x), to.y(camera.z), 5.5);
}

// Text on a backing, from `left`, or as near to it as keeps the text in view.
function paintLabel(pen, text, left, middle) {
  const width = pen.measureText(text).width + 2 * LABEL_PADDING;
  const start = Math.max(0, Math.min(left, pen.canvas.clientWidth - width));
  pen.fillStyle = themeColour('paper');
  pen.globalAlpha = 0.9;
  pen.fillRect(start, middle - LABEL_HEIGHT / 2, width, LABEL_HEIGHT);
  pen.globalAlpha = 1;
  pen.fillStyle = themeColour('ink');
  pen.textBaseline = 'middle';
  pen.fillText(text, start + LABEL_PADDING, middle);
}

// The game's own squares round the camera, each labelled once it is wide enough.
function paintSquares(pen, to, zoom) {
  const camera = moments[state.moment];
  for (const {label, side, step} of replay.squares) {
    const left = to.x(Math.round(camera.x / step) * step - side / 2);
    const top = to.y(Math.round(camera.z / step) * step + side / 2);
    pen.strokeStyle = themeColour('purple');
    pen.lineWidth = 1.5;
    pen.strokeRect(left, top, side * zoom, side * zoom);
    if (side * zoom > 1.5 * pen.measureText(label).width) {
      pen.fillStyle = themeColour('muted');
      pen.fillText(label, left + (side * zoom - pen.measureText(label).width) / 2, top - 4);
    }
  }
}

// With a label, since the details may be below the edge of the window.
function paintSelection(pen, to, zoom) {
  const {name, x, z, sizeX, sizeZ} = state.selected;
  paintRing(pen, 'purple', to.x(x), to.y(z), 8);
  pen.lineWidth = 1;
  pen.strokeRect(to.x(x - sizeX / 2), to.y(z + sizeZ / 2), sizeX * zoom, sizeZ * zoom);
  if (to.x(x) >= 0 && to.x(x) <= pen.canvas.clientWidth) {
    const look = LOOKS[lookDuring(state.selected.history, state.moment)].name;
    paintLabel(pen, `${name}: ${look}`, to.x(x), to.y(z) - LABEL_HEIGHT - LABEL_PADDING);
  }
}

function paintScaleBar(pen, height, zoom) {
  const metres = roundStep(SCALE_BAR_PIXELS / zoom);
  const middle = height - LABEL_HEIGHT / 2;
  paintLabel(pen, `${formatQuantity(metres, 'metres')}   x → z ↑`, 10 + metres * zoom, middle);
  pen.fillRect(10, middle - 1, metres * zoom, 2);
}

// Returns how many instances are of each of the colouring's kinds.
function paintMap(canvas, view, colouring) {
  const {pen, width, height} = prepareCanvas(canvas);
  const to = mapProjection(view, width, height);
  const counts = paintInstances(pen, to, width, height, view.zoom, colouring);
  paintMarked(pen, to, width, height);
  const worst = replay.summary.worst_pop_in.position;
  paintSquares(pen, to, view.zoom);
  paintPath(pen, to);
  if (worst) {
    paintRing(pen, 'ink', to.x(worst[0]), to.y(worst[2]), 11);
  }
  if (state.selected) {
    paintSelection(pen, to, view.zoom);
  }
  paintCamera(pen, to);
  paintScaleBar(pen, height, view.zoom);
  return counts;
}
