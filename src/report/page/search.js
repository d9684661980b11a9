// Finding instances, by their own names or by those of their assets.
/* global byId, element, link, countOf, formatQuantity, nameMatcher, onKeys, reveal */
/* global CommandBox, isSample, moments, replay, scenery, state */
/* exported showSearch, showUsersOf, showInstance */
'use strict';

const MATCHES_A_PAGE = 20;

const byName = (a, b) => a.name < b.name ? -1 : 1;

function showInstance(instance) {
  state.set({selected: instance, centre: {x: instance.x, z: instance.z}});
}

function userTest(assets) {
  return (instance) => instance.model.uses.some((use) => assets.has(use.asset));
}

function sampleNote() {
  const leftOut = countOf(replay.instanceCount - scenery.instances.length, replay.words.instance);
  return isSample ? ` The map is a sample: its ${leftOut} left out were not searched.` : '';
}

// `asset` is undefined if nothing on the map uses it.
function usersOf(asset, name) {
  const found = scenery.instances.filter(userTest(new Set([asset]))).sort(byName);
  const verb = found.length === 1 ? 'uses' : 'use';
  return {found, text: `${countOf(found.length, replay.words.instance)} ${verb} ${name}.`};
}

// A whole name comes first.
function search(text) {
  const isWhole = ({name}) => name.toLowerCase() === text.toLowerCase();
  const matches = nameMatcher(text);
  const exact = scenery.instances.find(isWhole);
  const assets = [...scenery.assets.values()].filter(({name}) => matches(name));
  const asset = !exact && assets.find(isWhole);
  if (asset) {
    return usersOf(asset, asset.name);
  }
  const uses = userTest(new Set(assets));
  const others = scenery.instances.filter(
      (instance) => instance !== exact && (matches(instance.name) || uses(instance)));
  const found = [...exact ? [exact] : [], ...others.sort(byName)];
  const how = found.some((each) => each !== exact && !matches(each.name)) ? ' or asset' : '';
  const noun = replay.words.instance;
  return found.length ? {found, text: `${countOf(found.length, noun)} found by name${how}.`} :
    {found, text: `No ${noun} on the map, and no asset of one, has this name.`, missing: text};
}

// The list holds the page of matches that has the selected one.
class MatchList {
  constructor() {
    Object.assign(this, {found: [], index: -1, page: null, command: new CommandBox()});
    byId('matches').append(this.command.element);
    byId('previous').addEventListener('click', () => this.step(-1));
    byId('next').addEventListener('click', () => this.step(1));
    state.watch(['selected'], () => this.follow(state.selected));
  }

  // `result` is null to show nothing.
  show(result) {
    const {found, text, missing} = result || {found: []};
    Object.assign(this, {found, page: null});
    byId('matches').hidden = !result;
    byId('match-count').textContent = result ? text + sampleNote() : '';
    byId('match-tools').hidden = !found.length;
    this.command.element.hidden = !(missing && isSample);
    if (missing) {
      this.command.ask(/[*?]/.test(missing) ? missing : `*${missing}*`, moments[state.moment].end);
    }
    state.set({marked: found});
    this.follow(null);
  }

  step(by) {
    const {length} = this.found;
    if (length) {
      showInstance(this.found[(Math.max(this.index, by < 0 ? 0 : -1) + by + length) % length]);
    }
  }

  follow(current) {
    this.index = this.found.indexOf(current);
    const page = this.index < 0 ? this.page || 0 : Math.floor(this.index / MATCHES_A_PAGE);
    const first = page * MATCHES_A_PAGE;
    const list = byId('match-list');
    if (page !== this.page) {
      this.page = page;
      list.replaceChildren(...this.found.slice(first, first + MATCHES_A_PAGE).map((instance) =>
        element('li', link(element('span.name', instance.name), () => showInstance(instance)))));
    }
    [...list.children].forEach(
        (item, i) => item.setAttribute('aria-current', first + i === this.index));
    const [place, all] = [this.index + 1, this.found.length].map((n) => formatQuantity(n, 'count'));
    byId('match-place').textContent = this.index < 0 ? '' : `${place} of ${all}`;
  }
}

const matchList = new MatchList();

// `index` is the asset's in the scene.
function showUsersOf(index, name) {
  byId('find').value = name;
  matchList.show(usersOf(scenery.assets.get(index), name));
  state.set({centre: null});
  reveal(byId('map-frame'), byId('matches'));
}

function showSearch() {
  const input = byId('find');
  input.hidden = !replay.instanceCount;
  input.placeholder = `Find ${replay.words.instance}s or assets`;
  input.addEventListener('input',
      () => matchList.show(input.value.trim() ? search(input.value.trim()) : null));
  onKeys(input, {Enter: (event) => matchList.step(event.shiftKey ? -1 : 1)});
}
