// The tables under the charts: assets, settling, the policy's figures, settings and assumptions.
/* global byId, element, link, formatQuantity, formatTime, replay, state */
/* exported showTables */
'use strict';

const ROWS_AT_FIRST = 10;
const ROWS_GROWTH = 4;

function tableSection(id, title, hint, ...content) {
  const section = element('section',
      element('div.heading', element('h2', title), element('span.hint', hint)), ...content);
  section.id = id;
  return section;
}

function plainTable(rows) {
  return element('div.scroll',
      element('table', element('tbody', ...rows.map((cells) => element('tr', ...cells)))));
}

// Each row is an array with a value for each column. A column with a `unit` holds numbers, and one
// with `show` makes its own content.
class SortableTable {
  constructor(columns, rows, sortedBy) {
    Object.assign(this, {columns, rows, sortedBy, descends: true, shown: ROWS_AT_FIRST});
    this.headers = columns.map((column, i) => this.header(column, i));
    this.body = element('tbody');
    this.more = element('button', 'Show more');
    this.more.addEventListener('click', () => {
      this.shown *= ROWS_GROWTH;
      this.fill();
    });
    const table = element('table', element('thead', element('tr', ...this.headers)), this.body);
    this.elements = [element('div.scroll', table), this.more];
    this.fill();
  }

  header(column, index) {
    const button = element('button', column.title);
    button.title = column.help || '';
    button.addEventListener('click', () => {
      this.descends = index === this.sortedBy ? !this.descends : Boolean(column.unit);
      this.sortedBy = index;
      this.fill();
    });
    return element(column.unit ? 'th.number' : 'th', button);
  }

  // The sorted column's cells are also bars, on the scale of its largest value.
  cell(value, index, largest) {
    const {unit, show} = this.columns[index];
    const content = show ? show(value) : unit ? formatQuantity(value, unit) : value;
    const cell = element(unit ? 'td.number' : 'td.name', content);
    if (index === this.sortedBy && !show && unit && largest > 0) {
      cell.classList.add('sorted');
      cell.style.setProperty('--share', `${100 * value / largest}%`);
    }
    return cell;
  }

  fill() {
    const by = this.sortedBy;
    const ascending = this.columns[by].unit ? (a, b) => a[by] - b[by] :
      (a, b) => a[by].localeCompare(b[by]);
    const rows = [...this.rows].sort(this.descends ? (a, b) => ascending(b, a) : ascending);
    const largest = Math.max(...rows.map((row) => row[by]));
    this.headers.forEach((header) => header.removeAttribute('aria-sort'));
    this.headers[by].setAttribute('aria-sort', this.descends ? 'descending' : 'ascending');
    this.body.replaceChildren(...rows.slice(0, this.shown).map((row) =>
      element('tr', ...row.map((value, i) => this.cell(value, i, largest)))));
    this.more.hidden = this.shown >= rows.length;
  }
}

function assetSection() {
  const columns = [
    {title: 'Asset'},
    {title: 'Memory', unit: 'bytes', help: 'The most that it ever held'},
    {title: 'At the peak', unit: 'bytes', help: 'What it held at the peak of the whole replay'},
    {title: 'Read', unit: 'bytes', help: 'From the device, after the initial load'},
    {title: 'Loads', unit: 'count'},
    {title: 'Reloads', unit: 'count', help: 'Loads of a form that had been resident before'},
    {title: 'Blur', unit: 'number', help: 'Instance-seconds spent waiting for its full form'},
  ];
  return tableSection('assets', 'Assets that cost most',
      'Click a heading to sort. asset_totals.csv has every asset.',
      ...new SortableTable(columns, replay.assets, 1).elements);
}

function settleSection() {
  const goTo = (time) => {
    state.goTo(time);
    byId('player').scrollIntoView();
  };
  const columns = [
    {title: 'After'},
    {title: 'At', unit: 'seconds', show: (time) => link(formatTime(time), () => goTo(time))},
    {title: 'Settled in', unit: 'seconds',
      show: (seconds) => seconds < 0 ? 'unfinished' : formatQuantity(seconds, 'seconds')},
  ];
  const rows = replay.settles.map(
      ({after, time, seconds}) => [after, time, seconds === null ? -1 : seconds]);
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
  const budget = formatQuantity(replay.capacity.budget, 'bytes');
  const badge = (isAssumed) => isAssumed && element('span.badge', 'assumed');
  const rows = replay.options.map(({name, value, help, assumed}) => [
    element('td.term', element('code', `--${name}`)),
    element('td', element('b', name === 'budget' ? budget : value), badge(assumed),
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
  byId('tables').append(assetSection(), settingSection(), element('div.stack',
      replay.settles.length > 0 && settleSection(),
      replay.summary.assumed.length > 0 && assumptionSection()));
}
