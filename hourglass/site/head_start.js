// Starts the kernel's worker while the page is still loading, and hands it over when it is asked for.

if (location.search.includes(".ipynb") && !crossOriginIsolated) {
  const address = new URL("worker.js", document.currentScript.src);
  const RealWorker = Worker;
  let [early, isWanted] = [null, true];

  function start() {
    if (isWanted) early ??= new RealWorker(address, { type: "module" });
  }

  // The kernel reaches the student's files through the service worker, so that must come first.
  // And notice.js must be listening before there is any news.
  addEventListener("DOMContentLoaded", () => {
    const service = navigator.serviceWorker;
    if (service && !service.controller) service.addEventListener("controllerchange", start);
    else start();
  });

  window.Worker = new Proxy(RealWorker, {
    construct(_, [url, options]) {
      if (!isWanted || !String(url).includes("/comlink.worker.")) return new RealWorker(url, options);
      isWanted = false;
      return early ?? new RealWorker(url, options);
    },
  });
}
