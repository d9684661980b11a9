// The data that page_replay.c and page_map.c wrote, and the state that all the views share.
/* global byId, clamp */
/* exported replay, hasSharpness, scenery */
/* exported moments, MARK, LOOK, LOOKS, lookAt, historyOf, momentAt, state */
'use strict';

const replay = JSON.parse(byId('replay-data').textContent);

const hasSharpness = replay.summary.sharpness_unmeasured === null;

const moments = replay.moments.map(
    ([start, end, x, y, z, marks]) => ({start, end, x, y, z, marks}));

// As in timeline.h.
const MARK = {mapLoad: 1, menu: 2, cut: 4, pressure: 8, jump: 16};

// In the order of texsim_look. Shapes tell them apart as well as colours do.
const LOOKS = [
  {name: 'inactive', colour: 'faint', shape: 'dot', radius: 1.3},
  {name: 'low', colour: 'grey', shape: 'dot', radius: 1.6},
  {name: 'waiting', colour: 'orange', shape: 'diamond', radius: 3},
  {name: 'full', colour: 'blue', shape: 'dot', radius: 2.1},
  {name: 'missing', colour: 'vermilion', shape: 'square', radius: 2.1},
];
const LOOK = Object.fromEntries(LOOKS.map((look, index) => [look.name, index]));
const LOOK_BITS = 3;
const LOOK_MASK = (1 << LOOK_BITS) - 1;

function readScenery() {
  const data = JSON.parse(byId('map-data').textContent);
  const models = new Map(data.models.map(([index, name, slots, assets]) => [index, {
    name,
    slots,
    assets: assets.map(([asset, low, full, pin]) => ({name: asset, low, full, pin})),
  }]));
  const drawParams = new Map(data.drawParams.map(([index, id, border, play, scale, distance]) =>
    [index, {id, border, play, scale, distance}]));
  const instances = data.instances.map(
      ([name, model, drawParam, minX, minY, minZ, sizeX, sizeY, sizeZ, changes]) => ({
        name,
        model: models.get(model),
        drawParam: drawParams.get(drawParam),
        x: minX + sizeX / 2,
        y: minY + sizeY / 2,
        z: minZ + sizeZ / 2,
        sizeX,
        sizeY,
        sizeZ,
        changes,
      }));
  return {view: data.view, instances};
}

const scenery = readScenery();

function lookAt(instance, moment) {
  for (const change of instance.changes) {
    const changedAt = change >> 2 * LOOK_BITS;
    if (changedAt <= moment) {
      return (changedAt === moment ? change >> LOOK_BITS : change) & LOOK_MASK;
    }
  }
  return LOOK.inactive;
}

// Every look that an instance took on, earliest first.
function historyOf(instance) {
  const steps = [];
  const add = (moment, look) => {
    if (look !== (steps.length ? steps[steps.length - 1].look : LOOK.inactive)) {
      steps.push({moment, look});
    }
  };
  for (const change of [...instance.changes].reverse()) {
    const moment = change >> 2 * LOOK_BITS;
    add(moment, change >> LOOK_BITS & LOOK_MASK);
    add(moment, change & LOOK_MASK);
  }
  return steps;
}

// The last moment that starts by `time`. Times within a microsecond are equal.
function momentAt(time) {
  let low = 0;
  let high = moments.length - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (moments[middle].start <= time + 1e-6) {
      low = middle;
    } else {
      high = middle - 1;
    }
  }
  return low;
}

// A view changes the state through `set`, and follows a part of it through `watch`.
const state = {
  start: moments[0].start,
  end: moments[moments.length - 1].end,
  time: moments[scenery.view.moment].start,
  moment: scenery.view.moment,
  span: null, // the stretch of time that the charts are zoomed to
  selected: null, // an instance
  centre: null, // a place that the map was asked to show
  watchers: [],

  watch(keys, watcher) {
    this.watchers.push({keys, watcher});
    watcher();
  },

  set(changes) {
    const changed = Object.keys(changes).filter((key) => this[key] !== changes[key]);
    Object.assign(this, changes);
    for (const {keys, watcher} of this.watchers) {
      if (keys.some((key) => changed.includes(key))) {
        watcher();
      }
    }
  },

  goTo(time) {
    this.set({time: clamp(time, this.start, this.end), moment: momentAt(time)});
  },
};
