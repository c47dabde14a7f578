/** All that the browser's code knows of Streamlit. host.css holds the styles for its elements. */

/**
 * @typedef {object} Component What Streamlit passes to main.js with every response.
 * @property {Uint8Array} data
 * @property {HTMLElement} parentElement
 * @property {(name: string, value: object) => void} setStateValue
 */

const CONNECTION = "data-test-connection-state";
const DIALOG_BOX = '[data-testid="stDialog"] [data-testid="stTextArea"]';
/** Streamlit Community Cloud shows an app in a frame, and serves the frame from this path. */
const CLOUD_PATH = "/~/+/";
/** The address of the app's first page. This file is served from component/<name>/ under it. */
const ROOT = new URL("../../", import.meta.url).href;
/** In pixels: what the header needs for one page link and the list of the others, and the gap beside a button. */
const LEAST_FOR_LINKS = 220;
const GAP = 4;

/** @param {string} testid @returns {HTMLElement | null} */
const part = (testid) => document.querySelector(`[data-testid="${testid}"]`);

/** @param {Component} component */
export const unwrap = ({ data, parentElement, setStateValue }) => ({
  bytes: data,
  parent: parentElement,
  post(/** @type {object} */ request) {
    setStateValue("request", request);
    // Streamlit records the timing of every rerun, and the browser would keep them all.
    performance.clearMarks();
    performance.clearMeasures();
  },
});

/**
 * Hugging Face Spaces passes only a query into its frame, so the outer address names the page as `page=`.
 * @param {string[]} pages @returns whether the browser is now leaving for such a page
 */
export function leaveForNamedPage(pages) {
  const query = new URLSearchParams(location.search);
  const page = query.get("page") ?? "";
  if (!pages.includes(page)) return false;
  query.delete("page");
  location.replace(`${ROOT}${page === pages[0] ? "" : page}?${query}`);
  return true;
}

export class Host {
  /** @param {string[]} pages their names; the first has the app's own address */
  constructor(pages) {
    this.pages = pages;
    this.root = ROOT;
    /** Whether the app is in a frame of another page, which may copy its address. */
    this.framed = parent !== window;
    const [load] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
    /** The address that a reload brought this document from, if one did. */
    this.reloaded = load?.type === "reload" ? this.address : "";
    /** The stage's own buttons: Open, Export and the rest. @type {Element | null} */
    this.buttons = null;
    this.header = new ResizeObserver(() => requestAnimationFrame(() => this.#fitHeader()));
    /** The text that was last typed or pasted in the Open dialog. */
    this.pasted = "";
    addEventListener("input", ({ target }) => {
      if (target instanceof HTMLTextAreaElement && target.closest(DIALOG_BOX)) this.pasted = target.value;
    });
    addEventListener("click", ({ target }) => {
      if (target instanceof Element && target.closest('[data-testid="stSidebarNavLink"]')) setTimeout(closePageMenu);
    });
    new MutationObserver(() => setTimeout(dismissWarning)).observe(document.body, { childList: true });
    // A new session drops requests until it has run the whole script, and Streamlit does not always start that run.
    new MutationObserver(() => this.connected && runPageInAddress()).observe(document.body, {
      subtree: true,
      attributeFilter: [CONNECTION],
    });
  }

  get connected() {
    return (document.querySelector(`[${CONNECTION}]`)?.getAttribute(CONNECTION) ?? "CONNECTED") === "CONNECTED";
  }

  /** The page that the address names. The page on show follows it, once the server has answered. */
  get page() {
    const name = location.pathname.slice(new URL(this.root).pathname.length).replace(/\/$/, "");
    return this.pages.includes(name) ? name : this.pages[0];
  }

  /** The path and the query. */
  get address() {
    return location.pathname + location.search;
  }

  /** What was stored with this entry of the browser's Back list. */
  get state() {
    return history.state;
  }

  /** Rewrite this entry in place, so that Back leaves the page. @param {object} state @param {string | null} query null leaves it */
  replaceEntry(state, query) {
    const search = query === null ? location.search : searchWith(query);
    history.replaceState(state, "", location.pathname + search);
    if (this.framed) this.#tellOuterPage(search);
  }

  /** Community Cloud and Hugging Face Spaces each copy a message into the address that the visitor sees. @param {string} search */
  #tellOuterPage(search) {
    if (location.pathname.startsWith(CLOUD_PATH)) {
      parent.postMessage({ stCommVersion: 1, type: "SET_QUERY_PARAM", queryParams: search }, location.origin);
    } else {
      const page = this.page === this.pages[0] ? "" : `page=${this.page}`;
      parent.postMessage({ queryString: [page, search.slice(1)].filter(Boolean).join("&") }, "*");
    }
  }

  /** Open another page, as its link would. @param {string} page @param {object} state */
  goTo(page, state) {
    history.pushState(state, "", this.root + (page === this.pages[0] ? "" : page) + searchWith(""));
    runPageInAddress();
  }

  /** @param {() => void} listener hears of Back and Forward */
  onTravel(listener) {
    addEventListener("popstate", (event) => event.isTrusted && listener());
  }

  /** An attribute, since a `:has()` on the body would restyle the page on every frame. @param {boolean} shown */
  showHeader(shown) {
    document.body.toggleAttribute("data-headless", !shown);
  }

  scrollToTop() {
    part("stMain")?.scrollTo(0, 0);
  }

  /** Keep the stage's buttons clear of the page links and of the host's buttons, at every width. @param {Element | null} buttons */
  makeRoomFor(buttons) {
    if (buttons === this.buttons) return;
    this.buttons = buttons;
    this.header.disconnect();
    for (const each of [buttons, part("stHeader"), hostButtons()]) if (each) this.header.observe(each);
    this.#fitHeader();
  }

  /** host.css reads what is set here. */
  #fitHeader() {
    const header = part("stHeader")?.getBoundingClientRect();
    const width = this.buttons?.getBoundingClientRect().width;
    if (!header?.width || !width) return;
    const menu = part("stExpandSidebarButton")?.getBoundingClientRect();
    const from = GAP + (part("stTopNav") ? LEAST_FOR_LINKS : (menu?.right ?? 0));
    const to = (hostButtons()?.getBoundingClientRect().left ?? header.right) - GAP;
    const { dataset, style } = document.body;
    dataset.header = to - from < width ? "crowded" : "roomy";
    style.setProperty("--stage-buttons", `${width + 2 * GAP}px`);
    style.setProperty("--host-buttons", `${header.right - to}px`);
  }
}

/** The right end of the header: Streamlit's menu, and any buttons that Community Cloud adds. */
const hostButtons = () => part("stToolbarActions")?.parentElement;

/** Streamlit closes it after a choice only in a browser that calls itself a phone. */
const closePageMenu = () => part("stSidebarCollapseButton")?.querySelector("button")?.click();

/** A query, with Streamlit's own parameters from the present address. @param {string} query */
function searchWith(query) {
  const theirs = [...new URLSearchParams(location.search)].filter(([name]) => name.startsWith("embed"));
  const whole = [query, String(new URLSearchParams(theirs))].filter(Boolean).join("&");
  return whole && `?${whole}`;
}

/** Streamlit answers Back and Forward by running the whole script for the page in the address. */
export const runPageInAddress = () => dispatchEvent(new PopStateEvent("popstate"));

/** Streamlit's own warning of a lost server is modal, and would stop the drawing. */
function dismissWarning() {
  const warning = [...document.querySelectorAll('[role="dialog"]')].find(
    (dialog) => dialog.querySelector("h2")?.textContent === "Connection error",
  );
  const close = warning?.querySelector('[aria-label="Close"]');
  if (close instanceof HTMLElement) close.click();
}
