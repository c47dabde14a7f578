/** A visit to the app in one browser tab. It keeps the scene store in step with the address and the storage. */

/** @import {Host} from "../host.js" */
/** @import {Scene} from "./scene.js" */
/** @import {Draft, BrowserStorage} from "./storage.js" */
/** @import {Envelope} from "./wire.js" */
import { AddressWriter } from "./address.js";
import { PLAIN_BRUSH } from "./drawing.js";
import { Homework } from "./homework.js";
import { PageMemory } from "./pages.js";
import { Progress } from "./progress.js";
import { hasOwnPoints, inNotation, sameScene } from "./scene.js";
import { sequence } from "./sequence.js";
import { SceneStore } from "./store.js";

const randomName = () => Math.random().toString(36).slice(2);

export class Visit {
  /** Whether this is a visit to a live page, which never has a server. */
  standalone = false;

  /** @param {Host} host @param {BrowserStorage} storage @param {Envelope} envelope Python's reading of the address */
  constructor(host, storage, envelope) {
    const { rules, scene: read } = envelope;
    this.host = host;
    this.storage = storage;
    this.progress = new Progress(storage);
    this.homework = new Homework(storage, rules.notWork);
    this.version = read.version;
    sequence.limits = rules.sequence;
    /** What the person has chosen besides the scene. It outlasts a page, but not a reload. */
    this.choices = {
      brush: { ...PLAIN_BRUSH },
      projector: { scale: 1, captions: true },
      /** The look of the last figure, so that the next one matches it. The names are those of `Style`. */
      figure: { size: "slide", type_size: /** @type {number | null} */ (null), legend: true, greyscale: false },
      /** The warnings about storage that were dismissed. @type {Set<string>} */
      dismissed: new Set(),
    };
    this.address = new AddressWriter(host, storage, rules.longestQuery);
    /** Embedded views on one page share their storage, so each goes by its address alone. */
    this.embedded = read.settings.mode === "embed";
    const draft = this.embedded ? null : storage.loadDraft();
    const past = (!this.embedded && storage.loadPast()) || undefined;
    this.pages = new PageMemory(rules, past);
    /** The page that the visit has arrived at. */
    this.page = read.page;
    /** The page that the scene has moved to, until it is on show. @type {string | null} */
    this.heading = null;
    /** Whether Back or Forward was used since the last arrival. */
    this.travelled = false;
    /** Names the present entry of the browser's Back list. @type {string} */
    this.entry = host.state?.entry ?? randomName();
    /** The newest scene of each entry. The entry's own copy can be a moment older. @type {Map<string, Scene>} */
    this.entries = new Map();
    /** The addresses of this entry as it opened, and when it was last fitted. */
    this.addresses = { opened: host.address, fitted: host.address };
    /** The address when the scene was last edited. */
    this.editedAt = host.address;
    /** Whether Undo would not reach the person's points after a reload or a new link. */
    this.historyUnstored = false;
    /** Whether the storage refused the scene, the last time that it was offered. */
    this.draftUnstored = false;
    /** The id of what the Open dialog last handed over. */
    this.offerTaken = "";
    /** What was last written to each place. @type {Record<"storage" | "address" | "entry", unknown[]>} */
    this.written = { storage: [], address: [], entry: [] };

    const known = draft && this.#continues(draft) ? draft.scene : this.#sceneOfEntry();
    const scene = inNotation(known ?? { ...this.#linked(envelope), ...this.#drawnBeforeReload() });
    this.store = new SceneStore(draft?.scene ?? scene, rules, past);
    this.store.notation = read.settings.notation;
    this.store.arrive(scene);
    if (!known || !this.pages.scenes[scene.page]) this.pages.linked(scene);
    this.store.onchange = (before) => this.#edited(before);
    /** A link that could not be read stays as it was typed until this revision has passed, so that it can be mended. */
    this.misreadAt = envelope.notices.length && sameScene(this.store.notated, read) ? this.store.revision : -1;
  }

  /** Whether the scene, the address and the page on show agree. @param {string} page */
  isAt(page) {
    return !this.heading && [this.page, this.host.page, this.store.scene.page].every((each) => each === page);
  }

  /** Whether the address holds the scene, as Python has answered it. */
  get isWritten() {
    const [scene, , answered, notation] = this.written.address;
    return scene === this.store.scene && notation === this.store.notation && answered === true && !this.address.writing;
  }

  /** Follow the person to the page on show, or else take her to the scene's page. @param {string} page */
  keepUp(page) {
    const { host, store } = this;
    if (host.page !== page) return; // the page on show is about to change
    if (this.heading === page && !this.travelled) this.page = page;
    else if (this.heading || this.travelled || this.page !== page) this.#arrive(page);
    this.heading = null;
    if (store.scene.page === page || !host.connected) return;
    this.heading = store.scene.page;
    this.entry = randomName();
    this.entries.set(this.entry, store.scene);
    host.goTo(this.heading, { entry: this.entry });
  }

  /** Bring the storage up to date. */
  save() {
    const { store, pages, host, entry } = this;
    const { scene, past, future, replaced } = store;
    const address = this.isAt(this.page) ? host.address : "";
    const { scenes, newest, groups } = pages;
    if (this.embedded || this.#wasWritten("storage", [scene, replaced, groups, address, host.connected])) return;
    const unstored = this.storage.savePast({ past, future, replaced, scenes, newest, groups });
    const earlier = host.connected ? [] : Object.values(this.addresses);
    this.draftUnstored = !this.storage.saveDraft({ scene, address, entry, earlier, editedAt: this.editedAt });
    if (this.draftUnstored) unstored.push(scene);
    this.historyUnstored = unstored.some(hasOwnPoints);
  }

  /** Without storage, nothing can be saved as the page closes. So new points go into the entry of the Back list at once. */
  saveInEntry() {
    const { entry, editedAt } = this;
    const { scene } = this.store;
    const isOnlyCopy = this.draftUnstored && this.isAt(this.page) && !this.travelled;
    if (!isOnlyCopy || this.#wasWritten("entry", [scene.points])) return;
    const points = hasOwnPoints(scene) && scene.points;
    if (points) this.address.writeState({ entry, scene });
    this.storage.saveInName(points ? { points, editedAt } : null);
  }

  /** Bring the address up to date. @param {Envelope | null} envelope Python's answer to the scene, if it has come */
  writeAddress(envelope) {
    const { store, host, entry, page } = this;
    const { scene } = store;
    if (!this.isAt(page)) return;
    const isBehind = !this.address.writing && !host.state?.scene; // a page link made a new entry
    if (envelope && !this.address.writing) this.addresses.fitted = host.address;
    if (this.#wasWritten("address", [scene, entry, Boolean(envelope), store.notation]) && !isBehind) return;
    // Python's settings are the same ones without those at their defaults. A lesson's step has fewer still.
    // Only Python can tell how much of homework, or of a sequence that is held apart, may stand in an address.
    const isHeld = !envelope && [...store.rules.unlinked, "student"].some((name) => name in scene.settings);
    const link = envelope?.short ?? { ...scene, settings: (envelope?.scene ?? store.notated).settings };
    this.address.write({
      state: { entry, scene },
      link: store.revision === this.misreadAt || scene.link || isHeld ? null : link,
      isCurrent: () => this.entry === entry && this.isAt(page) && !this.travelled,
    });
  }

  /** Whether a stored draft is the newest scene of this address. @param {Draft} draft */
  #continues({ scene, address, entry, earlier = [], editedAt }) {
    const isHere = [address, ...earlier].includes(this.host.address) || editedAt === this.host.reloaded;
    return scene.page === this.page && (entry === this.entry || isHere);
  }

  /** A reload that overtakes a write of the address opens the older address, and drops the entry's state. */
  #drawnBeforeReload() {
    const drawing = this.storage.loadFromName();
    return drawing && drawing.editedAt === this.host.reloaded ? { points: drawing.points } : {};
  }

  /** The scene that was on show when the present entry was left. @returns {Scene | null} */
  #sceneOfEntry() {
    const { state } = this.host;
    const scene = this.entries.get(state?.entry) ?? state?.scene;
    return scene?.page === this.page ? scene : null;
  }

  /** The link's scene, with the points that it names if this browser has them. @param {Envelope} envelope @returns {Scene} */
  #linked({ scene, short }) {
    const query = new URLSearchParams(this.host.address.replace(/^[^?]*/, ""));
    const points = query.has("kept") && !query.has("pts") && this.storage.loadKept(query.get("kept") ?? "");
    if (!points) return { ...scene, example: Boolean(short) };
    const isOld = Number(query.get("v") ?? this.version) < (this.version ?? 1);
    return isOld ? { ...scene, points, link: String(query) } : { ...scene, points };
  }

  /** @param {string} page reached by its link, or by Back or Forward */
  #arrive(page) {
    if (this.store.scene.page === this.page) this.entries.set(this.entry, this.store.scene);
    this.page = page;
    this.travelled = this.address.isLeaving = false;
    this.entry = this.host.state?.entry ?? randomName();
    this.addresses = { opened: this.host.address, fitted: this.host.address };
    this.editedAt = this.host.address;
    this.written.address = [];
    const left = this.#sceneOfEntry();
    const blank = { page, settings: {}, points: null, version: this.version };
    this.store.arrive(left ? this.pages.revisit(left) : this.pages.follow(blank));
  }

  /** @param {Scene} before */
  #edited(before) {
    const { scene } = this.store;
    this.editedAt = this.host.address;
    this.address.isLeaving = false; // she has stayed after all
    this.store.replaced = this.pages.edited(before, scene) ?? this.store.replaced;
    if (scene.page === (this.heading ?? this.page)) this.entries.set(this.entry, scene);
  }

  /** Whether these are the values that were last written; from now on they are. @param {keyof Visit["written"]} place @param {unknown[]} values */
  #wasWritten(place, values) {
    const same = values.every((value, i) => value === this.written[place][i]);
    this.written[place] = values;
    return same;
  }
}
