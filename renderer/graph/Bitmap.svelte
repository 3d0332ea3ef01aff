<!-- The whole graph painted once, for the minimap and for when it is too large to draw as elements. -->
<script lang="ts">
  import { MediaQuery } from 'svelte/reactivity';
  import type { Picture } from './layouts.ts';
  import { paint } from './paint.ts';

  interface Props {
    picture: Picture;
    /** Pixels of the canvas, and of the page, to one unit of the layout. */
    resolution: number;
    scale: number;
    detailed: boolean;
  }

  const { picture, resolution, scale, detailed }: Props = $props();
  const prefersDark = new MediaQuery('prefers-color-scheme: dark');

  function keepPainted(canvas: HTMLCanvasElement) {
    void prefersDark.current;
    canvas.width = Math.ceil(picture.layout.width * resolution);
    canvas.height = Math.ceil(picture.layout.height * resolution);
    paint(canvas, picture, detailed);
    const chosenTheme = new MutationObserver(() => paint(canvas, picture, detailed));
    chosenTheme.observe(document.documentElement, { attributeFilter: ['data-theme'] });
    return () => chosenTheme.disconnect();
  }
</script>

<canvas
  aria-hidden="true"
  style:display="block"
  style:width="{picture.layout.width * scale}px"
  style:height="{picture.layout.height * scale}px"
  {@attach keepPainted}
></canvas>
