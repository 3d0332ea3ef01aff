import { select, zoom, zoomIdentity, type D3ZoomEvent, type Selection, type ZoomTransform } from 'd3';
import { prefersReducedMotion } from 'svelte/motion';
import { centreOf, contains, scaleToFit, type Box, type Point, type Size } from '../../shared/graph/layout/geometry.ts';

/** Kept free around a fitted graph. The legend and the buttons lie along the bottom. */
const MARGIN = { side: 20, top: 20, bottom: 52 };
const LARGEST = 2;
const GLIDE_MS = 180;

/** What part of the drawing the pane shows. */
export class Camera {
  width = $state(0);
  height = $state(0);
  transform = $state.raw(zoomIdentity);
  moving = $state(false);
  /** The scale when it last stood still. */
  restingScale = $state(1);
  /** Until the user moves it, the drawing stays as it opened, or as it was fitted, while the pane changes its size. */
  framing?: 'opening' | 'whole';

  #pane?: Selection<HTMLElement, unknown, null, undefined>;
  readonly #zoom = zoom<HTMLElement, unknown>()
    .clickDistance(4)
    .on('zoom', ({ transform, sourceEvent }: D3ZoomEvent<HTMLElement, unknown>) => {
      this.transform = transform;
      if (sourceEvent) [this.moving, this.framing] = [true, undefined];
    })
    .on('end', () => ([this.moving, this.restingScale] = [false, this.transform.k]));

  readonly attach = (pane: HTMLElement): void => {
    this.#pane = select(pane).call(this.#zoom).on('dblclick.zoom', null);
  };

  /** The space that a fitted drawing gets. */
  get room(): Size {
    return {
      width: Math.max(this.width - 2 * MARGIN.side, 1),
      height: Math.max(this.height - MARGIN.top - MARGIN.bottom, 1),
    };
  }

  /** The pane, in the drawing's coordinates. */
  get visible(): Box {
    const { x, y, k } = this.transform;
    return { x: -x / k, y: -y / k, width: this.width / k, height: this.height / k };
  }

  shows(box: Box): boolean {
    return contains(this.visible, box);
  }

  /** Lets the user zoom out until all of a drawing is seen, and a little further. */
  allow(size: Size): void {
    this.#zoom.scaleExtent([Math.min(scaleToFit(size, this.room) * 0.7, 0.3, this.transform.k), LARGEST]);
  }

  fit(size: Size, glide: boolean): void {
    const k = Math.min(scaleToFit(size, this.room), 1);
    const [x, y] = [(this.width - size.width * k) / 2, MARGIN.top + (this.room.height - size.height * k) / 2];
    this.#go(zoomIdentity.translate(Math.round(x), Math.round(y)).scale(k), glide);
    this.framing = 'whole';
  }

  /** At full size, where its text can be read: amid some boxes, and moved enough to show each box in turn, so the last for sure. */
  open(size: Size, boxes: Box[]): void {
    const { room } = this;
    const along = (start: 'x' | 'y', length: 'width' | 'height') => {
      const spare = room[length] - size[length];
      if (spare >= 0) return spare / 2;
      const middle = boxes.reduce((sum, box) => sum + (box[start] + box[length] / 2) / boxes.length, 0);
      const wanted = boxes.reduce(
        (offset, box) => {
          const [least, most] = [-box[start], room[length] - box[start] - box[length]];
          return Math.max(least, Math.min(offset, most));
        },
        room[length] / 2 - middle,
      );
      return Math.max(spare, Math.min(wanted, 0));
    };
    const [x, y] = [MARGIN.side + along('x', 'width'), MARGIN.top + along('y', 'height')];
    this.#go(zoomIdentity.translate(Math.round(x), Math.round(y)), false);
    this.framing = 'opening';
  }

  restore(transform: ZoomTransform): void {
    this.#go(transform, false);
  }

  zoomBy(factor: number): void {
    const [least, most] = this.#zoom.scaleExtent();
    this.centre(centreOf(this.visible), Math.min(Math.max(this.transform.k * factor, least), most), true);
  }

  centre([x, y]: Point, scale: number, glide: boolean): void {
    this.#go(
      zoomIdentity
        .translate(this.width / 2, this.height / 2)
        .scale(scale)
        .translate(-x, -y),
      glide,
    );
  }

  /** Moves the drawing so that what lay at one place, and now lies at another, stays where it is on screen. */
  follow(before: Box, after: Box): void {
    this.#go(this.transform.translate(before.x - after.x, before.y - after.y), false);
  }

  #go(transform: ZoomTransform, glide: boolean): void {
    this.framing = undefined;
    if (glide && !prefersReducedMotion.current)
      this.#pane?.transition().duration(GLIDE_MS).call(this.#zoom.transform, transform);
    else this.#pane?.call(this.#zoom.transform, transform);
  }
}
