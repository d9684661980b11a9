// Why an instance looks as it does in a moment's last frame. The looks and the loads are the
// replay's own records; the reasons are named, and chosen, as finding.c does for `texsim explain`.
/* global LOOK, lookAfter, moments, replay, scenery */
/* exported findingOf, mipsShortOf */
'use strict';

const halfHeight = (fov) => Math.tan(fov / 2 * Math.PI / 180);
const REFERENCE_HALF_HEIGHT = halfHeight(43);

// `d` is the distance times the field-of-view factor, and `ruleD` what the rule goes by.
function viewOf(instance, moment) {
  const {x, y, z, factors} = moments[moment];
  const gap = (a, b, size) => Math.max(0, Math.abs(a - b) - size / 2);
  const distance = Math.hypot(gap(x, instance.x, instance.sizeX),
      gap(y, instance.y, instance.sizeY), gap(z, instance.z, instance.sizeZ));
  const zoom = halfHeight(factors.fov) / REFERENCE_HALF_HEIGHT;
  const undo = scenery.rule.ignoresFov ? zoom : 1;
  const usual = (k) => Math.abs(k / undo - 1) < 1e-9 ? 1 : k / undo;
  return {
    distance,
    d: distance * zoom,
    ruleD: distance * zoom / undo,
    ka: usual(factors.ka),
    kb: usual(factors.kb),
    gate: factors.kb === 0 ? factors.gate : 0,
  };
}

function spanOf(instance, slot) {
  return slot.span > 0 ? slot.span * instance.spanScale :
    Math.max(instance.sizeX, instance.sizeY, instance.sizeZ);
}

// 'resident', 'waiting' for the device, 'absent', or null where the page lacks the form's history.
function stageOf(form, moment) {
  const names = {[LOOK.inactive]: 'absent', [LOOK.waiting]: 'waiting', [LOOK.full]: 'resident'};
  return form.history && names[lookAfter(form.history, moment)];
}

// Between its thresholds a level stays as it was, so this goes back to when it was outside them.
function isAtFullLevel(instance, thresholds, now) {
  for (let moment = now; moment >= 0; moment--) {
    const look = lookAfter(instance.history, moment);
    const {ruleD, ka, kb} = viewOf(instance, moment);
    if (look === LOOK.inactive || look === LOOK.low || ruleD >= ka * thresholds.leave) {
      return false;
    }
    if (ruleD < kb * thresholds.enter) {
      return true;
    }
  }
  return false;
}

// The level that one full form of a use follows. Its thresholds are null if they are not known.
function levelOf(instance, use, form, moment) {
  const look = lookAfter(instance.history, moment);
  let thresholds = instance.drawParam ? instance.drawParam.thresholds : scenery.rule.withoutRow;
  let isFull = look === LOOK.full || look === LOOK.waiting;
  if (scenery.rule.isPerAsset && form && form.thresholds) {
    const span = Math.max(...use.slots.map((slot) => spanOf(instance, slot)));
    const {switches, enter, leave} = form.thresholds;
    thresholds = {switches, enter: enter * span, leave: leave * span};
    isFull = switches && isAtFullLevel(instance, thresholds, moment);
  }
  return {thresholds, isFull};
}

// The first of a use's forms that the instance needs and lacks, and what keeps it out. A mip shares
// the fate of the one below it.
function lateFormOf({asset}, levels, look, moment) {
  const wanted = asset.fulls.filter((_, i) => asset.pin ? asset.pin === 'full' : levels[i].isFull);
  const mayLack = look === LOOK.waiting || look === LOOK.missing || asset.pin === 'full';
  const needed = [...look === LOOK.missing && asset.low ? [asset.low] : [], ...wanted];
  const form = mayLack && needed.find((each) => stageOf(each, moment) !== 'resident');
  const reasons = {absent: 'refused', waiting: 'waiting', null: 'unknown'};
  return form ? {form, reason: reasons[stageOf(form, moment)], asset} : null;
}

// How many of the asset's full forms the use draws; -1 if it has no texture.
function stepOf({asset}, levels, late, look, moment) {
  const {isPerAsset} = scenery.rule;
  if (isPerAsset ? late && late.form === asset.low : look === LOOK.missing) {
    return -1;
  }
  if (asset.isChain) {
    const isThere = (form, i) =>
      form.history ? stageOf(form, moment) === 'resident' : levels[i].isFull && !late;
    return [...asset.fulls.map(isThere), false].indexOf(false);
  }
  if (!asset.fulls.length || asset.pin === 'low' || late) {
    return 0;
  }
  return Number(asset.pin === 'full' || (isPerAsset ? levels[0].isFull : look === LOOK.full));
}

// A size is the square root of width times height, in texels.
function sharpnessOf(instance, slot, step, d) {
  const sizeOf = ([width, height]) => Math.sqrt(width * height);
  const {shapes} = slot.texture;
  const pixels = replay.summary.settings.screen_height / (2 * REFERENCE_HALF_HEIGHT);
  const screen = pixels / Math.max(d, 1) * spanOf(instance, slot);
  const drawn = step < 0 ? 1 : sizeOf(shapes[step]);
  const short = Math.log2(Math.min(screen, sizeOf(shapes[shapes.length - 1])) / drawn);
  return {shape: shapes[step], screen, short: Math.max(0, short)};
}

function usesOf(instance, moment, look, view) {
  return instance.model.uses.map((use) => {
    const levels = use.asset.fulls.map((form) => levelOf(instance, use, form, moment));
    const late = lateFormOf(use, levels, look, moment);
    const step = stepOf(use, levels, late, look, moment);
    const slots = use.slots.map(
        (slot) => slot.texture && sharpnessOf(instance, slot, step, view.d));
    return {asset: use.asset, levels, late, step, slots};
  });
}

function meanShort(uses) {
  const sized = uses.flatMap((use) => use.slots).filter(Boolean);
  return sized.length ? sized.reduce((sum, slot) => sum + slot.short, 0) / sized.length : null;
}

// The mean over its sized slots; null if it has none, or is inactive.
function mipsShortOf(instance, moment) {
  const look = lookAfter(instance.history, moment);
  return look === LOOK.inactive ? null :
    meanShort(usesOf(instance, moment, look, viewOf(instance, moment)));
}

// For a low level, the first obstacle between it and a full one.
function reasonForLevel({thresholds, isFull}, {ruleD: d, ka, kb, gate}) {
  if (!thresholds) {
    return 'policy';
  }
  const {switches, enter, leave} = thresholds;
  const tests = isFull ? [['near', d < kb * enter], ['in_band', true]] : [
    ['gated', gate],
    ['ramping', d < ka * enter && kb < ka],
    ['pressure', d < enter && ka < 1],
    ['in_band', d < ka * leave],
    ['pressure', d < leave],
    ['too_far', true],
  ];
  return switches ? tests.find(([, holds]) => holds)[0] : 'unswitched';
}

// Of several levels, one that looks as the instance does; of mips, the one nearest to its switch.
function decidingLevel(uses, look) {
  const all = uses.flatMap(({asset, levels}) => levels.map((level) => ({...level, asset})));
  const alike = all.filter((level) => level.isFull === (look === LOOK.full));
  const lead = (a, b) => (a.thresholds.enter - b.thresholds.enter) * (a.isFull ? -1 : 1);
  return (alike.length ? alike : all).reduce((best, level) =>
    level.asset.isChain && level.thresholds && lead(level, best) > 0 ? level : best);
}

function causeOf(instance, moment, look, view, uses) {
  if (look === LOOK.inactive) {
    return {reason: 'inactive'};
  }
  const following = uses.filter(({asset}) => asset.fulls.length && !asset.pin);
  if (look !== LOOK.missing && !following.length && (uses.length || scenery.rule.isPerAsset)) {
    const pinned = uses.find(({asset}) => asset.fulls.length);
    const isFull = pinned && pinned.step > 0;
    return {look: isFull ? LOOK.full : LOOK.low, reason: pinned ? 'pinned' : 'one_form'};
  }
  if (look === LOOK.waiting || look === LOOK.missing) {
    const lacking = uses.map((use) => use.late)
        .filter((late) => late && (look === LOOK.waiting || late.form === late.asset.low));
    const worst = ['refused', 'unknown', 'waiting']
        .map((reason) => lacking.find((late) => late.reason === reason)).find(Boolean);
    return worst ? {reason: worst.reason, late: worst} : {reason: 'unknown'};
  }
  const level = scenery.rule.isPerAsset ? decidingLevel(following, look) :
    levelOf(instance, null, null, moment);
  return {reason: reasonForLevel(level, view), level};
}

// Has `late` where a form is the reason, and `level` where a distance is.
function findingOf(instance, moment) {
  const look = lookAfter(instance.history, moment);
  const view = viewOf(instance, moment);
  const uses = look === LOOK.inactive ? [] : usesOf(instance, moment, look, view);
  return {look, view, uses, short: meanShort(uses), ...causeOf(instance, moment, look, view, uses)};
}
