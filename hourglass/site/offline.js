// Answers for the play page when there is no network, from what play_worker.js has stored.
// A site can have only one service worker, so static_site.py puts this in front of JupyterLite's.
/* global OFFLINE */

self.addEventListener("fetch", (event) => {
  const [url] = event.request.url.split(/[?#]/);
  const kept = OFFLINE.map((path) => new URL(path, location.href).href);
  const wanted = kept.find((each) => url === each || url === `${each}index.html`);
  if (!wanted) return;
  event.stopImmediatePropagation();
  event.respondWith(fetch(event.request).catch(async () => (await caches.match(wanted)) ?? Response.error()));
});
