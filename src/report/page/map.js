// The map's controls: panning, zooming, following the camera, and picking an instance.
/* global byId, clamp, element, legendKey, onKeys, setReadout, whenLookChanges */
/* global countOf, formatQuantity, hasSharpness, isSample, moments, replay, scenery, state */
/* global COLOURINGS, mapProjection, paintMap */
/* exported showMap */
'use strict';

const ZOOM_STEP = 1.6;
const ZOOM_RANGE = [1e-8, 200]; // pixels a metre
const CLOSE_ZOOM = 3;
const PICK_PIXELS = 14;
const CLICK_PIXELS = 5;
const KEY_PIXELS = 40;

class MapControl {
  constructor(canvas) {
    this.canvas = canvas;
    this.colouring = null;
    this.showCounts = null;
    this.view = null; // until the user moves it, the view fits the area of interest
    this.follows = false;
    this.isQueued = false;
    this.pointers = new Map();
    this.dragged = 0;
  }

  currentView() {
    const {left, right, bottom, top} = scenery.view;
    const {clientWidth: width, clientHeight: height} = this.canvas;
    const zoom = clamp(Math.min(width / (right - left), height / (top - bottom)), ...ZOOM_RANGE);
    const view = this.view || {x: (left + right) / 2, z: (bottom + top) / 2, zoom};
    const camera = moments[state.moment];
    return this.follows ? {x: camera.x, z: camera.z, zoom: view.zoom} : view;
  }

  // However many things change, the map is drawn once a screen frame.
  redraw() {
    if (!this.isQueued) {
      this.isQueued = true;
      requestAnimationFrame(() => {
        this.isQueued = false;
        this.showCounts(paintMap(this.canvas, this.currentView(), this.colouring));
      });
    }
  }

  colourBy(name) {
    this.colouring = COLOURINGS[name];
    this.showCounts = showKinds(this.colouring);
    this.redraw();
  }

  moveTo(view, follows = false) {
    this.view = view;
    this.follows = follows;
    byId('follow').setAttribute('aria-pressed', follows);
    this.redraw();
  }

  // Keeps the place under the given offset from the centre where it is.
  zoomBy(factor, {x, y} = {x: 0, y: 0}) {
    const view = this.currentView();
    const zoom = clamp(view.zoom * factor, ...ZOOM_RANGE);
    const shift = 1 / view.zoom - 1 / zoom;
    this.moveTo({x: view.x + x * shift, z: view.z - y * shift, zoom}, this.follows);
  }

  panBy(x, y) {
    const view = this.currentView();
    this.moveTo({x: view.x - x / view.zoom, z: view.z + y / view.zoom, zoom: view.zoom});
  }

  offsetOf(event) {
    const {left, top, width, height} = this.canvas.getBoundingClientRect();
    return {x: event.clientX - left - width / 2, y: event.clientY - top - height / 2};
  }

  instanceAt({x, y}, reach) {
    const to = mapProjection(this.currentView(), 0, 0);
    let nearest = null;
    let least = reach;
    for (const instance of scenery.instances) {
      const distance = Math.hypot(to.x(instance.x) - x, to.y(instance.z) - y);
      if (distance < least) {
        nearest = instance;
        least = distance;
      }
    }
    return nearest;
  }

  // One pointer pans, and two pinch.
  drag(id, now) {
    const before = this.pointers.get(id);
    const other = [...this.pointers].find(([key]) => key !== id);
    this.pointers.set(id, now);
    this.dragged += Math.hypot(now.x - before.x, now.y - before.y);
    if (other) {
      const gap = (point) => Math.max(1, Math.hypot(point.x - other[1].x, point.y - other[1].y));
      this.zoomBy(gap(now) / gap(before), other[1]);
    } else if (this.dragged >= CLICK_PIXELS) {
      this.panBy(now.x - before.x, now.y - before.y);
    }
  }

  listen() {
    const on = (type, listener) => this.canvas.addEventListener(type, listener, {passive: false});
    on('pointerdown', (event) => {
      this.dragged = this.pointers.size ? CLICK_PIXELS : 0;
      this.pointers.set(event.pointerId, this.offsetOf(event));
      this.canvas.setPointerCapture(event.pointerId);
    });
    on('pointermove', (event) => {
      if (this.pointers.has(event.pointerId)) {
        this.drag(event.pointerId, this.offsetOf(event));
      }
    });
    on('pointerup', (event) => {
      if (this.pointers.delete(event.pointerId) && this.dragged < CLICK_PIXELS) {
        state.set({selected: this.instanceAt(this.offsetOf(event), PICK_PIXELS)});
      }
    });
    on('pointercancel', (event) => this.pointers.delete(event.pointerId));
    on('wheel', (event) => {
      event.preventDefault();
      this.zoomBy(ZOOM_STEP ** clamp(-event.deltaY / 200, -1, 1), this.offsetOf(event));
    });
    const pan = (x, y) => (event) => {
      const pixels = event.shiftKey ? KEY_PIXELS / 8 : KEY_PIXELS;
      this.panBy(x * pixels, y * pixels);
    };
    onKeys(this.canvas, {
      'ArrowLeft': pan(1, 0),
      'ArrowRight': pan(-1, 0),
      'ArrowUp': pan(0, 1),
      'ArrowDown': pan(0, -1),
      '+': () => this.zoomBy(ZOOM_STEP),
      '=': () => this.zoomBy(ZOOM_STEP),
      '-': () => this.zoomBy(1 / ZOOM_STEP),
      '0': () => this.moveTo(null),
      'Enter': () => state.set({selected: this.instanceAt({x: 0, y: 0}, Infinity)}),
      'Escape': () => state.set({selected: null}),
    });
  }
}

// Writes the colouring's legend, and returns a function that shows its counts.
function showKinds({kinds, order}) {
  const counts = kinds.map(() => element('b'));
  const keys = [...order].reverse().map((kind) => {
    const {shape, colour, name} = kinds[kind];
    return legendKey(shape, `var(--${colour})`, name, counts[kind]);
  });
  byId('look-keys').replaceChildren(...replay.instanceCount ? keys : []);
  // A sample's counts would pass for the scene's, which the charts have.
  return (values) => counts.forEach((count, kind) => {
    setReadout(count, isSample ? '' : formatQuantity(values[kind], 'count'));
  });
}

function showCaption() {
  const found = legendKey('ring', 'var(--purple)', 'found');
  byId('map-keys').append(...[
    legendKey('dot', 'var(--ink)', 'camera'),
    legendKey('line', 'var(--green)', 'path'),
    replay.squares.length && legendKey('line', 'var(--purple)',
        `${replay.squares[0].label} to ${replay.squares[replay.squares.length - 1].label}`),
    replay.summary.worst_pop_in.position && legendKey('ring', 'var(--ink)', 'worst pop-in'),
    found,
  ].filter(Boolean));
  state.watch(['marked'], () => {
    found.hidden = !state.marked.length;
  });
  const sample = `A sample of ${formatQuantity(scenery.instances.length, 'count')} of the ` +
    `${countOf(replay.instanceCount, replay.words.instance)}, favouring those that turn ` +
    `${replay.words.full}. `;
  byId('map-note').append(isSample ? sample : '', 'Drag to pan, scroll to zoom',
      replay.instanceCount ? ', click for details. ' : '. ', replay.words.meaning);
}

function showMap() {
  const map = new MapControl(byId('map'));
  const colouring = byId('colouring');
  map.colourBy('look');
  map.listen();
  showCaption();
  colouring.hidden = !hasSharpness;
  colouring.addEventListener('change', () => map.colourBy(colouring.value));
  byId('zoom-in').addEventListener('click', () => map.zoomBy(ZOOM_STEP));
  byId('zoom-out').addEventListener('click', () => map.zoomBy(1 / ZOOM_STEP));
  byId('fit').addEventListener('click', () => map.moveTo(null));
  byId('follow').addEventListener('click', () => map.moveTo(map.currentView(), !map.follows));
  state.watch(['moment', 'selected', 'marked'], () => map.redraw());
  state.watch(['centre'], () => map.moveTo(state.centre &&
    {...state.centre, zoom: Math.max(map.currentView().zoom, CLOSE_ZOOM)}));
  whenLookChanges(map.canvas, () => map.redraw());
}
