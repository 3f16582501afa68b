// The pointer, the wheel and the keyboard. Every message states all modifiers, so that none can stick.

/** @type {Record<string, number>} As app/ui/keys.hpp numbers them. */
const NAMED_KEYS = {
  Escape: 256, Enter: 257, Tab: 258, Backspace: 259, Insert: 260, Delete: 261, ArrowRight: 262, ArrowLeft: 263,
  ArrowDown: 264, ArrowUp: 265, PageUp: 266, PageDown: 267, Home: 268, End: 269,
};
const FIRST_FUNCTION_KEY = 290;
const MODIFIER = {shift: 1, ctrl: 2, alt: 4};
const PIXELS_PER_NOTCH = 100;
const LINES_PER_NOTCH = 3;
const LONGEST_TEXT = 32768;

/**
 * The Command key counts as Ctrl.
 * @param {MouseEvent | KeyboardEvent} event
 * @returns {number}
 */
function modifiersOf(event) {
  const shift = event.shiftKey ? MODIFIER.shift : 0;
  if (event.getModifierState('AltGraph')) return shift;
  return shift | (event.ctrlKey || event.metaKey ? MODIFIER.ctrl : 0) | (event.altKey ? MODIFIER.alt : 0);
}

/**
 * Goes by what is printed on the key or, where that is not Latin, by its place.
 * @param {KeyboardEvent} event
 */
function keyOf(event) {
  if (event.key in NAMED_KEYS) return NAMED_KEYS[event.key];
  if (/^F\d\d?$/.test(event.key)) return FIRST_FUNCTION_KEY + Number(event.key.slice(1)) - 1;
  if (event.key === '+') return '='.charCodeAt(0);
  if (/^[ -~]$/.test(event.key)) return event.key.toUpperCase().charCodeAt(0);
  return /^Key[A-Z]$/.test(event.code) ? event.code.charCodeAt(3) : 0;
}

/**
 * Reloading, tabs, zoom, the developer tools and pasting stay the browser's.
 * @param {KeyboardEvent} event
 */
function isForBrowser(event) {
  if (['F5', 'F11', 'F12'].includes(event.key) || (event.shiftKey && event.key === 'Insert')) return true;
  if (event.altKey && event.key.startsWith('Arrow')) return true;
  if (!(modifiersOf(event) & MODIFIER.ctrl)) return false;
  const letter = String.fromCharCode(keyOf(event));
  return ['Tab', 'PageUp', 'PageDown'].includes(event.key) || /[LNQRTVW0-9=-]/.test(letter) ||
    (event.shiftKey && /[CIJ]/.test(letter));
}

class RemoteInput {
  /** @param {RemoteScreen} screen @param {HTMLTextAreaElement} keys @param {Link} link */
  constructor(screen, keys, link) {
    this.screen = screen;
    this.keys = keys;
    this.link = link;
    /** @type {{x?: number, y?: number, buttons: number}} It has no place while it is outside. */
    this.pointer = {buttons: 0};
    this.listenToPointer(screen.canvas);
    this.listenToKeys(keys);
  }

  /** @param {object} message @param {number} modifiers */
  send(message, modifiers) {
    this.link.send({...message, modifiers, time: performance.now()});
  }

  /** @param {number} modifiers */
  sendPointer(modifiers) {
    this.send({type: 'pointer', ...this.pointer}, modifiers);
  }

  /** @param {string} text */
  sendText(text) {
    if (text) this.send({type: 'key', text: [...text].slice(0, LONGEST_TEXT).join('')}, 0);
  }

  /** @param {MouseEvent} event */
  follow(event) {
    this.pointer = {...this.screen.placeOf(event), buttons: event.buttons & 7};
    this.sendPointer(modifiersOf(event));
  }

  letGo() {
    this.pointer = {buttons: 0};
    this.sendPointer(0);
  }

  /** @param {HTMLCanvasElement} canvas */
  listenToPointer(canvas) {
    canvas.onpointerdown = (event) => {
      canvas.setPointerCapture(event.pointerId);
      this.keys.focus({preventScroll: true});
      this.follow(event);
    };
    canvas.onpointermove = canvas.onpointerup = (event) => this.follow(event);
    canvas.onpointerleave = canvas.onpointercancel = () => this.letGo();
    canvas.onmousedown = canvas.oncontextmenu = (event) => event.preventDefault();
    canvas.addEventListener('wheel', (event) => {
      event.preventDefault();
      const perNotch = [PIXELS_PER_NOTCH, LINES_PER_NOTCH, 1][event.deltaMode];
      const notches = (/** @type {number} */ delta) => Math.min(Math.max(-delta / perNotch, -20), 20);
      this.follow(event);
      this.send({type: 'wheel', x: notches(event.deltaX), y: notches(event.deltaY)}, modifiersOf(event));
    }, {passive: false});
  }

  /** @param {HTMLTextAreaElement} keys */
  listenToKeys(keys) {
    keys.onkeydown = (event) => {
      if (event.isComposing || ['Dead', 'Process', 'Unidentified'].includes(event.key) || isForBrowser(event)) return;
      const modifiers = modifiersOf(event);
      const key = keyOf(event);
      const text = [...event.key].length === 1 && !(modifiers & MODIFIER.ctrl) ? event.key : '';
      if (!key && !text) {
        this.sendPointer(modifiers);
        return;
      }
      event.preventDefault();
      this.send({type: 'key', key, text, repeat: event.repeat}, modifiers);
    };
    keys.onkeyup = (event) => {
      if (['Shift', 'Control', 'Alt', 'Meta'].includes(event.key)) this.sendPointer(modifiersOf(event));
    };
    keys.onblur = () => this.letGo();

    // Whatever reaches the field has been pasted, or composed by an input method.
    const takeText = () => {
      this.sendText(keys.value.replace(/\s*\n/g, ' ').trimEnd());
      keys.value = '';
    };
    keys.addEventListener('compositionend', takeText);
    keys.oninput = (event) => {
      if (!(/** @type {InputEvent} */ (event).isComposing)) takeText();
    };
  }

  /**
   * Puts text on the clipboard.
   * @param {string} text
   * @returns {Promise<boolean>} Whether the browser allowed it.
   */
  async copy(text) {
    try {
      await navigator.clipboard.writeText(text);
      return true;
    } catch (error) {
      // Pages that come over plain HTTP from another machine have only the older way.
      this.keys.value = text;
      this.keys.select();
      const copied = document.execCommand('copy');
      this.keys.value = '';
      return copied;
    }
  }
}
