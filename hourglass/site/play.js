// The front page. It shows board.js's view of whatever its address names, and passes messages
// between that view and the worker. front_page.py puts the shared files and PAGE in front of it.
/* global PAGE, boardView, byId, make, inStorage, readStored, Cells, FirstGame, Host */

const SLOW = 60_000; // Milliseconds, after which something has probably gone wrong.
const PLACES_ON_THE_PAGE = ["lessons"];

// What the board showed last time. It can be drawn, and tapped, long before Python has come.
const lastShown = {
  key: (fragment) => `hourglass:${location.pathname}:shown#${fragment}`,

  get(fragment) {
    const kept = readStored(this.key(fragment));
    return kept?.version === PAGE.version ? kept : null;
  },

  set(fragment, news) {
    inStorage((storage) => storage.setItem(this.key(fragment), JSON.stringify({ ...news, version: PAGE.version })));
  },
};

// One visit to an address. To board.js it is both a widget's model and its link to Python.
class Visit {
  constructor(number, fragment) {
    Object.assign(this, { number, fragment, handlers: {}, early: [], isLive: false, stamp: "early" });
    this.isATab = Object.hasOwn(PAGE.tabs, fragment);
    this.values = { memory: { place: `play#${fragment}` } };
    this.question = make("p", { class: "question" });
    const isAFirstGame = !worker && fragment === "" && !this.storedWork;
    const firstGame = isAFirstGame ? FirstGame.fetch(PAGE.firstGames).then((game) => this.begin(game)) : Promise.resolve();
    worker ??= firstGame.then(startWorker); // So the game does not share the link with Python.
    this.post("prepare", { fragment });
    if (this.isATab) {
      const news = lastShown.get(fragment) ?? PAGE.tabs[fragment];
      const switchedOn = news.state.controls.filter(({ value }) => value === true);
      this.early = switchedOn.map(({ label }) => ({ type: "control", text: label, value: true }));
      this.showEarly(news);
    } else {
      document.body.dataset.rules = byId("rule").textContent = "";
    }
    if (!isAFirstGame) this.wait(this.isATab ? "Loading Python. You can move now." : "Loading Python, to open the link.");
    else this.wait("");
  }

  showEarly(news) {
    this.show({ ...news, state: { ...news.state, stamp: this.stamp, serial: this.stamp } });
  }

  // A tap that came before the game did is played now.
  begin(game) {
    this.firstGame = game;
    if (this === visit) for (const message of this.early.splice(0)) this.send(message);
  }

  // Once anything but a switch is waiting for Python, the game waits too: that may change it.
  followTheFirstGame(message) {
    const [game, state] = [this.firstGame, this.get("state")];
    if (!game || this.early.some(({ value }) => typeof value !== "boolean")) return false;
    if (message.type === "typed" && message.text.trim() && "status".startsWith(message.text.trim().toLowerCase())) {
      this.voice.aside(game.news.status);
      return true;
    }
    if (message.stamp !== this.stamp || !game.follow(message)) return false;
    this.stamp = `early ${game.count}`;
    const { place } = this.get("memory");
    this.set("memory", { place, saved: { ...game.news.saved, place, time: Date.now() / 1000 } });
    lastShown.set(this.fragment, game.news);
    const controls = game.news.state.controls.map((each, at) => (each.kind === "switch" ? state.controls[at] : each));
    // Not at once, since the board goes on to pencil the move in.
    queueMicrotask(() => this.showEarly({ ...game.news, state: { ...game.news.state, controls } }));
    return true;
  }

  get(name) {
    return this.values[name];
  }

  set(name, value) {
    this.values[name] = value;
    this.handlers[`change:${name}`]?.();
  }

  on(event, handler) {
    this.handlers[event] = handler;
  }

  off(event) {
    delete this.handlers[event];
  }

  connect(voice) {
    this.voice = voice;
    return { send: (message) => this.send(message), trouble: null, close() {} };
  }

  post(job, details) {
    worker.then((started) => started.postMessage({ job, visit: this.number, ...details }));
  }

  send(message) {
    // The first asks for a notebook's still picture. Stored work is handed over when Python starts.
    if (message.type === "rest" || message.type === "found") return true;
    if (!this.isLive && this.followTheFirstGame(message)) return true;
    if (this.failure) return false;
    if (this.isOvertaken) {
      visitAgain().send({ ...message, stamp: null });
      return false;
    }
    if (this.isLive) this.post("hear", { message });
    else this.hold(message);
    return true;
  }

  // Whether another tab has saved newer work, which this one must not write over.
  get isOvertaken() {
    return this.isInStep && this.storedWork?.time > (this.get("memory").saved?.time ?? 0);
  }

  // As memory.js keeps it.
  get storedWork() {
    return readStored(`hourglass:${location.pathname}:${this.get("memory").place}`);
  }

  // Until Python comes, only one move can be made. A tap on another cell changes it.
  hold(message) {
    const state = this.get("state");
    const cell = message.type === "click" && state.scene.cells[message.text];
    const named = message.type === "typed" ? state.scene.cells[message.text.trim().toUpperCase()] : cell;
    if (named && !named.open) return this.voice.aside(`That cell is not open now: ${named.label}.`);
    const earlier = this.early.find(({ type, text }) => type === "click" && text !== message.text);
    if (cell) {
      this.early = this.early.filter(({ type }) => type !== "click");
      this.set("state", state);
    }
    const control = message.type === "control" && state.controls.find(({ label }) => label === message.text);
    if (control) control.value = message.value;
    this.early.push(message);
    if (cell) this.voice.aside(`You chose ${message.text}${earlier ? `, in place of ${earlier.text}` : ""}. It will be played as soon as Python is here.`);
    else if (message.type !== "reply") this.voice.aside(`${message.type === "typed" ? "That" : message.text} will be ready as soon as Python is here.`);
    if (this.firstGame !== undefined && !this.timer) this.wait("Loading Python.");
  }

  hear(news) {
    if (news.waiting) this.wait(news.waiting);
    if (news.failed) this.fail(news.failed);
    if (news.memory) this.set("memory", news.memory);
    if (news.kept) navigator.serviceWorker?.register(PAGE.serviceWorker).catch(() => {});
    if (news.ready) {
      this.isLive = true;
      const marks = Object.values(this.get("state")?.scene.cells ?? {}).map(({ mark }) => mark);
      const saved = this.storedWork ?? this.get("memory").saved ?? null;
      this.post("start", { saved, early: this.early, marks, stamp: this.stamp });
    }
    if (news.state) {
      this.wait("");
      // Python takes over a first game with no word, unless something was waiting for it.
      const { message, kind, serial } = this.get("state") ?? {};
      const isUnseen = this.firstGame && !this.isInStep && !this.early.length;
      this.isInStep = true;
      this.show(isUnseen ? { ...news, state: { ...news.state, message, kind, serial } } : news);
      // A review is not saved, so after a reload the board is on the game again.
      if (this.isATab && news.state.turn) lastShown.set(this.fragment, news);
    }
  }

  show({ state, rules, rule, question }) {
    this.set("state", state);
    this.unmount ??= this.mount();
    document.body.dataset.rules = rules;
    byId("rule").textContent = this.isATab ? "" : rule;
    const [words, lesson] = question ?? [];
    this.question.hidden = !PAGE.lessons.includes(lesson);
    this.question.replaceChildren(make("a", { href: `notebooks/index.html?path=${lesson}` }, make("b", {}, words ?? ""), " Find out in a lesson."));
  }

  mount() {
    const el = byId("game").appendChild(make("div"));
    const [unmount, host] = [boardView.render({ model: this, el }), new Host(el)];
    el.querySelector(".hg-news").after(this.question);
    darkScheme.onchange = () => [host, ...pictures].forEach((each) => each.look());
    host.look();
    return () => (unmount(), host.close(), el.remove());
  }

  wait(words) {
    clearTimeout(this.timer);
    byId("waiting").textContent = words;
    byId("waiting").className = "";
    this.timer = words && setTimeout(() => byId("waiting").append(" This is taking a long time. If it does not finish, reload the page."), SLOW);
  }

  fail(words) {
    this.wait("");
    this.failure = byId("waiting").textContent = words;
    byId("waiting").className = "failed";
    if (!this.firstGame || this.isLive) this.voice?.warn("The board cannot be used: the message above it says why.");
  }

  close() {
    clearTimeout(this.timer);
    this.unmount?.();
  }
}

const darkScheme = matchMedia("(prefers-color-scheme: dark)");
const pictures = [];
let [visit, worker] = [null, null];

function startWorker() {
  const started = new Worker("hourglass/play_worker.js", { type: "module" });
  started.onmessage = ({ data }) => data.visit === visit.number && visit.hear(data);
  started.onerror = () => visit.fail("Python could not start. Reload the page, or try a newer browser.");
  return started;
}

function drawTheRulesPictures() {
  for (const place of document.querySelectorAll("[data-win]")) {
    const [{ layout, scene, words }, cells] = [PAGE.wins[place.dataset.win], new Cells(() => {})];
    cells.show(layout, scene);
    place.append(make("div", { role: "img", "aria-label": words }, make("div", { class: "hg-view", inert: "" }, cells.el)));
    pictures.push(new Host(cells.el));
  }
}

function followTheAddress() {
  const wanted = location.hash.slice(1);
  const isAPlaceOnThePage = PLACES_ON_THE_PAGE.includes(wanted);
  const fragment = isAPlaceOnThePage ? (visit?.fragment ?? "") : wanted;
  if (fragment !== visit?.fragment) visitAgain(fragment);
}

function visitAgain(fragment = visit.fragment) {
  visit?.close();
  visit = new Visit((visit?.number ?? 0) + 1, fragment);
  document.body.dataset.tab = visit.isATab ? fragment : "link";
  for (const tab of document.querySelectorAll("nav a")) tab.setAttribute("aria-current", tab.getAttribute("href") === `#${fragment}`);
  return visit;
}

// Work is kept under the page's path, so the page must have only one.
history.replaceState(null, "", location.pathname.replace(/index\.html$/, "") + location.search + location.hash);
addEventListener("DOMContentLoaded", drawTheRulesPictures);
addEventListener("hashchange", followTheAddress);
addEventListener("focus", () => visit.isOvertaken && visitAgain());
followTheAddress();
