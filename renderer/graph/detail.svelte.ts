import { contains, NOWHERE, type Box } from '../../shared/graph/layout/geometry.ts';
import type { Camera } from './camera.svelte.ts';
import type { Picture } from './layouts.ts';

/** Cards and links together. A larger graph is a bitmap from afar, and from near only what is in sight is drawn. */
const MOST_ELEMENTS = 400;

/** Below this scale the rows of a card cannot be read, and it shows its title alone. */
const FAR = 0.45;

const BITMAP_PIXELS = 5_000_000;
const LONGEST_SIDE = 8192;

/** Drawn beyond each side of the pane, so that most frames of a pan change no element. */
const SPARE = 500;

/** How much of a graph is drawn, and how. */
export class Detail {
  readonly isLarge: boolean;
  readonly isFar: boolean;
  /** The cards are paint, not elements. */
  readonly isPainted: boolean;
  /** Of the bitmap, in pixels to one unit of the layout. It is painted again only at rest, and only for twice the scale. */
  readonly resolution: number;
  readonly region: Box | undefined;

  constructor(camera: Camera, picture: () => Picture | undefined) {
    const { cards, links } = $derived(picture()?.graph ?? { cards: [], links: [] });
    this.isLarge = $derived(cards.length + links.length > MOST_ELEMENTS);
    // Changing the detail would stall a gesture, so it waits for its end, unless zooming out brings too much into sight.
    this.isFar = $derived(camera.restingScale < FAR || (this.isLarge && camera.transform.k < FAR));
    this.isPainted = $derived(this.isLarge && this.isFar);

    const { width, height } = $derived(picture()?.layout ?? NOWHERE);
    const sharp = $derived(2 ** Math.ceil(Math.log2(Math.min(camera.restingScale, FAR) * devicePixelRatio)));
    this.resolution = $derived(
      Math.min(sharp, Math.sqrt(BITMAP_PIXELS / (width * height)), LONGEST_SIDE / Math.max(width, height)),
    );

    let drawn = NOWHERE;
    const around = $derived.by(() => {
      const seen = camera.visible;
      if (contains(drawn, seen) && drawn.width < 2 * (seen.width + SPARE)) return drawn;
      return (drawn = {
        x: seen.x - SPARE,
        y: seen.y - SPARE,
        width: seen.width + 2 * SPARE,
        height: seen.height + 2 * SPARE,
      });
    });
    this.region = $derived(this.isPainted ? NOWHERE : this.isLarge ? around : undefined);
  }
}
