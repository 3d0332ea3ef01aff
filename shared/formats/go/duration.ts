const SECONDS: Record<string, number> = { h: 3600, m: 60, s: 1, ms: 0.001 };

/** The source of a regular expression for `1h2m3s` and its like. It captures nothing. */
export const DURATION = String.raw`(?:\d+(?:\.\d+)?(?:h|ms?|s))+`;

export const secondsOf = (duration: string): number =>
  [...duration.matchAll(/([\d.]+)([a-z]+)/g)].reduce(
    (sum, [, amount, unit = '']) => sum + Number(amount) * (SECONDS[unit] ?? 0),
    0,
  );
