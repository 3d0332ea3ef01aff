/** Round steps of a clock, in seconds. */
const STEPS = [0.01, 0.02, 0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600];
const MOST_TICKS = 8;
const NARROWEST = 0.05;

/** The stretch of time that is on screen. */
export class Scale {
  readonly #whole: number;
  #from = $state(0);
  length = $state(0);

  readonly isWhole = $derived.by(() => this.length >= this.#whole);
  readonly ticks = $derived.by(() => {
    const least = this.length / MOST_TICKS;
    const step = STEPS.find((one) => one >= least) ?? Math.ceil(least / 3600) * 3600;
    const first = Math.ceil(this.#from / step);
    return Array.from(
      { length: Math.floor((this.#from + this.length) / step) - first + 1 },
      (_, i) => (first + i) * step,
    );
  });

  constructor(seconds: number) {
    this.length = this.#whole = seconds || 1;
  }

  /** As a CSS length in the track. */
  at = (time: number): string => this.across(time - this.#from);
  across = (seconds: number): string => `${(100 * seconds) / this.length}%`;

  fit = () => this.#show(0, this.#whole);
  pan = (share: number) => this.#show(this.#from + share * this.length, this.length);

  /** The time `around` stays where it is. */
  zoomBy(factor: number, around = this.#from + this.length / 2) {
    // Later labels are whole seconds, which finer ticks would repeat.
    const length = Math.min(this.#whole, Math.max(this.length / factor, this.#whole < 10 ? NARROWEST : MOST_TICKS));
    this.#show(around - ((around - this.#from) * length) / this.length, length);
  }

  bringIn({ start, end }: { start: number; end: number }) {
    if (end < this.#from || start > this.#from + this.length) this.#show(start - this.length / 4, this.length);
  }

  #show(from: number, length: number) {
    [this.#from, this.length] = [Math.max(0, Math.min(from, this.#whole - length)), length];
  }
}
