// Making elements and canvases. Strings only ever become text nodes, so no name can be markup.
/* exported byId, element, link, legendKey, setReadout, setText, clamp, reveal, onKeys */
/* exported themeColour, prepareCanvas, whenLookChanges */
'use strict';

function byId(id) {
  return document.getElementById(id);
}

// `kind` is a tag with any classes: 'td.number'. Children that are null or false are left out.
function element(kind, ...children) {
  const [tag, ...classes] = kind.split('.');
  const made = document.createElement(tag);
  made.classList.add(...classes);
  made.append(...children.filter((child) => child !== null && child !== false));
  return made;
}

function link(text, action) {
  const button = element('button.link', text);
  button.addEventListener('click', action);
  return button;
}

// `colour` is any CSS colour.
function legendKey(shape, colour, ...content) {
  const key = element(`span.key.${shape}`);
  key.style.color = colour;
  return element('li', key, ...content);
}

// A readout never narrows, or its legend would wrap and unwrap as the time moves.
function setReadout(readout, text) {
  readout.textContent = text;
  readout.style.minWidth = `${Math.max(text.length, parseFloat(readout.style.minWidth) || 0)}ch`;
}

// Text that is left alone keeps the reader's selection in it.
function setText(node, text) {
  if (node.textContent !== text) {
    node.textContent = text;
  }
}

// Follows a link: scrolls to each part in turn, and gives the keyboard to the last.
function reveal(...parts) {
  parts.forEach((part) => part.scrollIntoView({block: 'nearest'}));
  parts[parts.length - 1].focus({preventScroll: true});
}

// `actions` has a function for each key. The browser keeps its own shortcuts.
function onKeys(target, actions) {
  target.addEventListener('keydown', (event) => {
    if (actions[event.key] && !event.ctrlKey && !event.metaKey && !event.altKey) {
      event.preventDefault();
      actions[event.key](event);
    }
  });
}

function clamp(value, low, high) {
  return Math.min(Math.max(value, low), high);
}

function themeColour(name) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
}

// Clears a canvas, and gives a context that draws in CSS pixels at the screen's own density.
function prepareCanvas(canvas) {
  const {clientWidth: width, clientHeight: height} = canvas;
  const density = window.devicePixelRatio;
  canvas.width = Math.round(width * density);
  canvas.height = Math.round(height * density);
  const pen = canvas.getContext('2d');
  pen.scale(density, density);
  pen.font = `11px ${getComputedStyle(document.body).fontFamily}`;
  return {pen, width, height};
}

// Calls `redraw` once the canvas has a size, and whenever that or the colour scheme changes.
function whenLookChanges(canvas, redraw) {
  new ResizeObserver(redraw).observe(canvas);
  window.matchMedia('(prefers-color-scheme: dark)').addEventListener('change', redraw);
}
