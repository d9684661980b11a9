// The data that page_replay.c and page_map.c wrote, and the state that all the views share.
/* global byId, clamp */
/* exported replay, hasSharpness, scenery, isSample, moments, momentAt, state */
/* exported MARK, LOOK, LOOKS, lookDuring, lookAfter, stepsOf */
'use strict';

const replay = JSON.parse(byId('replay-data').textContent);

const hasSharpness = replay.summary.sharpness_unmeasured === null;

function readMoments() {
  const changes = new Map(replay.factors.map(([moment, ka, kb, fov, gate]) =>
    [moment, {ka, kb, fov, gate}]));
  let factors = null;
  return replay.moments.map(([start, end, x, y, z, marks], i) => {
    factors = changes.get(i) || factors;
    return {start, end, x, y, z, marks, factors};
  });
}

// The place and the factors are those of a moment's last frame.
const moments = readMoments();

// As in timeline.h.
const MARK = {mapLoad: 1, menu: 2, cut: 4, pressure: 8, jump: 16};

// In the order of texsim_look. Shapes tell them apart as well as colours do.
const LOOKS = [
  {name: 'inactive', colour: 'faint', shape: 'dot', radius: 1.3},
  {name: replay.words.low, colour: 'grey', shape: 'dot', radius: 1.6},
  {name: 'waiting', colour: 'orange', shape: 'diamond', radius: 3},
  {name: replay.words.full, colour: 'blue', shape: 'dot', radius: 2.1},
  {name: 'missing', colour: 'vermilion', shape: 'square', radius: 2.1},
];
const LOOK = {inactive: 0, low: 1, waiting: 2, full: 3, missing: 4};
const LOOK_BITS = 3;
const LOOK_MASK = (1 << LOOK_BITS) - 1;

// From rows that begin with their index in the scene.
function readRows(rows, read) {
  return new Map(rows.map(([index, ...row]) => [index, read(row, index)]));
}

function readThresholds(row) {
  return row && {switches: row[0] === 0, enter: row[1], leave: row[2]};
}

function readAsset([name, pin, place, low, ...fulls], index) {
  const readForm = ([bytes, history, thresholds]) =>
    ({bytes, history, thresholds: readThresholds(thresholds)});
  return {
    index,
    name,
    pin: [null, 'full', 'low'][pin],
    isChain: place > 0, // each full form is one mip, the smallest first
    low: low && readForm(low),
    fulls: fulls.map(readForm),
  };
}

// A use is all the slots that share an asset. Uses are in the order of the assets.
function readModel([name, slotCount, ...slots], assets, textures) {
  const uses = new Map();
  for (const [asset, texture, span] of slots) {
    if (!uses.has(asset)) {
      uses.set(asset, {asset: assets.get(asset), slots: []});
    }
    uses.get(asset).slots.push({texture: textures.get(texture), span});
  }
  return {
    name,
    slotsLeftOut: slotCount - slots.length,
    uses: [...uses.values()].sort((a, b) => a.asset.index - b.asset.index),
  };
}

function readScenery() {
  const data = JSON.parse(byId('map-data').textContent);
  const assets = readRows(data.assets, readAsset);
  const textures = readRows(data.textures, ([name, ...shapes]) => ({name, shapes}));
  const models = readRows(data.models, (row) => readModel(row, assets, textures));
  const drawParams = readRows(data.drawParams, ([id, border, play, scale, distance, thresholds]) =>
    ({id, border, play, scale, distance, thresholds: readThresholds(thresholds)}));
  const instances = data.instances.map(
      ([name, model, drawParam, minX, minY, minZ, sizeX, sizeY, sizeZ, spanScale, history]) => ({
        name,
        model: models.get(model),
        drawParam: drawParams.get(drawParam),
        x: minX + sizeX / 2,
        y: minY + sizeY / 2,
        z: minZ + sizeZ / 2,
        sizeX,
        sizeY,
        sizeZ,
        spanScale,
        history,
      }));
  const rule = {...data.rule, withoutRow: readThresholds(data.withoutRow)};
  return {view: data.view, rule, instances, assets};
}

const scenery = readScenery();
const isSample = scenery.instances.length < replay.instanceCount;

function lastChange(history, moment) {
  for (const change of history) {
    if (change >> 2 * LOOK_BITS <= moment) {
      return change;
    }
  }
  return LOOK.inactive;
}

// The look in a moment's last frame.
function lookAfter(history, moment) {
  return lastChange(history, moment) & LOOK_MASK;
}

// The same, unless it was waiting or missing earlier in the moment.
function lookDuring(history, moment) {
  const change = lastChange(history, moment);
  return (change >> 2 * LOOK_BITS === moment ? change >> LOOK_BITS : change) & LOOK_MASK;
}

// Every look of a history, earliest first.
function stepsOf(history) {
  const steps = [];
  const add = (moment, look) => {
    if (look !== (steps.length ? steps[steps.length - 1].look : LOOK.inactive)) {
      steps.push({moment, look});
    }
  };
  for (const change of [...history].reverse()) {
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
  marked: [], // the instances that a search found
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

  shownSpan() {
    return this.span || [this.start, this.end];
  },

  // A zoomed view goes along to a time outside it, and shows what comes next.
  goTo(wanted) {
    const time = clamp(wanted, this.start, this.end);
    const [from, to] = this.shownSpan();
    const isInView = time >= from && time <= to;
    const span = isInView ? this.span : this.fitSpan(time - 0.1 * (to - from), to - from);
    this.set({time, moment: momentAt(time), span});
  },

  // The time comes along into the new view.
  zoomTo(from, length) {
    const span = this.fitSpan(from, length);
    const isInView = !span || this.time >= span[0] && this.time <= span[1];
    const time = isInView ? this.time : (span[0] + span[1]) / 2;
    this.set({time, moment: momentAt(time), span});
  },

  fitSpan(from, length) {
    const start = clamp(from, this.start, this.end - length);
    return length < (this.end - this.start) * (1 - 1e-9) ? [start, start + length] : null;
  },
};
