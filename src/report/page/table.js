// Tables, for any page.
/* global element, formatQuantity, nameMatcher */
/* exported SortableTable, plainTable, tableSection */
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
// with `show` makes its own content from the value and its row.
class SortableTable {
  constructor(columns, rows, sortedBy) {
    Object.assign(this, {columns, rows, sortedBy, descends: true, shown: ROWS_AT_FIRST});
    this.keeps = () => true;
    this.count = element('output.hint');
    this.headers = columns.map((column, i) => this.header(column, i));
    this.body = element('tbody');
    this.more = element('button', 'Show more');
    this.more.addEventListener('click', () => {
      this.shown *= ROWS_GROWTH;
      this.fill();
      if (this.more.hidden) {
        this.elements[0].focus({preventScroll: true});
      }
    });
    const table = element('table', element('thead', element('tr', ...this.headers)), this.body);
    this.elements = [element('div.scroll', table), this.more];
    this.elements[0].tabIndex = -1;
    this.fill();
  }

  // A box that keeps the rows in which some text matches what is typed, and their count.
  filter(label) {
    const input = Object.assign(element('input'), {type: 'search', placeholder: label});
    input.setAttribute('aria-label', label);
    input.addEventListener('input', () => {
      const matches = nameMatcher(input.value);
      this.keeps = (row) => row.some((value) => typeof value === 'string' && matches(value));
      this.fill();
    });
    return element('div.filter', input, this.count);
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
  cell(row, index, largest) {
    const value = row[index];
    const {unit, show} = this.columns[index];
    const content = show ? show(value, row) : unit ? formatQuantity(value, unit) : value;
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
    const rows = this.rows.filter(this.keeps)
        .sort(this.descends ? (a, b) => ascending(b, a) : ascending);
    const largest = rows.reduce((most, row) => Math.max(most, row[by]), 0);
    this.headers.forEach((header) => header.removeAttribute('aria-sort'));
    this.headers[by].setAttribute('aria-sort', this.descends ? 'descending' : 'ascending');
    this.body.replaceChildren(...rows.slice(0, this.shown).map((row) =>
      element('tr', ...this.columns.map((_, i) => this.cell(row, i, largest)))));
    this.more.hidden = this.shown >= rows.length;
    const [kept, all] = [rows, this.rows].map(({length}) => formatQuantity(length, 'count'));
    this.count.textContent = kept === all ? '' : `${kept} of ${all}`;
  }
}
