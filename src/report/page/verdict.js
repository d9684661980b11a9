// The top of the page: one sentence, and a card for each question that it answers.
/* global byId, element, link, reveal, countOf, formatQuantity, formatTime */
/* global hasSharpness, replay, scenery, state */
/* exported showVerdict, timeLink */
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
  return link(formatTime(time), () => {
    state.goTo(time);
    reveal(document.querySelector('.plot'));
  });
}

// Goes before a memory figure.
const atLeast = replay.summary.memory_is_at_least ? 'at least ' : '';

function caveat(text) {
  return text !== '' && element('p.alarm', text);
}

function sharpnessClause({summary}) {
  const visible = summary.visible_switches;
  return `the picture is ${formatQuantity(summary.mips_short.mean, 'number')} mips short on ` +
    `average, with ${formatQuantity(visible, 'count')} visible switch${visible === 1 ? '' : 'es'}`;
}

function memoryClause({summary, capacity, budgetDoubt}) {
  const peak = formatQuantity(summary.peak_resident_bytes, 'bytes');
  const budget = formatQuantity(capacity.budget, 'bytes');
  const where = summary.assets_met < summary.assets ? ' on this path' : '';
  if (capacity.budget === null) {
    return `textures ${atLeast ? 'take at least' : 'peak at'} ${peak}${where}`;
  }
  if (summary.peak_over_budget_bytes > 0) {
    const excess = formatQuantity(summary.peak_over_budget_bytes, 'bytes');
    return `textures exceed the ${budget} budget by ${atLeast}${excess}`;
  }
  if (budgetDoubt && !atLeast) {
    return `the ${budget} budget cannot be judged, since ${budgetDoubt}`;
  }
  if (summary.refusals > 0) {
    return `the ${budget} budget ${atLeast ? 'already refuses' : 'holds only by refusing'} ` +
      'sharper textures';
  }
  if (atLeast) {
    return `textures take at least ${peak}, and may exceed the ${budget} budget`;
  }
  const pressure = summary.ka_below_1_seconds > 0 ? ' under memory pressure' : '';
  return `textures fit the ${budget} budget${where}${pressure}`;
}

// Nothing waits for a form that the rule did not ask for, so that alone is not good news.
function waitingClauses({summary}) {
  const {worst_pop_in: worst, ka_below_1_seconds: pressed} = summary;
  const clauses = [];
  if (worst.instance !== null) {
    clauses.push(`the worst pop-in lasts ${formatQuantity(worst.seconds, 'seconds')}`);
  }
  if (pressed > 0) {
    clauses.push(`full textures are held back for ${formatQuantity(pressed, 'seconds')}`);
  }
  if (hasSharpness) {
    return clauses;
  }
  const calm = atLeast ? [] : [`nothing waits for its ${replay.words.full} textures`];
  return [...clauses.length ? clauses : calm, 'sharpness was not measured'];
}

// In the order of device_pace.
const PACE = {unknown: 0, keptUp: 1, someLate: 2, behind: 3};

function deviceClauses({pace}) {
  return [
    [],
    atLeast ? [] : ['the device keeps up'],
    ['a few loads are late'],
    ['the device falls behind'],
  ][pace];
}

function verdictSentence() {
  const {ownBlur} = replay;
  const clauses = [...hasSharpness ? [sharpnessClause(replay)] : [], memoryClause(replay)];
  clauses.push(...deviceClauses(replay));
  if (ownBlur) {
    const count = figureValue(ownBlur.figure);
    clauses.push(count ? `${ownBlur.ifSome} ${countOf(count, ownBlur.noun)}` : ownBlur.ifNone);
  } else if (replay.instanceCount) {
    clauses.push(...waitingClauses(replay));
  }
  // A line never breaks between a number and its unit.
  const sentence = `${clauses.join('; ')}.`.replace(/(\d) /g, '$1\u00a0');
  return sentence[0].toUpperCase() + sentence.slice(1);
}

function sharpnessCard() {
  return card('Mips short of the screen', false, figure('mips_short.mean', 'number'),
      ['on average; at worst ', figure('mips_short.max', 'number')],
      element('p', 'Streaming did not provide that detail. One mip halves each side.'),
      element('p', 'Plus the detail that the largest mips also lack: ',
          figure('mips_magnified.mean', 'number'), ' mips magnified.'),
      element('p', 'Visible switches, of half a mip or more: ',
          figure('visible_switches', 'count'), '.'));
}

function memoryCard() {
  const {summary, capacity, caveats} = replay;
  const against = capacity.budget === null ? 'with no budget' :
    `of the ${formatQuantity(capacity.budget, 'bytes')} budget`;
  const missedMods = summary.mod_assets > 0 && summary.mod_assets_met === 0;
  return card('Peak resident memory', summary.peak_over_budget_bytes > 0,
      element('span', element('small', atLeast), figure('peak_resident_bytes', 'bytes')),
      [against, ', at ', timeLink(summary.peak_resident_time)],
      !atLeast && meter(summary.peak_resident_bytes, capacity.budget),
      element('p', 'Wanted ', atLeast, figure('peak_wanted_bytes', 'bytes'),
          `; with all in use ${replay.words.full}, `, atLeast,
          figure('peak_in_use_bytes', 'bytes'), '. ', caveats.lingering),
      element(missedMods ? 'p.alarm' : 'p', caveats.coverage),
      summary.refusals > 0 &&
        element('p.alarm', 'Refusals by the budget: ', figure('refusals', 'count'), '.'));
}

function bandwidthCard() {
  const {summary, capacity} = replay;
  const of = (limit) => limit === null ? '' : ` of ${formatQuantity(limit, 'rate')}`;
  const device = summary.settings.clock === 'live' ? 'this machine' : summary.settings.device;
  return card(`Peak read rate, over ${formatQuantity(summary.settings.window, 'seconds')}`, false,
      figure('peak_read_bytes_per_second', 'rate'), [of(capacity.read), ' on ', device],
      meter(summary.peak_read_bytes_per_second, capacity.read),
      element('p', 'Decode ', figure('peak_decode_bytes_per_second', 'rate'),
          of(capacity.decode), '.'),
      element('p', 'Demand outside map loads: read ',
          figure('peak_asked_read_bytes_per_second', 'rate'), ', decode ',
          figure('peak_asked_decode_bytes_per_second', 'rate'), '.'),
      summary.burst.time !== null && element('p', 'Largest burst: ',
          figure('burst.read_bytes', 'bytes'), ' in one frame, at ', timeLink(summary.burst.time),
          '.'),
      element(replay.pace === PACE.behind ? 'p.alarm' : 'p', replay.caveats.device));
}

function showWorstPopIn() {
  const {instance, time, seconds, position} = replay.summary.worst_pop_in;
  state.goTo(time + seconds / 2);
  state.set({
    selected: scenery.instances.find((candidate) => candidate.name === instance) || null,
    centre: {x: position[0], z: position[2]},
  });
  reveal(byId('details'), document.querySelector('.subject') || byId('map'));
}

function popInCard() {
  const worst = replay.summary.worst_pop_in;
  const blur = element('p', 'In all, ', figure('blurry_instance_seconds', 'number'),
      ' instance-seconds waiting and ', figure('missing_instance_seconds', 'number'), ' missing.');
  const pressure = caveat(replay.caveats.pressure &&
    `${replay.caveats.pressure} kA is a factor on the switching distances.`);
  if (worst.instance === null) {
    return card('Worst pop-in', false, 'None', ['nothing waited for a sharper form'],
        blur, pressure);
  }
  const [x, , z] = worst.position.map(Math.round);
  return card('Worst pop-in', false, figure('worst_pop_in.seconds', 'seconds'),
      ['from ', timeLink(worst.time), `, at x ${x}, z ${z}`],
      element('p', link(element('span.name', worst.instance), showWorstPopIn)), blur, pressure);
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
      caveat(replay.caveats.settles),
      element('p', 'Loads ', figure('loads', 'count'), ', reloads ', figure('reloads', 'count'),
          '. Read ', formatQuantity(summary.initial_load.read_bytes + summary.read_bytes, 'bytes'),
          ' in all: ', figure('initial_load.read_bytes', 'bytes'), ' in the initial load and ',
          figure('read_bytes', 'bytes'), ' after it.'),
      latency);
}

function failureSentence() {
  const {failedFiles, wrongSizes} = replay;
  const faults = [
    failedFiles > 0 && `${countOf(failedFiles, 'asset file')} could not be read or decoded`,
    wrongSizes > 0 && `${countOf(wrongSizes, 'form')} decoded to another size than the scene says`,
  ].filter(Boolean);
  return faults.length === 0 ? '' : `${faults.join(', and ')}. The replay’s warnings say more; ` +
    'the figures here rest on the scene’s sizes.';
}

// The last part of a path, or the last two where that alone says little.
function shortName(path) {
  const parts = (path || '').split(/[\\/]/).filter((part) => !['', '.', '..'].includes(part));
  return parts.slice(parts[parts.length - 1] === 'scene' ? -2 : -1).join('/');
}

function showVerdict() {
  const {summary, caveats} = replay;
  const names = [shortName(replay.run.scene) || summary.game, shortName(replay.run.trace)];
  document.title = [...names, 'texsim'].filter(Boolean).join(' · ');
  byId('run').append([
    ...names,
    names[0] !== summary.game && `the rule of ${summary.game}`,
    replay.instanceCount > 0 && countOf(replay.instanceCount, replay.words.instance),
    countOf(replay.assetCount, 'asset'),
    `${countOf(summary.frames, 'frame')} from ${formatTime(summary.start_time)} to ` +
      formatTime(summary.end_time),
  ].filter(Boolean).join(' · '));
  if (caveats.leftOut) {
    byId('left-out').append(element('b', atLeast ? 'Incomplete. ' : 'Left out. '), caveats.leftOut);
  }
  byId('verdict').append(verdictSentence());
  const picture = replay.ownBlur ? [ownBlurCard(replay.ownBlur)] :
    replay.instanceCount ? [popInCard()] : [];
  byId('cards').append(...hasSharpness ? [sharpnessCard()] : [], memoryCard(), bandwidthCard(),
      ...picture, loadsCard());
  byId('failures').append(failureSentence());
  byId('notes').append(
      ...[caveats.sharpness, caveats.memory, ...summary.notes].map((note) => element('li', note)));
  byId('made-by').append(`texsim ${replay.version}, digest ${summary.digest}.`);
}
