// Figures as people read them, by the rules of quantity.c.
/* exported formatQuantity, formatTime, countOf, roundStep, nameMatcher */
'use strict';

const BYTE_UNITS = ['B', 'KiB', 'MiB', 'GiB', 'TiB', 'PiB'];

// Making one of these is slow, and the slider formats many figures a frame.
const NUMBER_FORMATS = [0, 1, 2, 3].map(
    (decimals) => new Intl.NumberFormat('en-GB', {maximumFractionDigits: decimals}));

function formatPlain(value) {
  const size = Math.abs(value);
  return NUMBER_FORMATS[size >= 100 ? 0 : size >= 10 ? 1 : size >= 1 ? 2 : 3].format(value);
}

function formatBytes(bytes) {
  let unit = 0;
  let scaled = bytes;
  for (; Math.abs(scaled) >= 1023.5 && unit + 1 < BYTE_UNITS.length; unit++) {
    scaled /= 1024;
  }
  const decimals = unit === 0 || scaled >= 100 ? 0 : scaled >= 10 ? 1 : 2;
  return `${Number(scaled.toFixed(decimals))} ${BYTE_UNITS[unit]}`;
}

function formatQuantity(value, unit) {
  if (value === null || Number.isNaN(value)) {
    return 'none';
  }
  switch (unit) {
    case 'bytes':
      return formatBytes(value);
    case 'rate':
      return `${formatBytes(value)}/s`;
    case 'seconds':
      return value !== 0 && value < 1 ? `${formatPlain(value * 1000)} ms` :
        `${formatPlain(value)} s`;
    case 'speed':
      return `${formatPlain(value)} m/s`;
    case 'metres':
      return `${formatPlain(value)} m`;
    default:
      return formatPlain(value);
  }
}

// A time in the trace, as its table gives it.
function formatTime(seconds) {
  return seconds === null ? 'none' : `${Number(seconds.toFixed(2))} s`;
}

// For a noun whose plural ends in a plain s.
function countOf(value, noun) {
  return `${formatQuantity(value, 'count')} ${noun}${value === 1 ? '' : 's'}`;
}

// Only the last star ever takes more, so no pattern is slow.
function matchesPattern(pattern, text) {
  let [inPattern, inText, afterStar, starEnd] = [0, 0, -1, 0];
  while (inText < text.length) {
    if (pattern[inPattern] === '*') {
      [afterStar, starEnd] = [++inPattern, inText];
    } else if (pattern[inPattern] === '?' || pattern[inPattern] === text[inText]) {
      [inPattern, inText] = [inPattern + 1, inText + 1];
    } else if (afterStar >= 0) {
      [inPattern, inText] = [afterStar, ++starEnd];
    } else {
      return false;
    }
  }
  return /^\**$/.test(pattern.slice(inPattern));
}

// A test of names, in any letter case. Text with * or ? is a pattern for the whole name, as in
// `texsim explain`; any other text may be anywhere in the name.
function nameMatcher(text) {
  const wanted = text.trim().toLowerCase();
  return /[*?]/.test(wanted) ? (name) => matchesPattern(wanted, name.toLowerCase()) :
    (name) => name.toLowerCase().includes(wanted);
}

// The smallest of 1, 2 or 5 times a power of ten that is at least `least`.
function roundStep(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return power * [1, 2, 5, 10].find((factor) => factor * power >= least * (1 - 1e-9));
}
