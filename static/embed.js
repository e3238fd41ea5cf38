// Defines <trellis-figure>, which shows a Trellis scene in any page:
//
//   <script src="https://example.org/trellis/embed.js" defer></script>
//   <trellis-figure id="lea" scene="example=lea&t=2"></trellis-figure>
//   <button data-trellis-go="example=lea&t=end" data-trellis-for="lea">the result</button>
"use strict";

(() => {
  if (customElements.get("trellis-figure")) return;

  const site = new URL(".", /** @type {HTMLScriptElement} */ (document.currentScript).src);
  const switchNames = ["loop", "controls"];
  const optionNames = ["from", "to", "theme", ...switchNames];

  // Until the figure has measured itself, --trellis-height keeps its place.
  const styles = new CSSStyleSheet();
  styles.replaceSync(`
    :host { display: block }
    :host([hidden]) { display: none }
    iframe { display: block; width: 100%; height: var(--trellis-height, 480px); border: 0 }
  `);

  /** Each running figure costs memory, so one starts only when the reader comes near it. */
  const nearView = new IntersectionObserver(
    (entries) => {
      for (const { target, isIntersecting } of entries) {
        if (isIntersecting && target instanceof TrellisFigure) target.start();
      }
    },
    { rootMargin: "300px" },
  );

  class TrellisFigure extends HTMLElement {
    static observedAttributes = ["scene", ...optionNames];

    #frame = document.createElement("iframe");
    /** @type {string | null} The scene given to go, until the scene attribute changes. */
    #scene = null;
    /** @type {string | null} The link last given to the app; null before it starts. */
    #sent = null;
    #listening = false;
    /** @type {string[]} */
    #keys = [];

    constructor() {
      super();
      const shadow = this.attachShadow({ mode: "open" });
      shadow.adoptedStyleSheets = [styles];
      shadow.append(this.#frame);
    }

    connectedCallback() {
      this.#frame.title = this.getAttribute("label") ?? "Interactive figure of a hidden Markov model";
      addEventListener("message", this.#receive);
      nearView.observe(this);
    }

    disconnectedCallback() {
      removeEventListener("message", this.#receive);
      nearView.unobserve(this);
      // A frame that leaves the page loses its document, so the figure will start afresh.
      this.#sent = null;
      this.#listening = false;
    }

    /** @param {string} name */
    attributeChangedCallback(name) {
      if (name === "scene") this.#scene = null;
      this.#sendLink();
    }

    /** Starts the figure now, even out of view. */
    start() {
      if (this.#sent !== null || !this.#frame.contentWindow) return;
      nearView.unobserve(this);
      this.#sent = this.#link();
      // Setting src could add an entry to the host's history; replace never does.
      this.#frame.contentWindow.location.replace(`${site}index.html#${this.#sent}`);
    }

    /**
     * Shows another scene.
     * @param {string} link A link to the scene, or only its fragment.
     */
    go(link) {
      this.#scene = link;
      this.#sendLink();
    }

    /**
     * Steps as a key would.
     * @param {string} key Such as "ArrowRight", "ArrowLeft", "Home" or "End".
     */
    press(key) {
      if (this.#listening) this.#post({ trellis: "key", key });
      else this.#keys.push(key);
    }

    /** The scene's link, with this element's options in place of the link's own. */
    #link() {
      const options = new URLSearchParams({ layout: "embed" });
      for (const name of optionNames) {
        const value = this.getAttribute(name);
        if (value === null) continue;
        if (switchNames.includes(name)) options.set(name, ["0", "false"].includes(value.toLowerCase()) ? "0" : "1");
        else if (value !== "") options.set(name, value);
      }
      const scene = this.#scene ?? this.getAttribute("scene") ?? "";
      const pairs = scene.slice(scene.indexOf("#") + 1).split("&");
      return [...pairs.filter((pair) => pair && !options.has(pair.split("=")[0])), options].join("&");
    }

    #sendLink() {
      if (!this.#listening) return;
      this.#sent = this.#link();
      this.#post({ trellis: "go", link: this.#sent });
    }

    /** @param {object} message */
    #post(message) {
      // In a sandbox the frame has no origin to name.
      this.#frame.contentWindow?.postMessage(message, "*");
    }

    /** @param {MessageEvent} event */
    #receive = ({ source, data }) => {
      if (source !== this.#frame.contentWindow || !data?.trellis) return;
      if (!this.#listening) {
        this.#listening = true;
        if (this.#sent !== this.#link()) this.#sendLink();
        for (const key of this.#keys.splice(0)) this.press(key);
      }
      if (data.trellis === "size") this.#frame.style.height = `${data.height}px`;
      if (data.trellis === "step") {
        const { link, step, steps } = data;
        this.dispatchEvent(new CustomEvent("step", { bubbles: true, detail: { link, step, steps } }));
      }
    };
  }
  customElements.define("trellis-figure", TrellisFigure);

  /**
   * The figure that a control in the prose drives: the one it names, else the next in the page, else the last.
   * @param {Element} control
   */
  function figureOf(control) {
    const id = control.getAttribute("data-trellis-for");
    if (id) return document.getElementById(id);
    const figures = [...document.querySelectorAll("trellis-figure")];
    return figures.find((figure) => control.compareDocumentPosition(figure) & Node.DOCUMENT_POSITION_FOLLOWING) ?? figures.at(-1);
  }

  document.addEventListener("click", (event) => {
    const control = event.target instanceof Element && event.target.closest("[data-trellis-go]");
    const figure = control && figureOf(control);
    if (!control || !(figure instanceof TrellisFigure)) return;
    event.preventDefault();
    figure.go(control.getAttribute("data-trellis-go") ?? "");
  });
})();
