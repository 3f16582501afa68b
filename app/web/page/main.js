// Joins the parts. Text from the viewer only ever becomes `textContent` or the title.

const NOTICE_MILLISECONDS = 8000;

/** @param {string} id @returns {HTMLElement} */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Hides the element if there is no text.
 * @param {string} id
 * @param {string} text
 */
function setText(id, text) {
  element(id).textContent = text;
  element(id).hidden = !text;
}

function main() {
  let noticeTimer = 0;
  const tell = (/** @type {string} */ text) => {
    setText('notice', text);
    clearTimeout(noticeTimer);
    noticeTimer = setTimeout(() => setText('notice', ''), NOTICE_MILLISECONDS);
  };
  const link = new Link(receive, (reason) => {
    setText('cover', reason);
    transfers.reset();
  });
  const screen = new RemoteScreen(/** @type {HTMLCanvasElement} */ (element('screen')), element('lossy'), link);
  const input = new RemoteInput(screen, /** @type {HTMLTextAreaElement} */ (element('keys')), link);
  const transfers = new Transfers(link, tell);

  /** @param {Header} header @param {Uint8Array} payload */
  async function receive(header, payload) {
    switch (header.type) {
      case 'welcome':
        screen.limits = header;
        transfers.partSize = header.maxMessage;
        screen.sendView();
        break;
      case 'frame':
        await screen.show(header, payload);
        if (link.socket) setText('cover', '');
        break;
      case 'look':
        document.title = header.title || 'texeltap';
        screen.canvas.style.cursor = header.cursor;
        break;
      case 'copy':
        if (!await input.copy(header.text)) tell('The browser does not let this page write to the clipboard.');
        break;
      case 'download': transfers.download(header, payload); break;
      case 'stored': transfers.noteStored(header.size); break;
      case 'refused': transfers.fail(header.text); break;
    }
  }

  addEventListener('hashchange', () => location.reload());  // The URL of a new viewer differs only in its token.
  if (window.top === window) input.keys.focus();  // In a notebook, the keyboard stays with the cells until a click.
  link.connect();
}

main();
