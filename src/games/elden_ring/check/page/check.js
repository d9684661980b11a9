// The verdict of a check, its worst places, its findings and its tables.
/* global byId, element, formatQuantity, countOf, link, reveal */
/* global HeatMap, placeName, SortableTable, tableSection */
'use strict';

const FINDINGS_AT_FIRST = 3;
const FINDINGS_GROWTH = 8;
const FINDING_TITLES = {
  damaged: 'Damaged files',
  not_read_by_game: 'Files that the game does not read',
  missing_texture: 'Missing textures',
  missing_twin: 'Packages without a twin',
  bad_size: 'Sizes that are not multiples of 4',
  stale_twin: 'Packages with an old twin',
  twin_larger: 'Twins larger than their package',
  no_mips: 'Textures without mips',
  uncompressed: 'Uncompressed textures',
  never_full: 'Objects that stay blurry',
  overridden: 'Files that another mod replaces',
  unused: 'Files that no checked map uses',
};

const check = JSON.parse(byId('check-data').textContent);
const {words, settings} = check;
const hasMods = settings.mods.length > 0;
const heatMap = check.worst.length === 0 ? null :
  new HeatMap(check.maps, JSON.parse(byId('heat-data').textContent), settings.budget, hasMods);

const asBytes = (value) => formatQuantity(value, 'bytes');
const modName = (path) => check.modNames[settings.mods.indexOf(path)];
const isOver = (bytes) => settings.budget !== null && bytes > settings.budget;

// Text between backticks is a command.
function withCode(text) {
  return text.split('`').map((part, i) => i % 2 ? element('code', part) : part);
}

function figure(name, unit) {
  const span = element('span', formatQuantity(check[name], unit));
  span.dataset.figure = name;
  return span;
}

function memoryCard(title, name) {
  const bar = element('div');
  bar.style.width = `${Math.min(100, 100 * check[name] / settings.budget)}%`;
  const share = `${Math.round(100 * check[name] / settings.budget)} % of the budget`;
  return element(isOver(check[name]) ? 'div.card.over' : 'div.card', element('h2', title),
      element('p.lead', check.memory_is_at_least && element('small', 'at least '),
          figure(name, 'bytes')),
      ...settings.budget === null ? [] : [element('div.meter', bar), element('p', share)]);
}

function budgetCard() {
  return element(check.places_over_budget ? 'div.card.over' : 'div.card',
      element('h2', `Places over the budget of ${asBytes(settings.budget)}`),
      element('p.lead', check.memory_is_at_least && element('small', 'at least '),
          figure('places_over_budget'), element('small', ' of ', figure('places'))),
      words.budget !== '' && element('p', words.budget));
}

function findingsCard() {
  const jump = element('a', 'See the findings and their fixes');
  jump.href = '#findings';
  return element(check.errors ? 'div.card.over' : 'div.card', element('h2', 'The mods\' files'),
      element('p.lead', figure('errors'),
          element('small', check.errors === 1 ? ' error' : ' errors')),
      element('p', figure('warnings'), check.warnings === 1 ? ' warning' : ' warnings'),
      check.findings.length > 0 && element('p', jump));
}

function showVerdict() {
  const mods = hasMods ? check.modNames.join(', ') : 'no mods';
  const errors = `. The mods have ${countOf(check.errors, 'error')}.`;
  document.title = `${words.title}: ${mods} (texsim check)`;
  byId('run').textContent = `${words.game}, with ${countOf(settings.mods.length, 'mod')}` +
    (hasMods ? `: ${mods}` : '');
  byId('verdict').textContent = words.title + (check.errors ? errors : '');
  byId('verdict').classList.toggle('alarm', check.fits === false || check.errors > 0);
  byId('reason').textContent = words.outcome;
  if (words.leftOut) {
    byId('left-out').append(element('b', 'Not counted: '), words.leftOut);
  }
  const measured = check.places > 0;
  byId('cards').append(...[
    measured && memoryCard(hasMods ? 'Worst place, with mods' : 'Worst place', 'peak_bytes'),
    measured && hasMods && memoryCard('Worst place, without mods', 'vanilla_peak_bytes'),
    measured && settings.budget !== null && budgetCard(),
    hasMods && findingsCard(),
  ].filter(Boolean));
  byId('cautions').append(...check.notes.map((note) =>
    element('li.name', element('b.alarm', 'Note: '), note)));
  if (words.next) {
    byId('next').append(element('b', 'Next: '), ...withCode(words.next));
  }
  byId('made-by').textContent = `Made by texsim ${check.version}. ` +
    'The same results are in check.json, findings.csv and maps.csv, beside this file.';
}

function mapLink(text, map) {
  return link(text, () => {
    heatMap.show(map);
    reveal(byId('heat'), byId('heat-canvas'));
  });
}

function spotRow(spot) {
  const added = [...spot.added].sort((a, b) => Math.abs(b.bytes) - Math.abs(a.bytes)).map(
      ({mod, bytes}) => element('span.added',
          element('b.term', `${bytes < 0 ? '−' : '+'}${asBytes(Math.abs(bytes))}`),
          ` ${mod === null ? words.otherChanges : modName(mod)}`));
  return element('tr',
      element('td.name', mapLink(placeName(spot), spot.map), element('div.hint', spot.map)),
      element(isOver(spot.bytes) ? 'td.number.alarm' : 'td.number', asBytes(spot.bytes)),
      hasMods && element('td.number', asBytes(spot.vanilla_bytes)),
      hasMods && element('td.name', ...added.length ? added : ['nothing']));
}

function spotSection(id, title, spots) {
  const head = element('tr', element('th', 'Place'),
      element('th.number', hasMods ? 'With mods' : 'Memory'),
      hasMods && element('th.number', 'Without'), hasMods && element('th', 'Added by'));
  return tableSection(id, title, check.memory_is_at_least ? 'Each needs at least this.' : '',
      element('div.scroll',
          element('table', element('thead', head), element('tbody', ...spots.map(spotRow)))));
}

function findingGroup({kind, isError, count, rows}) {
  const list = element('ul');
  const more = element('button', 'Show more');
  let shown = FINDINGS_AT_FIRST;
  const fill = () => {
    list.replaceChildren(...rows.slice(0, shown).map(([mod, file, detail, fix]) =>
      element('li', element('code', `${mod}/${file}`), detail,
          element('p', element('b', 'Fix: '), ...withCode(fix)))));
    more.hidden = shown >= rows.length;
    shown *= FINDINGS_GROWTH;
  };
  more.addEventListener('click', () => {
    fill();
    if (more.hidden) {
      list.focus({preventScroll: true});
    }
  });
  list.tabIndex = -1;
  fill();
  const badge = isError ? element('span.badge.error', 'error') : element('span.badge', 'warning');
  const group = element('details',
      element('summary', badge,
          `${FINDING_TITLES[kind]} (${formatQuantity(count)})`, element('code', kind)),
      list, more, count > rows.length &&
        element('p.hint', `${formatQuantity(rows.length)} are here. findings.csv has all.`));
  group.open = true;
  return group;
}

function textureSection() {
  const shapeOf = (shape) => shape ? `${shape.width}×${shape.height} ${shape.format}` : '';
  const columns = [{title: 'Texture'}, {title: 'Memory', unit: 'bytes', help: 'With its twin'},
    {title: 'Size'}, ...hasMods ? [{title: 'From'}, {title: 'The game\'s size'}] : []];
  const rows = check.textures.map((row) => [row.texture, row.bytes, shapeOf(row.shape),
    row.mod === null ? 'the game' : modName(row.mod), shapeOf(row.vanilla_shape)]);
  return tableSection('textures', 'Largest textures at the worst place',
      'Half the width and height takes a quarter of the memory.',
      ...new SortableTable(columns, rows, 1).elements);
}

function mapSection() {
  const hasPlaces = new Set(check.maps.filter((map) => map.places).map((map) => map.map));
  const columns = [
    {title: 'Map', show: (map) => hasPlaces.has(map) ? mapLink(map, map) : map, of: 'map'},
    {title: hasMods ? 'With mods' : 'Memory', unit: 'bytes', of: 'peak_bytes'},
    hasMods && {title: 'Without', unit: 'bytes', of: 'vanilla_peak_bytes'},
    settings.budget !== null && {title: 'Places over', unit: 'count', of: 'places_over_budget'},
    {title: 'Places', unit: 'count', of: 'places'},
    check.maps.some((map) => map.near) && {title: 'Worst place is near', of: 'near'},
  ].filter(Boolean);
  const rows = check.maps.map((map) => columns.map((column) => map[column.of] ?? ''));
  const table = new SortableTable(columns, rows, 1);
  return tableSection('maps', 'Every map', 'The memory is that of its worst place.',
      table.filter('Filter by name'), ...table.elements);
}

function aboutSection() {
  const entries = [['Checked', words.scope], ['Covers', words.covers],
    ...check.assumed.map((rule) => ['Assumed', rule.text]),
    ['Words', 'A package is a file of textures (.tpf.dcx). Its twin, whose name ends in _l, ' +
      'holds small copies that the game draws from far away. ' +
      'Mips are the smaller levels inside a texture.'],
    ['Game', settings.install],
    ...settings.mods.map((mod, i) => [i ? `Mod ${i + 1}, which wins over ${i}` : 'Mod 1', mod])];
  return tableSection('about', 'What these figures mean', '',
      element('dl', ...entries.flatMap(([term, text]) =>
        [element('dt', term), element('dd', text)])));
}

showVerdict();
byId('places').hidden = heatMap === null;
if (heatMap) {
  byId('lists').append(spotSection('worst', 'Worst places', check.worst),
      ...check.riseIsElsewhere ?
        [spotSection('most-added', 'Where the mods add most', [check.most_added])] : [],
      ...check.textures.length ? [textureSection()] : []);
  heatMap.show(check.worst[0].map);
}
byId('sections').append(...[
  check.findings.length > 0 &&
    tableSection('findings', 'Findings', words.errors, ...check.findings.map(findingGroup)),
  mapSection(),
  aboutSection(),
].filter(Boolean));
