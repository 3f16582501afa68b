// The canvas, which holds the viewer's window in device pixels.

class RemoteScreen {
  /** @param {HTMLCanvasElement} canvas @param {HTMLElement} lossyMark @param {Link} link */
  constructor(canvas, lossyMark, link) {
    this.canvas = canvas;
    this.lossyMark = lossyMark;
    this.link = link;
    this.context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d', {alpha: false}));
    /** @type {Welcome | null} */
    this.limits = null;
    /** @type {Promise<void>} Frames decode side by side, and are drawn in order. */
    this.drawn = Promise.resolve();

    addEventListener('resize', () => this.sendView());
    document.addEventListener('visibilitychange', () => this.sendView());
    this.followDensity();
  }

  /** A move to another monitor can change the density alone. */
  followDensity() {
    matchMedia(`(resolution: ${devicePixelRatio}dppx)`).addEventListener('change', () => {
      this.sendView();
      this.followDensity();
    }, {once: true});
  }

  /** Asks for a window that fills the page, as far as the viewer's limits allow. */
  sendView() {
    this.fit();
    if (!this.limits) return;
    const {maxSide, maxPixels} = this.limits;
    const scale = Math.min(devicePixelRatio, maxSide / Math.max(innerWidth, innerHeight),
      Math.sqrt(maxPixels / (innerWidth * innerHeight)));
    this.link.send({
      type: 'view',
      width: Math.max(Math.floor(innerWidth * scale), 1),
      height: Math.max(Math.floor(innerHeight * scale), 1),
      scale: Math.min(Math.max(scale, 0.5), 4),
      visible: !document.hidden && innerWidth > 0 && innerHeight > 0,
    });
  }

  /** Gives each of the window's pixels one of the device's, unless another page has made it too large for that. */
  fit() {
    const {width, height, style, classList} = this.canvas;
    const shrunk = Math.min(innerWidth / width, innerHeight / height);
    const native = shrunk * devicePixelRatio > 0.999;
    const scale = native ? 1 / devicePixelRatio : shrunk;
    style.width = `${width * scale}px`;
    style.height = `${height * scale}px`;
    classList.toggle('native', native);
  }

  /** @param {MouseEvent} event @returns {{x: number, y: number}} In the window's pixels. */
  placeOf(event) {
    const scale = this.canvas.width / Math.max(this.canvas.getBoundingClientRect().width, 1);
    return {x: event.clientX * scale, y: event.clientY * scale};
  }

  /** @param {FrameHeader} frame @param {Uint8Array} payload @returns {Promise<void>} Fulfilled once it is drawn. */
  show(frame, payload) {
    const socket = this.link.socket;
    let end = 0;
    const decoded = Promise.all(frame.patches.map(({size, type}) => {
      end += size;
      return createImageBitmap(new Blob([payload.subarray(end - size, end)], {type}), {colorSpaceConversion: 'none'});
    }));
    this.drawn = this.drawn.then(async () => {
      this.draw(frame, await decoded);
      if (socket === this.link.socket) this.link.send({type: 'ack'});
    }).catch(() => {
      if (socket) socket.close();  // The next link starts with a whole frame.
    });
    return this.drawn;
  }

  /** @param {FrameHeader} frame @param {ImageBitmap[]} bitmaps */
  draw(frame, bitmaps) {
    if (this.canvas.width !== frame.width || this.canvas.height !== frame.height) {
      this.canvas.width = frame.width;
      this.canvas.height = frame.height;
      this.fit();
    }
    frame.patches.forEach(({x, y, width, height}, index) => {
      this.context.drawImage(bitmaps[index], x, y, width, height);
      bitmaps[index].close();
    });
    this.lossyMark.hidden = frame.exact;
  }
}
