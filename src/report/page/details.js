// What is known of the selected instance.
/* global byId, element, link, formatQuantity, formatTime */
/* global LOOKS, historyOf, lookAt, moments, state */
/* exported showDetails */
'use strict';

const HISTORY_STEPS = 12;
const PIN_NAMES = ['', ', pinned full', ', pinned low']; // by texsim_pin

function distanceToBox(instance, camera) {
  const gap = (a, b, size) => Math.max(0, Math.abs(a - b) - size / 2);
  return Math.hypot(gap(camera.x, instance.x, instance.sizeX),
      gap(camera.y, instance.y, instance.sizeY), gap(camera.z, instance.z, instance.sizeZ));
}

function describeDrawParam({id, border, play, scale, distance}) {
  return `row ${id}: border ${border} m, play ${play} m, scale ${scale}` +
    (distance === null ? '' : `, drawn within ${distance} m`);
}

function describeAsset({name, low, full, pin}) {
  const sizes = [['low', low], ['full', full]].filter(([, bytes]) => bytes !== null)
      .map(([form, bytes]) => `${form} ${formatQuantity(bytes, 'bytes')}`);
  return element('div', element('span.name', name), ' ',
      element('span.muted', sizes.join(', '), PIN_NAMES[pin]));
}

// The steps nearest to the present, each a link to its time.
function describeHistory(history) {
  const next = history.findIndex((step) => step.moment > state.moment);
  const end = Math.max(HISTORY_STEPS, next < 0 ? history.length : next + HISTORY_STEPS / 2);
  const start = Math.max(0, Math.min(end, history.length) - HISTORY_STEPS);
  const steps = history.slice(start, end).map(({moment, look}) => {
    const time = moments[moment].end;
    return link(`${LOOKS[look].name} at ${formatTime(time)}`, () => state.goTo(time));
  });
  return steps.length ? [start > 0 && '… ', ...steps, end < history.length && '…'] :
    ['never active'];
}

function quoteForShell(text) {
  return /^\w[\w./-]*$/.test(text) ? text : `'${text.replace(/'/g, '\'\\\'\'')}'`;
}

function describeInstance(instance) {
  const {model, drawParam} = instance;
  const camera = moments[state.moment];
  const place = [instance.x, instance.y, instance.z].map((value) => Number(value.toFixed(1)));
  const rows = [
    [`At ${formatTime(camera.end)}`, element('b', LOOKS[lookAt(instance, state.moment)].name),
      `, ${formatQuantity(distanceToBox(instance, camera), 'metres')} from the camera`],
    ['History', ...describeHistory(historyOf(instance))],
    ['Centre', place.join(', ')],
    ['Model', element('span.name', model.name), `, texture slots: ${model.slots}`],
    ['Assets', ...model.assets.length ? model.assets.map(describeAsset) : ['none']],
    drawParam && ['Draw parameters', describeDrawParam(drawParam)],
    ['Ask why', element('code', 'texsim explain SCENE TRACE --instance ' +
      `${quoteForShell(instance.name)} --at ${camera.end}`)],
  ];
  const items = rows.filter(Boolean)
      .flatMap(([term, ...content]) => [element('dt', term), element('dd', ...content)]);
  return [element('h3.name', instance.name), element('dl', ...items)];
}

function showDetails() {
  state.watch(['selected', 'moment'], () => {
    byId('details').replaceChildren(...state.selected ? describeInstance(state.selected) : []);
  });
}
