/** The runtime's bridge to JavaScript, from wasm_exec.js. */
declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

interface Window {
  /** What boot.js hands to the app. */
  trellis: {
    /** The stepping keys pressed while the app was loading, for it to replay. */
    pressed: string[];
    /** The fragment that a single file opens on when its address has none. */
    scene: string;
    /** Whether this page is the single file. */
    offline: boolean;
    singleFile(fragment: string): Promise<Blob>;
  };
  /** go-app reads its settings through this. */
  goappGetenv(name: string): string;
}
