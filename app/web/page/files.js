// Uploads of dropped files, and downloads of screenshots and recordings.

/** Input queues behind an upload's bytes, so only this many are under way. */
const UPLOAD_WINDOW = 1 << 20;

class Transfers {
  /** @param {Link} link @param {(text: string) => void} tell */
  constructor(link, tell) {
    this.link = link;
    this.tell = tell;
    this.partSize = 0;
    this.unstored = 0;
    /** @type {string | null} Why the present upload cannot go on. */
    this.failure = null;
    this.resume = () => {};
    /** @type {Promise<void>} Drops go one after the other. */
    this.uploaded = Promise.resolve();
    /** @type {Uint8Array[]} */
    this.downloaded = [];

    addEventListener('dragover', (event) => event.preventDefault());
    addEventListener('drop', (event) => this.take(event, event.dataTransfer));
    addEventListener('paste', (event) => this.take(/** @type {Event} */ (event),
      /** @type {ClipboardEvent} */ (event).clipboardData));
  }

  /** @param {Event} event @param {DataTransfer | null} data */
  take(event, data) {
    if (!data || (data.files.length === 0 && event.type === 'paste')) return;
    event.preventDefault();
    const files = [...data.files];
    if ([...data.items].map((item) => item.webkitGetAsEntry()).some((entry) => entry && entry.isDirectory)) {
      this.tell('A folder cannot be uploaded. Drop its files.');
    } else if (files.length > 0) {
      this.uploaded = this.uploaded.then(() => this.upload(files));
    }
  }

  /** @param {File[]} files */
  async upload(files) {
    const socket = this.link.socket;
    if (!socket) return;
    this.failure = null;
    for (const file of files) {
      await this.uploadFile(socket, file).catch(() => this.fail(`${file.name} cannot be read`));
    }
    if (socket === this.link.socket) this.link.send({type: 'drop'});
    if (!this.failure) this.tell('');
  }

  /** @param {WebSocket} socket @param {File} file */
  async uploadFile(socket, file) {
    if (this.failure) return;
    this.link.send({type: 'upload', name: file.name, size: file.size});
    for (let start = 0; start < file.size && !this.failure; start += this.partSize) {
      this.tell(`Uploading ${file.name}: ${Math.floor(100 * start / file.size)}%`);
      const part = await file.slice(start, start + this.partSize).arrayBuffer();
      if (this.failure) return;
      this.unstored += part.byteLength;
      socket.send(part);
      while (this.unstored > UPLOAD_WINDOW && !this.failure) {
        await new Promise((resolve) => (this.resume = () => resolve(null)));
      }
    }
  }

  /** @param {number} size */
  noteStored(size) {
    this.unstored -= size;
    this.resume();
  }

  /** @param {string} cause */
  fail(cause) {
    if (!this.failure) this.tell(`Nothing was uploaded: ${cause}.`);
    this.failure = cause;
    this.resume();
  }

  /** Forgets what was under way on a link that has dropped. */
  reset() {
    if (this.unstored > 0) this.fail('the link dropped');
    this.failure = 'the link dropped';
    this.unstored = 0;
    this.downloaded = [];
  }

  /** @param {DownloadHeader} header @param {Uint8Array} part */
  download({name, last}, part) {
    this.downloaded.push(part);
    if (!last) return;
    const anchor = document.createElement('a');
    anchor.href = URL.createObjectURL(new Blob(this.downloaded.splice(0), {type: 'application/octet-stream'}));
    anchor.download = name;
    anchor.click();
    setTimeout(() => URL.revokeObjectURL(anchor.href), 60000);
  }
}
