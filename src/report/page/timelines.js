// The charts over time, which share one cursor and one zoom.
/* global byId, clamp, element, legendKey, onKeys, setReadout */
/* global prepareCanvas, themeColour, whenLookChanges */
/* global formatQuantity, formatTime, roundStep, MARK, momentAt, moments, replay, state */
/* exported showTimelines */
'use strict';

const PLOT_MARGIN = {left: 66, right: 10, top: 7, bottom: 18};
const PIXELS_PER_TIME_TICK = 64;
const VALUE_TICKS = 4;
const SHORTEST_DRAG = 6;
const KEY_SHARE = 0.02; // of the time in view, for an arrow key

const MARK_STYLES = [
  {bit: MARK.mapLoad, label: 'map load', colour: 'grey', shape: 'area'},
  {bit: MARK.menu, label: 'menu', colour: 'sky', shape: 'area'},
  {bit: MARK.cut, label: 'cut', colour: 'green', shape: 'line'},
  {bit: MARK.pressure, label: 'pressure step', colour: 'purple', shape: 'dashes'},
];

// A moment's value is a number, [low, high], or null.
const lowOf = (value) => Array.isArray(value) ? value[0] : value;
const highOf = (value) => Array.isArray(value) ? value[1] : value;

// Bytes step by a power of two, which is round in whichever unit a tick is written.
function valueStep(least, unit) {
  if (unit === 'bytes' || unit === 'rate') {
    return Math.max(1, 2 ** Math.ceil(Math.log2(least)));
  }
  return Math.max(unit === 'count' ? 1 : 0, roundStep(least));
}

function valueText(value, panel) {
  return formatQuantity(value === panel.noneAt ? null : value, panel.unit);
}

// Zero, the lines in view, and whichever context and limits would not flatten them.
function valueRange(panel, from, to) {
  const extents = panel.lines.map(({values, isContext}) => {
    const shown = values.slice(momentAt(from), momentAt(to) + 1).flat();
    return {isContext, low: Math.min(0, ...shown), high: Math.max(0, ...shown)};
  });
  const own = extents.filter((extent) => !extent.isContext);
  const reach = replay.limitReach * Math.max(...own.map((extent) => extent.high));
  const highs = [...extents.map((extent) => extent.high), ...panel.limits.map((l) => l.value)];
  return [Math.min(...own.map((extent) => extent.low)),
    Math.max(0, ...highs.filter((high) => high <= reach))];
}

// Where times and values fall on a plot of the given size.
function plotScale(panel, width, height) {
  const [from, to] = state.span || [state.start, state.start + (state.end - state.start || 1)];
  const left = PLOT_MARGIN.left;
  const right = width - PLOT_MARGIN.right;
  const top = PLOT_MARGIN.top;
  const bottom = height - PLOT_MARGIN.bottom;

  const [least, most] = valueRange(panel, from, to);
  const range = most - least || 1;
  const step = panel.noneAt === most ? most : valueStep(range / VALUE_TICKS, panel.unit);
  const low = Math.floor(least / step) * step;
  const high = Math.ceil((least + range) / step) * step;
  return {
    from, to, left, right, top, bottom, low, high, step,
    x: (time) => left + (time - from) / (to - from) * (right - left),
    y: (value) => bottom - (value - low) / (high - low) * (bottom - top),
    timeAt: (x) => from + clamp((x - left) / (right - left), 0, 1) * (to - from),
  };
}

function strokeLine(pen, colour, isDashed, x0, y0, x1, y1) {
  pen.strokeStyle = colour;
  pen.setLineDash(isDashed ? [5, 4] : []);
  pen.beginPath();
  pen.moveTo(x0, y0);
  pen.lineTo(x1, y1);
  pen.stroke();
  pen.setLineDash([]);
}

function paintAxes(pen, scale, panel) {
  const grid = themeColour('grid');
  pen.fillStyle = themeColour('muted');
  pen.textAlign = 'right';
  pen.textBaseline = 'middle';
  for (let tick = 0; tick <= Math.round((scale.high - scale.low) / scale.step); tick++) {
    const value = scale.low + tick * scale.step;
    const y = Math.round(scale.y(value)) + 0.5;
    strokeLine(pen, grid, false, scale.left, y, scale.right, y);
    pen.fillText(value ? valueText(value, panel) : '0', scale.left - 6, y);
  }
  const secondsPerPixel = (scale.to - scale.from) / (scale.right - scale.left);
  const step = roundStep(secondsPerPixel * PIXELS_PER_TIME_TICK);
  const first = Math.ceil(scale.from / step);
  for (let tick = 0; tick <= Math.floor(scale.to / step) - first; tick++) {
    const time = (first + tick) * step;
    const x = Math.round(scale.x(time)) + 0.5;
    strokeLine(pen, grid, false, x, scale.top, x, scale.bottom + 3);
    pen.textAlign = x > scale.right - PIXELS_PER_TIME_TICK / 3 ? 'right' : 'center';
    pen.fillText(`${Number(time.toFixed(6))} s`, x, scale.bottom + 11);
  }
}

function paintMarks(pen, scale, style) {
  const colour = themeColour(style.colour);
  pen.fillStyle = colour;
  pen.globalAlpha = style.shape === 'area' ? 0.25 : 1;
  for (let i = 0; i < moments.length; i++) {
    if (!(moments[i].marks & style.bit)) {
      continue;
    }
    const x = scale.x(moments[i].start);
    if (style.shape === 'area') {
      while (i + 1 < moments.length && moments[i].marks & style.bit) {
        i++;
      }
      const width = Math.max(1, scale.x(moments[i].start) - x);
      pen.fillRect(x, scale.top, width, scale.bottom - scale.top);
    } else {
      strokeLine(pen, colour, style.shape === 'dashes', x, scale.top, x, scale.bottom);
    }
  }
  pen.globalAlpha = 1;
}

// Shades what --from and --to leave out of the figures.
function paintUnmeasured(pen, scale) {
  const {start_time: from, end_time: to} = replay.summary;
  pen.fillStyle = themeColour('ground');
  pen.globalAlpha = 0.7;
  for (const [a, b] of [[state.start, from], [to, state.end]]) {
    pen.fillRect(scale.x(a), 0, Math.max(0, scale.x(b) - scale.x(a)), scale.bottom + 1);
  }
  pen.globalAlpha = 1;
}

// As steps that reach each moment's lowest and highest value, so that no zoom hides a peak.
function paintLine(pen, scale, line) {
  const last = Math.min(momentAt(scale.to) + 1, moments.length - 1);
  let held = null;
  pen.strokeStyle = line.colour;
  pen.beginPath();
  for (let i = momentAt(scale.from); i <= last; i++) {
    const value = line.values[i];
    if (value === held && i < last) {
      continue;
    }
    const x = scale.x(moments[i].start);
    if (held !== null) {
      pen.lineTo(x, scale.y(held));
    } else if (value !== null) {
      pen.moveTo(x, scale.y(lowOf(value)));
    }
    if (value !== null) {
      pen.lineTo(x, scale.y(lowOf(value)));
      pen.lineTo(x, scale.y(highOf(value)));
    }
    held = highOf(value);
  }
  if (held !== null) {
    pen.lineTo(scale.x(moments[last].end), scale.y(held));
  }
  pen.stroke();
}

// Returns the scale that it used.
function paintPanel(canvas, panel) {
  const {pen, width, height} = prepareCanvas(canvas);
  const scale = plotScale(panel, width, height);
  if (scale.right <= scale.left) {
    return scale;
  }
  paintAxes(pen, scale, panel);
  pen.beginPath();
  pen.rect(scale.left, scale.top - 2, scale.right - scale.left, scale.bottom - scale.top + 4);
  pen.clip();
  pen.lineWidth = 1.5;
  pen.lineJoin = 'round';
  MARK_STYLES.forEach((style) => paintMarks(pen, scale, style));
  panel.lines.forEach((line) => paintLine(pen, scale, line));
  for (const limit of panel.limits) {
    const y = scale.y(limit.value);
    strokeLine(pen, limit.colour, true, scale.left, y, scale.right, y);
  }
  paintUnmeasured(pen, scale);
  return scale;
}

// A click goes to a time; a drag zooms every chart to the stretch that it covers.
function listenToPlot(plot, brush, scaleNow) {
  let start = null;
  const xOf = (event) => event.clientX - plot.getBoundingClientRect().left;
  const stop = () => {
    start = null;
    brush.hidden = true;
  };
  plot.addEventListener('pointerdown', (event) => {
    start = xOf(event);
    plot.setPointerCapture(event.pointerId);
  });
  plot.addEventListener('pointermove', (event) => {
    if (start !== null) {
      brush.hidden = false;
      brush.style.left = `${Math.min(start, xOf(event))}px`;
      brush.style.width = `${Math.abs(xOf(event) - start)}px`;
    }
  });
  plot.addEventListener('pointerup', (event) => {
    if (start === null) {
      return;
    }
    const span = [start, xOf(event)].sort((a, b) => a - b).map(scaleNow().timeAt);
    const wasDragged = Math.abs(xOf(event) - start) >= SHORTEST_DRAG;
    stop();
    if (!wasDragged) {
      state.goTo(span[0]);
    } else if (momentAt(span[0]) < momentAt(span[1])) {
      state.zoomTo(span[0], span[1] - span[0]);
    }
  });
  plot.addEventListener('pointercancel', stop);
}

function listenToKeys(plot) {
  const length = () => state.shownSpan()[1] - state.shownSpan()[0];
  const move = (sign) => (event) => {
    const next = moments[state.moment + sign];
    if (event.shiftKey) {
      state.zoomTo(state.shownSpan()[0] + sign * length() / 4, length());
    } else if (next) {
      state.goTo(sign * Math.max(sign * next.start, sign * state.time + KEY_SHARE * length()));
    }
  };
  const zoom = (factor) => () => {
    const shorter = length() / factor;
    if (factor < 1 || shorter > 2 * (state.end - state.start) / moments.length) {
      state.zoomTo(state.time - shorter / 2, shorter);
    }
  };
  const whole = () => state.set({span: null});
  onKeys(plot, {
    'ArrowLeft': move(-1),
    'ArrowRight': move(1),
    '+': zoom(2),
    '=': zoom(2),
    '-': zoom(0.5),
    '0': whole,
    'Escape': whole,
  });
}

// The values under the pointer, on the side of it that has room.
function listenToHover(plot, tip, panel, scaleNow) {
  plot.addEventListener('pointermove', (event) => {
    const x = event.clientX - plot.getBoundingClientRect().left;
    const moment = momentAt(scaleNow().timeAt(x));
    const values = panel.lines.map((line) => legendKey('line', line.colour,
        `${line.label} ${valueText(highOf(line.values[moment]), panel)}`));
    tip.replaceChildren(element('li', formatTime(moments[moment].end)), ...values);
    tip.hidden = event.pointerType === 'touch';
    tip.style.left = `${x > plot.clientWidth / 2 ? x - tip.offsetWidth - 10 : x + 10}px`;
  });
  plot.addEventListener('pointerleave', () => {
    tip.hidden = true;
  });
}

function panelLegend(panel) {
  const readouts = panel.lines.map(() => element('b'));
  state.watch(['moment'], () => panel.lines.forEach((line, i) => {
    setReadout(readouts[i], valueText(highOf(line.values[state.moment]), panel));
  }));
  const lines = panel.lines.map(
      (line, i) => legendKey('line', line.colour, line.label, readouts[i]));
  const limits = panel.limits.map((limit) => legendKey('dashes', limit.colour,
      `${limit.label} ${formatQuantity(limit.value, panel.unit)}`));
  return element('ul.keys', ...lines, ...limits);
}

function panelFigure(panel) {
  const canvas = element('canvas');
  const cursor = element('div.cursor');
  const brush = element('div.brush');
  const tip = Object.assign(element('ul.keys.tip'), {hidden: true});
  const plot = element('div.plot', canvas, cursor, brush, tip);
  let scale = null;
  const placeCursor = () => {
    cursor.style.left = `${scale.x(state.time)}px`;
  };
  const redraw = () => {
    scale = paintPanel(canvas, panel);
    canvas.setAttribute('aria-label', `${panel.title}, from ${formatTime(scale.from)} to ` +
      `${formatTime(scale.to)}, up to ${valueText(scale.high, panel)}`);
    placeCursor();
  };
  canvas.setAttribute('role', 'img');
  plot.tabIndex = 0;
  plot.setAttribute('role', 'application');
  plot.setAttribute('aria-label', panel.title);
  plot.setAttribute('aria-describedby', 'chart-keys');
  state.watch(['span'], redraw);
  state.watch(['time'], placeCursor);
  whenLookChanges(canvas, redraw);
  listenToPlot(plot, brush, () => scale);
  listenToHover(plot, tip, panel, () => scale);
  listenToKeys(plot);
  return element('figure.panel', element('h3', panel.title),
      panel.help !== null && element('p.hint', panel.help), panelLegend(panel), plot);
}

function showTimelines() {
  const marks = moments.reduce((all, moment) => all | moment.marks, 0);
  byId('mark-keys').append(...MARK_STYLES.filter((style) => marks & style.bit)
      .map((style) => legendKey(style.shape, `var(--${style.colour})`, style.label)));
  byId('panels').append(...replay.panels.map(panelFigure));
  byId('whole-time').addEventListener('click', () => state.set({span: null}));
  state.watch(['span'], () => byId('whole-time').setAttribute('aria-disabled', !state.span));
}
