// Times mary-markov on a file of jobs. The protocol is in main.go and job.go.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";

const require = createRequire(import.meta.url);

/**
 * @typedef {object} Job
 * @property {"forward" | "backward"} algorithm
 * @property {number[]} initial
 * @property {number[][]} transition
 * @property {number[][]} emission
 * @property {number[]} observations
 */

/**
 * @typedef {object} Model
 * @property {(observations: string[]) => { alphaF: number }} forwardAlgorithm
 * @property {(observations: string[]) => { betaF: number }} backwardAlgorithm
 */

// Named in a variable, so that the type checker does not need it installed.
const peer = "mary-markov";
/** @type {{ HMM: (states: object[], symbols: object[], initial: number[]) => Model }} */
const { HMM } = require(peer);
const library = `${peer} ${require(`${peer}/package.json`).version}`;

const leastMilliseconds = 400;
const batchMilliseconds = 15;

/**
 * Returns the call to time, with its input already in mary-markov's form.
 * @param {Job} job
 * @returns {() => number}
 */
function prepare({ algorithm, initial, transition, emission, observations }) {
  const symbols = emission[0].map((_, symbol) => ({ obs: `v${symbol}`, prob: emission.map((row) => row[symbol]) }));
  const states = transition.map((row, state) => ({ state: `s${state}`, prob: row }));
  const model = HMM(states, symbols, initial);
  const names = observations.map((symbol) => symbols[symbol].obs);
  return {
    forward: () => model.forwardAlgorithm(names).alphaF,
    backward: () => model.backwardAlgorithm(names).betaF,
  }[algorithm];
}

/** @param {Job} job */
function measure(job) {
  const call = prepare(job);
  let best = Infinity;
  let likelihood = 0;
  for (const began = performance.now(); performance.now() - began < leastMilliseconds; ) {
    const start = performance.now();
    let calls = 0;
    for (; performance.now() - start < batchMilliseconds; calls++) {
      likelihood = call();
    }
    best = Math.min(best, (performance.now() - start) / calls);
  }
  return { library, seconds: best / 1000, answer: [Math.log(likelihood)] };
}

/** @type {Job[]} */
const jobs = JSON.parse(readFileSync(process.argv[2], "utf8"));
console.log(JSON.stringify(jobs.map(measure)));
