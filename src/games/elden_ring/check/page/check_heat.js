// The heat map of one region at a time.
/* global byId, clamp, element, formatQuantity, legendKey, prepareCanvas, roundStep */
/* global onKeys, themeColour, whenLookChanges */
/* exported HeatMap, placeName */
'use strict';

const KIB = 1024;
const MARGIN = 22;
const SMALLEST_SQUARE = 2.5;
const POINTER_REACH = 14;

// The hues of heat_map.c. Each list grows darker, so it also reads without colour.
const UNDER_COLOURS = ['#d3e2ee', '#96c8e8', '#5aa3d4', '#2b78b4', '#0a4682'];
const OVER_COLOURS = ['#f5aa28', '#d55400', '#820f0a'];
const ADDED_COLOURS = ['#f6dfb4', '#f5be64', '#e58e32', '#c04c02', '#78140a'];
const UNCHANGED_COLOUR = '#c9d1d9';

const HEAT_VIEWS = [
  {title: 'With mods', value: (square) => square.bytes},
  {title: 'Without mods', value: (square) => square.vanilla},
  {title: 'Added by mods', value: (square) => square.bytes - square.vanilla, isChange: true},
];

function placeName(spot) {
  return spot.near ? `near ${spot.near}` : `at ${spot.position.map(Math.round).join(', ')}`;
}

// A band holds the values above the band before it, up to its `top`.
function evenBands(low, high, colours, isOver) {
  return colours.map((colour, i) =>
    ({colour, isOver, top: low + (high - low) * (i + 1) / colours.length}));
}

// With and without mods share one scale, so that they can be compared.
function bandsOf(view, squares, budget) {
  const highest = (value) => squares.reduce((most, square) => Math.max(most, value(square)), 0);
  if (view.isChange) {
    const most = highest(view.value);
    return [{colour: UNCHANGED_COLOUR, top: 0}, ...most ? evenBands(0, most, ADDED_COLOURS) : []];
  }
  const most = highest((square) => Math.max(square.bytes, square.vanilla));
  if (budget === null || most <= budget) {
    return most ? evenBands(0, most, UNDER_COLOURS) : [{colour: UNCHANGED_COLOUR, top: 0}];
  }
  return [...evenBands(0, budget, UNDER_COLOURS), ...evenBands(budget, most, OVER_COLOURS, true)];
}

class HeatMap {
  // `maps` are those of check.json, and `heat` has their squares and worst places.
  constructor(maps, heat, budget, hasMods) {
    // The squares are in whole KiB, rounded up, so the budget is too.
    Object.assign(this, {maps, heat, hasMods, budget: budget && Math.ceil(budget / KIB) * KIB});
    this.canvas = byId('heat-canvas');
    this.mapChoice = byId('heat-map');
    this.viewChoice = byId('heat-view');
    this.mapChoice.append(...maps.flatMap((map, i) =>
      map.places ? [new Option(map.near ? `${map.map}: ${map.near}` : map.map, i)] : []));
    this.viewChoice.append(...HEAT_VIEWS.map((view, i) => new Option(view.title, i)));
    this.viewChoice.hidden = !hasMods;
    this.mapChoice.addEventListener('change', () => this.load());
    this.viewChoice.addEventListener('change', () => this.draw());
    for (const kind of ['pointermove', 'pointerdown']) {
      this.canvas.addEventListener(kind, (event) => this.describe(event.offsetX, event.offsetY));
    }
    onKeys(this.canvas, {
      ArrowLeft: () => this.step(-1, 0),
      ArrowRight: () => this.step(1, 0),
      ArrowUp: () => this.step(0, 1),
      ArrowDown: () => this.step(0, -1),
      Enter: () => this.readWorst(),
    });
    whenLookChanges(this.canvas, () => this.draw());
  }

  show(name) {
    this.mapChoice.value = this.maps.findIndex((map) => map.map === name);
    this.load();
  }

  load() {
    const {columns, spots} = this.heat.maps[this.mapChoice.value];
    const {side} = this.heat;
    this.spots = spots;
    this.current = null; // the square that the keyboard is at
    this.squares = Array.from({length: columns.length / 4}, (_, i) => {
      const [x, z, bytes, vanilla] = columns.slice(4 * i, 4 * i + 4);
      return {x: (x + 0.5) * side, z: (z + 0.5) * side, bytes: bytes * KIB, vanilla: vanilla * KIB};
    });
    const range = (axis) => this.squares.reduce(([low, high], square) =>
      [Math.min(low, square[axis] - side / 2), Math.max(high, square[axis] + side / 2)],
    [Infinity, -Infinity]);
    [this.west, this.east] = range('x');
    [this.south, this.north] = range('z');
    byId('heat-frame').style.aspectRatio =
      clamp((this.east - this.west) / (this.north - this.south), 1, 1.8);
    byId('heat-spots').replaceChildren(...spots.map((spot) => element('li.name',
        element('b', formatQuantity(spot.bytes, 'bytes')), ` ${placeName(spot)}`)));
    byId('heat-readout').textContent =
      'Point at a square, tap it, or use the arrow keys, for its figures.';
    this.canvas.setAttribute('aria-label',
        `Heat map of ${this.maps[this.mapChoice.value].map}. Its worst places are listed below.`);
    this.draw();
  }

  pixelOf(x, z) {
    return [this.centre[0] + (x - (this.west + this.east) / 2) * this.scale,
      this.centre[1] - (z - (this.south + this.north) / 2) * this.scale];
  }

  draw() {
    const view = HEAT_VIEWS[this.viewChoice.value];
    const bands = bandsOf(view, this.squares, this.budget);
    const {pen, width, height} = prepareCanvas(this.canvas);
    this.centre = [width / 2, height / 2];
    this.scale = Math.min((width - 2 * MARGIN) / (this.east - this.west),
        (height - 2 * MARGIN) / (this.north - this.south));
    const half = Math.max(this.heat.side * this.scale, SMALLEST_SQUARE) / 2;
    // The highest band comes last, so that no lower square hides one of it.
    bands.forEach((band, i) => {
      const floor = i === 0 ? -Infinity : bands[i - 1].top;
      const ceiling = i === bands.length - 1 ? Infinity : band.top;
      pen.fillStyle = band.colour;
      for (const square of this.squares) {
        const value = view.value(square);
        if (value > floor && value <= ceiling) {
          const [x, y] = this.pixelOf(square.x, square.z);
          const [left, top] = [Math.round(x - half), Math.round(y - half)];
          pen.fillRect(left, top, Math.round(x + half) - left, Math.round(y + half) - top);
        }
      }
    });
    this.drawMarks(pen);
    if (this.current) {
      const [x, y] = this.pixelOf(this.current.x, this.current.z);
      pen.strokeStyle = themeColour('ink');
      pen.strokeRect(x - half - 2, y - half - 2, 2 * half + 4, 2 * half + 4);
    }
    this.drawRuler(pen, width, height);
    this.showKeys(view, bands);
  }

  drawMarks(pen) {
    Object.assign(pen, {textAlign: 'center', textBaseline: 'middle', lineWidth: 2});
    pen.strokeStyle = themeColour('paper');
    [...this.spots.entries()].reverse().forEach(([i, spot]) => {
      const [x, y] = this.pixelOf(spot.position[0], spot.position[2]);
      pen.fillStyle = themeColour('ink');
      pen.beginPath();
      pen.arc(x, y, 9, 0, 2 * Math.PI);
      pen.fill();
      pen.stroke();
      pen.fillStyle = themeColour('paper');
      pen.fillText(i + 1, x, y + 0.5);
    });
  }

  drawRuler(pen, width, height) {
    const metres = roundStep(width / 12 / this.scale);
    pen.fillStyle = themeColour('muted');
    pen.textAlign = 'left';
    pen.fillRect(8, height - 11, metres * this.scale, 2);
    pen.fillText(formatQuantity(metres, 'metres'), 14 + metres * this.scale, height - 10);
  }

  showKeys(view, bands) {
    const label = (band) => view.isChange && band.top === 0 ? 'nothing added' :
      `up to ${view.isChange ? '+' : ''}${formatQuantity(band.top, 'bytes')}`;
    byId('heat-keys').replaceChildren(...bands.flatMap((band, i) => [
      ...band.isOver && !bands[i - 1].isOver ? [element('li.alarm', 'Over the budget:')] : [],
      legendKey('square', band.colour, label(band))]));
  }

  readAt(square) {
    this.current = square;
    this.describe(...this.pixelOf(square.x, square.z));
    this.draw();
  }

  readWorst() {
    this.readAt(this.squares.reduce((worst, each) => each.bytes > worst.bytes ? each : worst));
  }

  // To the nearest square that way, favouring those that are straight ahead.
  step(east, north) {
    if (!this.current) {
      this.readWorst();
      return;
    }
    const cost = ({x, z}) => {
      const [dx, dz] = [x - this.current.x, z - this.current.z];
      const ahead = dx * east + dz * north;
      return ahead > 0 ? ahead + 2 * Math.abs(dx * north - dz * east) : Infinity;
    };
    this.readAt(
        this.squares.reduce((best, each) => cost(each) < cost(best) ? each : best, this.current));
  }

  describe(pointerX, pointerY) {
    let nearest = null;
    let least = Math.max(POINTER_REACH, this.heat.side * this.scale);
    for (const square of this.squares) {
      const [x, y] = this.pixelOf(square.x, square.z);
      const distance = Math.hypot(x - pointerX, y - pointerY);
      if (distance < least) {
        [nearest, least] = [square, distance];
      }
    }
    if (nearest) {
      const without = ` with mods, ${formatQuantity(nearest.vanilla, 'bytes')} without`;
      byId('heat-readout').textContent = `At x ${nearest.x}, z ${nearest.z}: ` +
        `${formatQuantity(nearest.bytes, 'bytes')}${this.hasMods ? without : ''}.`;
    }
  }
}
