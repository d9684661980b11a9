// The tables under the charts: assets, draw rows, settling, figures, settings and assumptions.
/* global byId, element, link, formatQuantity, hasSharpness, replay */
/* global SortableTable, plainTable, tableSection, showUsersOf, timeLink */
/* exported showTables */
'use strict';

const NEVER = Number.MAX_VALUE; // sorts as the slowest

function assetSection() {
  const showShare = (mips) =>
    `${(mips && 100 * mips / replay.summary.mips_short.mean).toFixed(1)} %`;
  const columns = [
    {title: 'Asset', show: (name, row) => link(name, () => showUsersOf(row[row.length - 1], name))},
    {title: 'Memory', unit: 'bytes', help: 'The most that it ever held'},
    {title: 'At the peak', unit: 'bytes', help: 'What it held at the peak of the whole replay'},
    {title: 'Read', unit: 'bytes', help: 'From the device, after the initial load'},
    {title: 'Loads', unit: 'count'},
    {title: 'Reloads', unit: 'count', help: 'Loads of a form that had been resident before'},
    {title: 'Blur', unit: 'number', help: 'Instance-seconds spent waiting for its sharper form'},
    ...hasSharpness ? [
      {title: 'Mips short', unit: 'number', show: showShare, help: 'Its share of the average'},
      {title: 'Visible switches', unit: 'count', help: 'Those in which its textures changed'},
    ] : [],
  ];
  const rows = replay.assets.map(([index, ...row]) => [...row, index]);
  const table = new SortableTable(columns, rows, 1);
  // The whole row is a target; its link is for the keyboard.
  table.body.addEventListener('click', ({target}) => {
    if (!target.closest('button') && target.closest('tr') && getSelection().isCollapsed) {
      target.closest('tr').querySelector('button').click();
    }
  });
  return tableSection('assets', 'Assets that cost most',
      'Click an asset for its users, or a heading to sort. asset_totals.csv has every asset.',
      table.filter('Filter by name'), ...table.elements);
}

function drawRowSection() {
  const showVisible = (count) => count === null ? 'no sizes' : formatQuantity(count, 'count');
  const showBorder = (metres) =>
    metres === null ? 'no sizes' : metres === 0 ? 'any' : formatQuantity(metres, 'metres');
  const columns = [
    {title: 'Row', unit: 'count', show: String},
    {title: 'Border', unit: 'metres', help: 'B: about where its instances switch'},
    {title: 'Instances', unit: 'count'},
    {title: 'Switches', unit: 'count', help: 'Changes of level'},
    ...hasSharpness ? [
      {title: 'Visible', unit: 'count', show: showVisible,
        help: 'Jumps of half a mip or more, from any cause'},
      {title: 'Border needed', unit: 'metres', show: showBorder,
        help: 'The least at which no switch is visible, if full forms are there in time'},
    ] : [],
  ];
  return tableSection('draw-rows', 'Draw rows',
      'A row’s border is the distance at which its instances switch. A late texture’s arrival is ' +
        'visible at any border. draw_param_totals.csv has every row.',
      ...new SortableTable(columns, replay.drawRows, hasSharpness ? 4 : 3).elements);
}

function settleSection() {
  const secondsOr = (word) => (seconds) =>
    seconds === NEVER ? word : formatQuantity(seconds, 'seconds');
  const columns = [
    {title: 'After'},
    {title: 'At', unit: 'seconds', show: timeLink},
    {title: 'Settled in', unit: 'seconds', show: secondsOr('unfinished'),
      help: 'Until nothing more was being loaded'},
    ...replay.caveats.settles ? [
      {title: 'Refused', unit: 'count', help: 'Forms that the budget still kept out then'},
      {title: 'Complete in', unit: 'seconds', show: secondsOr('never'),
        help: 'Until nothing was refused or stale either'},
    ] : [],
  ];
  const orNever = (seconds) => seconds === null ? NEVER : seconds;
  const rows = replay.settles.map((settle) => [settle.after, settle.time, orNever(settle.seconds),
    settle.refused_forms, orNever(settle.complete_seconds)]);
  const hint = rows.length < replay.settleCount ?
    `The ${rows.length} slowest; summary.json has all.` : 'How long the picture keeps sharpening.';
  return tableSection('settles', 'Settling', hint, ...new SortableTable(columns, rows, 2).elements);
}

// The items of an array, "name.0" onwards, share a row.
function policySection() {
  const families = new Map();
  for (const [name, text] of replay.policyFigures) {
    const family = name.replace(/\.\d+$/, '');
    families.set(family, [...families.get(family) || [], text]);
  }
  return tableSection('policy', 'The policy’s own figures', 'Named as in summary.json.',
      plainTable([...families].map(([name, values]) =>
        [element('td.term', name), element('td', values.join(' · '))])));
}

function settingSection() {
  const units = {BYTES: 'bytes', SECONDS: 'seconds', METRES: 'metres'};
  const withUnit = (value, kind) => units[kind] && Number.isFinite(Number(value)) ?
    formatQuantity(Number(value), units[kind]) : value;
  const badge = (isAssumed) => isAssumed && element('span.badge', 'assumed');
  const rows = replay.options.map(({name, value, kind, help, assumed}) => [
    element('td.term', element('code', `--${name}`)),
    element('td', element('b.name', withUnit(value, kind)), badge(assumed),
        element('div.hint', help)),
  ]);
  return tableSection('settings', 'Settings', '', plainTable(rows));
}

function assumptionSection() {
  const rows = replay.summary.assumed.map(
      ({name, text}) => [element('td.term', name), element('td', text)]);
  return tableSection('assumed', 'Assumed',
      'No game documents these, and the result depends on them.', plainTable(rows));
}

function showTables() {
  if (replay.policyFigures.length) {
    byId('tables').append(policySection());
  }
  if (replay.drawRows.length) {
    byId('tables').append(drawRowSection());
  }
  byId('tables').append(assetSection(), settingSection(), element('div.stack',
      replay.settles.length > 0 && settleSection(),
      replay.summary.assumed.length > 0 && assumptionSection()));
}
