// Drawing the map. X runs right and Z up.
/* global clamp, prepareCanvas, themeColour, formatQuantity, roundStep */
/* global LOOK, LOOKS, MARK, lookAt, moments, replay, scenery, state */
/* exported mapProjection, paintMap */
'use strict';

// What matters most goes on top.
const PAINT_ORDER = [LOOK.inactive, LOOK.low, LOOK.full, LOOK.missing, LOOK.waiting];
// Past this many instances of one look in view, they are plain squares, which draw far faster.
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

function paintFootprints(pen, to, zoom, width, height) {
  pen.lineWidth = 1;
  for (const instance of scenery.instances) {
    const {x, z, sizeX, sizeZ} = instance;
    const [left, top] = [to.x(x - sizeX / 2), to.y(z + sizeZ / 2)];
    if (left < width && top < height && left + sizeX * zoom > 0 && top + sizeZ * zoom > 0) {
      pen.fillStyle = pen.strokeStyle = themeColour(LOOKS[lookAt(instance, state.moment)].colour);
      pen.globalAlpha = 0.12;
      pen.fillRect(left, top, sizeX * zoom, sizeZ * zoom);
      pen.globalAlpha = 0.5;
      pen.strokeRect(left, top, sizeX * zoom, sizeZ * zoom);
    }
  }
  pen.globalAlpha = 1;
}

// Returns how many instances have each look, in view or not.
function paintInstances(pen, to, width, height, zoom) {
  const counts = LOOKS.map(() => 0);
  const places = LOOKS.map(() => []);
  for (const instance of scenery.instances) {
    const look = lookAt(instance, state.moment);
    const x = to.x(instance.x);
    const y = to.y(instance.z);
    counts[look]++;
    if (x >= 0 && x <= width && y >= 0 && y <= height) {
      places[look].push(x, y);
    }
  }
  const isSparse = places.reduce((sum, points) => sum + points.length / 2, 0) <= MOST_FOOTPRINTS;
  const size = clamp(zoom ** 0.35, isSparse ? 1.5 : 0.55, 2);
  if (isSparse) {
    paintFootprints(pen, to, zoom, width, height);
  }
  for (const look of PAINT_ORDER) {
    const {colour, shape} = LOOKS[look];
    const radius = size * LOOKS[look].radius;
    const points = places[look];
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

// With a label, since the details may be below the edge of the window.
function paintSelection(pen, to, zoom) {
  const {name, x, z, sizeX, sizeZ} = state.selected;
  paintRing(pen, 'purple', to.x(x), to.y(z), 8);
  pen.lineWidth = 1;
  pen.strokeRect(to.x(x - sizeX / 2), to.y(z + sizeZ / 2), sizeX * zoom, sizeZ * zoom);
  if (to.x(x) >= 0 && to.x(x) <= pen.canvas.clientWidth) {
    const look = LOOKS[lookAt(state.selected, state.moment)].name;
    paintLabel(pen, `${name}: ${look}`, to.x(x), to.y(z) - LABEL_HEIGHT - LABEL_PADDING);
  }
}

function paintScaleBar(pen, height, zoom) {
  const metres = roundStep(SCALE_BAR_PIXELS / zoom);
  const middle = height - LABEL_HEIGHT / 2;
  paintLabel(pen, `${formatQuantity(metres, 'metres')}   x → z ↑`, 10 + metres * zoom, middle);
  pen.fillRect(10, middle - 1, metres * zoom, 2);
}

// Returns how many instances have each look.
function paintMap(canvas, view) {
  const {pen, width, height} = prepareCanvas(canvas);
  const to = mapProjection(view, width, height);
  const counts = paintInstances(pen, to, width, height, view.zoom);
  const worst = replay.summary.worst_pop_in.position;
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
