// The WebSocket to the viewer. docs/architecture.md gives the messages' format.

/**
 * @typedef {{x: number, y: number, width: number, height: number, type: string, size: number}} Patch
 * @typedef {{type: 'frame', width: number, height: number, exact: boolean, patches: Patch[]}} FrameHeader
 * @typedef {{type: 'welcome', token: string, maxSide: number, maxPixels: number, maxMessage: number}} Welcome
 * @typedef {{type: 'download', name: string, last: boolean}} DownloadHeader
 * @typedef {FrameHeader | Welcome | DownloadHeader | {type: 'look', title: string, cursor: string}
 *   | {type: 'copy', text: string} | {type: 'refused', text: string} | {type: 'stored', size: number}} Header
 */

/** The close codes after which trying again is of no use. */
const CLOSED = {quit: 4000, notAdmitted: 4001, refused: 4002};

/** Connects, shows the token, and connects again whenever the link drops. */
class Link {
  /**
   * @param {(header: Header, payload: Uint8Array) => void} onMessage
   * @param {(reason: string) => void} onLoss
   */
  constructor(onMessage, onLoss) {
    this.onMessage = onMessage;
    this.onLoss = onLoss;
    /** @type {WebSocket | null} It is set while the viewer has admitted this page. */
    this.socket = null;
    this.failures = 0;

    const fragment = new URLSearchParams(location.hash.slice(1));
    this.ticket = fragment.get('ticket') || '';
    this.token = fragment.get('token') || '';
  }

  connect() {
    if (!this.token && !this.ticket) {
      this.onLoss('This address lacks its token. Open the whole URL that "texeltap serve" printed.');
      return;
    }
    const url = new URL(location.pathname.replace(/\/?$/, '/socket'), location.href);
    url.protocol = url.protocol.replace('http', 'ws');
    const socket = new WebSocket(url);
    socket.binaryType = 'arraybuffer';
    socket.onopen = () => socket.send(JSON.stringify({type: 'hello', token: this.token, ticket: this.ticket}));
    socket.onmessage = (event) => this.receive(socket, event.data);
    socket.onclose = (event) => this.closed(event);
  }

  /** @param {WebSocket} socket @param {ArrayBuffer} bytes */
  receive(socket, bytes) {
    const length = new DataView(bytes).getUint32(0, true);
    /** @type {Header} */
    const header = JSON.parse(new TextDecoder().decode(new Uint8Array(bytes, 4, length)));
    if (header.type === 'welcome') {
      this.socket = socket;
      this.failures = 0;
      this.token = header.token;
      // The ticket is used up. A reload needs the token, which the notebook around this frame does not store.
      if (this.ticket) history.replaceState(null, '', `#token=${this.token}`);
      this.ticket = '';
    }
    this.onMessage(header, new Uint8Array(bytes, 4 + length));
  }

  /** @param {CloseEvent} event */
  closed(event) {
    const wasAdmitted = this.socket !== null;
    this.socket = null;
    if (event.code === CLOSED.quit || event.code === CLOSED.refused) {
      this.onLoss(event.reason);
    } else if (event.code === CLOSED.notAdmitted || (event.wasClean && !wasAdmitted && this.ticket)) {
      this.onLoss(this.ticket ? 'Run the cell again to see the viewer.' :
        'The token is not this viewer\'s. Open the URL that "texeltap serve" printed.');
    } else {
      this.onLoss('The viewer cannot be reached. Trying again...');
      setTimeout(() => this.connect(), Math.min(100 * 2 ** this.failures++, 2000));
    }
  }

  /**
   * It is dropped while there is no link.
   * @param {object} message
   */
  send(message) {
    if (this.socket) this.socket.send(JSON.stringify(message));
  }
}
