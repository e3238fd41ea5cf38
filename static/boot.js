// Loads and starts the app. The build puts this script in the page's head, so
// that it runs before the first paint.
"use strict";

(() => {
  const root = document.documentElement;
  const steppingKeys = ["ArrowRight", "ArrowLeft", "Home", "End", " ", "PageUp", "PageDown"];
  const isLoading = () => !root.hasAttribute("data-ready");

  /**
   * What a single file is made of: the page before the app changed it, and the gzipped program.
   * @type {{page: HTMLElement, program: Blob}}
   */
  let original;

  window.trellis = {
    pressed: [],
    scene: root.dataset.opens ?? "",
    offline: root.hasAttribute("data-offline"),
    singleFile,
  };
  window.goappGetenv = () => "";
  provideStorage("localStorage");
  provideStorage("sessionStorage");
  prepareForLink();
  addEventListener("hashchange", () => isLoading() && prepareForLink());
  addEventListener("keydown", queueKey);
  addEventListener("click", queueClick);
  addEventListener("DOMContentLoaded", start);

  /** Hides the prerendered scene from a link to another, and takes on the link's look. */
  function prepareForLink() {
    // The app keeps a link that is too long for the address in the history entry.
    const longLink = typeof history.state === "string" ? history.state : "";
    const fragment = location.hash.slice(1) || longLink || window.trellis.scene;
    const keys = new URLSearchParams(fragment);
    root.toggleAttribute("data-linked", fragment !== "");
    for (const [key, values] of Object.entries({ layout: ["present", "embed"], theme: ["light", "dark"] })) {
      const value = keys.get(key) ?? "";
      if (values.includes(value)) root.dataset[key] = value;
    }
  }

  /**
   * go-app freezes where storage is blocked, as in a sandboxed frame. There it gets one that forgets.
   * @param {"localStorage" | "sessionStorage"} name
   */
  function provideStorage(name) {
    try {
      window[name].getItem("");
    } catch {
      const items = new Map();
      /** @type {Pick<Storage, "getItem" | "setItem" | "removeItem">} */
      const memory = {
        getItem: (key) => items.get(key) ?? null,
        setItem: (key, value) => items.set(key, String(value)),
        removeItem: (key) => items.delete(key),
      };
      Object.defineProperty(window, name, { value: memory });
      // Browsers may refuse a channel along with storage, and go-app opens one if it can.
      Object.defineProperty(window, "BroadcastChannel", { value: undefined });
    }
  }

  /** @param {KeyboardEvent} event */
  function queueKey(event) {
    if (!isLoading() || !steppingKeys.includes(event.key) || event.altKey || event.ctrlKey || event.metaKey) return;
    if (closest(event, "input:not([type=range]), textarea, select, .boot-message")) return;
    event.preventDefault();
    window.trellis.pressed.push(event.key);
  }

  /** @param {MouseEvent} event */
  function queueClick(event) {
    const key = isLoading() && closest(event, "[data-key]")?.getAttribute("data-key");
    if (key) window.trellis.pressed.push(key);
  }

  /**
   * @param {Event} event
   * @param {string} selector
   */
  function closest(event, selector) {
    return event.target instanceof Element ? event.target.closest(selector) : null;
  }

  async function start() {
    if (typeof WebAssembly !== "object" || typeof DecompressionStream !== "function") {
      say("Trellis needs WebAssembly and a browser from 2023 or later. Open this page in a current Firefox, Chrome, Edge or Safari, with WebAssembly allowed.");
      return;
    }
    const page = /** @type {HTMLElement} */ (root.cloneNode(true));
    const go = new Go();
    let instance;
    try {
      const program = await readProgram();
      original = { page, program };
      const wasm = program.stream().pipeThrough(new DecompressionStream("gzip"));
      const response = new Response(wasm, { headers: { "Content-Type": "application/wasm" } });
      ({ instance } = await WebAssembly.instantiateStreaming(response, go.importObject));
    } catch (error) {
      console.error(error);
      offerReload("Trellis could not be loaded. Check your connection, then reload.");
      return;
    }

    // A panic ends the program. An exception thrown through it, such as a stack overflow, only leaves it stuck.
    addEventListener("error", (event) => /wasm-function/.test(event.error?.stack) && reportCrash());
    await go.run(instance).finally(reportCrash);
  }

  function reportCrash() {
    const message = offerReload("Trellis has stopped because of an error. Reloading keeps the scene.");
    // If the link itself stops the app, reloading alone would never get past it.
    if (isLoading() && location.hash) message.append(button("Start afresh", () => location.replace(location.href.split("#")[0])));
  }

  /** Returns the gzipped program, from this file or from the site. */
  async function readProgram() {
    const holder = programHolder(root);
    holder.remove();
    if (window.trellis.offline) {
      const text = atob(holder.textContent ?? "");
      const bytes = new Uint8Array(text.length);
      for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
      return new Blob([bytes]);
    }

    // The name changes with the content, so a cached program is good however old. A cached failure is not.
    const file = holder.dataset.file ?? "";
    let response = await fetch(file, { cache: "force-cache" });
    if (!response.ok) response = await fetch(file, { cache: "reload" });
    if (!response.ok || !response.body) throw new Error(`${response.url}: status ${response.status}`);

    const progress = /** @type {HTMLProgressElement} */ (document.querySelector("#loader progress"));
    const counter = new TransformStream({
      transform(chunk, output) {
        progress.value += chunk.length;
        output.enqueue(chunk);
      },
    });
    return new Response(response.body.pipeThrough(counter)).blob();
  }

  /** @param {HTMLElement} page */
  function programHolder(page) {
    return /** @type {HTMLElement} */ (page.querySelector("#trellis-program"));
  }

  /**
   * Returns the whole app as one file that opens on a scene.
   * @param {string} fragment
   */
  async function singleFile(fragment) {
    const page = /** @type {HTMLElement} */ (original.page.cloneNode(true));
    for (const name of page.getAttributeNames()) {
      if (name !== "lang") page.removeAttribute(name);
    }
    // Hosts and browser extensions add scripts of their own.
    page.querySelectorAll("script:not([id^=trellis-])").forEach((script) => script.remove());
    page.dataset.offline = "";
    page.dataset.opens = fragment.replace(/^#/, "");
    programHolder(page).textContent = await base64(original.program);
    return new Blob(["<!doctype html>\n", page.outerHTML], { type: "text/html" });
  }

  /**
   * @param {Blob} blob
   * @returns {Promise<string>}
   */
  function base64(blob) {
    return new Promise((resolve, reject) => {
      const reader = new FileReader();
      reader.onload = () => resolve(String(reader.result).split(",")[1]);
      reader.onerror = () => reject(reader.error);
      reader.readAsDataURL(blob);
    });
  }

  /** @param {string} text */
  function say(text) {
    const message = document.createElement("p");
    message.className = "boot-message";
    message.setAttribute("role", "alert");
    message.textContent = text;
    // An open dialog or a full-screen element would cover the message, and the app can no longer close it.
    document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
    if (document.fullscreenElement) document.exitFullscreen();
    document.querySelectorAll("#loader, .boot-message").forEach((earlier) => earlier.remove());
    return document.body.appendChild(message);
  }

  /** @param {string} text */
  function offerReload(text) {
    const message = say(text);
    message.append(button("Reload", () => location.reload()));
    return message;
  }

  /**
   * @param {string} textContent
   * @param {() => void} onclick
   */
  function button(textContent, onclick) {
    return Object.assign(document.createElement("button"), { textContent, onclick });
  }
})();
