// The strip under a lesson: how Python is getting on, and where the student's work is kept.

{
  const SLOW = 90_000; // Milliseconds with no news, after which something has probably gone wrong.
  const folder = new URL(".", document.currentScript.src).href;
  const make = (tag, properties = {}) => Object.assign(document.createElement(tag), properties);
  const news = make("p", { role: "status" });
  const bar = make("progress", { ariaLabel: "Loading" });
  const download = make("button", { textContent: "Download it to hand in", type: "button" });
  const strip = make("aside", { id: "hourglass-notice", ariaLabel: "About this site" });
  strip.append(bar, news, make("span", { textContent: "Your work is kept in this browser only." }), download, make("a", { textContent: "All lessons", href: `${folder}../index.html` }));

  const style = make("style");
  style.textContent = `
    #hourglass-notice { position: fixed; inset: auto 0 0; z-index: 2000; display: flex; flex-wrap: wrap; align-items: center; gap: 2px 12px;
      padding: 4px 12px; font: 14px/1.4 system-ui, sans-serif; background: #fff4dc; color: #22262b; border-top: 1px solid #8d939b; }
    #hourglass-notice p { margin: 0; font-weight: 600; overflow-wrap: anywhere; user-select: text; }
    #hourglass-notice p:empty { margin-right: -12px; }
    #hourglass-notice.failed p { flex-basis: 100%; padding: 8px; border-left: 5px solid #c24e00; background: #fff; }
    #hourglass-notice a { color: #005a8e; text-decoration: underline; }
    #hourglass-notice button { font: inherit; min-height: 32px; }
    #main { bottom: var(--hourglass-notice, 0) !important; }`;

  let timer;
  function show({ kind, words }) {
    clearTimeout(timer);
    if (news.textContent !== words) news.textContent = words;
    bar.hidden = kind !== "waiting";
    strip.className = kind;
    const slow = "This is taking a long time. If it does not finish, reload the page. If that fails too, tell whoever runs the network which step it stops at.";
    if (kind === "waiting") timer = setTimeout(() => (news.textContent = `${words} ${slow}`), SLOW);
  }

  download.onclick = async () => {
    const { commands } = window.jupyterapp;
    await commands.execute("docmanager:save");
    await commands.execute("docmanager:download");
  };
  new BroadcastChannel(`hourglass ${folder}`).onmessage = ({ data }) => show(data);
  new ResizeObserver(() => {
    document.body.style.setProperty("--hourglass-notice", `${strip.offsetHeight}px`);
    window.dispatchEvent(new Event("resize"));
  }).observe(strip);
  document.head.append(style);
  document.body.append(strip);
  // With no lesson open, no Python starts.
  show(location.search.includes(".ipynb") ? { kind: "waiting", words: "Opening the lesson." } : { kind: "ready", words: "" });
}
