// The `texsim explain` command that repeats this replay, quoted for the reader's shell.
/* global element, replay, setText */
/* exported CommandBox */
'use strict';

const PLAIN_WORD = /^[\w./:=+-]+$/;

function quoteForSh(word) {
  return PLAIN_WORD.test(word) ? word : `'${word.replace(/'/g, '\'\\\'\'')}'`;
}

// It also takes curly quotes for straight ones, and splits a bare word such as -a.b.
function quoteForPowerShell(word) {
  return /^(--[\w-]+|\w[\w./\\:-]*)$/.test(word) ? word : `'${word.replace(/['‘’‚‛]/g, '$&$&')}'`;
}

// First for the program's own parser. Quotes do not hide % from cmd, and it cannot nest them, so a
// word with either has a caret before everything that cmd would act on.
function quoteForCmd(word) {
  if (/^[\w./\\:+-]+$/.test(word)) {
    return word;
  }
  const quoted = `"${word.replace(/(\\*)("|$)/g, (_, slashes, end) =>
    `${slashes}${slashes}${end && '\\"'}`)}"`;
  return /[%"]/.test(word) ? quoted.replace(/["%^&|<>()]/g, '^$&') : quoted;
}

const SHELLS = {'sh': quoteForSh, 'PowerShell': quoteForPowerShell, 'cmd': quoteForCmd};

// `name` may be a pattern. One that the page cut short becomes one.
function explainWords(name, time) {
  const {scene, trace, flags} = replay.run;
  const path = (text) => text.startsWith('-') ? `./${text}` : text;
  const flag = ([key, value]) => value.startsWith('--') ? `--${key}=${value}` : [`--${key}`, value];
  const isCut = new TextEncoder().encode(name).length > 155 && name.endsWith('...');
  const question = [['instance', isCut ? `${name.slice(0, -3)}*` : name], ['at', String(time)]];
  return ['texsim', 'explain', path(scene || 'SCENE'), path(trace || 'TRACE'),
    ...[...flags, ...question].flatMap(flag)];
}

function commandHint() {
  if (replay.summary.settings.clock === 'live') {
    return 'This replay ran on the live clock, so another run may answer otherwise.';
  }
  return replay.run.scene ? 'Run it in the folder that its paths start from.' :
    'Put in the paths of the scene and the trace, and of the device’s profile if it had one.';
}

class CommandBox {
  constructor() {
    this.words = [];
    this.code = element('code');
    this.copy = element('button.copy', 'Copy');
    this.shell = element('select', ...Object.keys(SHELLS).map((name) => element('option', name)));
    this.shell.value = navigator.userAgent.includes('Windows') ? 'PowerShell' : 'sh';
    this.shell.setAttribute('aria-label', 'Shell');
    this.shell.addEventListener('change', () => this.write());
    this.copy.addEventListener('click', () => this.copyText());
    this.element = element('div.command', this.code,
        element('div.tools', this.copy, this.shell, element('span.hint', commandHint())));
  }

  ask(name, time) {
    this.words = explainWords(name, time);
    this.write();
  }

  write() {
    setText(this.code, this.words.map(SHELLS[this.shell.value]).join(' '));
    setText(this.copy, 'Copy');
  }

  // A page that is served without TLS has no clipboard, so the text is left selected.
  async copyText() {
    try {
      await navigator.clipboard.writeText(this.code.textContent);
      setText(this.copy, 'Copied');
    } catch (error) {
      getSelection().selectAllChildren(this.code);
      setText(this.copy, 'Selected: copy it');
    }
  }
}
