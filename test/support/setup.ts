import { findChromium } from './chromium.ts';

/** Once, before any test, so that no two tests fetch a browser at the same time and none times out waiting. */
export function setup(): void {
  process.env.FAULTLINE_TEST_CHROMIUM = findChromium();
}
