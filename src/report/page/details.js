// What is known of the selected instance. Its links are made once, and only text follows the time,
// so that a click or the keyboard's focus is not lost during playback.
/* global byId, element, link, setText, countOf, formatQuantity, formatTime */
/* global LOOK, LOOKS, MARK, lookAfter, lookDuring, stepsOf, moments, replay, state */
/* global CommandBox, findingOf, showUsersOf */
/* exported showDetails */
'use strict';

const SLOTS_AT_FIRST = 8;

const metres = (value) => formatQuantity(value, 'metres');
const plain = (value) => formatQuantity(value, 'number');
const shapeText = (shape) => shape.join('×');

function formName({form, asset}) {
  const {low, full} = replay.words;
  if (asset.isChain) {
    return `${form === asset.low ? 'the smallest mips' : 'the next mip'} of ${asset.name}`;
  }
  return `the ${form === asset.low ? low : full} form of ${asset.name}`;
}

function lateSentence({reason, late}) {
  const arrival = stepsOf(late.form.history)
      .find((step) => step.moment > state.moment && step.look === LOOK.full);
  const when = arrival ? `It arrives at ${formatTime(moments[arrival.moment].end)}.` :
    'It does not arrive before the replay ends.';
  const cause = reason === 'refused' ? 'Refused: the budget has no room for' :
    'Loading: the device has not yet delivered';
  return `${cause} ${formName(late)}. ${when}`;
}

function levelSentence({reason, level, view}) {
  const {ruleD, distance, ka, kb, gate} = view;
  const {enter, leave} = level.thresholds;
  const subject = !level.asset ? `it turns ${replay.words.full}` : level.asset.isChain ?
    `a mip of ${level.asset.name} is wanted` : `${level.asset.name} turns ${replay.words.full}`;
  const zoomed = metres(ruleD) === metres(distance) ? '' : ' at this field of view';
  const away = `It is ${metres(ruleD)} away${zoomed}`;
  const below = (factor) =>
    enter > 0 ? `${subject} below ${metres(factor * enter)}` : 'no distance is near enough';
  return {
    near: `Near enough: ${away}, and ${below(kb)}.`,
    too_far: `Too far: ${away}, and ${below(ka)}.`,
    in_band: `Between the thresholds: ${away}, and from ${metres(kb * enter)} to ` +
      `${metres(ka * leave)} it stays as it was.`,
    ramping: 'Ramp: after a start or a map load, a factor on the distance (kB) rises from 0, and ' +
      `is now ${plain(kb)}. ${away}, and for now ${below(kb)}.`,
    gated: `Gate: switching is off during ${gate === MARK.menu ? 'the menu' : 'a map load'}.`,
    pressure: `Memory pressure: it has lowered a factor on the distances (kA) to ${plain(ka)}. ` +
      `${away}, and for now ${below(ka)}.`,
    unswitched: 'It has no border to switch at, so it never switches (assumed).',
  }[reason].replace(': It', ': it');
}

function causeSentence(finding) {
  const fixed = {
    inactive: `Out of range: it is ${metres(finding.view.distance)} away, and needs no texture.`,
    pinned: 'Its textures are pinned, and ignore the distance (assumed).',
    one_form: 'It has no sharper form to switch to.',
    policy: 'The policy chose so, by a rule that this page does not know.',
    unknown: 'A form is late. This page had no room for its loads; the command says why.',
  };
  return fixed[finding.reason] || (finding.late ? lateSentence(finding) : levelSentence(finding));
}

// Where the map shows another look than that of the moment's last frame, says why.
function mapRemark({history}, finding) {
  const shown = lookDuring(history, state.moment);
  if (shown !== lookAfter(history, state.moment)) {
    return ` It was ${LOOKS[shown].name} a few frames before.`;
  }
  return shown === finding.look ? '' : ` The map shows what the rule asks: ${LOOKS[shown].name}.`;
}

// Each part below gives its content, and a function that shows a finding in it.

function answerPart(instance) {
  const [time, look, cause, short] = ['span', 'b.look', 'span.cause.name', 'div.short']
      .map((kind) => element(kind));
  const show = (finding) => {
    setText(time, `At ${formatTime(moments[state.moment].end)}: `);
    setText(look, LOOKS[finding.look].name);
    setText(cause, causeSentence(finding) + mapRemark(instance, finding));
    setText(short, finding.short === null ? '' : `${plain(finding.short)} mips short.`);
    cause.dataset.reason = finding.reason;
  };
  return {content: element('div.answer', time, look, '. ', cause, short), show};
}

function describeAsset({pin, low, fulls}) {
  const {words} = replay;
  const bytes = (forms) => formatQuantity(forms.reduce((sum, f) => sum + f.bytes, 0), 'bytes');
  return [low && `${words.low} ${bytes([low])}`, fulls.length && `${words.full} ${bytes(fulls)}`,
    pin && `pinned ${words[pin]}`].filter(Boolean).join(', ');
}

function slotRow({asset}, {texture}) {
  const cells = [element('td'), ...[1, 2, 3].map(() => element('td.number'))];
  const largest = texture && shapeText(texture.shapes[texture.shapes.length - 1]);
  const about = [texture && texture.name !== asset.name && texture.name, largest];
  const row = element('tr', element('td',
      link(element('span.name', asset.name), () => showUsersOf(asset.index, asset.name)),
      element('div.hint.name', [...about, describeAsset(asset)].filter(Boolean).join(', '))),
  ...cells);
  const show = (use, sharpness) => {
    const lateWords = {refused: 'late: refused', waiting: 'late: loading', unknown: 'may be late'};
    const form = !use ? '' : use.step < 0 ? 'missing' : replay.words[use.step ? 'full' : 'low'];
    const sizes = !sharpness ? ['', '', ''] : [
      sharpness.shape ? shapeText(sharpness.shape) : 'none',
      formatQuantity(Math.round(sharpness.screen), 'count'),
      plain(Number(sharpness.short.toFixed(2)))];
    [use && use.late ? lateWords[use.late.reason] : form, ...sizes]
        .forEach((text, i) => setText(cells[i], text));
    row.classList.toggle('late', Boolean(use && use.late));
  };
  return {row, show};
}

// A late texture is in view even while the table is short.
function texturePart({model}) {
  const rows = model.uses.flatMap((use, u) =>
    use.slots.map((slot, s) => ({...slotRow(use, slot), u, s})));
  const sized = model.uses.some((use) => use.slots.some((slot) => slot.texture));
  const titles = ['Drawn', 'Screen', 'Mips short'];
  const table = element(sized ? 'table' : 'table.unsized',
      element('thead', element('tr', element('th', 'Texture'), element('th', 'State'),
          ...titles.map((title) => element('th.number', title)))),
      element('tbody', ...rows.map(({row}) => row)));
  const more = element('button.more');
  const setShort = (isShort) => {
    table.classList.toggle('short', isShort);
    more.textContent = isShort ? `Show all ${rows.length} textures` : 'Show fewer';
  };
  rows.slice(SLOTS_AT_FIRST).forEach(({row}) => row.classList.add('extra'));
  more.addEventListener('click', () => setShort(!table.classList.contains('short')));
  setShort(true);
  const content = !rows.length ? element('p.muted', 'It has no textures.') :
    element('div.textures', table, rows.length > SLOTS_AT_FIRST && more,
        sized && element('p.hint', 'Screen is the texels a side that the screen could show.'),
        model.slotsLeftOut > 0 &&
          element('p.hint', `The command lists ${countOf(model.slotsLeftOut, 'more slot')}.`));
  const show = ({uses}) =>
    rows.forEach(({u, s, show: showRow}) => showRow(uses[u], uses[u] && uses[u].slots[s]));
  return {content, show};
}

function historyPart(instance) {
  const steps = stepsOf(instance.history);
  const items = steps.map(({moment, look}) => {
    const time = moments[moment].end;
    const text = `${LOOKS[look].name} at ${formatTime(time)}`;
    return element('li', link(text, () => state.goTo(time)));
  });
  const show = () => {
    const current = steps.filter((step) => step.moment <= state.moment).length - 1;
    items.forEach((item, i) => item.setAttribute('aria-current', i === current));
  };
  return {content: items.length ? element('ul.links.history', ...items) : 'never active', show};
}

function describeDrawParam({id, border, play, scale, distance}) {
  return `${id}: it switches at its border of ${border} m, with ${play} m of hysteresis` +
    (scale === 1 ? '' : `, times ${scale}`) +
    (distance === null ? '' : `; it is drawn within ${distance} m`);
}

function describeInstance(instance, command) {
  const parts = [answerPart, texturePart, historyPart].map((part) => part(instance));
  const [answer, textures, history] = parts.map((part) => part.content);
  const place = [instance.x, instance.y, instance.z].map((value) => Number(value.toFixed(1)));
  const rows = [
    ['History', history],
    ['Model', element('span.name', instance.model.name), `, centred at ${place.join(', ')}`],
    instance.drawParam && replay.drawRows.length &&
      ['Draw row', describeDrawParam(instance.drawParam)],
  ];
  const items = rows.filter(Boolean)
      .flatMap(([term, ...content]) => [element('dt', term), element('dd', ...content)]);
  const heading = element('div.subject', element('h3.name', instance.name), answer);
  heading.tabIndex = -1;
  const show = () => {
    const finding = findingOf(instance, state.moment);
    parts.forEach((part) => part.show(finding));
    command.ask(instance.name, moments[state.moment].end);
  };
  return {content: [heading, textures, element('dl', ...items), command.element], show};
}

function showDetails() {
  const command = new CommandBox();
  let details = null;
  state.watch(['selected'], () => {
    details = state.selected && describeInstance(state.selected, command);
    byId('details').replaceChildren(...details ? details.content : []);
  });
  state.watch(['selected', 'moment'], () => details && details.show());
}
