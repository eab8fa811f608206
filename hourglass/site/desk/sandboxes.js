// Puts each hand-in's worker in a frame that has no origin, and may load nothing from anywhere.
// The worker inherits both limits. Removing the frame ends it, and any workers that it has made.
/* global PAGE */
/* exported sandboxes */

const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval' data:; worker-src data:";
const STARTER = `onmessage = ({ data, ports }) => new Worker(data, { type: "module" }).postMessage(null, ports)`;

const sandboxes = {
  frames: new Map(),

  open(number, port) {
    const frame = Object.assign(document.createElement("iframe"), { hidden: true, sandbox: "allow-scripts" });
    frame.srcdoc = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>${STARTER}</${"script"}>`;
    const address = `data:text/javascript,${encodeURIComponent(PAGE.studentWorker)}`;
    frame.addEventListener("load", () => frame.contentWindow.postMessage(address, "*", [port]), { once: true });
    this.frames.set(number, document.body.appendChild(frame));
  },

  close(number) {
    this.frames.get(number)?.remove();
    this.frames.delete(number);
  },

  closeAll() {
    for (const number of this.frames.keys()) this.close(number);
  },
};
