// The map's controls: panning, zooming, following the camera, and picking an instance.
/* global byId, clamp, element, legendKey, setReadout, whenLookChanges, formatQuantity */
/* global LOOK, LOOKS, moments, replay, scenery, state, mapProjection, paintMap */
/* exported showMap */
'use strict';

const ZOOM_STEP = 1.6;
const ZOOM_RANGE = [1e-8, 200]; // pixels a metre
const CLOSE_ZOOM = 3;
const PICK_PIXELS = 14;
const CLICK_PIXELS = 5;

class MapControl {
  constructor(canvas, onPaint) {
    this.canvas = canvas;
    this.onPaint = onPaint;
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
        this.onPaint(paintMap(this.canvas, this.currentView()));
      });
    }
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

  instanceAt({x, y}) {
    const to = mapProjection(this.currentView(), 0, 0);
    let nearest = null;
    let least = PICK_PIXELS;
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
        state.set({selected: this.instanceAt(this.offsetOf(event))});
      }
    });
    on('pointercancel', (event) => this.pointers.delete(event.pointerId));
    on('wheel', (event) => {
      event.preventDefault();
      this.zoomBy(ZOOM_STEP ** clamp(-event.deltaY / 200, -1, 1), this.offsetOf(event));
    });
  }
}

// Returns a function that shows the counts by look.
function showMapLegend() {
  const counts = LOOKS.map(() => element('b'));
  const looks = [LOOK.full, LOOK.low, LOOK.waiting, LOOK.missing, LOOK.inactive].map((look) => {
    const {shape, colour, name} = LOOKS[look];
    return legendKey(shape, `var(--${colour})`, name, counts[look]);
  });
  byId('look-keys').append(...replay.instanceCount ? looks : []);
  byId('map-keys').append(
      legendKey('dot', 'var(--ink)', 'camera'), legendKey('line', 'var(--green)', 'path'));
  if (replay.summary.worst_pop_in.position) {
    byId('map-keys').append(legendKey('ring', 'var(--ink)', 'worst pop-in'));
  }
  // A sample's counts would pass for the scene's, which the charts have.
  const isWhole = scenery.instances.length === replay.instanceCount;
  return (values) => counts.forEach((count, look) => {
    setReadout(count, isWhole ? formatQuantity(values[look], 'count') : '');
  });
}

function mapNote() {
  const [shown, all] = [scenery.instances.length, replay.instanceCount];
  const sample = `A sample of ${formatQuantity(shown, 'count')} of the ` +
    `${formatQuantity(all, 'count')} instances, favouring those that turn full. `;
  return `${shown < all ? sample : ''}Drag to pan, scroll to zoom` +
    `${all ? ', click for details' : ''}.`;
}

// Prefers the whole name to a part of one.
function findInstance(text) {
  const wanted = text.trim().toLowerCase();
  const find = (test) => scenery.instances.find((instance) => test(instance.name.toLowerCase()));
  return find((name) => name === wanted) || find((name) => name.includes(wanted));
}

function listenToFind(input) {
  input.hidden = !replay.instanceCount;
  input.addEventListener('input', () => input.setCustomValidity(''));
  input.addEventListener('keydown', (event) => {
    if (event.key !== 'Enter') {
      return;
    }
    const found = findInstance(input.value);
    if (found) {
      state.set({selected: found, centre: {x: found.x, z: found.z}});
    } else {
      input.setCustomValidity('No instance on the map has this in its name.');
      input.reportValidity();
    }
  });
}

function showMap() {
  const map = new MapControl(byId('map'), showMapLegend());
  map.listen();
  byId('map-note').append(mapNote());
  byId('zoom-in').addEventListener('click', () => map.zoomBy(ZOOM_STEP));
  byId('zoom-out').addEventListener('click', () => map.zoomBy(1 / ZOOM_STEP));
  byId('fit').addEventListener('click', () => map.moveTo(null));
  byId('follow').addEventListener('click', () => map.moveTo(map.currentView(), !map.follows));
  listenToFind(byId('find'));
  state.watch(['moment', 'selected'], () => map.redraw());
  state.watch(['centre'], () => {
    if (state.centre) {
      map.moveTo({...state.centre, zoom: Math.max(map.currentView().zoom, CLOSE_ZOOM)});
    }
  });
  whenLookChanges(map.canvas, () => map.redraw());
}
