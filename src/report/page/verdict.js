// The top of the page: one sentence, and a card for each question that it answers.
/* global byId, element, link, formatQuantity, formatTime */
/* global MARK, moments, replay, scenery, state */
/* exported showVerdict */
'use strict';

// One of summary.json's numbers, by its name there.
function figureValue(name) {
  return name.split('.').reduce((parent, key) => parent[key], replay.summary);
}

function figure(name, unit) {
  const value = figureValue(name);
  const span = element('span', formatQuantity(value, unit));
  span.dataset.figure = name;
  span.title = `${name}: ${value}`;
  return span;
}

function meter(value, limit) {
  if (limit === null) {
    return null;
  }
  const bar = element('div');
  bar.style.width = `${value >= limit ? 100 : 100 * value / limit}%`;
  return element('div.meter', bar);
}

function card(title, isOver, lead, aside, ...rest) {
  return element(isOver ? 'div.card.over' : 'div.card', element('h2', title),
      element('p.lead', lead), element('p.muted', ...aside), ...rest);
}

function timeLink(time) {
  return link(formatTime(time), () => state.goTo(time));
}

function memoryClause({summary, capacity}) {
  const peak = formatQuantity(summary.peak_resident_bytes, 'bytes');
  const budget = formatQuantity(capacity.budget, 'bytes');
  if (capacity.budget === null) {
    return `Textures peak at ${peak}`;
  }
  if (summary.peak_over_budget_bytes > 0) {
    const excess = formatQuantity(summary.peak_over_budget_bytes, 'bytes');
    return `Textures exceed the ${budget} budget by ${excess}`;
  }
  if (summary.refusals > 0) {
    return `The ${budget} budget holds only by refusing full textures`;
  }
  const isPressed = moments.some((moment) => moment.marks & MARK.pressure);
  return `Textures fit the ${budget} budget${isPressed ? ' under memory pressure' : ''}`;
}

function asksTooMuch({summary, capacity}) {
  return capacity.read !== null && summary.peak_asked_read_bytes_per_second > capacity.read ||
    capacity.decode !== null && summary.peak_asked_decode_bytes_per_second > capacity.decode;
}

function countOf(value, noun) {
  return `${formatQuantity(value, 'count')} ${noun}${value === 1 ? '' : 's'}`;
}

function verdictSentence() {
  const {summary, capacity, ownBlur} = replay;
  const clauses = [memoryClause(replay)];
  if (capacity.read !== null) {
    clauses.push(`demand ${asksTooMuch(replay) ? 'exceeds' : 'is under'} the device’s top speed`);
  }
  if (ownBlur) {
    const count = figureValue(ownBlur.figure);
    clauses.push(count ? `${ownBlur.ifSome} ${countOf(count, ownBlur.noun)}` : ownBlur.ifNone);
  } else if (replay.instanceCount) {
    const worst = summary.worst_pop_in;
    clauses.push(worst.instance === null ? 'nothing waits for its full textures' :
      `the worst pop-in lasts ${formatQuantity(worst.seconds, 'seconds')}`);
  }
  // A line never breaks between a number and its unit.
  return `${clauses.join('; ')}.`.replace(/(\d) /g, '$1\u00a0');
}

function memoryCard() {
  const {summary, capacity} = replay;
  const against = capacity.budget === null ? 'with no budget' :
    `of a ${formatQuantity(capacity.budget, 'bytes')} budget`;
  return card('Peak resident memory', summary.peak_over_budget_bytes > 0,
      figure('peak_resident_bytes', 'bytes'),
      [against, ', at ', timeLink(summary.peak_resident_time)],
      meter(summary.peak_resident_bytes, capacity.budget),
      element('p', 'Wanted ', figure('peak_wanted_bytes', 'bytes'), '; never switching takes ',
          figure('peak_in_use_bytes', 'bytes'), '.'),
      summary.refusals > 0 &&
        element('p.alarm', 'Refusals by the budget: ', figure('refusals', 'count'), '.'));
}

function bandwidthCard() {
  const {summary, capacity} = replay;
  const of = (limit) => limit === null ? '' : ` of ${formatQuantity(limit, 'rate')}`;
  const device = summary.settings.clock === 'live' ? 'this machine' : summary.settings.device;
  return card('Peak read rate', false,
      figure('peak_read_bytes_per_second', 'rate'), [of(capacity.read), ' on ', device],
      meter(summary.peak_read_bytes_per_second, capacity.read),
      element('p', 'Decode ', figure('peak_decode_bytes_per_second', 'rate'),
          of(capacity.decode), '.'),
      element(asksTooMuch(replay) ? 'p.alarm' : 'p', 'Demand outside map loads: read ',
          figure('peak_asked_read_bytes_per_second', 'rate'), ', decode ',
          figure('peak_asked_decode_bytes_per_second', 'rate'), '.'));
}

function showWorstPopIn() {
  const {instance, time, seconds, position} = replay.summary.worst_pop_in;
  state.goTo(time + seconds / 2);
  state.set({
    selected: scenery.instances.find((candidate) => candidate.name === instance) || null,
    centre: {x: position[0], z: position[2]},
  });
  byId('from-above').scrollIntoView({block: 'nearest'});
}

function popInCard() {
  const worst = replay.summary.worst_pop_in;
  const blur = element('p', 'In all, ', figure('blurry_instance_seconds', 'number'),
      ' instance-seconds waiting and ', figure('missing_instance_seconds', 'number'), ' missing.');
  if (worst.instance === null) {
    return card('Worst pop-in', false, 'None', ['every full form was there in time'], blur);
  }
  const [x, , z] = worst.position.map(Math.round);
  return card('Worst pop-in', false, figure('worst_pop_in.seconds', 'seconds'),
      ['from ', timeLink(worst.time), `, at x ${x}, z ${z}`],
      element('p', link(element('span.name', worst.instance), showWorstPopIn)), blur);
}

// For a game that measures its blur in its own way: see game_report.h.
function ownBlurCard({title, figure: name, outOf, details}) {
  return card(title, false, figure(name, 'count'), ['of ', figure(outOf, 'count')],
      meter(figureValue(name), figureValue(outOf)),
      ...details.map(([before, detail, unit, after]) =>
        element('p', before, figure(detail, unit), after)));
}

function loadsCard() {
  const {summary} = replay;
  const latency = summary.load_latency.max !== null &&
    element('p', 'Latency: median ', figure('load_latency.p50', 'seconds'), ', longest ',
        figure('load_latency.max', 'seconds'), '.');
  const longest = summary.longest_settle_seconds === null ? 'Not known' :
    figure('longest_settle_seconds', 'seconds');
  return card('Longest time to settle', false, longest, ['after a start, load or cut'],
      element('p', 'Loads ', figure('loads', 'count'), ', reloads ', figure('reloads', 'count'),
          '; ', figure('read_bytes', 'bytes'), ' read after an initial ',
          figure('initial_load.read_bytes', 'bytes'), '.'),
      latency);
}

function showVerdict() {
  const {summary} = replay;
  document.title = `${summary.game} · texsim report`;
  byId('run').append([
    summary.game,
    replay.instanceCount > 0 && countOf(replay.instanceCount, 'instance'),
    countOf(replay.assetCount, 'asset'),
    `${countOf(summary.frames, 'frame')} from ${formatTime(summary.start_time)} to ` +
      formatTime(summary.end_time),
  ].filter(Boolean).join(' · '));
  byId('verdict').append(verdictSentence());
  const picture = replay.ownBlur ? [ownBlurCard(replay.ownBlur)] :
    replay.instanceCount ? [popInCard()] : [];
  byId('cards').append(memoryCard(), bandwidthCard(), ...picture, loadsCard());
  if (replay.failedFiles > 0) {
    byId('failures').append(`${countOf(replay.failedFiles, 'asset file')} could not be read or ` +
      'decoded. The replay’s warnings say why; the figures here rest on the scene’s sizes.');
  }
  byId('notes').append(
      ...[replay.memoryCovers, ...summary.notes].map((note) => element('li', note)));
  byId('made-by').append(`texsim ${replay.version}, digest ${summary.digest}.`);
}
